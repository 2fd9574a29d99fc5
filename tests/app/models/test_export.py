"""Exported models: their scripts give Lathe's scores, and any change to them is named."""

import csv
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml
from peers.examples import ARCHITECTURES, predictions_of, write_csv, write_splits
from peers.harness import FAMILIES, MODELS, Lathe, flip_byte
from peers.merges import merges_job, pairs_of
from peers.pairs import make_pairs
from peers.texts import edit_json, names_in, output
from safetensors.numpy import load_file, save_file


def exported(lathe, run):
    return Path(lathe("export", run["id"], "exported")["folder"])


def script_of(folder):
    return runpy.run_path(folder / "score.py")["Model"](folder)


def run_card(folder, monkeypatch):
    """Runs the code in the model card of `folder`, and returns its `result` variable."""
    [code] = re.findall(r"```python\n(.*?)```", (folder / "README.md").read_text(), re.S)
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.delitem(sys.modules, "score", raising=False)
    exec(code, names := {})
    return names["result"]


def sidecar_of(folder):
    return yaml.safe_load((folder / "lathe_meta.yaml").read_text())


def records_job(lathe, **changes):
    rows = [[a, " x ", b, "" if y else "é", y] for a, b, y in make_pairs(60, 4)]
    path = write_csv(lathe.folder / "r.csv", ["name_a", "n`o_a", "name_b", "n`o_b", "label"], rows)
    splits = {f"data__{split}": path for split in ("train", "validation", "test")}
    return lathe.job(**splits, training__epochs=1, model__max_length=24, **changes)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    lathe = Lathe(tmp_path_factory.mktemp("original"))
    return exported(lathe, lathe("run", records_job(lathe)))


@pytest.fixture
def copy(lathe, original):
    return shutil.copytree(original, lathe.folder / "copy")


@pytest.mark.parametrize("family", FAMILIES)
def test_the_script_scores_pairs_as_lathe_does(lathe, family, device):
    changes = {"compute__precision": "fp32", "compute__device": device}
    run = lathe("run", records_job(lathe, model__source=MODELS / family, **changes))
    folder = exported(lathe, run)
    assert lathe("verify", folder)["ok"]
    model = script_of(folder)
    with open(lathe.folder / "r.csv", newline="") as file:
        sides = [
            [{key[:-2]: text for key, text in row.items() if key[-2:] == s} for s in ("_a", "_b")]
            for row in csv.DictReader(file)
        ]
    theirs = [float(row["score"]) for row in predictions_of(run, "predictions/test.csv")]
    assert [model.score(*pair) for pair in sides] == pytest.approx(theirs, abs=1e-4)
    assert model.threshold == run["result"]["threshold"]


def test_the_card_runs_in_a_new_process(copy):
    [code] = re.findall(r"```python\n(.*?)```", (copy / "README.md").read_text(), re.S)
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=copy, env=offline)
    [logit] = sidecar_of(copy)["probes"][0]["scores"]
    assert float(printed) == pytest.approx(1 / (1 + np.exp(-logit)), abs=1e-5)
    assert "optimizer.safetensors" not in names_in(copy)


@pytest.mark.parametrize(
    "data, network, scaling",
    [
        *((each, each, "robust") for each in ARCHITECTURES),
        ("mlp", "cnn", "standard"),
        ("cnn", "mlp", "robust"),
        ("cnn", "mlp", "none"),
    ],
)
def test_the_script_classifies_as_lathe_does(lathe, data, network, scaling, monkeypatch):
    keys, splits = write_splits(lathe.folder, data)
    keys |= {"model__architecture": network, "model__scaling": scaling, "model__bins": 3}
    keys |= {"model__hidden": [8, 8], "model__patch": 5 if network == "gru" else 1}
    keys |= {"model__shapes": "no" if data == "mlp" else "yes", "compute__precision": "fp32"}
    run = lathe("run", lathe.classifier_job(**keys))
    folder = exported(lathe, run)
    model, sidecar = script_of(folder), sidecar_of(folder)
    predicted = predictions_of(run, "predictions/test.csv")
    for values, row in zip(splits["test"][0], predicted, strict=True):
        scores = model.score(dict(zip(sidecar["input"]["fields"], values, strict=True)))
        assert scores[row["prediction"]] == pytest.approx(float(row["score"]), abs=1e-4)
    first = np.exp(sidecar["probes"][0]["scores"])
    assert list(run_card(folder, monkeypatch).values()) == pytest.approx(first, abs=1e-4)


def test_the_script_reads_categories_and_gaps(lathe):
    rows = [[i % 7 or "", ["red", "blue", "", "é"][i % 4], i % 3, i % 2] for i in range(90)]
    path = write_csv(lathe.folder / "t.csv", ["n", "colour", "code", "label"], rows)
    keys = {"data__train": path, "data__test": path, "data__categorical": ["code"]}
    run = lathe("run", lathe.classifier_job(**keys, compute__precision="fp32"))
    model = script_of(exported(lathe, run))
    for (n, colour, code, _), row in zip(
        rows, predictions_of(run, "predictions/test.csv"), strict=True
    ):
        scores = model.score({"n": n or None, "colour": colour, "code": float(code)})
        assert scores[row["prediction"]] == pytest.approx(float(row["score"]), abs=1e-4)


