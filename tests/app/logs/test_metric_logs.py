"""Other tools' logs lose no point, give the right best value, and keep their hyperparameters."""

import argparse
import collections
import functools
import json
import os
import pathlib
import random
import shutil
import sqlite3
import sys

import numpy as np
import pytest
import torch
import yaml
from peers.harness import ROOT
from tensorboard.compat.proto.event_pb2 import Event, SessionLog
from tensorboard.summary.writer.record_writer import RecordWriter
from tensorboard.util.tensor_util import make_tensor_proto
from torch.utils.tensorboard import SummaryWriter

CASES = ROOT / "tests/cases"


def imported(lathe, folder):
    """Imports `folder`, and returns the output of `lathe show` by the name of each log's folder."""
    runs = lathe("import", folder)
    return {pathlib.Path(run["source"]).name: lathe("show", run["id"]) for run in runs}


def curve(lathe, run, metric):
    return [(step, value) for name, step, value in lathe.points(run) if name == metric]


def write_events(file, events):
    file.parent.mkdir(exist_ok=True)
    with open(file, "wb") as stream:
        for event in events:
            RecordWriter(stream).write(event.SerializeToString())


def with_log(folder):
    folder.mkdir()
    (folder / "metrics.csv").write_text("step,loss\n1,2\n")
    return folder


def test_hyperparameters_with_a_tensor_and_tuple_keys(lathe):
    runs = imported(lathe, CASES / "hparams-tensor")
    assert [run["cause"] for run in runs.values()] == [None, None]
    assert runs["version_0"]["options"] == {
        "batch_size": 32,
        "class_weights": [0.25, 0.75],
        "layers": [64, 32],
        "learning_rate": 0.003,
        "optimizer": "adamw",
    }
    assert runs["version_1"]["options"] == {
        "batch_size": 16,
        "optimizer": "sgd",
        "pair_weights.(0, 1)": 2.0,
        "pair_weights.(1, 2)": 0.5,
    }


class Node:
    def __init__(self, size):
        self.size = size
        self.itself = self


def test_whatever_yaml_dump_writes_is_read(lathe):
    grid = np.arange(6).reshape(2, 3)
    same = {
        "f32": (np.float32(0.1), 0.1),
        "f16": (np.float16(-0.25), -0.25),
        "i8": (np.int8(-3), -3),
        "u64": (np.uint64(7), 7),
        "flag": (np.bool_(True), True),
        "word": (np.str_("größe"), "größe"),
        "nan": (np.float64("nan"), "nan"),
        "array": (grid, grid.tolist()),
        "fortran": (np.asfortranarray(grid), grid.tolist()),
        "scalar": (torch.tensor(0.3), 0.3),
        "view": (torch.tensor(grid).T[1:], grid.T[1:].tolist()),
        "bf16": (torch.tensor([1.5, -2], dtype=torch.bfloat16), [1.5, -2]),
        "parameter": (torch.nn.Parameter(torch.ones(2)), [1, 1]),
        "mask": (torch.tensor([True, False]), [True, False]),
        "size": (torch.Size([3, 4]), [3, 4]),
        "device": (torch.device("cuda", 1), "torch.device(cuda, 1)"),
        "path": (pathlib.PurePosixPath("/data/a b"), "/data/a b"),
        "set": ({"a"}, ["a"]),
        "kind": (torch.optim.Adam, "torch.optim.adam.Adam"),
        "text": ("two\nlines: !!binary |\n  here", "two\nlines: !!binary |\n  here"),
    }
    others = {
        "args": argparse.Namespace(lr=0.5),
        "ordered": collections.OrderedDict(b=1),
        "keys": {None: 1, 2: 3, (4, "x"): 5},
        "loop": Node(3),
        "loss": torch.nn.CrossEntropyLoss(torch.ones(2), label_smoothing=0.1),
        "partial": functools.partial(torch.optim.SGD, lr=0.25),
        "bytes": b"\xff" * 200,
    }
    for name, last in [("a", 1), ("b", 1), ("c", 2)]:
        large = torch.ones(300, 40)
        large[-1, -1] = last
        values = {key: given for key, (given, _) in same.items()} | others | {"large": large}
        (with_log(lathe.folder / name) / "hparams.yaml").write_text(yaml.dump(values))
    runs = imported(lathe, ".")
    options = runs["a"]["options"]
    assert runs["a"]["cause"] is None
    expected = {key: value for key, (_, value) in same.items()}
    expected |= {"args.lr": 0.5, "ordered.b": 1, "keys.null": 1, "keys.2": 3, "keys.(4, x)": 5}
    expected |= {"loop.size": 3, "loss.label_smoothing": 0.1}
    assert {key: options.get(key) for key in expected} == expected
    assert options["loss._target_"].endswith("CrossEntropyLoss")
    assert "SGD" in options["partial"] and "0.25" in options["partial"]
    assert options["bytes"].startswith("200 bytes")
    assert options["large"].startswith("tensor of shape [300,40]")
    assert options == runs["b"]["options"]
    assert list(lathe("compare", runs["a"]["id"], runs["c"]["id"])["options"]) == ["large"]


