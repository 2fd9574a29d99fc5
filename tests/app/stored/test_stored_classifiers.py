"""Classifier runs of the first data rules keep their reading, their splits and their scores."""

import runpy
import tarfile
from csv import DictReader
from pathlib import Path

import pytest
import yaml
from peers.examples import predictions_of
from peers.harness import ROOT

HOME = "/srv/lathe-classifiers"


@pytest.fixture
def runs(lathe):
    with tarfile.open(ROOT / "tests/formats/classifiers-1.tar.xz") as tar:
        tar.extractall(lathe.folder)
    return {run["name"]: run for run in lathe("list")}


def moves(lathe, run):
    options = yaml.safe_load(Path(run["folder"], "config.yaml").read_text())
    for section in ("data", "model"):
        for key, value in options[section].items():
            if isinstance(value, str) and HOME in value:
                yield f"--set={section}.{key}={value.replace(HOME, str(lathe.folder))}"


def assert_same(found, expected):
    assert [row | {"score": 0} for row in found] == [row | {"score": 0} for row in expected]
    scores = [[float(row["score"]) for row in rows] for rows in (found, expected)]
    assert scores[0] == pytest.approx(scores[1], abs=1e-4)


@pytest.mark.parametrize("name", ["shop", "walk", "scores"])
def test_a_stopped_run_ends_as_its_finished_twin_did(lathe, runs, name):
    run = lathe("resume", f"{name}-stopped", *moves(lathe, runs[f"{name}-stopped"]))
    splits = ["predictions/validation.csv", "predictions/test.csv"]
    for file in ["output/predictions.csv"] if name == "scores" else splits:
        assert_same(predictions_of(run, file), predictions_of(runs[name], file))


@pytest.mark.filterwarnings("ignore:Training did not have")
def test_a_stored_model_scores_as_it_did(lathe, runs):
    folder = lathe("export", "shop", "exported")["folder"]
    job = lathe.predict_job(folder, "data/new.csv", data__decimal="point")
    expected = predictions_of(runs["new"])
    assert_same(predictions_of(lathe("run", job)), expected)
    script = runpy.run_path(str(Path(folder, "score.py")))["Model"](folder)
    with open(lathe.folder / "data/new.csv", newline="", encoding="utf-8") as file:
        for row, said in zip(DictReader(file), expected, strict=True):
            score = script.score(row)[said["prediction"]]
            assert score == pytest.approx(float(said["score"]), abs=1e-4)
