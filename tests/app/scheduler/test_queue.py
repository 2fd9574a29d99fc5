"""Runs wait for cores and GPUs, in order, whatever happens to the processes around them."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from peers.examples import write_splits
from peers.gpus import stand_in_gpus
from peers.harness import BUILD, processes, until

# A script that logs its start, waits for its gate file, and exits with the status in that file.
GATED = """
import os, pathlib, sys, time
gate = pathlib.Path(sys.argv[1])
with open("started", "a") as file:
    print(gate, os.environ.get("CUDA_VISIBLE_DEVICES"), os.environ.get("MARK"), file=file)
while not gate.exists():
    time.sleep(0.02)
sys.exit(gate.stat().st_size)
"""


def queue(lathe, name, **compute):
    command = [sys.executable, "-I", "-c", GATED, name]
    options = {"job": "command", "name": name, "command": command, "compute": compute}
    return lathe("run", lathe.write_job(options), "--detach")


def started(lathe, count):
    def lines():
        file = lathe.folder / "started"
        return [line.split(" ") for line in file.read_text().splitlines()] if file.exists() else []

    until(lambda: len(lines()) >= count)
    return lines()


def end(lathe, name, status=0):
    (lathe.folder / "gate").write_text("x" * status)
    (lathe.folder / "gate").rename(lathe.folder / name)
    return lathe("wait", name, status=min(status, 1))


def states(lathe):
    return {run["name"]: run["state"] for run in lathe("list")}


def test_the_queue_keeps_its_order_past_a_failure_and_can_be_reordered(lathe):
    for name in "abcde":
        lathe.env["MARK"] = name.upper()
        run = queue(lathe, name, device="cpu")
    assert states(lathe) == {"a": "running"} | dict.fromkeys("bcde", "queued")
    assert Path(run["folder"], ".environment").stat().st_mode & 0o077 == 0
    assert "queued or running already" in lathe.refusal("resume", "b")
    assert "Stop it first" in lathe.refusal("delete", "b")
    assert "not waiting" in lathe.refusal("queue", "move", "a")
    lathe("queue", "move", "d")
    shown = lathe("queue", "move", "b", 9)["runs"]
    assert [(each["name"], each["position"]) for each in shown] == list(
        zip("adceb", [None, 1, 2, 3, 4], strict=True)
    )
    assert lathe("stop", "c")["state"] == "stopped"
    assert lathe("resume", "c", "--detach")["state"] == "queued"

    assert "status 3" in end(lathe, "a", 3)["cause"]
    assert [end(lathe, name)["state"] for name in "debc"] == ["finished"] * 4
    # Each run has the environment of its own launch, and run c that of its resume.
    assert [line[0] + line[2] for line in started(lathe, 5)] == ["aA", "dD", "eE", "bB", "cE"]
    assert lathe("queue") == {"paused": False, "runs": []}
    assert not list(lathe.workspace.glob("runs/*/.environment"))
    until(lambda: not processes("lathe", lathe.workspace))


def test_small_runs_share_the_cores_and_do_not_overtake(lathe):
    if lathe("doctor")["processor"]["cores"] < 2:
        pytest.skip("it takes two cores")
    for name, threads in [("a", 1), ("b", 1), ("all", 0), ("c", 1)]:
        queue(lathe, name, device="cpu", threads=threads)
    end(lathe, "a")
    assert states(lathe) == {"a": "finished", "b": "running", "all": "queued", "c": "queued"}


def test_a_run_has_the_limits_of_its_own_launch(lathe):
    def confine():
        os.umask(0o077)
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    first = lathe.write_job(
        {"job": "command", "command": [sys.executable, "-c", GATED, "a"], "name": "a"}
    )
    lathe.start("run", first, "--detach", preexec_fn=confine).communicate()
    run = lathe(
        "run", lathe.write_job({"job": "command", "command": "sh -c 'umask; nproc'"}), "--detach"
    )
    end(lathe, "a")
    own = subprocess.check_output(["sh", "-c", "umask; nproc"], text=True)
    assert own in lathe.log(lathe("wait", run["id"]))


def test_a_paused_queue_starts_nothing(lathe):
    queue(lathe, "a")
    assert lathe("queue", "pause")["paused"]
    queue(lathe, "b")
    end(lathe, "a")
    assert [each["status"] for each in lathe("queue")["runs"]] == [
        "Waiting, because the queue is paused"
    ]
    lathe("queue", "resume")
    assert end(lathe, "b")["state"] == "finished"


def test_the_queue_survives_a_reboot_and_damage(lathe):
    runs = [queue(lathe, name) for name in "abcd"]
    started(lathe, 1)
    for number in (signal.SIGSTOP, signal.SIGKILL):
        for pid in processes("lathe", lathe.workspace, "keep") + processes(
            "lathe", lathe.workspace, "supervise"
        ):
            os.kill(pid, number)
    until(lambda: not processes("lathe", lathe.workspace))
    (lathe.workspace / f"queue/{runs[1]['id']}.json").write_text("{")
    assert states(lathe) == {"a": "crashed", "b": "failed", "c": "running", "d": "queued"}
    assert f"queue/{runs[1]['id']}.json" in lathe("show", "b")["cause"]
    lathe("resume", "b", "--detach")
    assert [end(lathe, name)["state"] for name in "cdb"] == ["finished"] * 3


def test_a_killed_supervisor_does_not_halt_the_queue(lathe):
    queue(lathe, "a")
    queue(lathe, "b")
    started(lathe, 1)
    os.kill(*processes("lathe", lathe.workspace, "supervise"), signal.SIGKILL)
    assert started(lathe, 2)[1][0] == "b"


@pytest.fixture
def gpus(lathe):
    def use(*gigabytes):
        stand_in_gpus(lathe, *(f"80 {used}" for used in gigabytes))

    use()
    return use


def test_gpus_go_to_one_run_each_and_other_peoples_memory_counts(lathe, gpus):
    gpus(0, 50, 1)
    for name in "abc":
        queue(lathe, name)
    queue(lathe, "small", gpu_memory=20)
    queue(lathe, "cpu", device="cpu")
    given = {"a": "0", "b": "2", "small": "1", "cpu": ""}
    assert {line[0]: line[1] for line in started(lathe, 4)} == given
    end(lathe, "small")
    statuses = {each["name"]: each["status"] for each in lathe("queue")["runs"]}
    assert statuses["b"] == "Running with GPU 2"
    assert "60 GB free" in statuses["c"] and "compute.gpu_memory" in statuses["c"]
    gpus(0, 0, 1)
    assert started(lathe, 5)[4][:2] == ["c", "1"]

    queue(lathe, "pair", devices=[2, 0])
    end(lathe, "a")
    queue(lathe, "late")
    assert states(lathe)["late"] == "queued"
    end(lathe, "b")
    assert started(lathe, 6)[5][:2] == ["pair", "2,0"]


def test_gpus_that_cannot_come_free_are_refused(lathe, gpus):
    gpus(0, 0)
    job = lathe.write_job({"job": "command", "command": ["true"]})
    for setting, cause in [
        ("devices=[2]", "the last one here is 1"),
        ("gpus=3", "only 2 GPUs"),
        ("gpu_memory=81", "no GPU has that much"),
    ]:
        assert cause in lathe.refusal("run", job, f"--set=compute.{setting}")
    training = lathe.job(compute__device="auto", compute__ranks=3)
    assert any("3 ranks share 2 GPUs" in each for each in lathe("check", training)["warnings"])
    assert lathe("list") == []


def test_a_sweep_of_twelve_finishes_after_its_terminal_is_closed(lathe):
    job = lathe.classifier_job(**write_splits(lathe.folder, "mlp")[0], name="wide")
    vary = ["seed=1..3", "model.hidden=[8],[8, 4]", "training.learning_rate=0.01,1e-3"]
    words = [f"--vary={each}" for each in vary]
    terminal = lathe.start("sweep", job, *words, "--wait", start_new_session=True)
    sweep = terminal.stderr.readline().split()[6].rstrip(b".").decode()
    os.killpg(terminal.pid, signal.SIGKILL)
    terminal.communicate()
    until(lambda: len(list(lathe.workspace.glob("runs/*/result.json"))) == 12, seconds=240)

    runs = lathe("wait", sweep)
    assert [(run["state"], run["sweep"]) for run in runs] == [("finished", sweep)] * 12
    assert runs[1]["name"] == "wide seed=1 hidden=[8] learning_rate=1e-3"
    options = lathe("compare", sweep)["options"]
    assert options["seed"] == [1] * 4 + [2] * 4 + [3] * 4
    assert options["model.hidden"] == [[8], [8], [8, 4], [8, 4]] * 3
    assert options["training.learning_rate"] == [0.01, 0.001] * 6
    alone = lathe("run", job, "--set=seed=3", "--set=model.hidden=[8,4]")
    assert lathe.outcome(alone) == lathe.outcome(runs[10])
    assert len(lathe("list", f"sweep:{sweep}")) == 12


def test_a_sweep_with_one_bad_run_makes_none_and_a_sweep_stops_as_one(lathe):
    job = lathe.job(training__max_steps=1_000_000, compute__threads=0)
    error = lathe.refusal("sweep", job, "--vary=training.batch_size=8,0")
    assert error.startswith("With training.batch_size=0: ")
    assert lathe("list") == []
    words = ["--vary=training.learning_rate=log(1e-4,1e-2)", "--vary=seed=1,2", "--samples=2"]
    runs = lathe("sweep", job, *words)
    assert [run["state"] for run in runs] == ["running", "queued", "queued", "queued"]
    assert [run["state"] for run in lathe("stop", runs[0]["sweep"])] == ["stopped"] * 4


def test_what_a_window_started_goes_on_when_it_is_killed(lathe):
    lathe("queue", "pause")
    for name in "ab":
        queue(lathe, name, device="cpu", threads=len(os.sched_getaffinity(0)))
    (lathe.workspace / "queue/paused").unlink()  # so that the window is the one to start them
    env = lathe.env | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(lathe.folder)}
    with subprocess.Popen([BUILD / "bin/lathe-desktop"], env=env, start_new_session=True) as window:
        try:
            assert [line[0] for line in started(lathe, 1)] == ["a"]
        finally:
            os.killpg(window.pid, signal.SIGKILL)
    (lathe.folder / "a").touch()
    assert [line[0] for line in started(lathe, 2)] == ["a", "b"]  # no command woke the queue
    assert states(lathe) == {"a": "finished", "b": "running"}
    assert end(lathe, "b")["state"] == "finished"
