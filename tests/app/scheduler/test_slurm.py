"""Runs under a real slurmctld and slurmd."""

import contextlib
import itertools
import json
import os
import re
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from peers import slurm, sshd
from peers.harness import BUILD, Lathe, processes, until
from peers.texts import made_up_sentences, text_job

pytestmark = pytest.mark.skipif(slurm.missing() is not None, reason=str(slurm.missing()))

# Rank 0 freezes after the checkpoint of step 20, so a run can wait for Slurm without using a CPU.
# Pruning that checkpoint renames it too, but to a longer name.
FREEZE = "freeze rename step-00000020$ 1"
FROZEN = {"training__checkpoint_every": 10, "compute__stall_timeout": 0}
# Notes each start. The first waits for SIGTERM, saves for a moment, and exits with 0.
SAVING = (
    "echo started >>$LATHE_RUN_DIR/starts; [ -e $LATHE_RUN_DIR/saved ] && exit; "
    "trap 'sleep 0.5 && touch $LATHE_RUN_DIR/saved; exit 0' TERM; "
    "touch $LATHE_RUN_DIR/ready; while :; do sleep 1; done"
)
# Goes on after the warning, and takes its time to save when Slurm ends the job.
LATE = (
    "cd $LATHE_RUN_DIR; [ -e saved ] && exit; trap 'n=$((n+1))' TERM; n=0; "
    "while [ $n -lt 2 ]; do sleep 1; done; trap '' TERM; sleep 6; touch saved"
)
HUNGRY = "kept=$(head -c 60M /dev/zero | tr '\\0' a); sleep 600; true"
OVER = ("COMPLETED", "FAILED", "CANCELLED")


def on_slurm(**options):
    mapping = {name.replace("_", "-"): value for name, value in options.items()}
    return {"compute__scheduler": "slurm", "compute__slurm": mapping}


def script_job(lathe, script=SAVING, **options):
    keys = {"command": ["sh", "-c", script], "compute__device": "cpu"}
    return text_job(lathe, "command", **keys, **on_slurm(**options))


def join(lathe, cluster):
    lathe.env |= cluster.env | {"SLURMTEST_CALLS": str(lathe.folder / "calls")}
    return lathe


def calls(lathe, program):
    """The time and the arguments of each call of that program of Slurm's."""
    file = lathe.folder / "calls"
    lines = [line.split(" ", 2) for line in file.read_text().splitlines()] if file.exists() else []
    return [(float(time), words) for time, name, words in lines if name == program]


def stand_in(lathe, program, script):
    """Puts a script before one of Slurm's programs, which it can call as $real."""
    folder = lathe.folder / "stand-ins"
    folder.mkdir(exist_ok=True)
    for name in {"sbatch", program}:
        real = shutil.which(name, path=lathe.env["PATH"])
        body = script if name == program else 'exec $real "$@"'
        if name == program or not (folder / name).exists():
            (folder / name).write_text(f"#!/bin/sh\nreal={real}\n{body}\n")
            (folder / name).chmod(0o755)
    lathe.env["PATH"] = f"{folder}:{lathe.env['PATH']}"


def eventually(condition, seconds=90):
    """Like until(), for a condition that takes processes to look at."""
    return until(lambda: condition() or time.sleep(0.3), seconds)


def ended(lathe, run):
    def look():
        shown = lathe("show", run["id"])
        return shown["state"] not in ("queued", "running", "stopping") and shown

    return eventually(look)


def started(lathe, job):
    run = lathe("run", job, "--detach")
    until(Path(run["folder"], "ready").exists)
    return run


def frozen_worker(run):
    def look():
        for pid in processes("lathe-worker", run["folder"]):
            with contextlib.suppress(OSError):
                if "State:\tT" in Path(f"/proc/{pid}/status").read_text():
                    return pid

    return eventually(look)


def log_of(run):
    return Path(run["folder"], "log.txt").read_text()


def statuses(lathe):
    return {entry["id"]: entry["status"] for entry in lathe("queue")["runs"]}