def test_hyperparameters_are_never_run_and_a_bad_file_hides_no_other(lathe):
    folder = with_log(lathe.folder / "log")
    (folder / "hparams.yaml").write_text("a: !!python/object/apply:os.system [touch ran]\n")
    levels = [f"l{i}: &l{i} [{', '.join([f'*l{i - 1}'] * 9)}]" for i in range(1, 12)]
    (folder / "config.yaml").write_text("\n".join(["l0: &l0 1", *levels]))
    run = imported(lathe, folder)["log"]
    assert run["options"] == {"a": "os.system(touch ran)"}
    assert "config.yaml" in run["cause"] and "too many" in run["cause"]
    assert not list(lathe.folder.rglob("ran"))


def test_steps_that_go_back_lose_nothing(lathe):
    runs = imported(lathe, CASES / "steps-go-back")
    found = {name: curve(lathe, run, "val_loss") for name, run in runs.items()}
    assert found["last-at-zero"] == list(
        zip(range(0, 600, 100), [0.375, 0.875, 0.75, 0.25, 0.5, 0.625], strict=True)
    )
    assert [value for _, value in found["second-fit"]] == [0.9, 0.8, 0.7, 0.6, 0.2, 0.4, 0.5, 0.3]
    assert found["resumed"] == [(100, 0.875), (200, 0.75), (300, 0.625), (400, 0.5)]
    assert runs["last-at-zero"]["metrics"]["val_loss"]["last"] == 0.375
    assert runs["second-fit"]["best"] == {"metric": "val_loss", "value": 0.2, "step": 29}


@pytest.mark.parametrize("seed", range(3))
def test_only_a_restart_marker_voids_points(lathe, seed):
    draw = random.Random(seed)
    events, kept = [Event(session_log={"status": SessionLog.START})], []
    for value in range(400):
        step = draw.randrange(60)
        if draw.random() < 0.02:
            events.append(Event(step=step, session_log={"status": SessionLog.START}))
            kept = [point for point in kept if point[0] < step]
        events.append(Event(step=step, summary={"value": [{"tag": "a", "simple_value": value}]}))
        kept.append((step, value))
    write_events(lathe.folder / "log/events.out.tfevents.1", events)
    assert curve(lathe, lathe("import", "log")[0], "a") == sorted(kept)


def test_the_purge_step_of_pytorch_is_a_restart_marker(lathe):
    for suffix, purge, steps in [(".a", None, range(1, 6)), (".b", 3, [3, 4])]:
        with SummaryWriter(lathe.folder / "log", purge_step=purge, filename_suffix=suffix) as log:
            for step in steps:
                log.add_scalar("a", step + (purge or 0), step)
    assert curve(lathe, lathe("import", "log")[0], "a") == [(1, 1), (2, 2), (3, 6), (4, 7)]


RELAUNCHED = """
import json, os, sys, time
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter
folder = os.environ["LATHE_RUN_DIR"]
launch = sum("tfevents" in name for name in os.listdir(folder))
with open(folder + "/events.out.tfevents." + str(launch), "wb") as file:
    for step in json.loads(sys.argv[1 + launch]):
        point = {"value": [{"tag": "a", "simple_value": launch}]}
        event = Event(wall_time=time.time(), step=step, summary=point)
        RecordWriter(file).write(event.SerializeToString())
sys.exit(1 - launch)
"""


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ([1, 2, 3, 4], [3], [(1, 0), (2, 0), (3, 1)]),
        ([1, 2, 3], [0, 3, 4], [(0, 1), (1, 0), (2, 0), (3, 1), (4, 1)]),
        ([0, 1, 2], [0, 1], [(0, 1), (1, 1)]),
        ([2, 3, 1], [4, 2], [(1, 0), (2, 0), (2, 1), (3, 0), (4, 1)]),
    ],
)
def test_a_resumed_command_drops_its_lost_tail_and_no_more(lathe, first, second, expected):
    command = [sys.executable, "-I", "-c", RELAUNCHED, str(first), str(second)]
    run = lathe("run", lathe.write_job({"job": "command", "command": command}), status=1)
    assert curve(lathe, lathe("resume", run["id"]), "a") == expected


