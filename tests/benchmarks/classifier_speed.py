"""Trains one MLP on the shuttle data with the reference loop and with Lathe, alternately.

Usage: classifier_speed.py SHARED [ROUNDS]

SHARED holds reference/train_loop.py and data/uci-shuttle. Both train a 9-256-128-7 network with
no dropout on the standardised training file, for 20 epochs in batches of 512, on every core of the
CPU. Speed counts the optimiser steps alone, and each result is the median of the rounds.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import torch
from measure import run_lathe
from torch.optim.optimizer import register_optimizer_step_post_hook

EPOCHS = 20
BATCH = 512


def reference_speed(shared: Path) -> float:
    sys.path.insert(0, str(shared / "reference"))
    from train_loop import train_nn

    table = np.loadtxt(shared / "data/uci-shuttle/shuttle.trn", dtype=np.float32)
    rows, labels = table[:, :-1], table[:, -1].astype(np.int64) - 1
    rows = (rows - rows.mean(0)) / rows.std(0)
    nn = torch.nn
    layers = [nn.Linear(9, 256), nn.ReLU(), nn.Linear(256, 128), nn.ReLU(), nn.Linear(128, 7)]
    ends: list[float] = []
    hook = register_optimizer_step_post_hook(lambda *_: ends.append(time.perf_counter()))
    train_nn(
        model=SimpleNamespace(module=nn.Sequential(*layers), select=lambda values: values),
        X_train=rows,
        y_train=labels,
        X_val=rows[:BATCH],
        y_val=labels[:BATCH],
        n_classes=7,
        epochs=EPOCHS,
        batch_size=BATCH,
        patience=EPOCHS,
        device="cpu",
    )
    hook.remove()
    # From each epoch's first step to its last, so that no validation is counted.
    steps = len(ends) // EPOCHS
    seconds = sum(ends[steps - 1 :: steps]) - sum(ends[::steps])
    return EPOCHS * (len(rows) - BATCH) / seconds


def lathe_speed(shared: Path, model: dict[str, object]) -> float:
    data = shared / "data/uci-shuttle"
    job = {
        "job": "classifier",
        "data": {"train": str(data / "shuttle.trn"), "validation": str(data / "shuttle.tst")},
        "model": model,
        "training": {"epochs": EPOCHS, "batch_size": BATCH, "patience": 0},
        "compute": {"device": "cpu"},
    }
    with tempfile.TemporaryDirectory() as scratch:
        return float(run_lathe(job, Path(scratch), watch=False)[0]["examples_per_second"])


def main(shared: Path, rounds: int) -> None:
    same = {"hidden": [256, 128], "scaling": "standard", "bins": 0, "dropout": 0}
    speeds = [
        (reference_speed(shared), lathe_speed(shared, same), lathe_speed(shared, {}))
        for _ in range(rounds)
    ]
    names = ["reference", "Lathe, the same MLP", "Lathe, its default MLP"]
    for i, name in enumerate(names):
        ratios = [each[i] / each[0] for each in speeds]
        print(
            f"{name:23} {statistics.median(each[i] for each in speeds):9,.0f} rows/s  "
            f"{statistics.median(ratios):5.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 7)
