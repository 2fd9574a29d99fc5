"""Pair runs of DataRules::Version1 keep their reading; see tests/formats/make_pair_runs.py."""

import runpy
import tarfile
from pathlib import Path

import pytest
from peers.harness import ROOT
from peers.pairs import read_table


@pytest.fixture
def runs(lathe):
    with tarfile.open(ROOT / "tests/formats/pairs-1.tar.xz") as tar:
        tar.extractall(lathe.folder)
    for config in lathe.workspace.glob("runs/*/config.yaml"):
        config.write_text(config.read_text().replace("/srv/lathe-pairs", str(lathe.folder)))
    return {run["name"]: run for run in lathe("list")}


def scores_of(run, file):
    return {int(row["row"]): float(row["score"]) for row in read_table(Path(run["folder"], file))}


@pytest.mark.parametrize(
    ("name", "file"),
    [("pairs", "predictions/validation.csv"), ("scores", "output/predictions.csv")],
)
def test_a_resume_gives_the_rows_and_scores_of_the_finished_twin(lathe, runs, name, file):
    resumed = lathe("resume", f"{name}-stopped")
    assert scores_of(resumed, file) == pytest.approx(scores_of(runs[name], file), abs=1e-4)
    if name == "pairs":
        assert lathe("verify", resumed["id"])["ok"]
        assert "version: 1\n" in Path(resumed["folder"], "output/lathe_meta.yaml").read_text()


def test_the_model_keeps_its_fields_and_its_truncation(lathe, runs):
    folder = Path(lathe("export", "pairs", "exported")["folder"])
    data = lathe.folder / "data/train.csv"
    run = lathe("run", lathe.predict_job(folder, data, compute__precision="fp32"))
    scores = list(scores_of(run, "output/predictions.csv").values())
    script = runpy.run_path(str(folder / "score.py"))["Model"](folder)
    rows = [row for row in read_table(data) if row["label"]]
    for at, score in scores_of(runs["pairs"], "predictions/validation.csv").items():
        records = [{field: rows[at][f"{field}_{s}"] for field in script.fields} for s in "ab"]
        assert [scores[at], script.score(*records)] == pytest.approx([score, score], abs=1e-4)


def test_a_fork_validates_only_on_pairs_that_its_parent_never_saw(lathe, runs):
    held = set(scores_of(runs["pairs"], "predictions/validation.csv"))
    fork = lathe("fork", "pairs", "--set=seed=3", "--set=training.max_steps=1")
    # The parent's row numbers skip the empty row. Each pair is on two rows, once in each order.
    rows = {row - (row > 5) for row in scores_of(fork, "predictions/validation.csv")}
    assert rows and rows == {row for row in held if row ^ 1 in held}
