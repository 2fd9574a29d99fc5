"""Compares the check's estimate of memory with the measured peak of a short fine-tuning run.

Usage: memory_estimate.py SHARED [SHAPE...] [--device cuda]

The models and the pairs are generated. The large shape gets 12 GB: on a CPU as its limit of data,
and on a GPU as a limit of LibTorch's allocator, less 0.7 GB for CUDA's context.
"""

import argparse
import json
import os
import re
import resource
import shutil
import tempfile
from pathlib import Path
from typing import Any

from cross_encoder_speed import lathe
from encoder_shapes import SHAPES, write_encoder, write_pairs

LIMIT = 12_000_000_000
CONTEXT = 700_000_000
# For each shape: the mean tokens of a pair, the batch size, the steps and further options.
CASES: dict[str, list[tuple[int, int, int, dict[str, Any]]]] = {
    "minilm": [
        (50, 32, 8, {}),
        (160, 32, 4, {}),
        (160, 32, 4, {"compute.gradient_checkpointing": "yes"}),
        (160, 32, 4, {"compute.micro_batch": 8}),
        (160, 16, 2, {"compute.precision": "bf16"}),
    ],
    "base": [(50, 32, 2, {}), (50, 32, 2, {"model.freeze_embeddings": True})],
    "large": [(160, 32, 1, {})],
}


def limits_on(device: str, gpu_bytes: int) -> dict[str, Any]:
    if device == "cpu":
        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, (LIMIT, LIMIT))}
    fraction = min(1, (LIMIT - CONTEXT) / gpu_bytes)
    settings = f"per_process_memory_fraction:{fraction}"
    return {"env": os.environ | {"PYTORCH_CUDA_ALLOC_CONF": settings}}


def measure(folder: Path, shape: str, device: str) -> None:
    gpus = lathe(folder, "doctor")["cuda"]["gpus"]
    gpu_bytes = gpus[0]["memory_bytes"] if device == "cuda" else 0
    write_encoder(folder / "model", shape)
    for tokens, batch, steps, options in CASES[shape]:
        write_pairs(folder / "train.txt", batch * steps, tokens)
        write_pairs(folder / "validation.txt", 8, tokens)
        job = {"job": "cross-encoder", "data.train": "train.txt", "model.source": "model"}
        job |= {"data.validation": "validation.txt", "compute.device": device}
        sizes = {"model.max_length": 256, "training.batch_size": batch, "training.epochs": 1}
        limits = limits_on(device, gpu_bytes) if shape == "large" else {}
        share = {"compute.gpu_memory": LIMIT / 1e9} if limits and gpu_bytes > 1.1 * LIMIT else {}
        (folder / "job.yaml").write_text(json.dumps(job | sizes | share | options))
        estimate = lathe(folder, "check", "job.yaml", **limits)["memory_bytes"] / 1e6
        run = lathe(folder, "run", "job.yaml", **limits)
        log = Path(run["folder"], "log.txt").read_text()
        on_gpu = re.search(r"at most (\d+) MB of the GPU", log)
        peak = int(on_gpu[1]) + CONTEXT / 1e6 if on_gpu else run["peak_memory"] / 1e6
        passes = (["whole batches"] + re.findall(r"taken in (.*)\.", log))[-1]
        print(
            f"{shape}, {batch} pairs of {tokens} tokens, {options or ''} {passes}: estimate "
            f"{estimate:.0f} MB, peak {peak:.0f} MB, ratio {estimate / peak:.2f}",
            flush=True,
        )
        shutil.rmtree(folder / "workspace")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared")
    parser.add_argument("shapes", nargs="*", default=list(SHAPES))
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    for name in arguments.shapes:
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), name, arguments.device)
