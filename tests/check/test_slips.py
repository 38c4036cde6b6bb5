"""The slips that a check names are never found in the course's own code."""

import nbformat
import pytest

from geoteach import locations
from geoteach.check import slips


@pytest.mark.parametrize("folder", ["lectures", "solutions"])
def test_right_code_has_no_slip(folder):
    cells = [
        cell.source
        for path in (locations.ROOT / folder).glob("*.ipynb")
        for cell in nbformat.read(path, as_version=4).cells
        if cell.cell_type == "code" and "check.question" not in cell.source
    ]
    found = [
        slips.sure_slip(tree, cell)
        for cell in cells
        for tree in slips.parsed(cell, None)
    ]
    assert len(found) > 200 and not list(filter(None, found))
