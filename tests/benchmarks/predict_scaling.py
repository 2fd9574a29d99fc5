"""Scores 40,000 and 400,000 generated pairs: time should follow the rows, and memory should not.

It uses the tests' tiny model, whose own time and memory are too small to hide any growth.
"""

import tempfile
import time
from pathlib import Path

from measure import ROOT, run_lathe


def cost_of(rows: int, folder: Path) -> tuple[float, float]:
    with open(folder / "pairs.csv", "w", encoding="utf-8") as table:
        table.write("left,right\n")
        table.writelines(f"red mill {'north ' * (i % 9)}{i:06},blue bakery\n" for i in range(rows))
    model = ROOT / "build/tests/models/bert"
    job = {"job": "predict", "model": {"source": str(model)}, "data": {"input": "pairs.csv"}}
    started = time.perf_counter()
    megabytes = run_lathe(job, folder)[1]
    return time.perf_counter() - started, megabytes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (cost_of(rows, Path(scratch)) for rows in (40_000, 400_000))
    for unit, first, second in zip(("s", "MB"), few, many, strict=True):
        print(f"{first:.1f} {unit}, then {second:.1f} {unit}: ratio {second / first:.2f}")
