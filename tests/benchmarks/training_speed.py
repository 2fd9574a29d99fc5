"""Trains MiniLM on Amazon-Google with the reference script and with Lathe, one after the other.

Usage: training_speed.py SHARED [STEPS]

SHARED holds reference/cross_encoder.py and data/em-ditto. Both train on the same first rows, in
batches of 32 pairs of at most 128 tokens, on every core. Speed counts the optimiser steps alone.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import MINI_LM, peak_megabytes, run_lathe

BATCH = 32


def train_reference(shared: Path, folder: Path) -> None:
    sys.path.insert(0, str(shared / "reference"))
    from cross_encoder import train_cross_encoder
    from torch.optim.optimizer import register_optimizer_step_post_hook

    rows = [line.split("\t") for line in (folder / "train.txt").read_text().splitlines()]
    left, right, labels = zip(*rows, strict=True)
    settings = {"model": MINI_LM, "lr": 2e-4, "epochs": 1, "batch": BATCH, "max_len": 128}
    settings |= {"weight_decay": 0.01, "warmup": 0.06, "num_workers": 0, "ckpt_steps": 0}
    ends: list[float] = []
    register_optimizer_step_post_hook(lambda *_: ends.append(time.perf_counter()))
    config = {f"ce_{key}": value for key, value in settings.items()}
    train_cross_encoder(left, right, [float(y) for y in labels], config, str(folder / "reference"))
    (folder / "speed").write_text(json.dumps(BATCH * (len(ends) - 1) / (ends[-1] - ends[0])))


def main(shared: Path, steps: int, folder: Path) -> None:
    data = shared / "data/em-ditto/Structured/Amazon-Google/train.txt"
    lines = data.read_text().splitlines(keepends=True)
    (folder / "train.txt").write_text("".join(lines[: steps * BATCH]))
    (folder / "validation.txt").write_text("".join(lines[-2 * BATCH :]))

    with subprocess.Popen([sys.executable, __file__, "--peer", str(shared), str(folder)]) as peer:
        peer_memory = peak_megabytes(peer, lambda line: b"--peer\0" + bytes(shared) in line)
    peer_speed = json.loads((folder / "speed").read_text())
    job = {
        "job": "cross-encoder",
        "data": {"train": "train.txt", "validation": "validation.txt"},
        "model": {"source": MINI_LM, "max_length": 128},
        "training": {"epochs": 1, "batch_size": BATCH},
    }
    result, memory = run_lathe(job, folder)
    speed = result["examples_per_second"]
    print(f"reference  {peer_speed:7.1f} pairs/s  {peer_memory:6.0f} MB")
    print(f"Lathe      {speed:7.1f} pairs/s  {memory:6.0f} MB")
    print(f"ratio      {speed / peer_speed:7.2f}          {memory / peer_memory:6.2f}")


if __name__ == "__main__":
    if sys.argv[1] == "--peer":
        train_reference(Path(sys.argv[2]), Path(sys.argv[3]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            count = int(sys.argv[2]) if len(sys.argv) > 2 else 60
            main(Path(sys.argv[1]).resolve(), count, Path(scratch))
