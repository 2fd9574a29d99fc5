"""The command line's contract: its output, its exit status and its refusals."""

import json
import shutil
import sqlite3
from pathlib import Path

import pytest
import yaml
from peers.harness import MODELS, ROOT


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"training__epoch": 2}, "Did you mean training.epochs?"),
        ({"training__batch_size": 0}, "training.batch_size must be a whole number from 1"),
        ({"data__train": None}, "data.train is missing"),
        ({"data__test": "gone.csv"}, "gone.csv: No such file"),
        ({"data__label": "lable"}, "'label'"),
        ({"model__source": "./gone"}, "no model folder"),
        ({"model__max_length": 500}, "from 8 to 130 tokens"),
        ({"job": "crossencoder"}, "Did you mean cross-encoder?"),
    ],
)
@pytest.mark.parametrize("command", ["check", "run"])
def test_a_refusal_says_why_and_makes_no_run(lathe, command, changes, message):
    assert message in lathe.refusal(command, lathe.job(**changes))
    assert lathe("list") == []


def test_a_bad_row_is_named_by_file_and_line(lathe):
    (lathe.folder / "bad.csv").write_text("left,right,label\na,b,1\nc,d,0\ne,f,maybe\n")
    message = lathe.refusal("run", lathe.job(data__train="bad.csv"))
    assert "bad.csv, line 4" in message
    assert "'maybe'" in message


def test_what_goes_unused_is_said(lathe):
    (lathe.folder / "t.csv").write_text("name_a,name_b,city_b\na,b,c\n")
    job = lathe.predict_job(MODELS / "bert", "t.csv", training__epochs=2)
    warnings = " ".join(lathe("check", job)["warnings"])
    assert "'city_b' of t.csv is not used" in warnings
    assert "training.epochs has no effect" in warnings


def test_an_unsupported_model_is_refused_by_name(lathe):
    folder = shutil.copytree(MODELS / "bert", lathe.folder / "other")
    (folder / "config.json").write_text(json.dumps({"model_type": "albert"}))
    assert "'albert'" in lathe.refusal("run", lathe.job(model__source=folder))


@pytest.mark.parametrize("words", [["show", "none"], ["run"], ["frobnicate"], ["list", "--nope"]])
def test_wrong_words_are_refused_as_json(lathe, words):
    assert lathe.refusal(*words)


@pytest.mark.parametrize("name", ["=1+1", "<b>x</b>", "a'; --", "../x", "007", "NO", "a: b # c"])
def test_a_name_stays_text(lathe, name):
    run = lathe("run", lathe.job(training__max_steps=1), "--set", f"name={name}")
    assert Path(run["folder"]) == lathe.workspace / "runs" / run["id"]
    assert lathe("show", name)["name"] == name
    assert lathe.text("list").splitlines()[1].endswith(name)
    assert yaml.safe_load(Path(run["folder"], "config.yaml").read_text())["name"] == name
    registry = sqlite3.connect(lathe.workspace / "registry.sqlite")
    assert registry.execute("SELECT name FROM runs").fetchall() == [(name,)]


def test_runs_are_found_by_id_prefix_or_name_and_go_to_the_trash(lathe):
    job = lathe.job(training__max_steps=1, name="twin")
    first, second = lathe("run", job), lathe("run", "-", stdin=job.read_text())
    assert {"id", "name", "job", "state", "folder", "step", "result"} <= set(first)
    assert first["result"]["examples_per_second"] > 0
    assert [run["id"] for run in lathe("list")] == [second["id"], first["id"]]
    assert lathe("show", first["id"][:-1])["id"] == first["id"]
    assert first["id"] in lathe.refusal("show", "twin")
    trashed = Path(lathe("delete", first["id"])["folder"])
    assert (trashed / "output/model.safetensors").is_file()
    assert lathe("show", "twin")["id"] == second["id"]
    assert lathe("list", "--workspace", "elsewhere") == []


def test_the_frozen_options_give_the_same_run_again(lathe, trained, unbroken):
    config = Path(trained[1]["folder"], "config.yaml")
    assert yaml.safe_load(config.read_text())["training"]["epsilon"] == 1e-8
    assert lathe.outcome(lathe("run", config)) == unbroken


def test_without_a_gpu_the_reason_is_given(lathe):
    lathe.env["CUDA_VISIBLE_DEVICES"] = ""
    cuda = lathe("doctor")["cuda"]
    assert not cuda["usable"]
    assert cuda["problem"] in lathe.text("doctor")
    assert cuda["problem"] in lathe.refusal("run", lathe.job(compute__device="cuda"))


def test_without_a_display_it_says_what_to_run(lathe):
    lathe.env |= dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"], "")
    assert "./lathe run" in lathe.refusal()


def test_the_reference_page_is_current(lathe):
    assert (ROOT / "docs/options.md").read_text() == lathe.text("options")


def test_get_copies_the_output_or_a_path_and_overwrites_nothing(trained, tmp_path):
    lathe, run = trained
    folder = Path(run["folder"])
    files = lathe("get", run["id"], tmp_path / "model")["files"]
    assert {Path(file).name: Path(file).read_bytes() for file in files} == {
        file.name: file.read_bytes() for file in (folder / "output").iterdir()
    }
    lathe("get", run["id"] + "/predictions/test.csv", tmp_path)
    assert (tmp_path / "test.csv").read_bytes() == (folder / "predictions/test.csv").read_bytes()

    (tmp_path / "test.csv").write_text("mine")
    refused = lathe("get", run["id"] + "/predictions", tmp_path, status=2)
    assert "test.csv is there already" in refused["error"]
    assert (tmp_path / "test.csv").read_text() == "mine"
    assert "does not exist" in lathe("get", run["id"] + "/gone", tmp_path, status=2)["error"]
    assert "not inside" in lathe("get", run["id"] + "/../..", tmp_path, status=2)["error"]
    assert "does not exist" in lathe("get", f"{run['id']}/{__file__}", tmp_path, status=2)["error"]
