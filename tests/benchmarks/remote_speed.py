"""How fast the real window is on a server, through a slow link, beside a local workspace.

Usage: remote_speed.py [SHARED [PART...]]    (under xvfb-run, or with QT_QPA_PLATFORM=offscreen)
The parts are runs, curve, live, idle and stop.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from measure import ROOT
from window_speed import BUILD, RUNS, copies_of_a_run, lathe, tensorboard_seconds, window

sys.path.insert(0, str(ROOT / "tests"))
from peers.sshd import Server  # noqa: E402

ROUND_TRIP = 0.1
BITS_PER_SECOND = 10_000_000
POINTS = 10_000_000
IDLE_SECONDS = 20
TURNS = 3

Metrics = dict[str, Any]


class Bench:
    """One workspace folder is opened first as a local one, and then through the server."""

    def __init__(self, folder: Path, server: Any) -> None:
        self.folder = folder
        self.server = server
        self.stalls: dict[bool, float] = {False: 0, True: 0}

    def places(self, name: str) -> Iterator[str]:
        yield str(self.server.home / name)
        self.server.give(self.server.home / name)
        address = self.server.address(name)
        lathe(address, "list")  # a new owner is a change, for which the registry reads every run
        yield address

    def window(self, command: str, place: str, *words: object) -> Metrics:
        self.server.relay.shape(ROUND_TRIP, BITS_PER_SECOND)
        before = self.server.relay.counts()[1]
        metrics = window(self.folder, command, place, *words)
        self.server.relay.reset()
        remote = place.startswith("ssh://")
        self.stalls[remote] = max(self.stalls[remote], metrics["longest_stall"])
        return metrics | {"received": self.server.relay.counts()[1] - before}

    def idle_bytes_per_second(self, place: str, shown: str) -> float:
        self.server.relay.shape(ROUND_TRIP, BITS_PER_SECOND)
        command = [str(BUILD / "tests/bin/window_speed"), "idle", place, shown]
        settings = os.environ | {"XDG_CONFIG_HOME": str(self.folder)}
        with subprocess.Popen(
            [*command, str(IDLE_SECONDS + 1)], env=settings, stdout=subprocess.PIPE, text=True
        ) as process:
            if not process.stdout or process.stdout.readline() != "idle\n":
                raise SystemExit("The window ended before it was idle")
            before = sum(self.server.relay.counts())
            time.sleep(IDLE_SECONDS)
            moved: int = sum(self.server.relay.counts()) - before
            process.communicate()
        self.server.relay.reset()
        return moved / IDLE_SECONDS

    @contextmanager
    def silent_run(self, place: str) -> Iterator[str]:
        """A live run that logs nothing."""
        job = self.folder / "silent/job.yaml"
        job.parent.mkdir(exist_ok=True)
        job.write_text(json.dumps({"job": "command", "command": ["sleep", "1000"]}))
        run = lathe(place, "run", job, "--detach")["id"]
        try:
            yield run
        finally:
            lathe(place, "stop", run, "--kill")


def report(name: str, local: float | None, remote: float, limit: float | None, unit: str) -> None:
    beside = "" if local is None else f"{local:.2f}"
    verdict = "" if limit is None else f"under {limit:g}: {'met' if remote < limit else 'MISSED'}"
    print(f"{name:58}{beside:>8}{remote:8.2f} {unit:5}{verdict}", flush=True)


def many_runs(bench: Bench) -> None:
    workspace = bench.server.home / "many"
    copies_of_a_run(bench.folder, workspace)
    window(bench.folder, "vary", workspace / "runs")
    lathe(workspace, "list")
    local, remote = (
        [bench.window("open", place, RUNS) for _ in range(TURNS)] for place in bench.places("many")
    )
    listed = median(each["listed_at"] - each["connected_at"] for each in remote)
    report(f"{RUNS:,} runs listed, from a connected link", None, listed, 2, "s")
    complete = median(each["complete_at"] - each["connected_at"] for each in remote)
    report("  until every run's options and results have followed", None, complete, None, "s")
    here, there = (median(each["ready"] for each in turns) for turns in (local, remote))
    report("  with the start, the login and the first curve", here, there, None, "s")
    report("  received", None, remote[0]["received"] / 1e6, None, "MB")
    shutil.rmtree(workspace)


def long_curve(bench: Bench) -> None:
    logs = bench.server.home / "long-logs"
    window(bench.folder, "write", logs / "long", 1, POINTS)
    window(bench.folder, "write", logs / "short", 1, 10, "short")  # the newest run is shown first
    workspace = bench.server.home / "long"
    lathe(workspace, "import", logs)
    run = next(each["id"] for each in lathe(workspace, "list") if each["step"] == POINTS)
    local, remote = (
        [bench.window("curve", place, run, POINTS) for _ in range(TURNS)]
        for place in bench.places("long")
    )
    name = f"a curve of {POINTS:,} points"
    report(f"{name}, first opening", local[0]["seconds"], remote[0]["seconds"], 1, "s")
    for label, key, limit in ("later openings", "seconds", 1), ("first zoom", "zoom_seconds", None):
        here, there = (median(each[key] for each in turns[1:]) for turns in (local, remote))
        report(f"  {label}", here, there, limit, "s")
    report("  received, with the zoom", None, remote[0]["received"] / 1e3, None, "kB")
    shutil.rmtree(bench.server.home / ".cache/lathe/curves")
    unready = bench.window("curve", bench.server.address("long"), run, POINTS)["seconds"]
    report("  without an overview, as for a log that is growing", None, unready, 1, "s")
    report("  TensorBoard's loading alone", None, tensorboard_seconds(logs)[1], None, "s")
    shutil.rmtree(logs)


def live_points(bench: Bench) -> None:
    (bench.server.home / "live").mkdir()
    local, remote = (
        max(bench.window("live", place, bench.server.home / f"live-logs-{turn}")["seconds"])
        for turn, place in enumerate(bench.places("live"))
    )
    report("a new point, the slowest of 15", local, remote, 1, "s")


def idle_window(bench: Bench) -> None:
    place = bench.server.address("idle")
    logs = bench.server.home / "idle-logs"
    window(bench.folder, "write", logs, 100, 10_000)
    lathe(place, "import", f"remote:{logs}")
    compared = bench.idle_bytes_per_second(place, "all")
    report("idle, with 100 runs in Compare", None, compared / 1e3, 2, "kB/s")
    with bench.silent_run(place) as run:
        watching = bench.idle_bytes_per_second(place, run)
    report("idle, with a live run that logs nothing", None, watching / 1e3, 2, "kB/s")


def stop_during_upload(bench: Bench) -> None:
    file = bench.folder / "large"
    file.write_bytes(os.urandom(200_000_000))
    (bench.server.home / "stop").mkdir()
    stops = []
    for place in bench.places("stop"):
        with bench.silent_run(place) as run:
            stops.append(bench.window("stop", place, run, file))
        shutil.rmtree(bench.server.home / "stop/uploads", ignore_errors=True)
    if not stops[1]["was_uploading"]:
        raise SystemExit("The upload had ended before the stop")
    report("Stop shows, during an upload", stops[0]["seconds"], stops[1]["seconds"], None, "s")


PARTS: dict[str, Callable[[Bench], None]] = {
    "runs": many_runs,
    "curve": long_curve,
    "live": live_points,
    "idle": idle_window,
    "stop": stop_during_upload,
}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server:
        os.environ.update(server.env, XDG_CACHE_HOME=scratch)
        lathe(server.address(), "list")  # puts Lathe on the server, at full speed
        bench = Bench(Path(scratch), server)
        print(f"{'':58}{'local':>8}{'server':>8}")
        for name in sys.argv[2:] or PARTS:
            PARTS[name](bench)
        report(
            "the longest stall of the window", bench.stalls[False], bench.stalls[True], None, "s"
        )


if __name__ == "__main__":
    main()
