"""Reading a million generated points from MLflow's stores and an offline W&B run, beside MLflow's
own client; and what Lathe takes beside a script of many processes.

Usage: tracker_speed.py SHARED

Each run is made by its own client. MLflow's would take many minutes to log the points, so those are
added to its files and its table directly.
"""

import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from measure import BUILD, ROOT

sys.path.insert(0, str(ROOT / "tests"))
from peers.trackers import run_client  # noqa: E402

METRICS, STEPS = [f"metric{number}" for number in range(10)], 100_000
STORES = {"MLflow, files": "file:mlruns", "MLflow, SQLite": "sqlite:///mlflow.db"}

START_RUN = """
import json, sys, mlflow
mlflow.set_tracking_uri(sys.argv[1])
with mlflow.start_run() as run:
    print(json.dumps(run.info.run_id))
"""

READ_RUN = """
import sys, time, mlflow
client = mlflow.MlflowClient(sys.argv[1])
client.get_run(sys.argv[2])
started = time.perf_counter()
assert sum(len(client.get_metric_history(sys.argv[2], key)) for key in sys.argv[3:]) == 10**6
print(time.perf_counter() - started)
"""

LOG_TO_WANDB = """
import random, sys, wandb
with wandb.init() as run:
    for _ in range(int(sys.argv[1])):
        run.log({key: random.random() for key in sys.argv[2:]})
"""

MANY_PROCESSES = """
import os, time
held = b"x" * 1_000_000_000
for _ in range(8):
    if os.fork() == 0:
        break
time.sleep(600)
"""


def lathe(workspace: Path, *words: str | Path) -> bytes:
    return subprocess.check_output(
        [BUILD / "bin/lathe", *words, "--json", "--workspace", workspace]
    )


def write_mlflow(folder: Path, store: str) -> str:
    run = str(run_client(folder, START_RUN, store))
    if store.startswith("file"):
        for key in METRICS:
            lines = (f"{1700000000000 + i} {random.random()} {i}\n" for i in range(STEPS))
            (next(folder.glob(f"mlruns/*/{run}/metrics")) / key).write_text("".join(lines))
        return run
    insert = "INSERT INTO metrics (key, value, timestamp, run_uuid, step, is_nan)"
    with sqlite3.connect(folder / "mlflow.db") as database:
        database.executemany(
            insert + " VALUES (?, ?, ?, ?, ?, 0)",
            (
                (key, random.random(), 1700000000000 + i, run, i)
                for i in range(STEPS)
                for key in METRICS
            ),
        )
    return run


def import_seconds(folder: Path) -> float:
    """The whole command in a new workspace. It reads every point, for the runs' summaries."""
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as workspace:
            started = time.perf_counter()
            [run] = json.loads(lathe(Path(workspace), "import", folder))
            times.append(time.perf_counter() - started)
            assert run["step"] == STEPS - 1
    return median(times)


def processor_seconds_of_lathe(workspace: Path) -> float:
    ticks = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if bytes(workspace) in (process / "cmdline").read_bytes():
                ticks += sum(map(int, (process / "stat").read_text().split(") ")[1].split()[11:13]))
        except OSError:
            continue
    return ticks / os.sysconf("SC_CLK_TCK")


def share_of_a_core(folder: Path) -> float:
    (folder / "project").mkdir()
    job = folder / "project/job.yaml"
    job.write_text(json.dumps({"job": "command", "command": [sys.executable, "train.py"]}))
    job.with_name("train.py").write_text(MANY_PROCESSES)
    workspace = folder / "workspace"
    run = json.loads(lathe(workspace, "run", job, "--detach"))
    time.sleep(5)
    before, seconds = processor_seconds_of_lathe(workspace), 40
    time.sleep(seconds)
    spent = processor_seconds_of_lathe(workspace) - before
    lathe(workspace, "stop", run["id"], "--kill")
    return spent / seconds


def main() -> None:
    for name, store in STORES.items():
        with tempfile.TemporaryDirectory() as scratch:
            run = write_mlflow(Path(scratch), store)
            ours = import_seconds(Path(scratch))
            theirs = run_client(Path(scratch), READ_RUN, store, run, *METRICS)
        print(f"{name:15} {ours:.2f} s; its client {theirs:.1f} s, {theirs / ours:.0f} times that")
    with tempfile.TemporaryDirectory() as scratch:
        run_client(Path(scratch), LOG_TO_WANDB, STEPS, *METRICS)
        print(f"{'W&B':15} {import_seconds(Path(scratch)):.2f} s")
    with tempfile.TemporaryDirectory() as scratch:
        print(f"Lathe beside a script: {share_of_a_core(Path(scratch)):.2%} of a core")


if __name__ == "__main__":
    main()
