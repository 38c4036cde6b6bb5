"""The fork server's first uses leave nothing that a kernel could notice."""

import subprocess
import sys

import pytest

SCRIPT = """
import os, sys
import matplotlib, numpy as np
from geoteach_course.sandbox.warm_up import FIRST_USES

def state():
    return dict.copy(matplotlib.rcParams), np.random.get_state()[1].tolist()

before = state()
for use in FIRST_USES.values():
    use()
assert len(os.listdir("/proc/self/task")) == 1, "a thread would not survive a fork"
assert "matplotlib_inline" not in sys.modules, "the backend must wait for the kernel"
assert state() == before
"""


@pytest.mark.skipif(sys.platform != "linux", reason="kernels fork only on Linux")
def test_first_uses_start_no_thread_and_change_no_setting():
    settings = {
        "JE_ARROW_MALLOC_CONF": "background_thread:false",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], env=settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
