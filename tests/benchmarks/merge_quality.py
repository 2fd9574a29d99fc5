"""Trains with and without merging, with the default options, and compares them on the test split.

Usage: merge_quality.py SHARED [SEEDS] [SET...]

SHARED holds data/tatoeba-pairs, data/tatoeba-test and data/multi30k. The metrics are the mean over
the seeds from 42 on, the least and the most. Each run takes one thread.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from measure import run_lathe
from translation_sets import japanese, multi30k

SETS = {"japanese": japanese, "multi30k": multi30k}


def main(shared: Path, seeds: int, names: list[str]) -> None:
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            job = {"job": "merges", "data": SETS[name](shared, Path(scratch))}
            job["compute"] = {"threads": 1}
            for merging in (False, True):
                jobs = [
                    {**job, "seed": seed, "model": {"merging": merging}}
                    for seed in range(42, 42 + seeds)
                ]
                tests = [run_lathe(each, Path(scratch), watch=False)[0]["test"] for each in jobs]
                line = f"{name:9} merging {merging!s:5}"
                for metric in ("accuracy", "reverse_accuracy", "merge_rate"):
                    values = [100 * test[metric] for test in tests]
                    line += f"  {metric} {statistics.mean(values):.2f}"
                    line += f" ({min(values):.1f} to {max(values):.1f})"
                print(line, flush=True)


if __name__ == "__main__":
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    main(Path(sys.argv[1]).resolve(), count, sys.argv[3:] or list(SETS))
