"""Trains the text classifier with its defaults on BANKING77, and prints its accuracy and time.

Usage: text_accuracy.py SHARED [SEED...]
"""

import sys
import tempfile
import time
from pathlib import Path

from measure import run_lathe


def main(shared: Path, seeds: list[int]) -> None:
    data = {split: str(shared / f"data/banking77/{split}.csv") for split in ("train", "test")}
    for seed in seeds:
        with tempfile.TemporaryDirectory() as scratch:
            started = time.perf_counter()
            job = {"job": "text-classifier", "seed": seed, "data": data}
            result, megabytes = run_lathe(job, Path(scratch))
            minutes = (time.perf_counter() - started) / 60
        scores = (f"{s} {100 * result[s]['accuracy']:.2f}" for s in ("validation", "test"))
        print(
            f"seed {seed}",
            *scores,
            f"{minutes:.1f} min",
            f"{megabytes:.0f} MB",
            sep=", ",
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), [int(seed) for seed in sys.argv[2:]] or [42, 1, 2])
