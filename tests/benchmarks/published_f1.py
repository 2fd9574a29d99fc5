"""Trains MiniLM with the default options on public benchmarks, and prints their F1.

Usage: published_f1.py SHARED [DATA-SET...] [--threads N] [--precision P] [--seeds N...]
"""

import argparse
import csv
import tempfile
from itertools import product
from pathlib import Path

from measure import MINI_LM, run_lathe
from sklearn.metrics import f1_score

DATA_SETS = ["Structured/Amazon-Google", "Structured/DBLP-ACM", "Textual/Abt-Buy"]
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
        "model": {"source": MINI_LM},
        "compute": compute,
    }
    result, _ = run_lathe(job, folder, watch=False)
    results = {split: result[split]["f1"] for split in ("validation", "test")}
    if "avx512_vnni" in Path("/proc/cpuinfo").read_text():
        model = next(folder.glob("runs/*/output"))
        results["test in int8"] = f1_in_int8(model, data / "test.txt", folder / "int8")
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("names", nargs="*", help=", ".join(DATA_SETS))
    parser.add_argument("--threads", type=int, default=0)
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--seeds", type=int, nargs="+", default=[42])
    arguments = parser.parse_args()
    chosen = {"threads": arguments.threads, "precision": arguments.precision}
    for name, seed in product(arguments.names or DATA_SETS, arguments.seeds):
        with tempfile.TemporaryDirectory() as scratch:
            source = (arguments.shared / "data/em-ditto" / name).resolve()
            found = measure(source, chosen, seed, Path(scratch))
        results = (f"{split} {100 * f1:.2f}" for split, f1 in found.items())
        print(name, f"seed {seed}", *results, sep=", ", flush=True)
