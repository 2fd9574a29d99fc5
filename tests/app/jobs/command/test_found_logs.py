"""Scripts that write their logs where they always do."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from peers import trackers
from peers.harness import BUILD, Lathe, until
from peers.trackers import holders_of, script_job
from tensorboard.backend.event_processing.plugin_event_multiplexer import EventMultiplexer
from torch.utils.tensorboard import SummaryWriter


def sweep_of_two(lathe, code, *words):
    """Runs the script twice at once, with the rates 1 and 3, and then deletes the project."""
    job = script_job(lathe, code, "{rate}", *words, parameters={"rate": 0})
    runs = lathe("sweep", job, "--vary=parameters.rate=1,3", "--wait")
    shutil.rmtree(lathe.folder / "project")
    return zip([1, 3], runs, strict=True)


def metrics_of(lathe, run):
    return {metric for metric, _, _ in lathe.points(run)}


def falling(rate, first=1):
    return pytest.approx({first + i: rate / (i + 1) for i in range(5)})


def test_pytorch(lathe):
    for rate, run in sweep_of_two(lathe, trackers.PYTORCH):
        assert lathe.series(run, "loss") == falling(rate)
        assert metrics_of(lathe, run) == {"loss", "pair_a/pair", "pair_b/pair"}
        assert (run["step"], run["result"]["last"]["pair_b/pair"]) == (5, -rate)
        assert lathe("media", run["id"], "note", "--step=2")["text"] == "step 2"


@pytest.mark.parametrize("logger", ["csv", "both"])
def test_lightning(lathe, logger):
    for rate, run in sweep_of_two(lathe, trackers.LIGHTNING, logger):
        assert lathe.series(run, "loss") == falling(rate, first=0)
        assert lathe.series(run, "val_loss") == {4: rate}
        assert metrics_of(lathe, run) - {"hp_metric"} == {"epoch", "loss", "val_loss"}


@pytest.mark.parametrize(("report", "metric"), [("none", "loss"), ("tensorboard", "train/loss")])
def test_trainers_that_share_an_output_folder(lathe, report, metric):
    for rate, run in sweep_of_two(lathe, trackers.TRAINER, report):
        assert lathe.series(run, metric) == dict.fromkeys(range(1, 7), rate)
        assert metrics_of(lathe, run) & {"loss", "train/loss"} == {metric}


@pytest.mark.parametrize("store", ["sqlite:///mlflow.db", "file:mlruns"])
def test_mlflow_with_an_earlier_run_in_its_store(lathe, store):
    (lathe.folder / "project").mkdir()
    trackers.run_client(lathe.folder / "project", trackers.MLFLOW, 7, store)
    for rate, run in sweep_of_two(lathe, trackers.MLFLOW, store):
        assert lathe.points(run) == [("loss", step, rate / step) for step in range(1, 6)]
        assert lathe("media", run["id"]) == [{"tag": "sample", "kind": "image", "steps": [5]}]
    assert holders_of("hunter2", Path(run["folder"], ".found-logs")) == []


def test_wandb_whose_run_tensorboard_then_opens(lathe):
    for rate, run in sweep_of_two(lathe, trackers.WANDB):
        assert lathe.points(run) == [("loss", step, rate / step) for step in range(1, 6)]
        assert lathe("media", run["id"], "spread")["counts"] == [1, 2, 1]
        assert lathe("media", run["id"], "sample", "--to=seen")["text"] == "dark"
    assert holders_of("hunter2", lathe.workspace) == []
    board = EventMultiplexer(size_guidance={"tensors": 0}).AddRunsFromDirectory(run["folder"])
    board.Reload()
    [name] = board.Runs()
    assert [event.tensor_proto.double_val[0] for event in board.Tensors(name, "loss")] == [
        3 / step for step in range(1, 6)
    ]
    assert set(board.PluginRunToTagToContent("images")[name]) == {"sample"}


SHARED_FILES = """
import json, os, sys, time
me, other = sys.argv[1], {"1": "3", "3": "1"}[sys.argv[1]]

def meet(point):
    open(f"at-{me}-{point}", "w").close()
    while not os.path.exists(f"at-{other}-{point}"):
        time.sleep(0.001)

os.makedirs("out", exist_ok=True)
rows = []
for step in range(1, 6):
    rows.append({"step": step, "state": int(me) / step})
    with open("out/trainer_state.json", "w") as state, open("metrics.csv", "a") as table:
        meet(step)
        json.dump({"log_history": rows}, state)
        table.write(f"{step},{int(me) / step}\\n")
"""


def test_two_runs_that_write_the_same_files_at_the_same_moment(lathe):
    (lathe.folder / "project").mkdir()
    (lathe.folder / "project/metrics.csv").write_text("step,table\n9,99\n")
    for rate, run in sweep_of_two(lathe, SHARED_FILES):
        assert lathe.series(run, "state") == falling(rate)
        assert lathe.series(run, "table") == falling(rate)


@pytest.mark.parametrize(
    "script",
    [
        "mkdir -p ../elsewhere; cd ../elsewhere; echo step,x >metrics.csv; echo 1,$0 >>metrics.csv",
        f"""printf 'step,x\\n1,%s\\n' $0 >t
        {sys.executable} -I -c "import os; os.replace('t', 'metrics.csv')" """,
        """awk -v x=$0 'BEGIN { print "step,x\\n1," x > "metrics.csv" }' """,
    ],
    ids=["redirected", "renamed", "stdio"],
)
def test_a_later_run_does_not_change_an_earlier_one(lathe, script):
    (lathe.folder / "project").mkdir()
    jobs = [{"job": "command", "command": ["bash", "-c", script, x]} for x in "12"]
    runs = [lathe("run", lathe.write_job(job | {"directory": "project"})) for job in jobs]
    assert [lathe.points(run) for run in runs] == [[("x", 1, 1)], [("x", 1, 2)]]


RESUMING = """
import os, time
version = len(os.listdir("logs")) if os.path.exists("logs") else 0
os.makedirs(f"logs/version_{version}")
with open(f"logs/version_{version}/metrics.csv", "w") as table:
    table.write("step,loss\\n")
    for step in [0, 4, 5, 6, 7] if version else range(6):
        table.write(f"{step},{10 * version + step}\\n")
    table.flush()
    time.sleep(0 if version else 600)
