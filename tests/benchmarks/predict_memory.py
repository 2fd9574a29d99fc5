"""Scores 20,000 and 400,000 generated pairs, to show that memory does not follow the rows.

It uses the tests' tiny model, whose own memory is too small to hide any growth.
"""

import tempfile
from pathlib import Path

from measure import ROOT, run_lathe


def peak_for(rows: int, folder: Path) -> float:
    with open(folder / "pairs.csv", "w", encoding="utf-8") as table:
        table.write("left,right\n")
        table.writelines(f"red mill {'north ' * (i % 9)}{i},blue bakery {i}\n" for i in range(rows))
    model = ROOT / "build/tests/models/bert"
    job = {"job": "predict", "model": {"source": str(model)}, "data": {"input": "pairs.csv"}}
    return run_lathe(job, folder)[1]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (peak_for(rows, Path(scratch)) for rows in (20_000, 400_000))
    print(f"{few:.0f} MB, then {many:.0f} MB: ratio {many / few:.2f}")
