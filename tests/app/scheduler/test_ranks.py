"""Several ranks against one, their failures, and torchrun."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from peers.examples import predictions_of, write_splits
from peers.harness import BUILD, MODELS, Lathe, processes, serve, until
from peers.merges import merges_job

ENDLESS = {"training__max_steps": 1_000_000, "compute__ranks": 2}
# Each epoch ends with a batch of one row, so that some ranks have none.
UNEVEN = {"training__drop_last": False, "training__epochs": 2}


@pytest.fixture(params=["cross-encoder", "mlp", "gru", "merges"])
def make_job(request, lathe, translations, device):
    def make(dropout, **changes):
        changes |= {"compute__device": device, "compute__deterministic": True}
        changes |= {"compute__precision": "fp32", "compute__threads": 1}
        if request.param == "cross-encoder":
            return lathe.job(**UNEVEN, training__batch_size=53, model__dropout=dropout, **changes)
        if request.param == "merges":
            window = {"training__telemetry_window": 4, "training__soft_warmup": 0.3}
            return merges_job(lathe, translations, **window, **changes)
        keys, _ = write_splits(lathe.folder, request.param)
        batch = 149 if request.param == "mlp" else 11
        keys |= {
            "training__batch_size": batch,
            "model__dropout": dropout,
            "compute__eval_batch": 20,
        }
        return lathe.classifier_job(**keys, **UNEVEN, **changes)

    return make


def assert_follows(lathe, run, alone):
    ours, theirs = lathe.points(run), lathe.points(alone)
    assert [point[:2] for point in ours] == [point[:2] for point in theirs]
    assert [p[2] for p in ours] == pytest.approx([p[2] for p in theirs], abs=1e-4, rel=1e-5)
    for split in ("validation", "test"):
        ours, theirs = (predictions_of(each, f"predictions/{split}.csv") for each in (run, alone))
        assert [row["row"] for row in ours] == [row["row"] for row in theirs]
        scores = [[float(row["score"]) for row in each] for each in (ours, theirs)]
        assert scores[0] == pytest.approx(scores[1], abs=1e-3)


def test_ranks_follow_one_rank_and_may_change_on_resume(lathe, make_job):
    job = make_job(dropout=0)
    alone = lathe("run", job)
    assert_follows(lathe, lathe("run", job, "--set=compute.ranks=2"), alone)
    three = lathe("run", job, "--set=compute.ranks=3", "--set=compute.micro_batch=3")
    assert_follows(lathe, three, alone)
    assert "as 3 ranks" in lathe.log(three)

    run = lathe("run", job, "--set=compute.ranks=2", "--stop-at", 1)
    lathe("resume", run["id"], "--set=compute.ranks=1", "--stop-at", 3)
    assert_follows(lathe, lathe("resume", run["id"], "--set=compute.ranks=3"), alone)
    assert "not exact: ranks changed from 1 to 3" in lathe.log(run)


def test_resume_is_exact_at_a_fixed_number_of_ranks(lathe, make_job):
    job = make_job(dropout=0.1, compute__ranks=3)
    run = lathe("run", job, "--stop-at", 3)
    assert (run["state"], run["step"]) == ("stopped", 3)
    assert lathe.outcome(lathe("resume", run["id"])) == lathe.outcome(lathe("run", job))


def test_gradients_of_several_buckets_add_up(lathe):
    keys, _ = write_splits(lathe.folder, "mlp")
    wide = {"model__hidden": [1600] * 4, "model__dropout": 0, "training__learning_rate": 1e-5}
    job = lathe.classifier_job(**keys, **wide, training__max_steps=4, training__batch_size=32)
    assert_follows(lathe, lathe("run", job, "--set=compute.ranks=2"), lathe("run", job))


def test_scoring_gives_the_file_of_one_rank(lathe, model, device):
    sizes = {"compute__eval_batch": 4, "compute__device": device}
    job = lathe.predict_job(model, MODELS / "train.csv", **sizes, data__part_rows=50)
    run = lathe("run", job, "--set=compute.ranks=3", "--stop-at", 2)
    assert (run["state"], run["step"]) == ("stopped", 2)
    run = lathe("resume", run["id"], "--set=compute.ranks=2")
    assert predictions_of(run) == predictions_of(lathe("run", job))


def workers_by_rank(folder):
    def rank_of(pid):
        entries = Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")
        return int(next(each for each in entries if each.startswith(b"RANK="))[5:])

    return {rank_of(pid): pid for pid in processes("lathe-worker", folder)}


def listening_addresses(pid):
    sockets = {os.readlink(each) for each in Path(f"/proc/{pid}/fd").iterdir()}
    tables = [table.read_text().splitlines()[1:] for table in Path("/proc/net").glob("tcp*")]
    rows = [line.split() for table in tables for line in table]
    return {r[1].split(":")[0] for r in rows if r[3] == "0A" and f"socket:[{r[9]}]" in sockets}


def test_concurrent_runs_stay_on_loopback_and_stop_at_one_step(tmp_path):
    both = [Lathe(tmp_path / name) for name in "ab"]
    with contextlib.ExitStack() as ending:
        runs = []
        for lathe in both:
            lathe.folder.mkdir()
            runs.append(lathe("run", lathe.job(**ENDLESS), "--detach")["id"])
            ending.callback(lathe, "stop", runs[-1], "--kill")
        for lathe, run in zip(both, runs, strict=True):
            until(lambda lathe=lathe, run=run: lathe("show", run)["step"] > 0)
            workers = workers_by_rank(lathe.workspace)
            assert [listening_addresses(pid) for pid in workers.values()] == [{"0100007F"}] * 2
        os.kill(workers[1], signal.SIGTERM)
        for lathe, run, command in zip(both, runs, ["stop", "wait"], strict=True):
            stopped = lathe(command, run)
            assert stopped["state"] == "stopped"
            assert lathe("show", run)["checkpoints"][-1]["step"] == stopped["step"]
            assert max(lathe.series(stopped, "train/loss")) == stopped["step"]


@pytest.mark.parametrize(
    ("rank", "number", "state", "cause"),
    [
        (0, signal.SIGKILL, "crashed", "was ended by signal 9"),
        (2, signal.SIGKILL, "crashed", "compute.micro_batch"),
        (1, signal.SIGSTOP, "failed", "no sign of life for 4 s"),
    ],
)
def test_a_killed_or_frozen_rank_ends_the_run(lathe, rank, number, state, cause):
    job = lathe.job(**ENDLESS | {"compute__ranks": 3}, compute__stall_timeout=4)
    run = lathe("run", job, "--detach")
    until(lambda: list(Path(run["folder"]).glob("checkpoints/step-*")))
    os.kill(workers_by_rank(lathe.workspace)[rank], number)
    run = lathe("wait", run["id"], status=1)
    assert run["state"] == state
    assert f"(rank {rank})" in run["cause"] and cause in run["cause"]
    assert processes("lathe-worker", lathe.workspace) == []
    resumed = lathe("resume", run["id"], "--stop-at", run["step"] + 40)
    assert list(lathe.series(resumed, "train/loss")) == list(range(1, run["step"] + 41))


@pytest.mark.parametrize("rank", [0, 2])
def test_a_rank_that_stalls_is_named_and_not_those_that_wait(lathe, rank):
    job = lathe.job(**ENDLESS | {"compute__ranks": 3}, compute__rank_timeout=10)
    run = lathe("run", job, fault=f"hang tanh {rank} 3", status=1)
    assert run["state"] == "failed"
    assert run["cause"].startswith(f"The worker (rank {rank}) stalled, and the others waited 10 s")
    assert processes("lathe-worker", lathe.workspace) == []


def test_the_backend_can_be_chosen(lathe, device):
    job = lathe.job(compute__ranks=2, compute__device=device, training__max_steps=2)
    assert "as 2 ranks over Gloo" in lathe.log(lathe("run", job, "--set=compute.backend=gloo"))
    one_gpu = ["--set=compute.devices=[0]"] if device == "cuda" else []
    run = lathe(
        "run", job, "--set=compute.backend=nccl", "--set=compute.ranks=3", *one_gpu, status=1
    )
    assert "compute.backend is nccl, but" in run["cause"]


def test_a_rank_that_writes_to_a_dead_one_is_not_blamed(lathe):
    run = lathe("run", lathe.job(**ENDLESS), "--detach")
    until(lambda: lathe("show", run["id"])["step"] > 0)
    workers = workers_by_rank(lathe.workspace)
    # As if rank 0 wrote to the dead rank 1 before that was noticed.
    os.kill(workers[0], signal.SIGPIPE)
    os.kill(workers[1], signal.SIGKILL)
    run = lathe("wait", run["id"], status=1)
    assert run["state"] == "crashed" and "(rank 1) was ended by signal 9" in run["cause"]


@pytest.mark.parametrize("when", ["before", "during"])
def test_a_disk_that_fills_while_the_ranks_meet_ends_the_run(lathe, when):
    lathe.env |= {"MOMENTS_FOLDER": str(lathe.folder), "MOMENTS_STRIKE": f"worker 6 {when} full"}
    run = lathe("run", lathe.job(compute__ranks=2), fault="none", status=1)
    assert "/.ranks\nstruck full" in (lathe.folder / "trace").read_text()
    assert run["state"] == "failed" and "No space left on device" in run["cause"]


def test_the_nccl_backend_loads():
    if torch.version.cuda is None:
        pytest.skip("this LibTorch has no CUDA")
    assert serve({"command": "devices"})[0]["nccl_problem"] == ""


def test_two_gpus_use_nccl(lathe, device):
    if device == "cpu" or torch.cuda.device_count() < 2:
        pytest.skip("it takes two GPUs")
    job = lathe.job(compute__device="cuda", compute__precision="fp32", model__dropout=0)
    run = lathe("run", job, "--set=compute.devices=[0,1]")
    assert "as 2 ranks over NCCL" in lathe.log(run)
    assert_follows(lathe, run, lathe("run", job))


@contextlib.contextmanager
def two_nodes(lathe, command):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nnodes=2", "--max-restarts=3"]
    torchrun += ["--master-addr=127.0.0.1", f"--master-port={port}", "--no-python"]
    with (lathe.folder / "torchrun.txt").open("w") as log:
        nodes = [
            subprocess.Popen([*torchrun, f"--node-rank={n}", *command], stdout=log, stderr=log)
            for n in (0, 1)
        ]
    try:
        yield nodes
    finally:
        for node in nodes:
            node.kill()


def test_torchrun_runs_two_nodes_and_restarts_them(lathe):
    job = lathe.job(training__epochs=30, training__checkpoint_every=5, compute__ranks=2)
    run = lathe("run", job, "--prepare")
    assert run["command"] == [str(BUILD.resolve() / "bin/lathe"), "join", run["folder"]]
    assert [each["state"] for each in lathe("list")] == ["queued"]
    with two_nodes(lathe, run["command"]) as nodes:
        until(lambda: list(Path(run["folder"]).glob("checkpoints/step-*")), seconds=120)
        os.kill(workers_by_rank(lathe.workspace)[1], signal.SIGKILL)
        assert [node.wait(timeout=240) for node in nodes] == [0, 0]
    log = lathe.log(run)
    assert "(rank 1) was ended by signal 9" in log and "exactly." in log
    assert lathe.outcome(lathe("wait", run["id"])) == lathe.outcome(lathe("run", job))
    assert lathe("join", run["folder"]) == {"state": "finished"}


def test_a_prepared_run_needs_no_gpu_here_and_can_be_taken_back(lathe):
    line = lathe.text("run", lathe.job(compute__device="cuda"), "--prepare")
    (run,) = lathe("list")
    assert line.split()[1:] == ["join", run["folder"]]
    assert lathe("stop", run["id"])["state"] == "stopped"
    assert lathe("join", run["folder"]) == {"state": "stopped"}
    assert lathe("resume", run["id"], "--set=compute.device=cpu")["state"] == "finished"
    script = lathe.write_job({"job": "command", "command": ["true"]})
    assert "has no ranks" in lathe.refusal("run", script, "--prepare")
