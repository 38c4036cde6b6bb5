"""Use each library once in the fork server, so that no kernel pays for a first use.

A first use reads catalogues, finds fonts and looks for plug-ins. Nothing here may
start a thread, change a setting or touch pyplot, whose backend needs the kernel.
"""

import threading
from io import BytesIO

import pandas as pd
from tqdm import tqdm


def _datasets() -> None:
    from geopandas import GeoSeries

    from geoteach import datasets

    datasets.describe("penguins")
    GeoSeries.from_xy([13.4], [52.5], crs=4326).to_crs(32633).to_frame().to_html()


def _plots() -> None:
    from geopandas import GeoSeries
    from matplotlib.figure import Figure

    from geoteach import plots

    # Names are placed under a hidden progress bar, which would start a thread and
    # make one lock for all the kernels.
    tqdm.monitor_interval = 0
    tqdm.set_lock(threading.RLock())
    homes = GeoSeries.from_xy([13.3, 13.5], [52.4, 52.6], crs=4326).to_crs(32633)
    figure = Figure(layout="compressed")
    plots.classed_map(homes, [1, 2], ax=figure.add_subplot()).set_title("Homes")
    figure.savefig(BytesIO(), format="png", bbox_inches="tight")


def _sklearn() -> None:
    from sklearn.dummy import DummyClassifier
    from sklearn.model_selection import cross_val_score

    table = pd.DataFrame({"x": [0.0, 1, 2, 3], "y": [0, 1, 0, 1]})
    cross_val_score(DummyClassifier(), table[["x"]], table["y"], cv=2)


FIRST_USES = {
    "geoteach.datasets": _datasets,
    "geoteach.plots": _plots,
    "sklearn": _sklearn,
}