def kill_all(pids, number=signal.SIGKILL):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


@pytest.fixture(scope="module")
def cluster():
    with slurm.Cluster() as running:
        yield running


@pytest.fixture
def lathe(lathe, cluster):
    return join(lathe, cluster)


@pytest.fixture(scope="module")
def two_ranks(tmp_path_factory):
    """The outcome of the default job on two ranks, without Slurm and never interrupted."""
    lathe = Lathe(tmp_path_factory.mktemp("two-ranks"))
    return lathe.outcome(lathe("run", lathe.job(compute__ranks=2)))


@pytest.fixture(scope="module")
def time_limited(cluster, tmp_path_factory):
    """A run on two nodes with a limit of one minute, which passes while other tests run."""
    lathe = join(Lathe(tmp_path_factory.mktemp("time-limit")), cluster)
    run = lathe("run", lathe.job(**FROZEN, **on_slurm(nodes=2, time=1)), "--detach", fault=FREEZE)

    def thaw_at_the_warning():
        worker = frozen_worker(run)
        kill_all(processes("lathe", lathe.workspace, "slurm-watch"))  # the requeue needs none
        eventually(lambda: "time limit is near" in log_of(run))
        time.sleep(0.5)
        kill_all([worker], signal.SIGCONT)

    with ThreadPoolExecutor() as pool:
        yield lathe, run, pool.submit(thaw_at_the_warning)
    kill_all(processes("lathe", lathe.folder))


@pytest.fixture(scope="module")
def late_scripts(cluster, tmp_path_factory):
    """Scripts that meet a limit of one minute: one of their own, and their partition's."""
    lathe = join(Lathe(tmp_path_factory.mktemp("late-scripts")), cluster)
    jobs = [script_job(lathe, LATE, time=1), script_job(lathe, partition="short")]
    yield lathe, [lathe("run", job, "--detach") for job in jobs]
    kill_all(processes("lathe", lathe.folder))


@pytest.mark.usefixtures("time_limited", "late_scripts")
@pytest.mark.parametrize("name", ['it\'s 100%j "$HOME"', "a\\b %j"])
def test_a_run_ends_as_at_home_and_its_text_stays_text(lathe, cluster, unbroken, name):
    lathe.workspace = lathe.folder / name
    lathe.env["LATHE_WORKSPACE"] = str(lathe.workspace)
    comment = "a 'b' $(touch c) %j"
    job = lathe.job(**on_slurm(comment=comment, contiguous=True, exclusive=False))
    run = lathe("run", job, "--set=compute.slurm.time=4:00:00", "--stop-at", 7)
    assert (run["state"], run["step"]) == ("stopped", 7)
    shown = [cluster.field(run["slurm_job"], name) for name in ("Comment", "TimeLimit")]
    assert shown == [comment, "4:00:00"]
    assert "--contiguous " in calls(lathe, "sbatch")[0][1]
    assert "--exclusive" not in calls(lathe, "sbatch")[0][1]

    resumed = lathe("resume", run["id"], "--set=compute.slurm.time=010")
    assert lathe.outcome(resumed) == unbroken
    assert cluster.field(resumed["slurm_job"], "TimeLimit") == "10:00"
    assert re.search(f"slurm job +{resumed['slurm_job']}\n", lathe.text("show", run["id"]))
    assert len(list(Path(run["folder"]).glob(".slurm/*/slurm.out"))) == 2
    assert "slurm" not in str(
        json.loads(Path(run["folder"], "run.json").read_text())["fingerprint"]
    )


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["slurm.wrap=ls"], "cannot have wrap"),
        (["slurm.arr=1-3"], "in full, such as array"),
        (["slurm.requeue=false"], "cannot have requeue: false"),
        (["slurm.--time=1"], "without the dashes"),
        (["slurm={time: [1]}"], "must have one value"),
        (["slurm.signal=TERM@60"], "like B:USR1@600"),
        (["slurm.ntasks=many"], "whole number"),
        (["slurm.ntasks=2", "ranks=3"], "compute.ranks is 3, but compute.slurm asks for 2 tasks"),
        (["slurm.nodes=3", "ranks=2"], "compute.ranks is 2, but compute.slurm asks for 3 tasks"),
        (["slurm.cpus-per-task=2", "threads=4"], "is only 2"),
        (["slurm.gres=gpu:a100:1"], "compute.device is cpu"),
        (["devices=[0]"], "cannot be used with Slurm"),
    ],
)
def test_bad_options_are_refused(lathe, settings, words):
    settings = [f"--set=compute.{setting}" for setting in settings]
    assert words in lathe.refusal("run", lathe.job(**on_slurm()), *settings)
    assert lathe("list") == [] and calls(lathe, "sbatch") == []


