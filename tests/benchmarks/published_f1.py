"""Trains MiniLM with the default options on three public benchmarks, and prints their F1.

Usage: published_f1.py SHARED [THREADS]
"""

import sys
import tempfile
from pathlib import Path

from measure import MINI_LM, run_lathe


def main(shared: Path, threads: int) -> None:
    splits = {"train": "train.txt", "validation": "valid.txt", "test": "test.txt"}
    for name in ["Structured/Amazon-Google", "Structured/DBLP-ACM", "Textual/Abt-Buy"]:
        job = {
            "job": "cross-encoder",
            "data": {key: str(shared / "data/em-ditto" / name / f) for key, f in splits.items()},
            "model": {"source": MINI_LM},
            "compute": {"threads": threads},
        }
        with tempfile.TemporaryDirectory() as scratch:
            result, _ = run_lathe(job, Path(scratch))
        print(name, *(f"{split} {100 * result[split]['f1']:.2f}" for split in list(splits)[1:]))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 0)
