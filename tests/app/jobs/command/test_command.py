"""The command job, with real programs."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest
import transformers
from peers.harness import MODELS, processes, until
from peers.nla import changed, save, true_sidecar

TRAINING = """
import os, pathlib, signal, sys, time, torch
from torch.utils.tensorboard import SummaryWriter

folder = pathlib.Path(os.environ["LATHE_RUN_DIR"])
(folder / "config.yaml").write_text("the script's own")
stops = []
signal.signal(signal.SIGTERM, lambda *_: stops.append(1))
last = folder / "last.pt"
step, weight = torch.load(last) if last.exists() else (0, torch.ones(1))
writer = SummaryWriter(folder / "tb")
while step < 20 and not stops:
    step += 1
    loss = weight.requires_grad_().square().sum()
    loss.backward()
    weight = (weight - float(sys.argv[1]) * weight.grad).detach()
    writer.add_scalar("train/loss", loss, step)
    writer.add_scalars("both", {"a": step, "b": -step}, step)
    writer.flush()
    while step == 7 and not stops:
        time.sleep(0.02)
torch.save((step, weight), last)
writer.close()
print("saved at", step)
if not stops:
    (folder / "result.json").write_text("[1]")
"""


def command_job(lathe, *command, **more):
    return lathe.write_job({"job": "command", "command": list(command), **more})


def python_job(lathe, code, *words, **more):
    return command_job(lathe, sys.executable, "-I", "-c", code, *words, **more)


def test_a_pytorch_script_is_launched_plotted_stopped_and_resumed(lathe):
    (lathe.folder / "train.py").write_text(TRAINING)
    job = command_job(lathe, sys.executable, "train.py", "{lr}", parameters={"lr": 0.5})
    run = lathe("run", job, "--detach", "--set=parameters.lr=0.1")
    until(lambda: lathe("show", run["id"])["step"] == 7, seconds=120)
    assert len(lathe.series(run, "train/loss")) == 7
    assert lathe("stop", run["id"])["state"] == "stopped"
    assert "saved at 7\n" in lathe.log(run)

    run = lathe("resume", run["id"])
    assert (run["name"], run["state"], run["step"]) == ("train", "finished", 20)
    expected = {step: 0.64 ** (step - 1) for step in range(1, 21)}
    assert lathe.series(run, "train/loss") == pytest.approx(expected, rel=1e-4)
    assert lathe.series(run, "tb/both_b/both") == {step: -step for step in range(1, 21)}
    assert (run["best"]["metric"], run["best"]["step"]) == ("train/loss", 20)
    assert Path(run["folder"], "config.yaml").read_text() == "the script's own"
    assert Path(run["folder"], "output/result.json").read_text() == "[1]"
    assert len(lathe("list", "parameters.lr<0.2")) == 1


def test_words_and_parameters_arrive_as_they_were_typed(lathe):
    (lathe.folder / "in").mkdir()
    (lathe.folder / "in/show.py").write_text(
        "import json, os, sys\njson.dump(sys.argv[1:], open(os.environ['LATHE_SEED'], 'w'))"
    )
    (lathe.folder / "in/job.yaml").write_text(
        f"job: command\ncommand: [{sys.executable}, show.py, 1.10, 007, True, '', {{a}}, "
        """'--b={b}', '{c}', '{{a}}', '{"k": {"j": 1}}', '$(touch x) *', '{seed}']\n"""
        "parameters: {a: 1e-3, b: 2.50, c: x, spare: 1}\n"
    )
    assert "no {spare}" in lathe("check", "in/job.yaml")["warnings"][0]
    runs = lathe(
        "sweep", "in/job.yaml", "--vary=seed=1", "--vary=parameters.c='{a}; #, '", "--wait"
    )
    assert runs[0]["state"] == "finished"
    assert "no {spare}" in lathe("show", runs[0]["id"])["warnings"][0]
    assert json.loads((lathe.folder / "in/1").read_text()) == [
        *["1.10", "007", "True", "", "1e-3", "--b=2.50", "{a}; #, ", "{a}"],
        *['{"k": {"j": 1}}', "$(touch x) *", "1"],
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"command": "no-such-program"}, "no program 'no-such-program' on the PATH"),
        ({"command": "./job-0.yaml"}, "not executable"),
        ({"command": "echo {lr}"}, "no parameter of that name"),
        ({"command": "echo a | sort"}, "without a shell"),
        ({"command": "echo 'a"}, "not closed"),
        ({"command": [["echo"]]}, "list of words"),
        ({"command": "true", "parameters": {"a b": 1}}, "cannot be a parameter"),
        ({"command": "true", "parameters": {"a": [1]}}, "one value"),
        ({"command": "true", "directory": "gone"}, "no folder"),
    ],
)
def test_bad_commands_are_refused(lathe, options, cause):
    assert cause in lathe.refusal("run", lathe.write_job({"job": "command", **options}))


@pytest.mark.parametrize(
    ("code", "state", "cause"),
    [
        ("1 / 0", "failed", "status 1. It said: ZeroDivisionError"),
        ("raise RuntimeError('CUDA out of memory.')", "failed", "It ran out of memory."),
        ("import os; os.kill(os.getpid(), 9)", "crashed", "memory runs out"),
    ],
)
def test_a_failure_is_named(lathe, code, state, cause):
    run = lathe("run", python_job(lathe, code), status=1)
    assert run["state"] == state and cause in run["cause"]


STUBBORN = """
import os, pathlib, signal, time
os.setsid()
signal.signal(signal.SIGTERM, lambda *_: pathlib.Path("asked").touch())
pathlib.Path("pid").write_text(str(os.getpid()))
time.sleep(600)
"""


@pytest.mark.parametrize("script", ['"$0" -c "$1"; true', 'trap true TERM; "$0" -c "$1"; true'])
def test_a_stop_reaches_past_a_shell_and_a_kill_leaves_nothing(lathe, script):
    job = command_job(lathe, "bash", "-c", script, sys.executable, STUBBORN)
    run = lathe("run", job, "--detach")
    pid = until(lambda: (lathe.folder / "pid").exists() and (lathe.folder / "pid").read_text())
    stopping = lathe.start("stop", run["id"])
    until((lathe.folder / "asked").exists)
    assert lathe("show", run["id"])["state"] == "stopping"
    assert lathe("stop", run["id"], "--kill")["state"] == "stopped"
    stopping.communicate()
    assert not Path("/proc", pid).exists()


def test_a_killed_supervisor_leaves_no_process_of_the_program(lathe):
    job = command_job(lathe, "sh", "-c", '"$0" -c "$1"; true', sys.executable, STUBBORN)
    run = lathe("run", job, "--detach")
    pid = until(lambda: (lathe.folder / "pid").exists() and (lathe.folder / "pid").read_text())
    os.kill(*processes("lathe", lathe.workspace, "supervise"), signal.SIGKILL)
    assert lathe("wait", run["id"], status=1)["state"] == "crashed"
    assert not Path("/proc", pid).exists()


VERSIONED = """
import os, signal, sys, time
from tensorboard.summary import Writer
folder = os.environ["LATHE_RUN_DIR"] + "/version_"
again = os.path.exists(folder + "0")
signal.signal(signal.SIGTERM, lambda *_: open("/no/such/folder"))
writer = Writer(folder + str(int(again)))
for step in range(4, 9) if again else range(1, 6):
    writer.add_scalar("loss", step + again, step)
    print("\\r\\x1b[31mstep", step, end="\\x1b[0m")