def test_the_best_of_an_error_is_the_lowest_whatever_the_registry_held(lathe):
    [run] = lathe("import", CASES / "best-of-mape")
    lathe("list")
    with sqlite3.connect(lathe.workspace / "registry.sqlite") as registry:
        # Registry version 3 stored the highest value of these metrics as the best.
        assert registry.execute("PRAGMA user_version").fetchone()[0] > 3
    metrics = lathe("show", run["id"])["metrics"]
    assert {name: (each["best"], each["best_step"]) for name, each in metrics.items()} == {
        "val_mape": (12.5, 20),
        "val_smape": (11.5, 20),
        "val_WordErrorRate": (0.24, 20),
        "val_wer": (0.24, 20),
        "val_map": (0.58, 20),
    }


def losses(lathe, folder):
    [run] = lathe("import", folder)
    return list(lathe.series(run, "loss").values())


def test_checkpoints_of_an_earlier_run_are_passed_over(lathe):
    assert losses(lathe, CASES / "trainer-stale-checkpoint/resumed") == [0.9, 0.5, 0.4, 0.3]
    folder = shutil.copytree(CASES / "trainer-stale-checkpoint/reused", lathe.folder / "reused")
    assert losses(lathe, folder) == [0.9, 0.5]

    # The later run has not ended, so it has no state of its own yet.
    (folder / "trainer_state.json").unlink()
    for file in folder.glob("*/*.json"):
        os.utime(file, (1e9, 1e9))
    assert losses(lathe, folder) == [0.9, 0.5]
    os.utime(folder / "checkpoint-300/trainer_state.json", (2e9, 2e9))
    assert losses(lathe, folder) == [2.4, 2.3, 2.2, 2.1]


@pytest.mark.parametrize("stale", [{100: 0.9, 200: 0.6, 300: 0.1}, {250: 0.2, 500: 0.1}])
def test_a_checkpoint_must_hold_all_of_the_folders_history(lathe, stale):
    for name, points in [("", {100: 0.9, 200: 0.5}), (f"checkpoint-{max(stale)}", stale)]:
        rows = [{"step": step, "loss": loss} for step, loss in points.items()]
        (lathe.folder / "out" / name).mkdir(parents=True)
        state = {"global_step": max(points), "log_history": rows}
        (lathe.folder / "out" / name / "trainer_state.json").write_text(json.dumps(state))
    assert losses(lathe, "out") == [0.9, 0.5]


def test_every_number_of_a_row_is_a_curve(lathe):
    row = {"eval_report": {"cat": {"f1": 0.5, "name": "x"}}, "f1": [0.1, 0.2], "step": 3, "z": 4}
    (lathe.folder / "trainer").mkdir()
    (lathe.folder / "trainer/trainer_state.json").write_text(json.dumps({"log_history": [row]}))
    (lathe.folder / "csv").mkdir()
    (lathe.folder / "csv/metrics.csv").write_text(",a,step,b\n0,\"[1, 2]\",3,{'c': 0.5}\n")
    runs = imported(lathe, ".")
    assert lathe.points(runs["trainer"]) == [
        *[("eval_report/cat/f1", 3, 0.5), ("f1/0", 3, 0.1), ("f1/1", 3, 0.2), ("z", 3, 4)]
    ]
    assert lathe.points(runs["csv"]) == [("a/0", 3, 1), ("a/1", 3, 2), ("b/c", 3, 0.5)]
    assert [run["cause"] for run in runs.values()] == [None, None]


def test_a_scalar_of_any_type_is_a_point(lathe):
    numbers = {"float16": -1.5, "float32": 0.25, "float64": 0.1, "int8": -3, "int32": -7}
    numbers |= {"int64": -(2**40), "uint8": 200, "uint32": 2**31, "bool": 1}
    values = []
    for kind, number in numbers.items():
        raw = make_tensor_proto(np.zeros(2, kind))
        dtype = {"dtype": raw.dtype}
        content = np.array(number, kind).tobytes()
        values.append({"tag": f"raw {kind}", "tensor": dtype | {"tensor_content": content}})
        values.append({"tag": kind, "tensor": make_tensor_proto(np.array(number, kind))})
        values.append({"tag": f"two of {kind}", "tensor": dtype | {"tensor_content": content * 2}})
    write_events(lathe.folder / "log/events.out.tfevents.1", [Event(summary={"value": values})])
    found = {name: each["last"] for name, each in imported(lathe, "log")["log"]["metrics"].items()}
    assert found == numbers | {f"raw {kind}": number for kind, number in numbers.items()}
