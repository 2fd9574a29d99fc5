"""A model keeps the ids that it was trained on, and gives Transformers the same."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest
import transformers
from peers.harness import MODELS, ROOT, serve
from peers.texts import edit_json

NAMES = ["pairs-json", "pairs-vocab", "merges-json", "merges-vocab"]


@pytest.fixture
def recorded(lathe):
    """Unpacks runs of version 1, whose tokenizers today's rules read otherwise or refuse."""
    with tarfile.open(ROOT / "tests/formats/tokenizers-1.tar.xz") as tar:
        tar.extractall(lathe.folder)
    return json.loads((lathe.folder / "recorded.json").read_text())


def output(run):
    return Path(run["folder"], "output")


def assert_ids(lathe, folder, recorded, name):
    assert lathe("tokenize", folder, stdin=recorded["lines"]) == recorded["ids"][name]
    assert lathe("verify", folder)["ok"]


def their_ids(folder, lines):
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    return tokenizer(lines.splitlines(), add_special_tokens=False).input_ids


def moved_inputs(lathe, name):
    kind, base = name.split("-")
    if kind == "merges":
        files = {"model.tokenizer": base, "data.train": "translations.tsv"}
    else:
        files = {f"data.{split}": f"{split}.csv" for split in ("train", "validation", "test")}
        files["model.source"] = base
    return [f"--set={key}={lathe.folder / 'data' / file}" for key, file in files.items()]


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_run_keeps_its_ids(lathe, recorded, name):
    base = lathe.folder / "data" / name.split("-")[1]
    if name.endswith("json"):
        assert lathe("tokenize", base, stdin=recorded["lines"]) != recorded["ids"][name]
    else:
        assert "BertJapaneseTokenizer" in lathe.refusal("tokenize", base)
    runs = {run["name"]: run for run in lathe("list")}
    assert_ids(lathe, output(runs[name]), recorded, name)
    stopped = runs[f"{name}-stopped"]
    if name.startswith("merges"):
        checkpoint = max(Path(stopped["folder"]).glob("checkpoints/step-*"))
        assert_ids(lathe, checkpoint, recorded, name)

    resumed = lathe("resume", stopped["id"], *moved_inputs(lathe, name))
    losses = lathe.series(runs[name], "train/loss")
    assert lathe.series(resumed, "train/loss") == pytest.approx(losses, rel=1e-3)
    assert_ids(lathe, output(resumed), recorded, name)


@pytest.mark.parametrize("name", NAMES[:2])
def test_a_model_trained_from_a_stored_one_gives_transformers_its_ids(lathe, recorded, name):
    stored = next(run for run in lathe("list") if run["name"] == name)
    job = lathe.job(model__source=output(stored), model__max_length=32, training__max_steps=1)
    folder = output(lathe("run", job))
    assert_ids(lathe, folder, recorded, name)
    assert their_ids(folder, recorded["lines"]) == recorded["ids"][name]


@pytest.mark.parametrize(
    "settings",
    [
        {"do_lower_case": False, "truncation_side": "left", "padding_side": "left"},
        {"tokenizer_class": "DistilBertTokenizer"},
        {"tokenizer_class": "MPNetTokenizer", "cls_token": "[CLS]", "sep_token": "[SEP]"}
        | dict.fromkeys(["bos_token", "eos_token", "pad_token", "mask_token"], "[PAD]"),
        {"model_input_names": ["input_ids", "attention_mask"]},
        {"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "[PAD]"},
    ],
)
def test_a_trained_model_scores_alike_in_transformers(lathe, settings):
    base = shutil.copytree(MODELS / "bert", lathe.folder / "base")
    (base / "tokenizer_config.json").write_text(json.dumps(settings))
    job = lathe.job(model__source=base, model__max_length=12, training__max_steps=1)
    folder = output(lathe("run", job))
    left, right = "Red mill", "Café red mill " * 9
    ours = serve({"command": "score", "model": str(folder), "left": left, "right": right})[0]
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    inputs = tokenizer([left], [right], truncation=True, return_tensors="pt")
    assert inputs.input_ids[0].tolist() == ours["ids"]
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    assert model(**inputs).logits.item() == pytest.approx(ours["logit"], abs=1e-4)


def test_the_settings_are_in_the_fingerprint(lathe):
    base = shutil.copytree(MODELS / "bert", lathe.folder / "base")
    run = lathe("run", lathe.job(model__source=base), "--stop-at", 1)
    edit_json(base / "tokenizer_config.json", lambda file: file.update(do_lower_case=False))
    assert "tokenizer" in lathe.refusal("resume", run["id"])


def test_another_tokenizer_must_give_the_same_ids(lathe, model):
    other = shutil.copytree(MODELS / "bert", lathe.folder / "other")
    assert lathe("verify", model, "--tokenizer", other)["ok"]
    edit_json(other / "tokenizer_config.json", lambda file: file.update(do_lower_case=False))
    found = lathe("verify", model, "--tokenizer", other, status=1)
    assert found["stage"] == "other tokenizer" and "other ids" in found["problems"][0]