@pytest.mark.parametrize("base", ["sentencepiece", "roberta"])
def test_the_script_embeds_as_lathe_does(lathe, translations, base, monkeypatch):
    other = {"model__tokenizer": MODELS / base} if base == "roberta" else {}
    folder = exported(lathe, lathe("run", merges_job(lathe, translations, **other)))
    texts = [text for pair in pairs_of(translations / "test.tsv")[:40] for text in pair] + [""]
    (lathe.folder / "texts.txt").write_text("\n".join(texts) + "\n")
    embedded = lathe("run", lathe.predict_job(folder, lathe.folder / "texts.txt"))
    assert embedded["result"]["merge_rate"] > 0.1
    model = script_of(folder)
    theirs = np.load(output(embedded) / "embeddings.npy")
    assert np.stack([model.embed(text) for text in texts]) == pytest.approx(theirs, abs=1e-5)
    first = sidecar_of(folder)["probes"][0]["scores"]
    assert run_card(folder, monkeypatch)[:8] == pytest.approx(first, abs=1e-5)

    flip_byte(folder / "compiled.safetensors")
    assert "compiled.safetensors has changed" in lathe("verify", folder, status=1)["problems"][0]


def edit_sidecar(folder, change):
    sidecar = sidecar_of(folder)
    change(sidecar)
    (folder / "lathe_meta.yaml").write_text(yaml.safe_dump(sidecar))


def rename_entry(folder):
    def rename(file):
        vocabulary = file["model"]["vocab"]
        vocabulary["zebra"] = vocabulary.pop(next(k for k, id in vocabulary.items() if id == 123))

    edit_json(folder / "tokenizer.json", rename)


def nudge_weight(folder):
    weights = load_file(folder / "model.safetensors")
    weights["bert.encoder.layer.1.output.dense.weight"][3, 4] += 1e-6
    save_file(weights, folder / "model.safetensors")


def edit_input(**values):
    return lambda folder: edit_sidecar(folder, lambda file: file["input"].update(values))


def edit_keys(**values):
    return lambda folder: edit_sidecar(folder, lambda file: file.update(values))


@pytest.mark.parametrize(
    "change, stage, words",
    [
        (rename_entry, "files", "entry 123 has changed, and is now 'zebra'"),
        (nudge_weight, "files", "The weight bert.encoder.layer.1.output.dense.weight differs"),
        (lambda folder: (folder / "config.json").unlink(), "files", "config.json is missing"),
        (edit_input(template="{name}, {n`o}"), "template", 'live "{name}, {n`o}"'),
        (edit_input(fields=["n`o", "name"]), "template", 'stored "name: {name} | n`o: {n`o}"'),
        (edit_input(max_length=30), "template", "stored 24, live 30"),
        (edit_keys(threshold=0.125), "threshold", "live 0.125"),
        (edit_keys(step=99), "files", "'step' in"),
    ],
)
def test_a_change_is_caught_and_named(lathe, copy, change, stage, words):
    change(copy)
    found = lathe("verify", copy, status=1)
    assert found["stage"] == stage and words in found["problems"][0]
    assert words in lathe.refusal("run", lathe.predict_job(copy, MODELS / "test.csv"))
    assert words in lathe.refusal("export", copy, "again")
    assert not (lathe.folder / "again").exists()


def test_a_sidecar_that_was_only_saved_again_passes(lathe, copy):
    edit_sidecar(copy, lambda file: file.update(note="mine"))
    text = (copy / "lathe_meta.yaml").read_text()
    (copy / "lathe_meta.yaml").write_text(text.replace("\n", "\r\n"), "utf-16")
    found = lathe("verify", copy / "lathe_meta.yaml")
    stages = [(check["name"], check["outcome"]) for check in found["checks"]]
    assert stages == [
        (n, "passed") for n in ["files", "template", "threshold", "token ids", "scores"]
    ]
    other = lathe("verify", copy, "--tokenizer", MODELS / "roberta", status=1)
    assert other["stage"] == "other tokenizer"
    assert "exists already" in lathe.refusal("export", copy, copy)


def test_probes_catch_what_hashes_cannot(lathe, copy):
    """A sidecar with matching hashes simulates a build that computes different outputs."""
    edit_json(copy / "config.json", lambda file: file.update(layer_norm_eps=0.5))
    edit_sidecar(copy, lambda file: [file.pop(key) for key in ("files", "seal")])
    assert lathe("verify", copy, status=1)["stage"] == "scores"
    job = lathe.predict_job(copy, MODELS / "test.csv", data__fields=["name"])
    assert "scores of probe 1 have drifted" in lathe("run", job, status=1)["cause"]
    assert lathe("run", job, "--set=compute.verify=false")["state"] == "finished"
    edit_json(copy / "tokenizer.json", lambda file: file["normalizer"].update(lowercase=False))
    edit_json(copy / "tokenizer_config.json", lambda file: file.update(do_lower_case=False))
    assert lathe("verify", copy, status=1)["stage"] == "token ids"


def test_an_empty_folder_is_filled_in_place_and_its_weights_file_verifies(lathe, model):
    (lathe.folder / "real").mkdir()
    (lathe.folder / "link").symlink_to("real")
    for target in ("link/", "new/"):
        lathe("export", model, target)
    assert (lathe.folder / "link").is_symlink()
    assert sorted(os.listdir(lathe.folder / "real")) == sorted(os.listdir(lathe.folder / "new"))
    flip_byte(lathe.folder / "real/model.safetensors")
    assert not lathe("verify", "real/model.safetensors", status=1)["ok"]