def test_a_machine_without_slurm_refuses(lathe):
    job = lathe.job(**on_slurm())
    assert "cannot be slurm" in lathe.refusal("run", job, "--prepare")
    lathe.env["PATH"] = str(lathe.folder)
    for command in ("check", "run"):
        assert "has no sbatch on the PATH" in lathe.refusal(command, job)


def test_the_partition_decides_about_gpus_and_not_the_login_node(lathe, cluster):
    def default_model(partition):
        job = lathe.job(model__source=None, compute__device=None, **on_slurm(partition=partition))
        return lathe.refusal("run", job)  # which names the model that is not at hand

    lathe.env |= {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(lathe.folder / "hub")}
    assert "bge-reranker" in default_model("gpu")
    (lathe.folder / "gpus").write_text("80 0\n")
    fake = {"LD_LIBRARY_PATH": str(BUILD / "tests/nvml"), "FAKE_GPUS": str(lathe.folder / "gpus")}
    lathe.env |= fake
    assert "MiniLM" in default_model("main")

    keys = {"compute__device": None, "compute__ranks": 2, "compute__threads": 8}
    job = lathe.job(**keys, compute__precision="bf16", **on_slurm(partition="gpu"))
    run = lathe("run", job, "--detach")
    names = ["tres-per-node", "NumTasks", "cpus-per-task"]
    asked = [cluster.field(run["slurm_job"], name) for name in names]
    assert asked[0].endswith("gpu:2") and asked[1:] == ["2", "8"]
    cluster("scancel", run["slurm_job"])


def test_a_refused_job_says_why_and_resumes_with_other_options(lathe):
    (lathe.folder / "zoo.txt").write_text("\n".join(made_up_sentences(300, 0)))
    job = text_job(lathe, "corpus", data__sources=["zoo.txt"], **on_slurm(partition="nope"))
    assert "is one process" in lathe.refusal("run", job, "--set=compute.slurm.nodes=2")
    run = lathe("run", job, status=1)
    assert run["state"] == "failed" and "invalid partition specified: nope" in run["cause"]
    assert lathe("resume", run["id"], "--set=compute.slurm.partition=main")["state"] == "finished"
    following = lathe("next", run["id"], "--set=model.vocab_size=400")
    assert following["state"] == "finished" and following["slurm_job"]


def test_a_paused_queue_holds_a_sweep_back(lathe):
    lathe("queue", "pause")
    job = script_job(lathe, "echo $SLURM_CPUS_PER_TASK >$LATHE_OUTPUT_DIR/cpus")
    runs = lathe("sweep", job, "--vary=compute.slurm.cpus-per-task=1,2,3")
    assert set(statuses(lathe).values()) == {"Waiting, because the queue is paused"}
    assert lathe("stop", runs[0]["id"])["state"] == "stopped"
    assert not (lathe.folder / "calls").exists()
    lathe("queue", "resume")
    done = [ended(lathe, run) for run in runs[1:]]
    assert [Path(run["folder"], "output/cpus").read_text() for run in done] == ["2\n", "3\n"]
    assert len(calls(lathe, "sbatch")) == 2
    assert len(lathe("list", "compute.slurm.cpus-per-task>1")) == 2


