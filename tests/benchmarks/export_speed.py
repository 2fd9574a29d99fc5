"""Times `lathe export` against pandas, which joins the same predictions to the same input.

Usage: export_speed.py SHARED [--rows N]

The table is generated. A workbook gets its first 250,000 rows.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
from measure import BUILD, run_lathe

WORKBOOK_ROWS = 250_000
PANDAS = """
import sys
import pandas as pd
table, predictions, file = sys.argv[1:]
rows = pd.read_csv(table, dtype={"id": str}).join(pd.read_csv(predictions, index_col="row"))
save = {"csv": rows.to_csv, "parquet": rows.to_parquet, "xlsx": rows.to_excel}
save[file.rsplit(".")[-1]](file, index=False)
"""


def write_table(file: Path, rows: int) -> None:
    draw = np.random.default_rng(1)
    values = draw.normal(size=(rows, 6)).round(4)
    columns = {
        "id": [f"{number:09}" for number in range(rows)],
        "city": draw.choice(["Leeds", "York", "Hull", "Bath"], rows),
        **{f"x{i}": values[:, i] for i in range(6)},
        "label": np.where(values[:, 0] * values[:, 1] > 0.5, "high", "low"),
    }
    pyarrow.csv.write_csv(pa.table(columns), file)


def cost_of(*command: str | Path) -> tuple[float, str]:
    """Returns the seconds, and those with the peak RSS as text."""
    started = time.perf_counter()
    # The RSS that wait4 gives for a child of this process would include this process's own.
    with tempfile.NamedTemporaryFile("r") as peak:
        timed: list[str | Path] = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *command]
        subprocess.run(timed, check=True, capture_output=True)
        seconds = time.perf_counter() - started
        return seconds, f"{seconds:.1f} s, {int(peak.read()) * 1024 / 1e6:.0f} MB"


def measure(folder: Path, model: Path, rows: int, formats: list[str]) -> None:
    folder.mkdir()
    table = folder / "input.csv"
    write_table(table, rows)
    job = {"job": "predict", "name": "scored", "data": {"input": str(table)}}
    run_lathe(job | {"model": {"source": str(model)}}, folder, watch=False)
    predictions = next(folder.glob("runs/*/output/predictions.csv"))
    export: list[str | Path] = [BUILD / "bin/lathe", "export", "--workspace", folder, "scored"]
    for name in formats:
        ours, our_cost = cost_of(*export, folder / f"lathe.{name}")
        theirs, their_cost = cost_of(
            sys.executable, "-c", PANDAS, table, predictions, folder / f"pandas.{name}"
        )
        print(f"{rows:,} rows as {name}: {our_cost}; pandas {their_cost}; {theirs / ours:.2f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared")
    parser.add_argument("--rows", type=int, default=3_000_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_table(scratch / "train.csv", 5_000)
        run_lathe({"job": "classifier", "data": {"train": "train.csv"}}, scratch, watch=False)
        trained = next(scratch.glob("runs/*/output"))
        measure(scratch / "large", trained, arguments.rows, ["csv", "parquet"])
        measure(scratch / "small", trained, WORKBOOK_ROWS, ["xlsx"])
