"""Every stored workspace opens, verifies, scores and resumes, far from where it was made."""

import json
import shutil
import tarfile
from pathlib import Path

import numpy as np
import pytest
import yaml
from peers.examples import predictions_of
from peers.harness import ROOT
from peers.stored import HOME, read_workspace, score_with_models
from peers.texts import BINS, contents

ARCHIVES = sorted(ROOT.glob("tests/formats/workspace-*.tar.xz"))
# The files that a resumed run shares with its finished twin on every processor.
EXACT = {
    "corpus": ["train.txt", "validation.txt", "test.txt"],
    "tokenizer": ["tokenizer.model"],
    "tokens": BINS,
}


def test_there_is_a_stored_workspace():
    assert ARCHIVES


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def recorded(request, lathe):
    """Unpacks a stored workspace, and returns what was read from it when it was made."""
    with tarfile.open(request.param) as tar:
        tar.extractall(lathe.folder)
    for moved in lathe.workspace.rglob("import.json"):  # other tools' logs are read in place
        moved.write_text(moved.read_text().replace(str(HOME), str(lathe.folder)))
    return json.loads((lathe.folder / "recorded.json").read_text())


def assert_holds(found, expected, place):
    """Checks that `found` contains `expected`. Later versions may add fields."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert key in found, f"{place}.{key}"
            assert_holds(found[key], value, f"{place}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), place
        for index, value in enumerate(expected):
            assert_holds(found[index], value, f"{place}[{index}]")
    else:
        assert found == expected or (found != found and expected != expected), place


@pytest.mark.parametrize("without", [None, "registry.sqlite", "runs/*/.spare/*"])
def test_it_reads_as_it_did(lathe, recorded, without):
    if without:
        assert [path.unlink() for path in lathe.workspace.glob(without)]
    found = json.dumps(read_workspace(lathe)).replace(str(lathe.folder), str(HOME))
    assert_holds(json.loads(found), recorded["read"], "read")


def test_its_models_and_data_verify_and_score(lathe, recorded):
    shown = recorded["read"]["show"]

    def output(name):
        return lathe.workspace / "runs" / shown[name]["id"] / "output"

    for name in ["pairs", "pairs-fork", "classes", "merges", "corpus", "tokenizer"]:
        assert lathe("verify", output(name))["ok"], name
    inputs = ["--corpus", output("corpus"), "--tokenizer", output("tokenizer")]
    assert lathe("verify", output("tokens"), *inputs)["ok"]
    for name, scores in score_with_models(lathe).items():
        assert scores == pytest.approx(recorded["scores"][name], abs=1e-4)


def test_its_trash_and_its_pins_hold(lathe, recorded):
    assert lathe("restore", "classes-trashed")["step"] == 2
    lathe("restore", "classes", "--step", 4)
    saved = lathe("show", "classes")["checkpoints"]
    assert [(entry["step"], entry["damage"]) for entry in saved] == [(4, None), (8, None)]
    assert "pinned" in lathe.refusal("delete", "pairs", "--step", 4)
    assert lathe("stop", "classes-prepared")["state"] == "stopped"


def moves(lathe, run):
    """The flags that tell a run where its inputs are now."""
    options = yaml.safe_load(Path(run["folder"], "config.yaml").read_text())
    for section in ("data", "model"):
        for key, value in options.get(section, {}).items():
            text = value if isinstance(value, str) else json.dumps(value)
            if str(HOME) in text:
                yield f"--set={section}.{key}={text.replace(str(HOME), str(lathe.folder))}"


def test_its_unfinished_runs_go_on_where_they_were(lathe, recorded):
    shutil.rmtree(lathe.workspace / "queue")
    runs = {run["name"]: run for run in lathe("list")}
    names = [name for name in runs if name.endswith(("-stopped", "-crashed", "-failed"))]
    assert len(names) >= 10
    for name in names:
        twin = runs[name.split("-")[0]]
        parts = list(Path(runs[name]["folder"]).glob("parts/step-*"))
        run = lathe("resume", name, *moves(lathe, runs[name]))
        assert (run["state"], run["step"]) == ("finished", twin["step"]), name
        log, ours, theirs = lathe.log(run), *(Path(r["folder"], "output") for r in (run, twin))
        assert "damaged" not in log, name
        if parts:
            assert f"up to {len(parts)}." in log or f"after part {len(parts)}" in log, name
        else:
            step = recorded["read"]["show"][name]["checkpoints"][-1]["step"]
            assert f"Resumed from step-{step:08}" in log, name
            losses = lathe.series(twin, "train/loss")
            assert lathe.series(run, "train/loss") == pytest.approx(losses, rel=1e-3), name
        if files := EXACT.get(twin["name"]):
            assert contents(ours, files) == contents(theirs, files)
        elif twin["name"] == "vectors":
            vectors = [np.load(folder / "embeddings.npy") for folder in (ours, theirs)]
            np.testing.assert_allclose(*vectors, atol=1e-5)
        elif twin["name"] == "scores":
            scores = [[float(row["score"]) for row in predictions_of(r)] for r in (run, twin)]
            assert scores[0] == pytest.approx(scores[1], abs=1e-4)


def test_its_scored_rows_are_exported_and_its_model_gives_a_threshold(lathe, recorded):
    run = recorded["read"]["show"]["scores"]
    config = lathe.workspace / "runs" / run["id"] / "config.yaml"
    config.write_text(config.read_text().replace(f"{HOME}/data", f"{lathe.folder}/data"))
    assert lathe("export", "scores", "rows.csv")["rows"] == run["result"]["rows"]
    model = lathe.workspace / "runs" / recorded["read"]["show"]["pairs"]["id"] / "output"
    job = lathe.predict_job(model, lathe.folder / "data/pairs-test.csv", model__min_recall=1)
    assert lathe("run", job)["result"]["at_threshold"]["recall"] == 1
