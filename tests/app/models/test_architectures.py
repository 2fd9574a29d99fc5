"""Each encoder architecture's gradients, variants and refusals, against Transformers."""

import shutil
from pathlib import Path

import pytest
import torch
import transformers
from peers import reference
from peers.harness import FAMILIES, MODELS
from peers.pairs import make_pairs, write_table
from peers.texts import edit_json
from peers.tiny_models import save_model
from safetensors.torch import load_file

PAIRS = [*make_pairs(9, 2), ("mill red " * 40, "north " * 30, 1)]
DEBERTA_V2 = {"conv_kernel_size": 3, "conv_act": "gelu", "conv_groups": 2, "type_vocab_size": 2}
DEBERTA_V2 |= {"share_att_key": False, "position_biased_input": True, "norm_rel_ebd": "none"}
MODERNBERT_BIASES = dict.fromkeys(
    ["attention_bias", "mlp_bias", "norm_bias", "classifier_bias"], True
)

# Any activation but GELU takes a CPU through the layers that a GPU runs.
VARIANTS = {family: (family, {}) for family in FAMILIES} | {
    "distilbert, plain": ("distilbert", {"activation": "relu"}),
    "mpnet, plain": ("mpnet", {"hidden_act": "gelu_new"}),
    "modernbert, plain": ("modernbert", {"hidden_activation": "silu"}),
    "modernbert, biases": ("modernbert", MODERNBERT_BIASES | {"classifier_pooling": "cls"}),
    "modernbert, wide heads": ("modernbert", {"hidden_size": 80, "num_attention_heads": 2}),
    "deberta-v3, plain": ("deberta-v2", {"hidden_act": "gelu_new"}),
    "deberta-v2, convolution": ("deberta-v2", DEBERTA_V2),
    "deberta-v2, one layer": ("deberta-v2", DEBERTA_V2 | {"num_hidden_layers": 1}),
    "deberta-v2, no buckets": (
        "deberta-v2",
        {"position_buckets": -1, "max_relative_positions": 9, "pos_att_type": ["c2p"]},
    ),
    "deberta-v2, absolute": ("deberta-v2", {"relative_attention": False, "norm_rel_ebd": "none"}),
}


def variant_in(folder, name):
    family, changes = VARIANTS[name]
    folder = shutil.copytree(MODELS / family, folder / "model")
    config = transformers.AutoConfig.from_pretrained(folder)
    config.update(changes)
    save_model(folder, config)
    return folder


def one_batch_job(lathe, model, **changes):
    data = write_table(lathe.folder / "pairs.csv", PAIRS)
    options = {
        "data__train": data,
        "data__validation": data,
        "data__test": None,
        "model__source": model,
        "model__max_length": 128,
        "training__batch_size": len(PAIRS),
        "training__swap_probability": 0,
        "compute__precision": "fp32",
    }
    return lathe.job(**options | changes)


@pytest.mark.parametrize("name", VARIANTS)
def test_logits_and_gradients_are_those_of_transformers(lathe, device, name):
    folder = variant_in(lathe.folder, name)
    job = one_batch_job(
        lathe,
        folder,
        model__dropout=0,
        training__max_steps=1,
        training__learning_rate=0,
        training__clip_norm=0,
        compute__device=device,
        compute__threads=2,
    )
    run = lathe("run", job)
    model, tokenizer = reference.load(folder), transformers.AutoTokenizer.from_pretrained(folder)
    logits = model(**reference.encode(tokenizer, PAIRS, 128)).logits[:, 0]
    labels = torch.tensor([float(pair[2]) for pair in PAIRS])
    torch.nn.functional.binary_cross_entropy_with_logits(logits, labels).backward()

    lines = Path(run["folder"], "predictions/validation.csv").read_text().splitlines()[1:]
    scores = torch.tensor([float(line.rpartition(",")[2]) for line in lines], dtype=torch.double)
    assert scores.logit().tolist() == pytest.approx(logits.tolist(), abs=1e-4)
    moments = load_file(Path(run["folder"], "checkpoints/step-00000001/optimizer.safetensors"))
    for key, weight in model.named_parameters():  # Adam's first mean is a tenth of the gradient
        assert torch.allclose(10 * moments[f"{key}.mean"], weight.grad, atol=1e-4), key


@pytest.mark.parametrize("family", ["mpnet", "modernbert", "deberta-v2"])
def test_checkpointing_changes_no_bit_on_two_ranks(lathe, family):
    job = one_batch_job(lathe, MODELS / family, model__dropout=0.1, compute__ranks=2)
    plain, saving = (
        lathe("run", job, f"--set=compute.gradient_checkpointing={on}") for on in ("no", "yes")
    )
    assert lathe.outcome(plain) == lathe.outcome(saving)


@pytest.mark.parametrize("family", ["mpnet", "modernbert", "deberta-v2"])
@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_half_precision_follows_full_precision(lathe, device, family, precision):
    def losses(name):
        changes = {"compute__precision": name, "compute__device": device, "model__dropout": 0}
        job = one_batch_job(lathe, MODELS / family, training__learning_rate=2e-4, **changes)
        return list(lathe.series(lathe("run", job), "train/loss").values())

    half, full = losses(precision), losses("fp32")
    assert half != full
    assert half == pytest.approx(full, abs=0.05)


@pytest.mark.parametrize("family", ["distilbert", "mpnet", "modernbert", "deberta-v2"])
def test_a_body_without_a_head_trains_and_transformers_loads_the_output(lathe, family):
    folder = shutil.copytree(MODELS / family, lathe.folder / "body")
    body = transformers.AutoModel.from_pretrained(folder)
    body.save_pretrained(folder)
    run = lathe("run", one_batch_job(lathe, folder, training__learning_rate=0))
    model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
        Path(run["folder"], "output"), output_loading_info=True
    )
    assert not any(report.values())
    for key, weight in model.base_model.state_dict().items():
        assert torch.equal(weight, body.state_dict()[key]), key


@pytest.mark.parametrize(
    ("family", "changes", "cause"),
    [
        (
            "bert",
            {"model_type": "albert"},
            "'albert' are not supported. Lathe runs bert, deberta-v2, distilbert, modernbert, "
            "mpnet, roberta and xlm-roberta",
        ),
        ("deberta-v2", {"embedding_size": 16}, "embedding_size '16' is not supported"),
        ("deberta-v2", {"conv_kernel_size": 2}, "conv_kernel_size"),
        ("modernbert", {"rope_scaling": {"rope_type": "yarn"}}, "rope_scaling"),
        ("modernbert", {"layer_types": ["full_attention"]}, "layer_types"),
        ("distilbert", {"n_heads": 0}, "n_heads is '0'"),
    ],
)
def test_what_lathe_lacks_is_refused_by_name(lathe, family, changes, cause):
    folder = shutil.copytree(MODELS / family, lathe.folder / "model")
    edit_json(folder / "config.json", lambda config: config.update(changes))
    refusal = lathe.refusal("check", lathe.job(model__source=folder))
    assert cause in refusal and "config.json" in refusal
