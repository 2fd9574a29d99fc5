"""A run's memory is that of all its processes, and a kill ends them all, even frozen ones."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from peers.harness import processes, until

MB = 1_000_000


def script_job(lathe, code, **more):
    command = ["sh", "-c", '"$0" -I -c "$1"; true', sys.executable, code]
    return lathe.write_job({"job": "command", "command": command, **more})


FORKING = """
import os, time
shared = b"x" * {shared}
for _ in range(3):
    if os.fork() == 0:
        own = b"y" * {own}
        os.mkdir(str(os.getpid()))
        while not os.path.exists("seen"):
            time.sleep(0.02)
        os._exit(0)
for _ in range(3):
    os.wait()
"""


@pytest.mark.parametrize(("shared", "own"), [(0, 100 * MB), (150 * MB, 50 * MB)])
def test_peak_memory_adds_up_processes_and_counts_shared_pages_once(lathe, shared, own):
    run = lathe("run", script_job(lathe, FORKING.format(shared=shared, own=own)), "--detach")
    until(lambda: lathe("show", run["id"])["peak_memory"] > 300 * MB)
    (lathe.folder / "seen").touch()
    assert 300 * MB < lathe("wait", run["id"])["peak_memory"] < 400 * MB


def test_peak_memory_has_the_shortest_spike(lathe):
    run = lathe("run", script_job(lathe, "len(b'x' * 200_000_000)"))
    assert 200 * MB < run["peak_memory"] < 300 * MB


def test_peak_memory_is_over_the_ranks(lathe):
    run = lathe("run", lathe.job(training__max_steps=1_000_000, compute__ranks=2), "--detach")
    until(lambda: lathe("show", run["id"])["step"] > 0)

    def bytes_of(pid, field):
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        return 1024 * int(next(line for line in lines if line.startswith(field)).split()[1])

    first, second = processes("lathe-worker", lathe.workspace)
    both = bytes_of(first, "VmRSS") + 0.7 * bytes_of(second, "RssAnon")
    until(lambda: lathe("show", run["id"])["peak_memory"] > both)
    lathe("stop", run["id"], "--kill")


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


DETACHED = (
    "import os, time; os.setsid(); print(os.getpid(), file=open('pid', 'w')); time.sleep(600)"
)


@pytest.mark.parametrize("frozen", [["supervise"], ["supervise", "work"]])
def test_a_kill_ends_a_frozen_supervisor_and_all_below_it(lathe, frozen):
    run = lathe("run", script_job(lathe, DETACHED), "--detach")
    file = lathe.folder / "pid"
    program = int(until(lambda: file.exists() and file.read_text()))
    own = [program, *processes("lathe", run["folder"])]
    waiting = lathe("run", lathe.write_job({"job": "command", "command": "true"}), "--detach")
    for command in frozen:
        os.kill(*processes("lathe", run["folder"], command), signal.SIGSTOP)

    # A decoy with a supervisor's arguments, which has the lock file open but not locked.
    (lathe.folder / "supervise").write_text("import time; time.sleep(600)")
    with open(Path(run["folder"], ".lock")) as lock:
        words = [sys.executable, "supervise", run["folder"]]
        stranger = subprocess.Popen(words, cwd=lathe.folder, stdin=lock)
    try:
        stopped = lathe("stop", run["id"], "--kill")
        assert (stopped["state"], stopped["cause"]) == ("stopped", None)
        assert [pid for pid in own if is_alive(pid)] == []
        assert "State:\tT" not in Path(f"/proc/{stranger.pid}/status").read_text()
        assert stranger.poll() is None
    finally:
        stranger.kill()
        stranger.wait()
    assert lathe("wait", waiting["id"])["state"] == "finished"
    assert lathe("resume", run["id"], "--detach")["state"] in ("queued", "running")
    assert lathe("stop", run["id"], "--kill")["state"] == "stopped"


def test_a_sweep_of_a_parameter_that_the_program_never_gets_is_refused(lathe):
    job = lathe.write_job({"job": "command", "command": "echo {rate}", "parameters": {"rate": 1}})
    assert lathe("sweep", job, "--vary=parameters.lr=1,2", status=2)["key"] == "parameters.lr"
    assert lathe("list") == []
