"""Tiny random models of each family give what Transformers gives."""

import json
import math
import shutil
from pathlib import Path

import pytest
import torch
import transformers
from peers import reference
from peers.harness import FAMILIES, MODELS, serve
from peers.pairs import HARD_TEXTS, make_pairs, read_table, write_table
from safetensors.torch import load_file, save_file

PAIRS = [*make_pairs(12, 7), *zip(HARD_TEXTS[:15], HARD_TEXTS[14::-1], strict=True)]
PAIRS += [
    ("mill " * a, "red " * b) for a, b in [(200, 3), (3, 200), (90, 90), (70, 200), (201, 200)]
]
PLAIN = {"model__dropout": 0, "training__shuffle": False, "training__swap_probability": 0}


def tokenizer_of(folder):
    return transformers.AutoTokenizer.from_pretrained(folder)


def answers(folder):
    return serve(
        *({"command": "score", "model": str(folder), "left": p[0], "right": p[1]} for p in PAIRS)
    )


def plain_batches(size, steps):
    rows = make_pairs(160, 1) * 2
    return [rows[step * size : (step + 1) * size] for step in range(steps)]


@pytest.mark.parametrize("family", FAMILIES)
def test_ids_and_logits(family):
    tokenizer = tokenizer_of(MODELS / family)
    length = 128 if family in ("roberta", "xlm-roberta", "mpnet") else 130
    ours = answers(MODELS / family)
    for pair, answer in zip(PAIRS, ours, strict=True):
        assert answer["ids"] == reference.encode(tokenizer, [pair], length).input_ids[0].tolist()
    expected = reference.logits(reference.load(MODELS / family), tokenizer, PAIRS, length)
    assert [answer["logit"] for answer in ours] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("only_json", [True, False])
def test_tokenize_reads_either_kind_of_file(lathe, family, only_json):
    only_json = only_json or family == "modernbert"  # it has no other
    folder = shutil.copytree(MODELS / family, lathe.folder / "model")
    for name in ["vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model", "spm.model"]:
        if only_json:
            (folder / name).unlink(missing_ok=True)
    if not only_json:
        (folder / "tokenizer.json").unlink()
    expected = tokenizer_of(MODELS / family)(HARD_TEXTS, add_special_tokens=False).input_ids
    lines = lathe.text("tokenize", folder, stdin="\n".join(HARD_TEXTS) + "\n").split("\n")[:-1]
    assert [[int(word) for word in line.split()] for line in lines] == expected


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("micro_batch", [0, 5])
def test_ten_steps_give_the_same_losses_and_weights(lathe, device, family, micro_batch):
    job = lathe.job(
        **PLAIN,
        model__source=MODELS / family,
        training__max_steps=10,
        training__warmup=0.2,
        training__weight_decay=0.5,
        compute__micro_batch=micro_batch,
        compute__precision="fp32",
        compute__device=device,
    )
    run = lathe("run", job)
    model = reference.load(MODELS / family)
    tokenizer = tokenizer_of(MODELS / family)
    losses = reference.train(model, tokenizer, plain_batches(16, 10), 0.003, 0.2, decay=0.5)
    assert list(lathe.series(run, "train/loss").values()) == pytest.approx(losses, abs=1e-4)
    ours = load_file(Path(run["folder"]) / "output/model.safetensors")
    for name, weight in model.state_dict().items():
        # A key's bias has no gradient but rounding error, which Adam scales up to a full step.
        if not name.endswith(("key.bias", "k_lin.bias", "attn.k.bias")):
            assert torch.allclose(ours[name], weight, atol=2e-4), name


@pytest.mark.parametrize("activation", ["gelu", "relu"])
def test_both_kinds_of_layer_train_as_transformers_on_three_threads(lathe, activation):
    folder = shutil.copytree(MODELS / "bert", lathe.folder / "model")
    config = json.loads((folder / "config.json").read_text()) | {"hidden_act": activation}
    (folder / "config.json").write_text(json.dumps(config))
    options = {"training__max_steps": 10, "training__warmup": 0.2, "compute__precision": "fp32"}
    run = lathe("run", lathe.job(**PLAIN, **options, model__source=folder, compute__threads=3))
    model, tokenizer = reference.load(folder), tokenizer_of(folder)
    losses = reference.train(model, tokenizer, plain_batches(16, 10), 0.003, 0.2)
    assert list(lathe.series(run, "train/loss").values()) == pytest.approx(losses, abs=1e-4)


