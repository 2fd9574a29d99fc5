"""How fast the real window opens, loads, pans and follows, beside TensorBoard.

Usage: window_speed.py    (under xvfb-run, or with QT_QPA_PLATFORM=offscreen)
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from measure import ROOT

BUILD = Path(os.environ.get("LATHE_BUILD", ROOT / "build"))
RUNS = 10_000


def window(folder: Path, *words: object) -> dict[str, Any]:
    """Runs window_speed once, and returns its metrics with the seconds until it was ready."""
    started = time.time()
    command = [str(BUILD / "tests/bin/window_speed"), *map(str, words)]
    settings = os.environ | {"XDG_CONFIG_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
    metrics: dict[str, Any] = json.loads(subprocess.check_output(command, env=settings))
    return metrics | {"ready": metrics.get("ready_at", started) - started}


def lathe(workspace: Path | str, *words: object) -> Any:
    command = [
        str(BUILD / "bin/lathe"),
        *map(str, words),
        "--json",
        f"--workspace={workspace}",
    ]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def tensorboard_seconds(logs: Path) -> tuple[float, float]:
    """Seconds until TensorBoard has loaded every point: from its start, and for loading alone."""
    started = time.time()
    command = [sys.executable, "-m", "tensorboard.main", "--load_fast=true", f"--logdir={logs}"]
    command += ["--samples_per_plugin=scalars=100000", "--host=127.0.0.1", "--port=0", "-v=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        for line in server.stderr or []:
            if found := re.search(r"Finished load cycle \(([\d.]+)s\)", line):
                server.terminate()
                return time.time() - started, float(found[1])
    raise SystemExit("TensorBoard ended before it had loaded the logs")


def report(name: str, value: float, limit: float, unit: str) -> None:
    verdict = "met" if value < limit else "MISSED"
    print(f"{name:58}{value:8.2f} {unit:3} under {limit:.4g}: {verdict}", flush=True)


def copies_of_a_run(folder: Path, workspace: Path) -> str:
    """Trains once, and copies that run until there are RUNS. Returns its job file."""
    job: str = lathe(workspace, "example", "telemetry", folder / "example")["job"]
    model = Path(lathe(workspace, "run", job, "--set=training.max_steps=50")["folder"])
    for index in range(RUNS - 1):
        large = shutil.ignore_patterns("checkpoints", "output", "predictions")
        shutil.copytree(model, model.with_name(f"run{index:05}"), ignore=large)
    return job


def many_runs(folder: Path) -> None:
    workspace = folder / "many"
    job = copies_of_a_run(folder, workspace)
    lathe(workspace, "list")
    opened = median(window(folder, "open", workspace, RUNS)["ready"] for _ in range(5))
    report(f"usable with {RUNS:,} runs", opened, 1, "s")

    endless = ["training.epochs=100000", "training.patience=0", "compute.threads=1"]
    run = lathe(workspace, "run", job, "--detach", *(f"--set={each}" for each in endless))
    try:
        share = window(folder, "watch", workspace, RUNS + 1)["share_of_a_core"]
    finally:
        lathe(workspace, "stop", run["id"], "--kill")
    report("watching a run among them, of a core", 100 * share, 5, "%")
    slowest = max(window(folder, "live", workspace, folder / "live")["seconds"])
    report("a live point among them, the slowest of 15", slowest, 1, "s")


def long_runs(folder: Path, runs: int, points: int) -> None:
    logs, name = folder / f"logs-{runs}", f"{runs} x {points:,} points"
    window(folder, "write", logs, runs, points)
    ours, theirs = [], []
    for turn in range(3):
        ours.append(window(folder, "load", folder / f"new-{runs}-{turn}", logs, runs, points))
        theirs += [tensorboard_seconds(logs)] if runs > 1 else []
    if theirs:
        whole, loading = (median(each) for each in zip(*theirs, strict=True))
        print(f"TensorBoard takes {whole:.2f} s, and {loading:.2f} s of that to load")
        report(f"{name}: imported and drawn", median(each["ready"] for each in ours), loading, "s")
    frames = sorted(frame for each in ours for frame in each["frame_ms"])
    report(f"{name}: peak memory", max(each["peak_mb"] for each in ours), 1000, "MB")
    report(f"{name}: a frame of panning, median", median(frames), 50, "ms")
    report(f"{name}: a frame, 95th percentile", frames[len(frames) * 95 // 100], 50, "ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        long_runs(Path(scratch), 100, 100_000)
        long_runs(Path(scratch), 1, 10_000_000)
        many_runs(Path(scratch))
