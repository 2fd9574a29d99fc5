"""The default classifier for series beside aeon's MiniRocket: test accuracy, and time.

Usage: series_speed.py SHARED [SEEDS]

Lathe's time is the whole command's. aeon's leaves out its start, its imports and its compiling. The
sets are the shared ones, and those that come with aeon.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from measure import run_lathe

AEON = Path(os.environ["LATHE_AEON_HOME"])
SETS = ["PLAID", "JapaneseVowels", "BasicMotions", "ACSF1", "OSULeaf", "ArrowHead", "GunPoint"]


def with_lathe(files: list[str], seed: int) -> list[float]:
    job = {"job": "classifier", "seed": seed, "data": {"train": files[0], "test": files[1]}}
    with tempfile.TemporaryDirectory() as scratch:
        started = time.perf_counter()
        result, _ = run_lathe(job, Path(scratch), watch=False)
        return [result["test"]["accuracy"], time.perf_counter() - started]


def with_aeon(files: list[str], seed: int) -> list[float]:
    peer = Path(__file__).with_name("series_with_aeon.py")
    return list(json.loads(subprocess.check_output([AEON / "bin/python", peer, *files, str(seed)])))


def summary(turns: list[list[float]]) -> str:
    scores = [100 * score for score, _ in turns]
    seconds = median(spent for _, spent in turns)
    return f"{mean(scores):5.1f} ({min(scores):.1f} to {max(scores):.1f}) in {seconds:.2f} s"


def main(shared: Path, seeds: int) -> None:
    for name in SETS:
        train = [*shared.glob(f"data/**/{name}_TRAIN.ts"), *AEON.rglob(f"{name}_TRAIN.ts")][0]
        files = [str(train), str(train.with_name(f"{name}_TEST.ts"))]
        turns = [
            (with_lathe(files, seed), with_aeon(files, seed)) for seed in range(42, 42 + seeds)
        ]
        ours, theirs = ([turn[side] for turn in turns] for side in (0, 1))
        print(f"{name:15} Lathe {summary(ours)}   aeon {summary(theirs)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 3)