@pytest.mark.parametrize(
    ("precision", "instructions"), [("bf16", "DEFAULT"), ("bf16", "AVX2"), ("fp16", "DEFAULT")]
)
def test_half_precision_follows_full_precision(lathe, device, precision, instructions):
    lathe.env["ONEDNN_MAX_CPU_ISA"] = instructions  # limited to AVX2, any CPU lacks bf16

    def losses(name):
        job = lathe.job(**PLAIN, compute__precision=name, compute__device=device, data__test=None)
        run = lathe("run", job, "--set", "training.learning_rate=0.0002")
        scores = [row["score"] for row in read_table(f"{run['folder']}/predictions/validation.csv")]
        assert len(set(scores)) == len(scores)
        return list(lathe.series(run, "train/loss").values())

    half, full = losses(precision), losses("fp32")
    assert half != full
    assert half == pytest.approx(full, abs=0.05)


def last_state(run):
    return json.loads(max(Path(run["folder"]).glob("checkpoints/*/state.json")).read_text())


@pytest.mark.parametrize("precision", ["fp32", "bf16", "fp16"])
def test_flash_attention_is_taken_where_it_exists(lathe, device, precision):
    job = lathe.job(compute__device=device, compute__precision=precision)
    exists = device == "cuda" and precision != "fp32" and torch.cuda.get_device_capability()[0] >= 8
    assert last_state(lathe("run", job, "--stop-at", 1))["setting"]["flash attention"] == exists


def test_an_overflow_in_fp16_skips_the_update_and_halves_the_scale(lathe, device):
    folder = shutil.copytree(MODELS / "bert", lathe.folder / "steep")
    weights = load_file(folder / "model.safetensors")
    weights["classifier.weight"] *= 8
    save_file(weights, folder / "model.safetensors")

    def train(precision):
        job = lathe.job(
            **PLAIN,
            model__source=folder,
            training__batch_size=1,
            training__learning_rate=0,
            compute__device=device,
            compute__precision=precision,
        )
        run = lathe("run", job, "--stop-at", 20)
        return lathe.series(run, "train/gradient_norm"), last_state(run)

    (half, state), (full, _) = train("fp16"), train("fp32")
    finite = {step: norm for step, norm in half.items() if math.isfinite(norm)}
    assert 0 < state["updates"] == len(finite) < 20
    assert state["loss_scale"] == 65536 / 2 ** (20 - len(finite))
    assert finite == pytest.approx({step: full[step] for step in finite}, rel=0.05)


def test_swapping_always_equals_swapped_columns(lathe):
    always = lathe("run", lathe.job(**PLAIN | {"training__swap_probability": 1}))
    swapped = lathe("run", lathe.job(**PLAIN, data__left="right", data__right="left"))
    assert lathe.series(always, "train/loss") == lathe.series(swapped, "train/loss")


def test_dropout_has_the_strength_of_transformers(lathe, device):
    data = write_table(lathe.folder / "same.csv", make_pairs(1, 3) * 400)
    job = lathe.job(
        **PLAIN | {"model__dropout": 0.1},
        data__train=data,
        training__batch_size=1,
        training__epochs=1,
        training__learning_rate=0,
        compute__device=device,
    )
    ours = torch.tensor(list(lathe.series(lathe("run", job), "train/loss").values()))
    torch.manual_seed(0)
    pairs = make_pairs(1, 3) * 2000
    scores = reference.logits(
        reference.load(MODELS / "bert").train(), tokenizer_of(MODELS / "bert"), pairs
    )
    theirs = torch.nn.functional.softplus(torch.tensor(scores) * (1 - 2 * pairs[0][2]))
    assert abs(ours.mean() - theirs.mean()) < 0.2 * theirs.std()
    assert 0.8 < ours.std() / theirs.std() < 1.2


