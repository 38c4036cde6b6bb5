"""Time `read_table` and `parse_number` beside pandas: python benchmarks/tables.py"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from geoteach.tables import parse_number

REPEATS = 15
# Each read has its own process, so that the peak memory is that read's alone.
READ = """
import json, sys, threading, time
import pandas, psutil
from geoteach.tables import read_table
process = psutil.Process()
before = peak = process.memory_info().rss
def watch():
    global peak
    while True:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
threading.Thread(target=watch, daemon=True).start()
start, cpu = time.perf_counter(), time.process_time()
table = {call}
seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
peak = max(peak, process.memory_info().rss)
print(json.dumps([seconds, cpu, (peak - before) / 1e6]))
"""


def simulated_sales(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    days = pd.date_range("2015-01-01", "2024-12-31").strftime("%Y-%m-%d")
    return pd.DataFrame(
        {
            "id": np.arange(rows),
            "price": rng.integers(50_000, 2_000_000, rows),
            "rooms": rng.integers(0, 9, rows),
            "share": rng.random(rows).round(4),
            "lon": rng.uniform(13, 14, rows).round(6),
            "lat": rng.uniform(52, 53, rows).round(6),
            "district": rng.choice(["Mitte", "Neukölln", "Pankow", "Spandau"], rows),
            "address": [f"{n} Example Street" for n in rng.integers(1, 10**5, rows)],
            "sold": rng.choice(days, rows),
        }
    )


def clean_files(
    sales: pd.DataFrame,
) -> Iterator[tuple[str, pd.DataFrame, dict[str, Any]]]:
    """A label, a table, and how `to_csv` saves it."""
    rng = np.random.default_rng(1)
    yield "Numbers, text and dates × 9", sales, {}
    yield "The same, all text in quotes", sales, {"quoting": csv.QUOTE_NONNUMERIC}
    gappy = sales.mask(rng.random(sales.shape) < 0.1)
    yield "The same, a tenth of cells empty", gappy, {}
    yield "The same, a tenth of cells NA", gappy, {"na_rep": "NA"}
    broken = sales["address"].mask(rng.random(len(sales)) < 0.01, "Rear\nof house")
    yield "The same, line breaks in cells", sales.assign(address=broken), {}
    yield "Numbers × 6", sales.select_dtypes("number"), {}
    normal = pd.DataFrame(rng.normal(size=(len(sales), 6)))
    yield "Floats of 17 digits × 6", normal.add_prefix("x"), {}
    counts = pd.DataFrame(rng.integers(0, 1000, (len(sales), 40)))
    yield "Counts × 40", counts.add_prefix("x"), {}
    yield "Text × 2", sales[["district", "address"]], {}
    yield "Only 1,000 rows × 9", sales[:1000], {}


def measure(call: str, path: Path) -> list[float]:
    """Seconds, processor seconds and peak megabytes."""
    command = [sys.executable, "-c", READ.format(call=call), str(path)]
    return json.loads(subprocess.check_output(command))


def compare(label: str, path: Path, peer: str = "read_csv(sys.argv[1])") -> None:
    # Or the system would still be writing the file to disk during the first runs.
    with path.open("r+b") as file:
        os.fsync(file)
    calls = ["read_table(sys.argv[1])", f"pandas.{peer}"]
    runs = [[measure(call, path) for call in calls] for _ in range(REPEATS)]
    ours, theirs = np.median(runs, axis=0)
    cells = [
        f"{a:.{digits}f} / {b:.{digits}f} ({a / b:.1f}x)"
        for a, b, digits in zip(ours, theirs, (3, 3, 0), strict=True)
    ]
    fastest = np.min(runs, axis=0)[:, 0]
    cells.insert(1, f"{fastest[0] / fastest[1]:.1f}x")
    print("|", " | ".join([label, *cells]), "|", flush=True)


def main() -> None:
    sales = simulated_sales(1_000_000)
    print("| File | Seconds | Fastest runs | Processor seconds | Peak MB |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for label, table, options in clean_files(sales):
            table.to_csv(path := Path(folder, "clean.csv"), index=False, **options)
            compare(label, path)
        sales.to_csv(path := Path(folder, "sales.csv.gz"), index=False)
        compare("Gzipped × 9", path)
        path = Path(folder, "german.csv")
        sales.to_csv(path, index=False, sep=";", decimal=",", encoding="cp1252")
        told = "read_csv(sys.argv[1], sep=';', decimal=',', encoding='cp1252')"
        compare("Decimal commas, Windows-1252 × 9", path, told)
        sales[:20_000].to_excel(path := Path(folder, "sales.xlsx"), index=False)
        compare(
            "20,000 rows × 9, .xlsx", path, "read_excel(sys.argv[1], engine='calamine')"
        )
    prices = (sales["price"] + sales["share"]).map("${:,.2f}".format)
    start = perf_counter()
    parsed = parse_number(prices)
    middle = perf_counter()
    unchecked = prices.str.replace("[$,]", "", regex=True).astype(float)
    end = perf_counter()
    assert parsed.equals(unchecked)
    print(f"\nparse_number, 1,000,000 prices: {middle - start:.2f} s")
    print(f"str.replace and astype, with no checks: {end - middle:.2f} s")


if __name__ == "__main__":
    main()
