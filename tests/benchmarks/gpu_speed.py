"""Trains or scores on a GPU with Lathe and with Transformers at its best, and prints the ratio.

Usage: gpu_speed.py training|scoring SHAPE [--device cpu]

The model and the pairs are generated. Transformers has 16-bit multiplications, fused AdamW and
batches sorted by length, once as it is and once compiled. Its first pass is not timed. Lathe's time
includes its first steps, and in scoring its reading and saving. On a CPU this is a small rehearsal.
"""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

from cross_encoder_speed import ask_peer, lathe, run_job, train_lathe
from encoder_shapes import SHAPES, write_encoder, write_pairs

TARGET = 1.3
TOKENS, LONGEST, BATCH = 100, 256, 32
STEPS = {"minilm": 1000, "base": 400, "large": 200}
ROWS = {"minilm": 200_000, "base": 100_000, "large": 40_000}


def speed_of_lathe(folder: Path, work: str, case: dict[str, Any]) -> float:
    if work == "training":
        return train_lathe(folder, case).speed
    job = {"job": "predict", "model": {"source": "model", "max_length": LONGEST}}
    run, _ = run_job(folder, job | {"data": {"input": "score.txt"}})
    return float(run["result"]["examples_per_second"])


def compare(folder: Path, work: str, shape: str, device: str) -> None:
    machine = lathe(folder, "doctor")
    gpus = machine["cuda"]["gpus"]
    on_gpu = device == "cuda"
    write_pairs(folder / "train.txt", BATCH * (STEPS[shape] if on_gpu else 2), TOKENS)
    write_pairs(folder / "score.txt", ROWS[shape] if on_gpu else 64, TOKENS)
    write_pairs(folder / "validation.txt", BATCH, TOKENS)
    model = str(write_encoder(folder / "model", shape))
    case = {"model": model, "device": device, "length": LONGEST, "batch": BATCH}
    has_bf16 = gpus[0]["compute_capability"] >= 8 if on_gpu else machine["processor"]["bf16"]
    (folder / "case.json").write_text(json.dumps(case | {"bf16": has_bf16}))

    ours = speed_of_lathe(folder, work, case)
    print(f"{work} {shape}: Lathe {ours:.0f} pairs/s", flush=True)
    peers = []
    for peer in ("Transformers, tuned", "Transformers, compiled"):
        try:
            peers.append(ask_peer(folder, f"{work} {peer}")[0])
            print(f"{peer}: {peers[-1]:.0f} pairs/s", flush=True)
        except SystemExit as failure:  # such as a card that it does not fit, or cannot compile for
            print(str(failure)[-1000:], flush=True)
    ratio = ours / max(peers, default=float("nan"))
    verdict = (
        "incomplete" if len(peers) < 2 else "target met" if ratio >= TARGET else "target missed"
    )
    print(f"Lathe has {ratio:.2f} times the speed of the best peer, and the target is {TARGET}.")
    print(f"Outcome: {verdict}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", choices=["training", "scoring"])
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("--device", default="cuda")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compare(Path(scratch), arguments.work, arguments.shape, arguments.device)
