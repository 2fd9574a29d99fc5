"""Runs outlive what started them, and their state is never misreported."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
from pathlib import Path

import pytest
from peers.harness import processes, until

ENDLESS = {"training__max_steps": 1_000_000}


def running(lathe, **changes):
    run = lathe("run", lathe.job(**ENDLESS, **changes), "--detach")
    until(lambda: lathe("show", run["id"])["step"] > 0)
    return run


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGKILL])
def test_a_run_outlives_its_terminal(lathe, unbroken, number):
    terminal = lathe.start(
        "run", lathe.job(), fault="slow write tfevents 1", start_new_session=True
    )
    run = until(lambda: lathe("list"))[0]
    until(lambda: processes("lathe-worker", lathe.workspace))
    os.killpg(terminal.pid, number)
    terminal.communicate()
    assert lathe.outcome(lathe("wait", run["id"])) == unbroken


def test_a_killed_supervisor_is_a_crash_and_leaves_no_worker(lathe):
    run = running(lathe)
    (supervisor,) = processes("lathe", lathe.workspace)
    os.kill(supervisor, signal.SIGKILL)
    until(lambda: lathe("show", run["id"])["state"] == "crashed", seconds=5)
    assert processes("lathe-worker", lathe.workspace) == []
    assert lathe("wait", run["id"], status=1)["state"] == "crashed"
    # A process that reuses the supervisor's pid is safe: the pid is not stored, so stop cannot use
    # it.
    stored = Path(run["folder"]).glob("*.json")
    assert all(supervisor not in json.loads(path.read_text()).values() for path in stored)
    with subprocess.Popen(["sleep", "60"]) as stranger:
        assert lathe("stop", run["id"], "--kill", status=1)["state"] == "crashed"
        assert stranger.poll() is None
        stranger.kill()
    assert lathe("resume", run["id"], "--detach")["state"] in ("queued", "running")
    assert lathe("stop", run["id"])["state"] == "stopped"


def test_of_two_resumes_at_once_one_is_refused(lathe):
    run = lathe("run", lathe.job(**ENDLESS), "--stop-at", 2)
    both = [lathe.start("resume", run["id"], "--detach", "--json") for _ in range(2)]
    answers = [json.loads(process.communicate()[0]) for process in both]
    assert sorted(process.returncode for process in both) == [0, 2]
    assert any("running already" in answer.get("error", "") for answer in answers)
    assert "Stop it first" in lathe.refusal("delete", run["id"])
    assert len(until(lambda: processes("lathe-worker", lathe.workspace))) == 1


@pytest.mark.parametrize(
    ("action", "state", "cause"),
    [("kill", "crashed", "signal 9"), ("freeze", "failed", "no sign of life for 3 s")],
)
def test_a_killed_or_frozen_rank_is_named(lathe, unbroken, action, state, cause):
    job = lathe.job(compute__stall_timeout=3)
    run = lathe("run", job, fault=f"{action} write tfevents 30", status=1)
    assert run["state"] == state
    assert "rank 0" in run["cause"]
    assert cause in run["cause"]
    assert processes("lathe-worker", lathe.workspace) == []
    assert lathe.outcome(lathe("resume", run["id"], "--set", "compute.stall_timeout=0")) == unbroken


@pytest.mark.parametrize("operation", range(1, 5))
def test_the_end_is_recorded_when_the_disk_fills_just_then(lathe, operation):
    strike = f"supervisor {operation} before full"
    lathe.env |= {"MOMENTS_FOLDER": str(lathe.folder), "MOMENTS_STRIKE": strike}
    run = lathe("run", lathe.write_job({"job": "command", "command": "true"}), fault="none")
    assert (run["state"], run["cause"]) == ("finished", None)
    assert "struck full" in (lathe.folder / "trace").read_text()


@pytest.mark.parametrize("lock", [None, "IMMEDIATE", "EXCLUSIVE"])
def test_sixteen_commands_at_once_on_a_new_workspace(lathe, lock):
    job = lathe.job(training__max_steps=2, data__test=None)
    if lock:
        lathe.workspace.mkdir()
        holder = sqlite3.connect(lathe.workspace / "registry.sqlite", isolation_level=None)
        holder.execute(f"BEGIN {lock}")
    commands = [("run", job) if index % 4 == 0 else ("list",) for index in range(16)]
    started = [lathe.start(*command, "--json") for command in commands]
    for process in started:
        json.loads(process.communicate()[0])
        assert process.returncode == 0
    assert [run["state"] for run in lathe("list")] == ["finished"] * 4
    if lock:
        holder.close()
    lathe("list")
    registry = sqlite3.connect(lathe.workspace / "registry.sqlite")
    assert registry.execute("SELECT count(*) FROM runs").fetchone() == (4,)
    assert registry.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_one_damaged_run_in_a_hundred_and_a_lost_registry(lathe, trained):
    skipped = shutil.ignore_patterns("checkpoints", "output", ".spare")
    for index in range(100):
        folder = lathe.workspace / f"runs/run{index:03}"
        shutil.copytree(trained[1]["folder"], folder, ignore=skipped)
        labels = {"name": f"n{index}", "tags": [f"t{index}"], "note": f"note {index}", "pins": []}
        (folder / "labels.json").write_text(json.dumps({"version": 1, **labels}))
    lathe("list")
    (lathe.workspace / "runs/run042/run.json").write_text('{"version": 1, "job"')
    listed = lathe("list")
    damaged = [run for run in listed if run["state"] != "finished"]
    assert [run["id"] for run in damaged] == ["run042"]
    assert "run042/run.json" in damaged[0]["cause"]
    assert {(run["name"], *run["tags"], run["note"]) for run in listed} == {
        (f"n{index}", f"t{index}", f"note {index}") for index in range(100)
    }

    registry = lathe.workspace / "registry.sqlite"
    whole = registry.read_bytes()
    for content in [None, b"not a database" * 100, whole[:8192] + b"\xff" * len(whole[8192:])]:
        registry.unlink()
        if content:
            registry.write_bytes(content)
        assert lathe("list") == lathe("list") == listed
        stored = sqlite3.connect(registry).execute("SELECT summary FROM runs WHERE id = 'run007'")
        assert json.loads(stored.fetchone()[0])[0]["note"] == "note 7"
