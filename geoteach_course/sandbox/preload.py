"""Choose the modules that the fork server imports for a lesson."""

import ast
import json
from pathlib import Path

# DuckDB and Spark start threads on import, and threads do not survive a fork.
_SAFE_TO_FORK = {
    *("esda", "geopandas", "geoteach", "holidays", "ipywidgets", "joblib", "libpysal"),
    *("mapclassify", "matplotlib", "numpy", "pandas", "pyproj", "scipy", "seaborn"),
    *("shapely", "sklearn", "statsmodels"),
}
# What every kernel, or the first table that it loads, would import late.
_ALWAYS = (
    *("numpy.testing", "pandas.testing", "pyarrow.parquet", "pyarrow.dataset"),
    *("pandas.io.formats.html", "pandas.core.arrays.arrow.extension_types"),
    *("ipykernel.debugger", "IPython.extensions.storemagic", "faulthandler"),
)
_LATE = {
    "geoteach.datasets": ("geopandas", "geopandas.io.arrow", "geopandas.io._geoarrow"),
    "geoteach.plots": (
        *("geoteach.spatial", "textalloc", "mpl_toolkits.axes_grid1.anchored_artists"),
        "PIL.PngImagePlugin",
    ),
    "sklearn": ("narwhals._pandas_like.namespace", "narwhals._pandas_like.utils"),
}


def modules_for(source: Path) -> list[str]:
    """Return the names of the libraries that a source notebook imports."""
    names: list[str] = []
    try:
        cells = json.loads(source.read_bytes())["cells"]
        texts = ["".join(c["source"]) for c in cells if c["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        texts = []  # Loading the lesson says what is wrong with it.
    for text in texts:
        try:
            nodes = list(ast.walk(ast.parse(text)))
        except (SyntaxError, ValueError):
            continue
        for node in nodes:
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names += [f"{node.module}.{alias.name}" for alias in node.names]
    safe = sorted({name for name in names if name.split(".")[0] in _SAFE_TO_FORK})
    late = [m for key, more in _LATE.items() for m in more if key in " ".join(safe)]
    return [*_ALWAYS, *safe, *late]
