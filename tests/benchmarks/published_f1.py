"""Trains the default cross-encoder for a CPU on public benchmarks, and prints their F1.

Usage: published_f1.py SHARED [DATA-SET...] [--threads N] [--precision P] [--seeds N...]
"""

import argparse
import csv
import tempfile
import time
from pathlib import Path
from statistics import mean

from measure import run_lathe
from sklearn.metrics import f1_score

SEEDS = {
    "Structured/Amazon-Google": [42, 1, 2],
    "Textual/Abt-Buy": [42, 1, 2],
    "Structured/DBLP-ACM": [42],
}
SPLITS = {"train": "train.txt", "validation": "valid.txt", "test": "test.txt"}


def f1_in_int8(model: Path, test: Path, folder: Path) -> float:
    folder.mkdir()
    job = {"job": "predict", "model": {"source": str(model)}, "data": {"input": str(test)}}
    run_lathe(job | {"compute": {"precision": "int8"}}, folder, watch=False)
    with open(next(folder.glob("runs/*/output/predictions.csv")), encoding="utf-8") as file:
        predictions = [row["prediction"] for row in csv.DictReader(file)]
    labels = [line.rpartition("\t")[2] for line in test.read_text().splitlines()]
    return float(f1_score(labels, predictions, pos_label="1"))


def measure(data: Path, compute: dict[str, object], seed: int, folder: Path) -> dict[str, float]:
    job = {
        "job": "cross-encoder",
        "seed": seed,
        "data": {key: str(data / file) for key, file in SPLITS.items()},
        "compute": compute | {"device": "cpu"},
    }
    result, _ = run_lathe(job, folder, watch=False)
    results = {split: result[split]["f1"] for split in ("validation", "test")}
    if "avx512_vnni" in Path("/proc/cpuinfo").read_text():
        model = next(folder.glob("runs/*/output"))
        results["test in int8"] = f1_in_int8(model, data / "test.txt", folder / "int8")
    return results


def report(data: Path, name: str, compute: dict[str, object], seeds: list[int]) -> None:
    tests = []
    for seed in seeds:
        started = time.perf_counter()
        with tempfile.TemporaryDirectory() as scratch:
            found = measure(data / name, compute, seed, Path(scratch))
        minutes = (time.perf_counter() - started) / 60
        tests.append(100 * found["test"])
        results = (f"{split} {100 * f1:.2f}" for split, f1 in found.items())
        print(name, f"seed {seed}", *results, f"{minutes:.1f} min", sep=", ", flush=True)
    print(f"{name}, mean test F1 {mean(tests):.2f} ({min(tests):.2f} to {max(tests):.2f})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("names", nargs="*", help=", ".join(SEEDS))
    parser.add_argument("--threads", type=int, default=0)
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--seeds", type=int, nargs="+")
    arguments = parser.parse_args()
    chosen = {"threads": arguments.threads, "precision": arguments.precision}
    folder = (arguments.shared / "data/em-ditto").resolve()
    for each in arguments.names or SEEDS:
        report(folder, each, chosen, arguments.seeds or SEEDS[each])