def test_frozen_embeddings_stay_as_they_are(lathe):
    run = lathe("run", lathe.job(model__freeze_embeddings=True))
    before = load_file(MODELS / "bert/model.safetensors")
    after = load_file(Path(run["folder"]) / "output/model.safetensors")
    same = {name for name in before if torch.equal(before[name], after[name])}
    assert same == {name for name in before if name.endswith("_embeddings.weight")}


@pytest.mark.parametrize("family", FAMILIES)
def test_the_output_loads_in_both_libraries(lathe, family):
    from sentence_transformers import CrossEncoder

    job = lathe.job(model__source=MODELS / family, model__max_length=12, compute__precision="fp32")
    folder = Path(lathe("run", job)["folder"])
    ours = [float(row["score"]) for row in read_table(folder / "predictions/test.csv")]
    pairs = [pair[:2] for pair in make_pairs(50, 3)]
    model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder / "output", output_loading_info=True
    )
    assert not any(report.values())
    scores = reference.logits(model, tokenizer_of(folder / "output"), pairs, None)
    assert torch.tensor(scores).sigmoid().tolist() == pytest.approx(ours, abs=1e-5)
    encoder = CrossEncoder(str(folder / "output"), device="cpu")
    assert encoder.predict(pairs).tolist() == pytest.approx(ours, abs=1e-5)


def test_old_names_half_precision_and_shards(tmp_path):
    folder = shutil.copytree(MODELS / "bert", tmp_path / "old")
    weights = {k: v.half() for k, v in load_file(folder / "model.safetensors").items()}
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    expected = reference.logits(reference.load(folder), tokenizer_of(folder), PAIRS, 130)
    (folder / "model.safetensors").unlink()
    old = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): weight
        for name, weight in weights.items()
    }
    old |= {
        "bert.embeddings.position_ids": torch.arange(130),
        "cls.bias": torch.zeros(3).bfloat16(),
    }
    shards = {name: f"part-{index % 2}.safetensors" for index, name in enumerate(old)}
    for shard in set(shards.values()):
        save_file({name: old[name] for name in old if shards[name] == shard}, folder / shard)
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    assert [answer["logit"] for answer in answers(folder)] == pytest.approx(expected, abs=1e-4)


def test_a_missing_head_is_drawn_and_said(lathe):
    folder = shutil.copytree(MODELS / "roberta", lathe.folder / "bare")
    weights = load_file(folder / "model.safetensors")
    save_file(
        {k: v for k, v in weights.items() if "classifier" not in k}, folder / "model.safetensors"
    )
    run = lathe("run", lathe.job(model__source=folder, training__learning_rate=0))
    assert "N(0, 0.02)" in lathe.log(run)
    head = load_file(Path(run["folder"]) / "output/model.safetensors")["classifier.dense.weight"]
    assert head.std().item() == pytest.approx(0.02, rel=0.1)
    assert "no trained" in lathe.refusal("run", lathe.predict_job(folder, MODELS / "test.csv"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"bert.pooler.dense.bias": float("nan")}, "The loss is not finite at step 1"),
        # With constant rows the loss is finite, while each norm multiplies the gradient by 1e6.
        (
            {"embeddings.weight": 0, ".bias": 0, "LayerNorm.weight": 1e9},
            "The gradient is not finite at step 1",
        ),
    ],
)
def test_nothing_is_saved_from_a_step_that_is_not_finite(lathe, device, changes, cause):
    folder = shutil.copytree(MODELS / "bert", lathe.folder / "bad")
    weights = load_file(folder / "model.safetensors")
    for name, weight in weights.items():
        for ending, value in changes.items():
            if name.endswith(ending):
                weight.fill_(value)
    save_file(weights, folder / "model.safetensors")
    job = lathe.job(model__source=folder, training__checkpoint_every=1, compute__device=device)
    run = lathe("run", job, status=1)
    assert run["state"] == "failed"
    assert cause in run["cause"]
    shown = lathe("show", run["id"])
    assert shown["checkpoints"] == []
    assert shown["metrics"]["train/gradient_norm"]["best"] is None