def test_stop_and_kill_work_where_locks_do_not_show(lathe, cluster):
    stubborn = "trap '' TERM; touch $LATHE_RUN_DIR/ready; sleep 600"
    runs = [started(lathe, script_job(lathe)), started(lathe, script_job(lathe, stubborn))]
    endless = lathe.job(training__max_steps=10**6, **on_slurm(ntasks=2))
    runs.append(lathe("run", endless, "--detach"))
    eventually(lambda: lathe("show", runs[2]["id"])["step"] > 0)
    for run in runs:
        Path(run["folder"], ".lock").unlink()
        assert lathe("show", run["id"])["state"] == "running"
        assert statuses(lathe)[run["id"]] == f"Running as Slurm job {run['slurm_job']}"
        assert "Stop it first" in lathe.refusal("delete", run["id"])
        assert "stop it first" in lathe.refusal("resume", run["id"])

    with cluster.frozen():
        stopped = lathe("stop", runs[2]["id"])
        assert lathe("stop", runs[0]["id"])["state"] == "stopped"
        assert lathe("stop", "--kill", runs[1]["id"])["state"] == "stopped"
    assert Path(stopped["folder"], f"checkpoints/step-{stopped['step']:08}").exists()
    assert Path(runs[0]["folder"], "saved").exists()
    assert "as 2 ranks" in log_of(stopped)

    killed = lathe("resume", stopped["id"], "--detach")
    eventually(lambda: lathe("show", killed["id"])["step"] > stopped["step"])
    assert lathe("stop", "--kill", killed["id"])["state"] == "stopped"
    for run in [*runs, killed]:
        eventually(lambda run=run: cluster.field(run["slurm_job"], "State") == "COMPLETED")


def test_waiting_runs_share_one_question_and_show_each_cause(lathe, cluster):
    job = script_job(lathe, partition="closed")
    stopped, cancelled, kept = lathe("sweep", job, "--vary=seed=1..3")
    hungry = lathe("run", script_job(lathe, HUNGRY, mem="50M"), "--detach")
    interrupted, orphaned = (started(lathe, script_job(lathe)) for _ in range(2))
    reason = f"Waiting as Slurm job {kept['slurm_job']}: PartitionDown"
    eventually(lambda: statuses(lathe)[kept["id"]] == reason)
    assert reason in lathe.text("show", kept["id"])
    assert "Slurm decides" in lathe.refusal("queue", "move", kept["id"])

    assert lathe("stop", stopped["id"])["state"] == "stopped"
    cluster("scancel", cancelled["slurm_job"], interrupted["slurm_job"])
    kill_all(processes("lathe", orphaned["folder"], "slurm-job"))
    kill_all(processes("lathe", lathe.workspace, "slurm-watch"))
    for run, state, cause in [
        (interrupted, "stopped", "was cancelled"),
        (cancelled, "stopped", "was cancelled"),
        (hungry, "crashed", "ran out of memory. compute.slurm.mem"),
        (orphaned, "crashed", "ended without a word"),
    ]:
        shown = ended(lathe, run)
        assert shown["state"] == state and cause in shown["cause"], shown
    for run in (stopped, interrupted):
        eventually(lambda run=run: cluster.field(run["slurm_job"], "State") == "CANCELLED")
    assert Path(interrupted["folder"], "saved").exists() and calls(lathe, "scontrol") == []

    lathe("stop", "--kill", kept["id"])
    eventually(lambda: not processes("lathe", lathe.workspace, "slurm-watch"))
    assert cluster.field(kept["slurm_job"], "State") == "CANCELLED"
    times = [time for time, words in calls(lathe, "squeue") if "--user" in words]
    assert len(times) > 1 and all(b - a > 9 for a, b in itertools.pairwise(times))
    lathe("list"), lathe("queue")
    assert not processes("lathe", lathe.workspace, "slurm-watch")


