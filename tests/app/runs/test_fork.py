"""Forks, pins, and deleting checkpoints."""

import hashlib
import shutil
from pathlib import Path

import pytest
import yaml
from peers.examples import make_rows, write_rows, write_splits
from peers.harness import MODELS, flip_byte
from peers.merges import checkpoint, merges_job
from peers.texts import edit_json, output


def weights_of(folder):
    return (folder / "model.safetensors").read_bytes()


def steps_of(lathe, run):
    return [each["step"] for each in lathe("show", run["id"])["checkpoints"]]


def test_a_fork_is_a_new_run_from_those_weights(lathe):
    base = shutil.copytree(MODELS / "bert", lathe.folder / "base")
    parent = lathe("run", lathe.job(model__source=base), "--stop-at=7")
    shutil.rmtree(base)
    fork = lathe("fork", parent["id"], "--step=7", "--set=training.epochs=1")
    start = checkpoint(parent, 7)
    digest = hashlib.sha256(weights_of(start)).hexdigest()
    assert fork["parent"] == {"run": parent["id"], "step": 7, "weights": digest}
    plain = lathe("run", lathe.job(model__source=start, training__epochs=1))
    assert lathe.outcome(fork) == lathe.outcome(plain)

    second = lathe("fork", fork["id"], "--set=training.max_steps=1")
    lineage = [(each["name"], each["step"]) for each in lathe("inspect", second["id"])["lineage"]]
    assert lineage == [(second["id"], 1), (fork["id"], 10), (parent["id"], 7), (str(base), None)]
    assert "It has 7." in lathe.refusal("fork", parent["id"], "--step=8")
    assert "model.source is" in lathe.refusal("fork", parent["id"], f"--set=model.source={start}")
    flip_byte(start / "model.safetensors")
    assert "model.safetensors has changed" in lathe.refusal("fork", parent["id"])


@pytest.mark.parametrize("job", ["cross-encoder", "classifier", "merges"])
def test_a_fork_outlives_its_parent_and_resumes_exactly(lathe, translations, job):
    file = {
        "cross-encoder": lambda: lathe.job(training__epochs=1),
        "classifier": lambda: lathe.classifier_job(**write_splits(lathe.folder, "mlp")[0]),
        "merges": lambda: merges_job(lathe, translations),
    }[job]()
    parent = lathe("run", file)
    still = ["--set=training.learning_rate=0", "--set=training.max_steps=2"]
    assert weights_of(output(lathe("fork", parent["id"], *still))) == weights_of(output(parent))
    unbroken = lathe.outcome(lathe("fork", parent["id"], "--set=seed=5"))
    stopped = lathe("fork", parent["id"], "--set=seed=5", "--stop-at=3")
    assert lathe("verify", stopped["id"], "--step=3")["ok"]
    shutil.rmtree(parent["folder"])
    lathe.env["LATHE_WORKSPACE"] = str(lathe.workspace.rename(lathe.folder / "moved"))
    assert lathe.outcome(lathe("resume", stopped["id"])) == unbroken


def test_a_classifier_fork_keeps_its_scaling_and_its_shape(lathe):
    parent = lathe("run", lathe.classifier_job(**write_splits(lathe.folder, "mlp")[0]))
    rows, labels = make_rows(120, 9)
    write_rows(lathe.folder / "more.csv", rows * 3, labels)
    fork = lathe("fork", parent["id"], "--set=data.train=more.csv")
    assert (output(fork) / "config.json").read_text() == (
        output(parent) / "config.json"
    ).read_text()
    refusal = lathe.refusal("fork", parent["id"], "--set=model.hidden=[5]")
    assert "model.hidden is [5], and they were trained with [256, 128]" in refusal
    write_rows(lathe.folder / "more.csv", rows, labels % 2)
    assert "the classes" in lathe.refusal("fork", parent["id"], "--set=data.train=more.csv")
    scoring = lathe("run", lathe.predict_job(output(parent), lathe.folder / "test.csv"))
    assert "trains no weights" in lathe.refusal("fork", scoring["id"])


def test_resume_scores_the_probes_first(lathe):
    run = lathe("run", lathe.job(), "--stop-at=4")
    path = checkpoint(run, 4) / "lathe_meta.yaml"
    sidecar = yaml.safe_load(path.read_text())
    sidecar["probes"][1]["scores"][0] += 0.5
    path.write_text(yaml.safe_dump(sidecar))
    entry = {"bytes": path.stat().st_size, "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
    edit_json(path.with_name("checkpoint.json"), lambda m: m["files"].update({path.name: entry}))
    assert "probe 2 have drifted" in lathe("resume", run["id"], status=1)["cause"]
    assert lathe("resume", run["id"], "--set=compute.verify=false")["state"] == "finished"


def test_pins_keep_and_the_trash_takes(lathe):
    run = lathe("run", lathe.job(training__checkpoint_every=2), "--stop-at=4")
    assert lathe("pin", run["id"], "--step=2")["pins"] == [2]
    assert "It has 2, 4." in lathe.refusal("pin", run["id"], "--step=3")
    lathe("resume", run["id"], "--stop-at=16")
    assert steps_of(lathe, run) == [2, 10, 14, 16]
    assert "is pinned" in lathe.refusal("delete", run["id"], "--step=2")
    assert "holds the best weights" in lathe.refusal("delete", run["id"], "--step=10")
    assert lathe("pin", run["id"], "--step=2", "--undo")["pins"] == []
    trashed = Path(lathe("delete", run["id"], "--step=2")["folder"])
    assert steps_of(lathe, run) == [10, 14, 16]
    assert lathe("verify", trashed)["ok"]
    flip_byte(trashed / "optimizer.safetensors")
    assert "optimizer.safetensors" in lathe("verify", trashed, status=1)["problems"][0]


def test_a_trained_tokenizer_has_a_sidecar_too(lathe, tokenizer):
    stages = [check["name"] for check in lathe("verify", tokenizer)["checks"]]
    assert stages == ["content", "files", "token ids"]
