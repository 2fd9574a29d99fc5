"""Encoders with the shapes of published ones, and pairs for them, generated without a network."""

import json
import random
import re
import shutil
import struct
from pathlib import Path
from typing import Any

from measure import BUILD

TINY = BUILD / "tests/models/bert"
# Layers, hidden size, heads and vocabulary. "large" is the shape of bge-reranker-v2-m3.
SHAPES = {
    "minilm": (6, 384, 12, 30_522),
    "base": (12, 768, 12, 250_002),
    "large": (24, 1024, 16, 250_002),
}


def write_encoder(folder: Path, shape: str, has_weights: bool = True) -> Path:
    """A BERT with random weights and the tests' tokenizer. Without weights, its file is a hole."""
    import torch
    import transformers

    layers, hidden, heads, vocabulary = SHAPES[shape]
    shutil.copytree(TINY, folder, ignore=shutil.ignore_patterns("*.safetensors"))
    config = transformers.BertConfig(
        vocab_size=vocabulary,
        hidden_size=hidden,
        num_hidden_layers=layers,
        num_attention_heads=heads,
        intermediate_size=4 * hidden,
        num_labels=1,
    )
    torch.manual_seed(0)
    with torch.device("cpu" if has_weights else "meta"):
        model = transformers.BertForSequenceClassification(config)
    if has_weights:
        transformers.logging.disable_progress_bar()
        model.save_pretrained(folder)
        return folder
    config.save_pretrained(folder)
    header: dict[str, Any] = {}
    size = 0
    for name, weight in model.state_dict().items():
        offsets = [size, size := size + 4 * weight.numel()]
        header[name] = {"dtype": "F32", "shape": list(weight.shape), "data_offsets": offsets}
    text = json.dumps(header).encode()
    with open(folder / "model.safetensors", "wb") as file:
        file.write(struct.pack("<Q", len(text)) + text)
        file.truncate(8 + len(text) + size)
    return folder


def write_pairs(path: Path, rows: int, tokens: int) -> Path:
    """Different pairs in three columns. Their lengths vary around `tokens` as real ones do."""
    vocabulary = json.loads((TINY / "tokenizer.json").read_text())["model"]["vocab"]
    words = [word for word in vocabulary if re.fullmatch("[a-z]{2,}", word)]
    draw = random.Random(path.name)

    def text() -> str:
        count = max(6, round(draw.lognormvariate(0, 0.4) * (tokens - 3) / 2.17))
        return " ".join(draw.choices(words, k=count))

    path.write_text("".join(f"{text()}\t{text()}\t{row % 2}\n" for row in range(rows)))
    return path