def test_a_silent_controller_ends_no_run_and_a_forgetful_one_is_explained(lathe, cluster):
    away = lathe.folder / "away"
    away.touch()
    stand_in(lathe, "squeue", f"if [ -e {away} ]; then echo no contact >&2; exit 1; fi")
    waiting, accounted = lathe("sweep", script_job(lathe, partition="closed"), "--vary=seed=1,2")
    stand_in(lathe, "sacct", f"echo '{accounted['slurm_job']}|NODE_FAIL'")
    hungry = lathe("run", script_job(lathe, HUNGRY, mem="50M"), "--detach")
    eventually(lambda: "Slurm does not answer (no contact)" in statuses(lathe)[waiting["id"]])
    eventually(lambda: cluster.field(hungry["slurm_job"], "State") in OVER)
    cluster("scancel", waiting["slurm_job"], accounted["slurm_job"])
    away.unlink()
    kill_all(processes("lathe", lathe.workspace, "slurm-watch"))
    next(lathe.workspace.glob("queue/slurm/.round-*")).unlink()
    assert "no longer knows" in ended(lathe, waiting)["cause"]
    assert "a node of it failed" in ended(lathe, accounted)["cause"]
    assert "ran out of memory" in ended(lathe, hungry)["cause"]


def test_a_stale_job_does_nothing(lathe, cluster):
    job = script_job(lathe, "echo started >>$LATHE_RUN_DIR/starts", hold=True)
    resumed, trashed = lathe("sweep", job, "--vary=seed=1,2")
    kill_all(processes("lathe", lathe.workspace, "slurm-watch"), signal.SIGSTOP)
    for run in (resumed, trashed):
        lathe("stop", run["id"])
    trash = lathe("delete", trashed["id"])["folder"]
    again = lathe("resume", resumed["id"], "--detach")
    for run in (resumed, trashed, again):
        cluster("scontrol", "release", run["slurm_job"])
        eventually(lambda run=run: cluster.field(run["slurm_job"], "State") in OVER)
    assert lathe("show", resumed["id"])["state"] == "finished"
    assert Path(resumed["folder"], "starts").read_text() == "started\n"
    assert not Path(trash, "starts").exists()


@pytest.mark.parametrize("script", ['$real "$@"; kill -9 $PPID', "kill -9 $PPID"])
def test_a_launch_that_is_killed_at_sbatch_makes_one_job(lathe, script):
    once = lathe.folder / "once"
    stand_in(lathe, "sbatch", f'[ -e {once} ] && exec $real "$@"; touch {once}; {script}')
    job = script_job(lathe, "echo started >>$LATHE_RUN_DIR/starts", begin="now+4")
    lathe.text("run", job, status=-signal.SIGKILL)
    (run,) = lathe("list")
    assert run["state"] == "queued"
    run = ended(lathe, run)
    assert run["state"] == "finished" and run["slurm_job"]
    assert Path(run["folder"], "starts").read_text() == "started\n"
    assert len(calls(lathe, "sbatch")) == 1


def test_preempted_runs_go_on_unless_they_were_stopped(lathe, cluster, two_ranks):
    jobs = [lathe.job(**FROZEN, **on_slurm(partition=p, nodes=2)) for p in ("grace", "cancel")]
    trainers = [lathe("run", job, "--detach", fault=FREEZE) for job in jobs]
    scripts = [started(lathe, script_job(lathe, partition=p)) for p in ("requeue", "cancel")]
    stopped = started(lathe, script_job(lathe, partition="requeue"))
    for run in trainers:
        frozen_worker(run)  # Slurm sends SIGCONT before SIGTERM

    urgent = ["--parsable", "--partition=urgent", "--nodes=2", "--exclusive", "--output=/dev/null"]
    urgent = cluster("sbatch", *urgent, "--wrap=sleep 90")
    until(Path(stopped["folder"], "saved").exists)
    assert lathe("stop", stopped["id"])["state"] == "stopped"
    for run in trainers + scripts:
        eventually(lambda run=run: "because Slurm preempted the job" in log_of(run))
    assert {lathe("show", run["id"])["state"] for run in trainers + scripts} == {"queued"}
    cluster("scancel", urgent)

    for run in trainers:
        assert lathe.outcome(ended(lathe, run)) == two_ranks
        assert "exactly." in log_of(run)
    for run in scripts:
        assert ended(lathe, run)["state"] == "finished"
        assert Path(run["folder"], "starts").read_text() == "started\n" * 2
    eventually(lambda: cluster.field(stopped["slurm_job"], "State") in OVER)
    assert lathe("show", stopped["id"])["state"] == "stopped"
    assert Path(stopped["folder"], "starts").read_text() == "started\n"


