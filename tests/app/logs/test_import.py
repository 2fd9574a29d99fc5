"""Other tools' logs give the values that their own readers give."""

import csv
import io
import itertools
import json
import math
import os
import shutil
import struct
import time
from pathlib import Path

import numpy as np
import pytest
import yaml
from peers.texts import sha
from tensorboard.backend.event_processing.event_file_loader import EventFileLoader
from tensorboard.util.tensor_util import make_ndarray
from torch.utils.tensorboard import SummaryWriter


def points(lathe, run):
    rows = csv.DictReader(io.StringIO(lathe.text("metrics", run["id"])))
    return [(row["metric"], int(row["step"]), float(row["value"])) for row in rows]


def by_step(found):
    """Sorts points by step, and drops only those that repeat the previous point exactly."""
    return [point for point, _ in itertools.groupby(sorted(found, key=lambda point: point[:2]))]


def tensorboard_points(folder):
    found, plugins = [], {}
    for file in sorted(folder.glob("*tfevents*")):
        for event in EventFileLoader(str(file)).Load():
            for value in event.summary.value:
                if (
                    plugins.setdefault(value.tag, value.metadata.plugin_data.plugin_name)
                    == "scalars"
                ):
                    found.append((value.tag, event.step, make_ndarray(value.tensor).item()))
    return by_step(found)


def row_points(rows):
    return by_step(
        (key, int(row["step"]), float(value))
        for row in rows
        for key, value in row.items()
        if key != "step" and value != ""
    )


def test_every_public_log_gives_its_own_readers_values(lathe, shared):
    runs = lathe("import", shared / "data")
    jobs = [run["job"] for run in runs]
    assert [jobs.count(job) for job in ("tensorboard", "transformers", "lightning")] == [7, 2, 3]
    for run in runs:
        folder, ours = Path(run["source"]), points(lathe, run)
        if run["job"] == "tensorboard":
            theirs = tensorboard_points(folder)
            ours = [(tag, step, float(np.float32(value))) for tag, step, value in ours]
        elif run["job"] == "lightning":
            theirs = row_points(csv.DictReader((folder / "metrics.csv").read_text().splitlines()))
        else:
            theirs = row_points(
                json.loads((folder / "trainer_state.json").read_text())["log_history"]
            )
        assert ours == theirs != [], folder
        assert (run["state"], run["cause"]) == ("imported", None)
    [tuned] = lathe("list", "name:Experiment")
    assert lathe("show", tuned["id"])["options"] != {}


def test_a_summary_writer_is_followed_in_place(lathe):
    writer = SummaryWriter(lathe.folder / "logs/a")
    writer.add_scalar("loss", 2.0, 1)
    writer.add_scalar("val/acc", 0.1, 1, new_style=True, double_precision=True)
    writer.add_text("note", "not a number")
    writer.add_image("large", np.random.default_rng(0).random((3, 500, 500)))
    writer.add_hparams({"lr": 0.01, "name": "=x", "deep": True, "seed": 3}, {}, run_name=".")
    writer.flush()
    before = {path: sha(path.read_bytes()) for path in lathe.folder.glob("logs/*/*")}
    [run] = lathe("import", "logs")
    assert {path: sha(path.read_bytes()) for path in lathe.folder.glob("logs/*/*")} == before
    assert lathe("show", run["id"])["options"] == {
        "lr": 0.01,
        "name": "=x",
        "deep": True,
        "seed": 3,
    }

    writer.add_scalar("loss", math.inf, 2)
    writer.add_scalar("val/acc", 0.5, 2)
    writer.close()
    expected = [("loss", 1, 2), ("loss", 2, math.inf), ("val/acc", 1, 0.1), ("val/acc", 2, 0.5)]
    assert points(lathe, run) == expected
    assert lathe("list")[0]["best"] == {"metric": "val/acc", "value": 0.5, "step": 2}
    assert "was imported" in lathe.refusal("resume", run["id"])
    shutil.rmtree(lathe.folder / "logs")
    assert "is gone" in lathe("list")[0]["cause"]


