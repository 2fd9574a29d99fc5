"""Importing MLflow's stores and offline Weights & Biases runs, as their own clients wrote them."""

import hashlib
import shutil
import sqlite3
import subprocess
import sys

import pytest
from peers.harness import flip_byte, until
from peers.trackers import client_environment, run_client

STORES = {"files": "file:mlruns", "sqlite": "sqlite:///mlflow.db"}

MLFLOW = """
import json, random, sys, mlflow, numpy
from mlflow.entities import Metric

mlflow.set_tracking_uri(sys.argv[1])
mlflow.set_experiment("an experiment")
client, draw = mlflow.MlflowClient(), random.Random(1)
with mlflow.start_run(run_name="gone") as gone:
    mlflow.log_metric("loss", 1)
mlflow.delete_run(gone.info.run_id)
with mlflow.start_run(run_name="größer", description="a note", tags={"team": "a,b"}) as run:
    mlflow.set_tag("api_key", "hunter2-and-more")
    mlflow.log_params({"lr": 1e-05, "net/layers": 3, "bias": True, "id": "007", "token": "hunter2"})
    for step, value in enumerate(["nan", "inf", "-inf", "0.1"]):
        mlflow.log_metric("odd values", float(value), step)
    mlflow.log_metric("stepless", 1)
    mlflow.log_metric("stepless", 2)
    points = [Metric("train/loss", draw.random(), 1700000000000 + i, i) for i in range(3000)]
    client.log_batch(run.info.run_id, points)
    mlflow.log_image(numpy.zeros((4, 6, 3), "uint8"), key="val/sample", step=2, synchronous=True)
history = [client.get_metric_history(run.info.run_id, key) for key in ["stepless", "train/loss"]]
print(json.dumps([[each.key, each.step, each.value] for points in history for each in points]))
"""

WANDB = """
import json, random, numpy, wandb

draw, points = random.Random(1), []
config = {"lr": 1e-05, "net": {"layers": 3}, "token": "hunter2"}
with wandb.init(name="größer", notes="a note", tags=["first"], config=config) as run:
    run.config.update({"late": True})
    for step in range(3000):
        points.append(["train/loss", step, draw.random()])
        run.log({"train/loss": points[-1][2]})
    dark = numpy.zeros((4, 6, 3), "uint8")
    run.log({"odd": {"nan": float("nan"), "inf": -float("inf")}, "long": "x" * 100000}, step=4000)
    run.log({"one": wandb.Image(dark, caption="dark"), "two": [wandb.Image(dark)] * 2}, step=4000)
    run.summary["best"] = 4
    run.tags += ("later",)
print(json.dumps(points))
"""


@pytest.fixture(scope="module", params=[*STORES, "wandb"])
def written(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wandb":
        return request.param, folder, run_client(folder, WANDB)
    return request.param, folder, run_client(folder, MLFLOW, STORES[request.param])


@pytest.fixture
def store(written, lathe):
    """The kind of store, a copy of its folder elsewhere, and the points that its client gives."""
    kind, folder, points = written
    shutil.copytree(folder, lathe.folder / "logs", symlinks=True)
    return kind, lathe.folder / "logs", [tuple(point) for point in points]


def exact_points(lathe, run, *metrics):
    points = [tuple(point.values()) for point in lathe("metrics", run["id"])]
    return [point for point in points if not metrics or point[0] in metrics]


def hashes(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    return {file: hashlib.sha256(file.read_bytes()).digest() for file in files}


def test_options_tags_and_every_point_come_in_and_nothing_is_written(lathe, store):
    kind, folder, points = store
    before = hashes(folder)
    [run] = lathe("import", folder)
    shown = lathe("show", run["id"])
    assert (shown["name"], shown["note"], shown["cause"]) == ("größer", "a note", None)
    assert exact_points(lathe, run, "stepless", "train/loss") == points
    if kind == "wandb":
        assert (shown["job"], shown["tags"]) == ("wandb", ["first", "later"])
        assert shown["options"] == {"lr": 1e-5, "net.layers": 3, "token": "***", "late": True}
        assert [point for point in exact_points(lathe, run) if point[0] != "train/loss"] == [
            *[("odd.inf", 4000, "-inf"), ("odd.nan", 4000, "nan")],
            ("summary/best", 2999, 4),
        ]
        assert lathe("media", run["id"], "long")["text"] == "x" * 100000
        assert len(lathe("media", run["id"], "two", "--to=seen")["images"]) == 2
    else:
        assert (shown["job"], shown["tags"]) == ("mlflow", ["api_key=***", "team=a;b"])
        options = {"lr": 1e-5, "net/layers": 3, "bias": True, "id": "007", "token": "***"}
        assert shown["options"] == options
        values = [value for _, _, value in exact_points(lathe, run, "odd values")]
        assert values == ["nan", "inf", "-inf", 0.1]
        assert lathe("media", run["id"]) == [{"tag": "val/sample", "kind": "image", "steps": [2]}]
    assert [again["id"] for again in lathe("import", folder)] == [run["id"]]
    assert lathe("list")[0]["name"] == "größer"
    assert lathe("label", run["id"], "--name=mine")["name"] == "mine"
    assert hashes(folder) == before


def file_with_points(kind, folder):
    if kind == "files":
        return next(folder.glob("mlruns/*/*/metrics/train/loss"))
    return folder / "mlflow.db" if kind == "sqlite" else next(folder.glob("wandb/off*/*.wandb"))


def test_a_damaged_log_gives_what_is_whole_and_names_the_rest(lathe, store):
    kind, folder, points = store
    file = file_with_points(kind, folder)
    content = bytearray(file.read_bytes())
    # A W&B step takes about 320 bytes, of which most are summaries that hold no point.
    at, length = len(content) // 2, 1000
    if kind == "sqlite":
        with sqlite3.connect(file) as database:
            query = "SELECT pageno FROM dbstat WHERE name = 'metrics' AND pagetype = 'leaf'"
            at, length = 4096 * (database.execute(query).fetchall()[10][0] - 1), 4096
    content[at : at + length] = b"\xff" * length
    file.write_bytes(content)
    [run] = lathe("import", folder)
    kept = exact_points(lathe, run, "stepless", "train/loss")
    assert set(kept) < set(points) and len(kept) > len(points) - 100 and kept[-1] == points[-1]
    assert str(file) in run["cause"]


def test_a_log_that_is_cut_off_gives_no_wrong_point(lathe, store):
    kind, folder, points = store
    file = file_with_points(kind, folder)
    share = 0.7 if kind == "wandb" else 0.95  # its last records are no points
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * share) | 1])
    [run] = lathe("import", folder)
    kept = exact_points(lathe, run, "stepless", "train/loss")
    assert set(kept) < set(points) and len(kept) > len(points) / 2


