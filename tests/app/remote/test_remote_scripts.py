"""Unchanged scripts, launched from this machine on a server."""

import subprocess

import pytest
from peers import trackers
from peers.trackers import script_job


@pytest.mark.parametrize(
    ("code", "word"),
    [(trackers.PYTORCH, ""), (trackers.LIGHTNING, "csv"), (trackers.TRAINER, "none")],
    ids=["pytorch", "lightning", "trainer"],
)
def test_a_script_has_its_curves_and_this_machines_commit(remote, server, code, word):
    environment = str(server.python_environment())
    job = script_job(remote, code, command=f"python train.py 3 {word}", environment=environment)
    git = [
        "git",
        "-C",
        remote.folder / "project",
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@a.invalid",
    ]
    for words in [["init"], ["add", "."], ["commit", "-m", "work"]]:
        subprocess.run([*git, *words], check=True, capture_output=True)
    (remote.folder / "project/train.py").write_text(code + "# edited\n")
    run = remote("run", job)
    assert next(iter(remote.series(run, "loss").values())) == 3
    recorded = remote("show", run["id"])["provenance"]
    assert (
        recorded["git"]["commit"]
        == subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    )
    assert "+# edited" in recorded["git"]["diff"] and "torch" in recorded["packages"]
    assert "system/memory" in remote.text("metrics", run["id"], "--system")


@pytest.mark.parametrize("code", [trackers.MLFLOW, trackers.WANDB], ids=["mlflow", "wandb"])
def test_a_store_of_this_machine_is_imported_with_its_images(remote, code):
    (remote.folder / "logs").mkdir()
    trackers.run_client(remote.folder / "logs", code, 3, "sqlite:///mlflow.db")
    [run] = remote("import", "logs")
    assert remote.series(run, "loss") == {step: 3 / step for step in range(1, 6)}
    assert len(remote("media", run["id"], "sample", "--to=seen")["images"]) == 1
