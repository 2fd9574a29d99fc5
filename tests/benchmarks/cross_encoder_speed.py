"""Trains and scores with Lathe and its peers in turns, and prints medians.

Usage: cross_encoder_speed.py SHARED [CASE...] [--turns N]

Training counts the optimiser's steps, after one that warms up. Scoring counts the whole process,
from a model on disk to the scores. All use every core, and no GPU.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import harmonic_mean, median
from typing import Any

from measure import BUILD, MINI_LM
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

XLM_R = "FacebookAI/xlm-roberta-base"
SHORT, LONG = "Structured/Amazon-Google", "Textual/Abt-Buy"
# The model, data set, maximum tokens per pair, batch size, training steps, and rows to score.
Case = tuple[str, str, int, int, int, int]
CASES: dict[str, Case] = {
    "minilm-short": (MINI_LM, SHORT, 128, 32, 20, 3000),
    "minilm-long": (MINI_LM, LONG, 256, 32, 5, 800),
    "xlmr-short": (XLM_R, SHORT, 128, 32, 3, 400),
    "xlmr-long": (XLM_R, LONG, 256, 8, 4, 128),
}


@dataclass
class Turn:
    speed: float
    megabytes: float
    scores: list[float] = field(default_factory=list)


def lathe(folder: Path, *words: str, **how: Any) -> Any:
    command = [str(BUILD / "bin/lathe"), *words, "--json", f"--workspace={folder}/workspace"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False, **how)
    if done.returncode != 0:
        raise SystemExit((done.stdout + done.stderr).decode())
    return json.loads(done.stdout)


def run_job(folder: Path, job: dict[str, Any]) -> tuple[Any, float]:
    shutil.rmtree(folder / "workspace/runs", ignore_errors=True)
    (folder / "job.yaml").write_text(json.dumps(job))
    started = time.perf_counter()
    return lathe(folder, "run", "job.yaml"), time.perf_counter() - started


def train_lathe(folder: Path, case: dict[str, Any]) -> Turn:
    job = {"job": "cross-encoder", "data": {"train": "train.txt", "validation": "validation.txt"}}
    job["model"] = {"source": case["model"], "max_length": case["length"]}
    run, _ = run_job(folder, job | {"training": {"epochs": 1, "batch_size": case["batch"]}})
    if not (folder / "model").exists():
        Path(run["folder"], "output").rename(folder / "model")
    events = EventAccumulator(run["folder"]).Reload()
    speeds = [event.value for event in events.Scalars("speed/examples_per_second")]
    return Turn(harmonic_mean(speeds[1:]), run["peak_memory"] / 1e6)


def score_lathe(folder: Path, precision: str) -> Turn:
    job = {"job": "predict", "model": {"source": "model"}, "data": {"input": "score.txt"}}
    run, seconds = run_job(folder, job | {"compute": {"precision": precision}})
    with open(Path(run["folder"], "output/predictions.csv"), encoding="utf-8") as file:
        scores = [float(row["score"]) for row in csv.DictReader(file)]
    return Turn(len(scores) / seconds, run["peak_memory"] / 1e6, scores)


def seconds_to_first_batch(folder: Path, is_first: bool) -> float:
    """From the command to the moment at which the run records its setting, and starts to score."""
    shutil.rmtree(folder / ("workspace" if is_first else "workspace/runs"))
    os.sync()
    job = {"job": "predict", "model": {"source": "model"}, "data": {"input": "validation.txt"}}
    (folder / "job.yaml").write_text(json.dumps(job | {"data.part_rows": 16}))
    started = time.time()
    run = lathe(folder, "run", "job.yaml", "--stop-at", "1")
    return Path(run["folder"], "parts/setting.json").stat().st_mtime - started


def ask_peer(folder: Path, name: str) -> tuple[Any, float, float]:
    """Runs one peer, and returns its answer, its seconds and its peak memory in megabytes."""
    shutil.rmtree(folder / "scratch", ignore_errors=True)
    command = [sys.executable, str(Path(__file__).with_name("cross_encoder_peers.py")), name]
    quiet = os.environ | {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_OFFLINE": "1"}
    with open(folder / "peer.log", "wb") as log:
        started = time.perf_counter()
        peer = subprocess.Popen([*command, str(folder)], stdout=log, stderr=log, env=quiet)
        _, peer.returncode, usage = os.wait4(peer.pid, 0)
    seconds = time.perf_counter() - started
    if peer.returncode != 0:
        raise SystemExit(f"{name} failed:\n{(folder / 'peer.log').read_text()[-3000:]}")
    return json.loads((folder / "answer.json").read_text()), seconds, usage.ru_maxrss * 1024 / 1e6


def peer_turn(folder: Path, name: str) -> Turn:
    answer, seconds, megabytes = ask_peer(folder, name)
    if isinstance(answer, list):
        return Turn(len(answer) / seconds, megabytes, answer)
    return Turn(answer, megabytes)


def take_turns(racers: dict[str, Callable[[], Turn]], turns: int) -> dict[str, list[Turn]]:
    rounds = [{name: race() for name, race in racers.items()} for _ in range(turns)]
    return {name: [each[name] for each in rounds] for name in racers}


def report(title: str, results: dict[str, list[Turn]], limit: float) -> None:
    print(f"\n{title}; the products alone allow {limit:.1f} pairs/s")
    print(f"{'':22}pairs/s        range  Lathe's ratio  of the limit  peak MB  scores off by")
    ours = median(turn.speed for turn in results["Lathe"])
    for name, turns in results.items():
        speeds = [turn.speed for turn in turns]
        pairs = zip(turns[0].scores, results["reference"][0].scores, strict=True)
        gap = max((abs(own - other) for own, other in pairs), default=None)
        print(
            f"{name:22}{median(speeds):7.1f}{min(speeds):7.1f}-{max(speeds):<7.1f}"
            f"{ours / median(speeds):13.2f}{median(speeds) / limit:14.0%}"
            f"{max(turn.megabytes for turn in turns):9.0f}{'' if gap is None else f'{gap:15.0e}'}",
            flush=True,
        )


def write_case(shared: Path, folder: Path, settings: Case) -> dict[str, Any]:
    model, data, length, batch, steps, rows = settings
    lines = (shared / "data/em-ditto" / data / "train.txt").read_text().splitlines(keepends=True)
    for file, count in [("train.txt", steps * batch), ("score.txt", rows), ("validation.txt", 32)]:
        (folder / file).write_text("".join(lines[:count]))
    case = {"model": model, "length": length, "batch": batch, "device": "cpu"}
    case["bf16"] = lathe(folder, "doctor")["processor"]["bf16"]
    case["reference"] = str(shared / "reference")
    (folder / "case.json").write_text(json.dumps(case))
    return case


def run_case(shared: Path, folder: Path, name: str, turns: int) -> None:
    case = write_case(shared, folder, CASES[name])
    racers: dict[str, Callable[[], Turn]] = {"Lathe": partial(train_lathe, folder, case)}
    for peer in ("Transformers, tuned", "reference"):
        racers[peer] = partial(peer_turn, folder, f"training {peer}")
    trained = take_turns(racers, turns)
    limits = ask_peer(folder, "limit")[0]
    title = f"{name}, {limits['tokens']:.0f} tokens a pair, in {'bf16' if case['bf16'] else 'fp32'}"
    report(f"Training {title}", trained, limits["training"])

    ask_peer(folder, "convert")
    precisions, peers = {"Lathe": "auto"}, ["reference", "ONNX Runtime", "OpenVINO"]
    if case["bf16"]:
        precisions["Lathe fp32"] = "fp32"
        peers.append("OpenVINO bf16")
    if "avx512_vnni" in Path("/proc/cpuinfo").read_text():
        precisions["Lathe int8"] = "int8"
        peers.append("ONNX Runtime int8")
    racers = {own: partial(score_lathe, folder, each) for own, each in precisions.items()}
    racers |= {peer: partial(peer_turn, folder, f"scoring {peer}") for peer in peers}
    report(f"Scoring {title}", take_turns(racers, turns), limits["scoring"])
    starts = [seconds_to_first_batch(folder, is_first) for is_first in [True, False] * turns]
    print(
        f"The first batch starts after {median(starts[::2]):.2f} s in a new workspace, and after "
        f"{median(starts[1::2]):.2f} s once that knows the model's hash."
    )


def run_chosen_cases(
    usage: str, names: list[str], run: Callable[[Path, Path, str, int], None]
) -> None:
    """Calls `run` with SHARED, a scratch folder, a case of the command line and the repeats."""
    parser = argparse.ArgumentParser(description=usage)
    parser.add_argument("shared", type=Path)
    parser.add_argument("cases", nargs="*", help=", ".join(names))
    parser.add_argument("--turns", type=int, default=3)
    arguments = parser.parse_args()
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    for chosen in arguments.cases or names:
        with tempfile.TemporaryDirectory() as scratch:
            run(arguments.shared.resolve(), Path(scratch), chosen, arguments.turns)


if __name__ == "__main__":
    run_chosen_cases(__doc__, list(CASES), run_case)
