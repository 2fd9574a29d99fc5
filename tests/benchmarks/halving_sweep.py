"""A sweep of 27 classifiers with successive halving, beside the full grid.

Usage: halving_sweep.py SHARED [SEEDS]

Each seed splits the data and orders the queue differently. Early stopping is off, so that every
run of the full grid takes all its epochs.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import BUILD

GRID = [
    "--vary=training.learning_rate=1e-4,1e-3,1e-2",
    "--vary=model.hidden=[16],[64],[128,128]",
    "--vary=model.dropout=0,0.2,0.5",
]


def sweep(shared: Path, seed: int, *flags: str) -> tuple[float, int]:
    """The best validation macro-F1 of the finished runs, and the steps of all runs."""
    job = {
        "job": "classifier",
        "seed": seed,
        "data": {"train": f"{shared}/data/uci-shuttle/shuttle.trn"},
        "training": {"epochs": 18, "patience": 0},
        "compute": {"threads": 1},
    }
    command = [str(BUILD / "bin/lathe"), "sweep", "-", *GRID, f"--seed={seed}", *flags]
    with tempfile.TemporaryDirectory() as workspace:
        runs = json.loads(
            subprocess.check_output(
                [*command, "--wait", "--json", "--workspace", workspace],
                input=json.dumps(job).encode(),
                stderr=subprocess.DEVNULL,
            )
        )
    best = max(run["best"]["value"] for run in runs if run["state"] == "finished")
    return 100 * best, sum(run["step"] for run in runs)


def main(shared: Path, seeds: int) -> None:
    for seed in range(42, 42 + seeds):
        (full, all_steps), (halved, steps) = sweep(shared, seed), sweep(shared, seed, "--halving")
        print(
            f"seed {seed}: the grid {full:.2f}, halving {halved:.2f} "
            f"for {steps / all_steps:.0%} of the steps",
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 3)
