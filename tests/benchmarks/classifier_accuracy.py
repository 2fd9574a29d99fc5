"""Trains each architecture on the public classification sets with Lathe's defaults.

Usage: classifier_accuracy.py SHARED [SEEDS] [SET...] [ARCHITECTURE...]

SHARED holds the sets under data/. Validation is cut from each training file, and the metrics are
those of the official test file: the mean over the seeds from 42 on, the least and the most.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from measure import run_lathe

ALL = ["rocket", "mlp", "cnn", "gru", "lstm", "transformer"]
SETS = {
    "shuttle": ("uci-shuttle/shuttle.", "trn", "tst", "macro_f1", ["mlp"]),
    "JapaneseVowels": (
        "uea-japanese-vowels/JapaneseVowels_",
        "TRAIN.ts",
        "TEST.ts",
        "accuracy",
        ALL,
    ),
    "BasicMotions": (
        "ucr-series/BasicMotions/BasicMotions_",
        "TRAIN.ts",
        "TEST.ts",
        "accuracy",
        ALL,
    ),
    "PLAID": ("ucr-series/PLAID/PLAID_", "TRAIN.ts", "TEST.ts", "accuracy", ALL),
}


def main(shared: Path, seeds: int, words: list[str]) -> None:
    wanted = [word for word in words if word in ALL] or ALL
    for name in [word for word in words if word not in ALL] or SETS:
        stem, train, test, metric, architectures = SETS[name]
        data = {"train": f"{shared}/data/{stem}{train}", "test": f"{shared}/data/{stem}{test}"}
        for architecture in (each for each in architectures if each in wanted):
            job = {"job": "classifier", "data": data, "model": {"architecture": architecture}}
            values = []
            for seed in range(42, 42 + seeds):
                with tempfile.TemporaryDirectory() as scratch:
                    result, _ = run_lathe({**job, "seed": seed}, Path(scratch), watch=False)
                values.append(result["test"][metric])
            print(
                f"{name:15} {architecture:12} {metric:9} {statistics.mean(values):.3f} "
                f"({min(values):.3f} to {max(values):.3f})",
                flush=True,
            )


if __name__ == "__main__":
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    main(Path(sys.argv[1]).resolve(), count, sys.argv[3:])
