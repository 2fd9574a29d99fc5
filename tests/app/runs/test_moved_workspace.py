"""Runs whose options point into their workspace go on after it has been moved or copied."""

import shutil
import tarfile
from pathlib import Path

import pytest
from peers.examples import predictions_of
from peers.harness import MODELS, ROOT
from peers.texts import BINS, contents


def move_workspace(lathe, name, move=shutil.move):
    move(lathe.workspace, lathe.folder / name)
    lathe.workspace = lathe.folder / name
    lathe.env["LATHE_WORKSPACE"] = str(lathe.workspace)


def test_a_scoring_run_resumes_after_each_move(lathe, trained):
    shutil.copytree(trained[0].workspace, lathe.workspace)
    data = Path(shutil.copy(MODELS / "test.csv", lathe.workspace))
    model = lathe.workspace / "runs" / trained[1]["id"] / "output"
    job = lathe.predict_job(model, data, data__part_rows=8)
    expected = predictions_of(lathe("run", job))
    run = lathe("run", job, "--stop-at", 1)
    move_workspace(lathe, "second")
    assert lathe("resume", run["id"], "--stop-at", 2)["step"] == 2
    move_workspace(lathe, "third")
    assert predictions_of(lathe("resume", run["id"])) == expected


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_command_runs_in_the_workspace_that_it_is_resumed_in(lathe, move):
    lathe.workspace.mkdir()
    (lathe.workspace / "input").write_text("read")
    command = ["sh", "-c", 'cat "$0" >> out; exit 1', "{file}"]
    options = {"directory": "workspace", "parameters": {"file": str(lathe.workspace / "input")}}
    run = lathe("run", lathe.write_job({"job": "command", "command": command} | options), status=1)
    for name in ("second", "third"):
        move_workspace(lathe, name, move)
        lathe("resume", run["id"], status=1)
    assert (lathe.workspace / "out").read_text() == "read" * 3


def test_stored_runs_find_the_outputs_of_their_neighbours(lathe):
    with tarfile.open(ROOT / "tests/formats/workspace-1.tar.xz") as tar:
        tar.extractall(lathe.folder)
    shutil.rmtree(lathe.workspace / "queue")
    ours, twin = lathe("resume", "tokens-stopped"), lathe("show", "tokens")
    assert contents(Path(ours["folder"], "output"), BINS) == contents(
        Path(twin["folder"], "output"), BINS
    )
    # This run's input was outside the workspace, and its model inside.
    ours = lathe("resume", "scores-stopped", "--set=data.input=data/pairs-test.csv")
    scores = [
        [float(row["score"]) for row in predictions_of(run)]
        for run in (ours, lathe("show", "scores"))
    ]
    assert scores[0] == pytest.approx(scores[1], abs=1e-4)
