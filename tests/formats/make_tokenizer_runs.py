"""Stores runs on generated data whose tokenizers version 1 read otherwise than Transformers does.

    LATHE_BUILD=RELEASE PYTHONPATH=tests python tests/formats/make_tokenizer_runs.py ARCHIVE

RELEASE is a build of 6a3b128.
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch
import transformers
from archiving import recording
from make_workspace import TRAINING
from peers.pairs import WORDS, make_pairs, write_table

HOME = Path("/srv/lathe-tokenizers")
DATA = HOME / "data"
LINES = "Red MILL <new> [SEP] 東京\n"


def write_model(name: str, settings: dict[str, Any]) -> None:
    (folder := DATA / name).mkdir(parents=True)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "東", "東京", *WORDS]
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    if name == "json":
        transformers.BertTokenizer.from_pretrained(folder).save_pretrained(folder)
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    (folder / "added_tokens.json").write_text(json.dumps({"<new>": len(pieces)}))
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 32}
    sizes |= {"vocab_size": len(pieces) + 1, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = transformers.BertConfig(**sizes, num_labels=1, initializer_range=0.3)
    transformers.BertForSequenceClassification(config).save_pretrained(folder)


def make_runs(lathe: Any) -> dict[str, Any]:
    """Runs each job once to its end and once stopped. Returns the ids of LINES under each model."""
    write_model("json", {"tokenizer_class": "BertTokenizer", "do_lower_case": False})
    write_model("vocab", {"tokenizer_class": "BertJapaneseTokenizer"})
    files = {}
    for seed, (split, rows) in enumerate({"train": 48, "validation": 18, "test": 18}.items()):
        pairs = [(left.upper(), right, label) for left, right, label in make_pairs(rows, seed)]
        files[f"data.{split}"] = str(write_table(DATA / f"{split}.csv", pairs))
    lines = [f"{left.upper()}\t{right}\n" for left, right, _ in make_pairs(90, 5)]
    (DATA / "translations.tsv").write_text("en\tfr\n" + "".join(lines), encoding="utf-8")
    encoder = {"job": "cross-encoder", "model.max_length": 32, "training.learning_rate": 0.01}
    merges: dict[str, Any] = {"job": "merges", "data.train": str(DATA / "translations.tsv")}
    merges |= {"model.dim": 4, "model.rank": 2, "model.buckets": 31}
    ids = {}
    for base in ("json", "vocab"):
        for name, job in {
            f"pairs-{base}": encoder | files | {"model.source": str(DATA / base)},
            f"merges-{base}": merges | {"model.tokenizer": str(DATA / base)},
        }.items():
            stopped = lathe.write_job(job | TRAINING | {"name": f"{name}-stopped"})
            lathe("run", stopped, "--stop-at", 5)
            run = lathe("run", lathe.write_job(job | TRAINING | {"name": name}))
            ids[name] = lathe("tokenize", run["folder"], stdin=LINES)
    return {"lines": LINES, "ids": ids}


def main(archive: Path) -> None:
    with recording(HOME, archive, "data", "workspace", "recorded.json") as lathe:
        (HOME / "recorded.json").write_text(json.dumps(make_runs(lathe)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