writer.close()
print()
time.sleep(0 if again else 600)
"""


def test_curves_go_on_across_folders_and_a_failed_save_is_shown(lathe):
    run = lathe("run", python_job(lathe, VERSIONED), "--stop-at", 5)
    assert run["state"] == "stopped" and "FileNotFoundError" in run["cause"]
    assert "\nstep 5\n" in lathe.log(run)
    run = lathe("resume", run["id"])
    assert lathe.points(run) == [("loss", step, step + (step > 3)) for step in range(1, 9)]


def test_the_sidecar_is_checked_before_each_launch(lathe):
    tokenizer = MODELS / "roberta"
    sidecar = true_sidecar(transformers.AutoTokenizer.from_pretrained(tokenizer), "#")
    save(lathe.folder / "model", sidecar)
    job = command_job(lathe, "false", sidecar={"checkpoint": "model", "tokenizer": str(tokenizer)})
    run = lathe("run", job, status=1)
    assert "passed its checks" in lathe.log(run)
    save(lathe.folder / "model", changed(sidecar, {"tokens.injection_token_id": lambda n: n + 1}))
    assert "does not pass" in lathe.refusal("run", job)
    assert "does not pass" in lathe.refusal("resume", run["id"])


def test_a_full_disk_is_named_for_a_program_that_cannot_say_so(lathe):
    job = command_job(lathe, "sh", "-c", "exit 1")
    failed = lathe("run", job, fault="full write probe 1", status=1)
    assert "status 1" in failed["cause"] and "No space left on device" in failed["cause"]
    assert "Cannot write" not in lathe("resume", failed["id"], status=1)["cause"]


def test_a_kill_just_after_the_result_adds_nothing_to_the_output(lathe):
    job = command_job(lathe, "sh", "-c", 'echo >> "$LATHE_RUN_DIR/.own.partial"')
    # The first rename of a result.json is that of its spare copy.
    run = lathe("run", job, fault="kill rename result.json 2", status=1)
    assert Path(run["folder"], "result.json").exists()
    assert lathe("resume", run["id"])["state"] == "finished"
    assert os.listdir(Path(run["folder"], "output")) == []
    assert Path(run["folder"], ".own.partial").read_text() == "\n\n"