def test_an_mlflow_db_that_is_no_database_is_named_and_other_databases_are_passed_over(lathe):
    (lathe.folder / "logs").mkdir()
    sqlite3.connect(lathe.folder / "logs/study.db").execute("CREATE TABLE runs (x)")
    assert "MLflow store" in lathe.refusal("import", "logs")
    (lathe.folder / "logs/mlflow.db").write_bytes(b"not a database" * 100)
    [run] = lathe("import", "logs")
    assert "mlflow.db: file is not a database" in run["cause"]


LIVE = {
    "wandb": """
import sys, wandb
with wandb.init() as run:
    for line in sys.stdin:
        run.log({"loss": int(line), "padding": "x" * 70000})
        run.log({"padding": "x" * 70000})
""",
    "mlflow": """
import sys, mlflow
mlflow.set_tracking_uri(sys.argv[1])
with mlflow.start_run():
    for step, line in enumerate(sys.stdin):
        mlflow.set_tag("stage", step)
        mlflow.log_metric("loss", int(line), 2 * step)
        print(flush=True)
""",
}


@pytest.mark.parametrize("kind", [*STORES, "wandb"])
def test_a_store_is_read_while_its_client_writes(lathe, kind):
    folder = lathe.folder / "logs"
    folder.mkdir()
    command = [sys.executable, "-c", LIVE.get(kind, LIVE["mlflow"]), STORES.get(kind, "")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=client_environment(folder), **pipes) as client:
        for count in [1, 2, 3]:
            print(count, file=client.stdin, flush=True)
            if kind == "wandb":
                until(lambda: list(folder.glob("wandb/off*/*.wandb")))
            else:
                client.stdout.readline()
            [run] = lathe("import", folder)
            expected = {2 * step: step + 1 for step in range(count)}
            until(lambda run=run, expected=expected: lathe.series(run, "loss") == expected)
        assert lathe("list")[0]["tags"] == ([] if kind == "wandb" else ["stage=2"])


def test_a_damaged_image_costs_no_point(lathe):
    code = """
import numpy
from torch.utils.tensorboard import SummaryWriter
with SummaryWriter("logs") as writer:
    writer.add_image("noise", numpy.random.default_rng(1).random((3, 64, 64)), 1)
    writer.add_scalar("loss", 1, 1)
"""
    run_client(lathe.folder, code)
    [run] = lathe("import", "logs")
    assert "--to" in lathe.refusal("media", run["id"], "noise")
    flip_byte(next((lathe.folder / "logs").iterdir()))
    assert "nothing under 'noise'" in lathe.refusal("media", run["id"], "noise", "--to=seen")
    assert lathe.series(run, "loss") == {1: 1}
