"""Published models give what Transformers gives. These tests need the hub or its cache."""

import shutil
from pathlib import Path

import pytest
import transformers
from peers import reference
from peers.harness import serve
from peers.pairs import HARD_TEXTS, make_pairs, write_table
from safetensors import safe_open

MINI_LM = "cross-encoder/ms-marco-MiniLM-L6-v2"


@pytest.fixture(
    scope="module", params=[MINI_LM, "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"]
)
def published(request):
    try:
        return request.param, transformers.AutoTokenizer.from_pretrained(request.param)
    except OSError as error:
        pytest.skip(f"the hub cannot be reached: {error}")


@pytest.mark.parametrize(
    "name",
    [
        "distilbert/distilbert-base-uncased",
        "sentence-transformers/all-mpnet-base-v2",
        "answerdotai/ModernBERT-base",
        "cross-encoder/nli-deberta-v3-xsmall",
    ],
)
def test_the_newer_architectures_with_their_own_weights(lathe, name):
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    except OSError as error:
        pytest.skip(f"the hub cannot be reached: {error}")
    data = write_table(lathe.folder / "train.csv", make_pairs(8, 5))
    job = lathe.job(
        data__train=data,
        data__validation=data,
        data__test=None,
        model__source=name,
        model__max_length=320,
        training__max_steps=1,
        training__learning_rate=0,
    )
    run = lathe("run", job)
    output = Path(run["folder"], "output")
    pairs = [
        *zip(HARD_TEXTS[:6], HARD_TEXTS[8:14], strict=True),
        ("mill red " * 150, "north " * 90),
    ]
    ours = serve(
        *({"command": "score", "model": str(output), "left": a, "right": b} for a, b in pairs)
    )
    model = reference.load(output)
    for pair, answer in zip(pairs, ours, strict=True):
        assert answer["ids"] == reference.encode(tokenizer, [pair], 320).input_ids[0].tolist()
        assert [answer["logit"]] == pytest.approx(
            reference.logits(model, tokenizer, [pair], 320), abs=1e-4
        )
    shutil.rmtree(run["folder"])


def assert_same_ids(lathe, published, texts):
    name, tokenizer = published
    ours = lathe("tokenize", name, stdin="\n".join(texts) + "\n")
    theirs = tokenizer(texts, add_special_tokens=False).input_ids
    assert [text for text, a, b in zip(texts, ours, theirs, strict=True) if a != b] == []


def test_ids_of_hard_text(lathe, published):
    assert_same_ids(lathe, published, HARD_TEXTS)


def test_ids_of_every_alphabet(lathe, published):
    codes = [*range(0x20, 0x3500), *range(0xA000, 0xAC80), *range(0xF900, 0x20000)]
    assert_same_ids(lathe, published, [f"ab{chr(code)}c" for code in codes])


def test_ids_of_public_records(lathe, published, shared):
    texts = []
    for path in sorted(shared.glob("data/em-ditto/*/*/valid.txt")):
        texts += [side for line in path.read_text().split("\n") for side in line.split("\t")[:2]]
    assert len(texts) > 10000
    assert_same_ids(lathe, published, texts)


def test_logits_and_ten_steps(lathe, published):
    name, tokenizer = published
    pairs = make_pairs(30, 5)
    job = lathe.job(
        data__train=write_table(lathe.folder / "train.csv", pairs),
        data__validation=write_table(lathe.folder / "validation.csv", pairs[:4]),
        data__test=None,
        model__source=name,
        model__dropout=0,
        training__shuffle=False,
        training__swap_probability=0,
        training__batch_size=3,
        training__epochs=1,
        training__warmup=0.2,
        training__learning_rate=2e-5,
        compute__precision="fp32",
    )
    # Step 1 has a learning rate of 0, so its checkpoint holds the head as it was initialised.
    run = lathe("run", job, "--stop-at", 1)
    start = Path(run["folder"]) / "checkpoints/step-00000001"
    model = reference.load(name)
    if name != MINI_LM:
        with safe_open(start / "model.safetensors", "pt") as drawn:
            for key, weight in model.classifier.named_parameters(prefix="classifier"):
                weight.data.copy_(drawn.get_tensor(key))

    probes = [*zip(HARD_TEXTS[:14], HARD_TEXTS[1:15], strict=True), ("mill " * 150, "red " * 90)]
    ours = serve(
        *({"command": "score", "model": str(start), "left": a, "right": b} for a, b in probes)
    )
    expected = reference.logits(model, tokenizer, probes)
    assert [answer["logit"] for answer in ours] == pytest.approx(expected, abs=1e-4)

    run = lathe("resume", run["id"])
    ours = list(lathe.series(run, "train/loss").values())
    shutil.rmtree(run["folder"])
    batches = [pairs[first : first + 3] for first in range(0, 30, 3)]
    assert ours == pytest.approx(reference.train(model, tokenizer, batches, 2e-5, 0.2), abs=2e-4)