"""


def test_curves_are_live_survive_a_kill_and_go_on_after_a_resume(lathe):
    run = lathe("run", script_job(lathe, RESUMING), "--detach")
    until(lambda: lathe("show", run["id"])["step"] == 5)
    lathe("stop", run["id"], "--kill")
    (lathe.folder / "project/logs/version_0/metrics.csv").unlink()
    run = lathe("resume", run["id"])
    assert [(step, value) for _, step, value in lathe.points(run)] == [
        *[(0, 0), (0, 10), (1, 1), (2, 2), (3, 3)],
        *[(4, 14), (5, 15), (6, 16), (7, 17)],
    ]


def test_a_log_that_cannot_be_read_is_named_and_hides_no_other(lathe):
    script = "mkdir a; printf 'step,x\\n1,2\\n' >metrics.csv; echo '{' >a/trainer_state.json"
    run = lathe("run", lathe.write_job({"job": "command", "command": ["bash", "-c", script]}))
    assert lathe.points(run) == [("x", 1, 2)]
    assert "a/trainer_state.json" in lathe("show", run["id"])["cause"]


def test_programs_in_a_folder_with_a_space_find_logs_too(tmp_path):
    lathe = Lathe(tmp_path)
    programs = tmp_path / "my programs"
    programs.mkdir()
    for name in ["lathe", "lathe-capture.so"]:
        shutil.copy(BUILD / "bin" / name, programs)
    for name in ["lathe-arrow.so", "checkout"]:
        (programs / name).symlink_to(BUILD / "bin" / name)
    lathe.program = programs / "lathe"
    run = lathe("run", script_job(lathe, "open('metrics.csv', 'w').write('step,x\\n1,2\\n')"))
    assert lathe.points(run) == [("x", 1, 2)]


@pytest.mark.parametrize("library", ["lathe-capture.so", "lathe-redirect.so"])
def test_a_preloaded_library_needs_no_version_of_any_library(library):
    command = ["readelf", "--dyn-syms", "--wide", BUILD / "bin" / library]
    symbols = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    needed = [line.split()[-1] for line in symbols.splitlines() if " UND " in line]
    assert "dlsym" in needed
    assert [name for name in needed if "@" in name or name.startswith(("_Z", "__cxa"))] == []


def test_the_users_own_preloading_and_mlflow_tags_stay(lathe):
    lathe.env |= {"LD_PRELOAD": "libm.so.6", "MLFLOW_RUN_CONTEXT": '{"team": "a"}'}
    lathe.env["ASAN_OPTIONS"] = "verify_asan_link_order=0"
    lathe("run", script_job(lathe, "import json, os; json.dump({**os.environ}, open('e', 'w'))"))
    seen = json.loads((lathe.folder / "project/e").read_text())
    assert seen["LD_PRELOAD"].endswith(":libm.so.6")
    assert json.loads(seen["MLFLOW_RUN_CONTEXT"])["team"] == "a"


CONTINUING = """
import mlflow, os, sys, time
mlflow.set_tracking_uri(sys.argv[1])
earlier = open("id").read() if os.path.exists("id") else None
with mlflow.start_run(run_id=earlier) as run:
    open("id", "w").write(run.info.run_id)
    for step in (3, 4) if earlier else (0, 1, 2):
        mlflow.log_metric("loss", step, step)
print("logged")
earlier or time.sleep(int(sys.argv[2]))
"""


@pytest.mark.parametrize("store", ["sqlite:///mlflow.db", "file:mlruns"])
def test_a_resume_that_continues_its_mlflow_run_has_each_point_once(lathe, store):
    run = lathe("run", script_job(lathe, CONTINUING, store, "600"), "--detach")
    until(lambda: "logged\n" in lathe.log(run))
    lathe("stop", run["id"])
    assert lathe.points(lathe("resume", run["id"])) == [("loss", i, i) for i in range(5)]


def test_a_run_that_continues_anothers_mlflow_run_has_only_its_own_points(lathe):
    job = script_job(lathe, CONTINUING, "file:mlruns", "0")
    steps = [list(lathe.series(lathe("run", job), "loss")) for _ in range(2)]
    assert steps == [[0, 1, 2], [3, 4]]


COPYING = """
import os, shutil
shutil.copytree("old", "backup")
open("metrics.csv", "w").write("step,score\\n1,5\\n")
shutil.copy("metrics.csv", os.environ["LATHE_OUTPUT_DIR"])
open("metrics.csv", "a").write("2,6\\n")
"""


def test_logs_that_a_script_copies_add_no_curves(lathe):
    job = script_job(lathe, COPYING)
    with SummaryWriter(lathe.folder / "project/old") as writer:
        writer.add_scalar("loss", 1, 1)
    (file,) = (lathe.folder / "project/old").iterdir()
    file.rename(file.with_name("events.out.tfevents.1700000000.host"))
    assert lathe.points(lathe("run", job)) == [("score", 1, 5), ("score", 2, 6)]