def test_importing_twice_adds_nothing(lathe, trained):
    logs = lathe.folder / "logs"
    for name in ("a", "b/c"):
        (logs / name).mkdir(parents=True)
        (logs / name / "metrics.csv").write_text("step,x\n1,2\n")
    (logs / "b/metrics.csv").write_text("name,price\ntea,2\n")
    (logs / "b/loop").symlink_to(logs)
    (lathe.folder / "link").symlink_to(logs)
    for process in [lathe.start("import", path) for path in ("logs", "link", "logs/", ".")]:
        assert process.wait() == 0
    first = lathe("list")
    assert len(first) == 2
    lathe("label", first[0]["id"], "--tag=kept")
    lathe("delete", first[0]["id"])
    assert lathe("import", "logs/b/../a/metrics.csv")[0]["id"] in {run["id"] for run in first}
    assert len(lathe("import", "link")) == len(lathe("list")) == 2
    assert len(lathe("list", "tag:kept")) == 1
    assert "other than this workspace's own" in trained[0].refusal("import", trained[0].workspace)
    assert "There is no folder" in lathe.refusal("import", "nowhere")


def test_the_most_advanced_whole_trainer_state_counts(lathe):
    def save(name, steps, cut=False):
        history = [{"step": s, "loss": math.nan if s == 2 else 1 / s, "m": "NaN x"} for s in steps]
        history.append({"step": steps[-1], "eval_loss": -math.inf})
        text = json.dumps({"global_step": steps[-1], "max_steps": 9, "log_history": history})
        (lathe.folder / "out" / name).mkdir(parents=True, exist_ok=True)
        (lathe.folder / "out" / name / "trainer_state.json").write_text(text[:-9] if cut else text)

    save("", [1])
    save("checkpoint-2", [1, 2])
    save("checkpoint-10", [1, 2, 10], cut=True)
    [run] = lathe("import", "out")
    assert lathe.text("metrics", run["id"]).split()[1:] == [
        "eval_loss,2,-inf",
        "loss,1,1",
        "loss,2,nan",
    ]
    save("checkpoint-10", [1, 2, 10])
    assert points(lathe, run)[-1] == ("loss", 10, 0.1)
    assert lathe("show", run["id"])["options"] == {"max_steps": 9}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lightning_log_with_its_hyperparameters(lathe, encoding):
    folder = lathe.folder / "version_0"
    folder.mkdir()
    log = folder / "metrics.csv"
    log.write_text("epoch,step,é\r\n0,9,\r\n0,9,nan\r\n1,19,0\r\n1,4,1e-3", encoding)
    os.utime(log, (1e9, 1e9))
    (folder / "hparams.yaml").write_text(yaml.dump({"lr": 2e-5, "model": {"sizes": (1, 2)}}))
    [run] = lathe("import", folder)
    expected = "epoch,4,1 epoch,9,0 epoch,19,1 é,4,0.001 é,9,nan é,19,0"
    assert lathe.text("metrics", run["id"]).split()[1:] == expected.split()
    assert lathe("show", run["id"])["options"] == {"lr": 2e-5, "model.sizes": [1, 2]}
    log.write_text("step,x\n1,2\nmany,3\n")
    assert "metrics.csv, line 3: 'many' is not a step" in lathe.refusal("metrics", run["id"])


def test_a_record_that_claims_a_terabyte_is_waited_for(lathe):
    from tensorboard.summary.writer.record_writer import masked_crc32c

    with SummaryWriter(lathe.folder / "logs") as writer:
        writer.add_scalar("a", 1, 1)
    length = struct.pack("<Q", 2**40)
    with open(next(lathe.folder.glob("logs/*")), "ab") as file:
        file.write(length + struct.pack("<I", masked_crc32c(length)) + bytes(10**6))
    assert points(lathe, lathe("import", "logs")[0]) == [("a", 1, 1)]


def test_what_cannot_be_read_is_said_and_python_classes_differ(lathe):
    for name, kind in [("a", "ReLU"), ("b", "GELU")]:
        (lathe.folder / name).mkdir()
        (lathe.folder / name / "metrics.csv").write_text("step,acc\n0,0.4\n1,tensor(0.5)\n")
        (lathe.folder / name / "hparams.yaml").write_text(f"act: !!python/name:nn.{kind} ''\n")
        (lathe.folder / name / "config.yaml").write_text(f"clip: {'.inf' if name == 'a' else ''}")
    (lathe.folder / "metrics.csv").write_text("model,steps_per_sec\nx,1\n")
    first, second = sorted(lathe("import", "."), key=lambda run: run["source"])
    assert "line 3" in first["cause"] and "tensor(0.5)" in first["cause"]
    options = lathe("compare", first["id"], second["id"])["options"]
    assert options == {"act": ["nn.ReLU", "nn.GELU"], "clip": ["inf", None]}
    today = time.strftime("%Y-%m-%d", time.localtime(first["created"]))
    assert lathe("list", f"started={today}") and not lathe("list", f"started<{today}")
    assert "not a date" in lathe.refusal("list", "started>yesterday")