def test_a_run_outlives_its_node(lathe, cluster, two_ranks):
    job = lathe.job(**FROZEN, **on_slurm(partition="requeue", nodes=2))
    run = lathe("run", job, "--detach", fault=FREEZE)
    frozen_worker(run)
    cluster("scontrol", "update", "nodename=p2", "state=down", "reason=test")
    eventually(lambda: cluster.field(run["slurm_job"], "RestartCnt") == "1")
    cluster("scontrol", "update", "nodename=p2", "state=resume", check=False)  # unless it is back
    assert lathe.outcome(ended(lathe, run)) == two_ranks
    assert log_of(run).count("started on") == 2


def test_a_run_without_progress_is_not_requeued_for_ever(lathe, cluster):
    run = lathe("run", script_job(lathe, time=60, hold=True), "--detach")
    earlier = {"job": 0, "count": 9, "output_offset": 0, "furthest_step": 0, "fruitless": 9}
    (next(Path(run["folder"]).glob(".slurm/*")) / "starts.json").write_text(json.dumps(earlier))
    cluster("scontrol", "release", run["slurm_job"])
    until(Path(run["folder"], "ready").exists)
    cluster("scancel", "--batch", "--signal=USR1", run["slurm_job"])
    run = ended(lathe, run)
    assert run["state"] == "failed" and "10 times in a row" in run["cause"]
    assert calls(lathe, "scontrol") == []


@pytest.mark.skipif(not sshd.is_available(), reason="there is no sshd")
def test_a_workspace_on_a_server_submits_there(tmp_path, cluster):
    desktop = Lathe(tmp_path)
    with sshd.Server(tmp_path, variables={"PATH": f"{cluster.bin}:/usr/bin:/bin"}) as server:
        desktop.env |= server.env | {"LATHE_WORKSPACE": server.address()}
        (tmp_path / "project").mkdir()
        (tmp_path / "project/note.sh").write_text("echo $SLURM_JOB_ID >$LATHE_OUTPUT_DIR/job")
        keys = {"command": ["sh", "note.sh"], "directory": "project"}
        run = desktop("run", text_job(desktop, "command", **keys, **on_slurm(time=5)))
        assert run["state"] == "finished"
        assert cluster.field(run["slurm_job"], "UserID") == str(server.account.pw_uid)
        desktop("get", run["id"], "got")
        assert next((tmp_path / "got").rglob("job")).read_text() == f"{run['slurm_job']}\n"


def test_two_ranks_meet_the_time_limit_and_end_as_an_unbroken_run(time_limited, cluster, two_ranks):
    lathe, run, thawing = time_limited
    thawing.result()
    eventually(lambda: cluster.field(run["slurm_job"], "State") == "COMPLETED")
    assert cluster.field(run["slurm_job"], "RestartCnt") == "1"
    assert lathe.outcome(lathe("show", run["id"])) == two_ranks
    log = log_of(run)
    assert log.count("started on n[1-2]") == 2 and "because of the time limit" in log
    assert "Resumed from step-0000002" in log and "exactly." in log


def test_scripts_are_run_again_after_the_time_limit(late_scripts, cluster):
    lathe, runs = late_scripts
    for run in runs:
        assert ended(lathe, run)["state"] == "finished"
        assert log_of(run).count("started on") == 2 and "because of the time limit" in log_of(run)
    late, short = (next(Path(run["folder"]).glob(".slurm/*/slurm.out")) for run in runs)
    assert "DUE TO TIME LIMIT" in late.read_text() and "DUE TO TIME LIMIT" not in short.read_text()
