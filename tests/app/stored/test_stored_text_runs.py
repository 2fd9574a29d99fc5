"""Merges, embedding and corpus runs of 6a3b128 resume as they began, and its models still load."""

import runpy
import tarfile
from pathlib import Path

import numpy as np
import pytest
from peers.harness import ROOT
from peers.texts import contents, lines_of, load, names_in, output, question

STORED_AT = "/srv/lathe-text-fixture"


@pytest.fixture
def runs(lathe):
    with tarfile.open(ROOT / "tests/formats/text-1.tar.xz") as tar:
        tar.extractall(lathe.folder)
    for config in lathe.workspace.glob("runs/*/config.yaml"):
        config.write_text(config.read_text().replace(STORED_AT, str(lathe.folder)))
    return {run["name"]: lathe("show", run["id"]) for run in lathe("list")}


def vectors_of(run):
    return np.load(output(run) / "embeddings.npy")


def validation_rows(run):
    lines = lines_of(Path(run["folder"], "predictions/validation.csv"))
    return [int(line.split(",")[0]) for line in lines[1:]]


def test_unfinished_runs_give_what_the_old_program_gave(lathe, runs):
    merges = lathe("resume", "merges-stopped")
    assert validation_rows(merges) == validation_rows(runs["merges"])
    losses = lathe.series(runs["merges"], "train/loss")
    assert lathe.series(merges, "train/loss") == pytest.approx(losses, rel=1e-3)
    assert merges["result"]["validation"].keys() == runs["merges"]["result"]["validation"].keys()
    assert load(output(merges) / "config.json") == load(output(runs["merges"]) / "config.json")
    assert lathe("verify", output(merges))["ok"]

    vectors = lathe("resume", "vectors-stopped")
    np.testing.assert_allclose(vectors_of(vectors), vectors_of(runs["vectors"]), atol=1e-5)
    corpus = output(lathe("resume", "corpus-stopped"))
    assert contents(corpus) == contents(output(runs["corpus"]), names_in(corpus))


def test_an_old_model_asks_before_it_meets_an_unknown_token(lathe, runs):
    model, data = output(runs["merges"]), lathe.folder / "data"
    old = vectors_of(runs["lines"])
    assert lathe("verify", model)["ok"]
    known = vectors_of(lathe("run", lathe.predict_job(model, data / "known.txt")))
    np.testing.assert_allclose(known, old[:1], atol=1e-5)

    job = lathe.predict_job(model, data / "lines.txt")
    asked = question(lathe, job)
    assert (asked["key"], asked["choices"]) == ("model.unknown_tokens", ["skip", "average"])
    assert "lines.txt, line 2" in asked["error"]
    skipped, averaged = (
        vectors_of(lathe("run", job, f"--set={asked['key']}={choice}"))
        for choice in asked["choices"]
    )
    np.testing.assert_allclose(averaged, old, atol=1e-5)
    np.testing.assert_allclose(skipped, [old[0], np.zeros(4), old[0]], atol=1e-5)

    folder = Path(lathe("export", "merges", "exported")["folder"])
    script = runpy.run_path(folder / "score.py")["Model"]
    for embedder, expected in [(script(folder), skipped), (script(folder, True), averaged)]:
        found = [embedder.embed(text) for text in lines_of(data / "lines.txt")]
        np.testing.assert_allclose(found, expected, atol=1e-5)


def test_a_fork_of_an_old_run_validates_on_none_of_its_training_rows(lathe, runs):
    settings = ["seed=9", "data.header=no", "data.columns=[0, 1]"]
    fork = lathe("fork", "merges", *(f"--set={setting}" for setting in settings))
    assert set(validation_rows(fork)) <= set(validation_rows(runs["merges"]))
    assert load(output(fork) / "config.json")["version"] == 2
