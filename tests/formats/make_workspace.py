"""Makes a small workspace from generated data, for every later version to open.

    PYTHONPATH=tests python tests/formats/make_workspace.py tests/formats/workspace-N.tar.xz

It works in /srv/lathe-fixture under another host name, so that nothing of this machine is stored.
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch
import transformers
from archiving import recording
from peers.examples import make_rows, write_rows
from peers.harness import Lathe
from peers.linkage import generated_people
from peers.pairs import WORDS, make_pairs, write_table, write_topics
from peers.stored import HOME, read_workspace, score_with_models
from peers.texts import made_up_sentences

DATA = HOME / "data"
CPU = {"compute.device": "cpu", "compute.threads": 1, "compute.precision": "fp32"}
TRAINING = CPU | {"training.max_steps": 8, "training.validate_every": 4, "training.batch_size": 8}
SPLITS = {"train": 48, "validation": 18, "test": 18}


def write_inputs() -> None:
    (DATA / "bert").mkdir(parents=True)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    (DATA / "bert/vocab.txt").write_text("\n".join(pieces) + "\n")
    transformers.BertTokenizer.from_pretrained(DATA / "bert").save_pretrained(DATA / "bert")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 32}
    sizes |= {"vocab_size": len(pieces), "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = transformers.BertConfig(**sizes, num_labels=1, initializer_range=0.3)
    transformers.BertForSequenceClassification(config).save_pretrained(DATA / "bert")
    for seed, (split, rows) in enumerate(SPLITS.items()):
        write_table(DATA / f"pairs-{split}.csv", make_pairs(rows, seed))
        write_rows(DATA / f"rows-{split}.csv", *make_rows(rows, seed))
        lines = [f"{text}\t{text[::-1]}\n" for text in made_up_sentences(rows, seed)]
        (DATA / f"translations-{split}.tsv").write_text("en\tja\n" + "".join(lines))
    (DATA / "text.txt").write_text("\n".join(made_up_sentences(120, 9)) + "\n")
    write_topics(DATA / "topics.csv", 80, 1)
    (DATA / "fixes.csv").write_text("file,row,label\ntrain,3,colour\n")
    (DATA / "project").mkdir()
    (DATA / "project/note.sh").write_text("printf 'step,val_acc\\n1,%s\\n' $1 > metrics.csv\n")
    (DATA / "logs").mkdir()
    (DATA / "logs/metrics.csv").write_text("step,loss\n1,0.5\n2,nan\n3,0.25\n")


def make_runs(lathe: Lathe) -> None:
    def job(name: str, kind: str, options: dict[str, Any]) -> Any:
        return lathe.write_job({"job": kind, "name": name, **options})

    def finish_and_stop(name: str, kind: str, options: dict[str, Any], step: int) -> str:
        lathe("run", job(f"{name}-stopped", kind, options), "--stop-at", step)
        return f"{lathe('run', job(name, kind, options))['folder']}/output"

    def splits(name: str) -> dict[str, str]:
        return {f"data.{split}": str(DATA / name.format(split)) for split in SPLITS}

    pairs = splits("pairs-{}.csv") | TRAINING | {"training.learning_rate": 0.01}
    pairs |= {"model.source": str(DATA / "bert"), "model.max_length": 32}
    encoder = finish_and_stop("pairs", "cross-encoder", pairs, 5)
    crashing = job("pairs-crashed", "cross-encoder", pairs)
    lathe("run", crashing, fault="kill rename step-00000008 2", status=1)
    lathe("fork", "pairs", "--step", 8, "--set", "name=pairs-fork", "--set", "seed=1")
    lathe("pin", "pairs", "--step", 4)
    lathe("label", "pairs", "--tag", "baseline,größe", "--note", "Generated; 日本語 too.")

    rows = splits("rows-{}.csv") | TRAINING | {"model.hidden": [6]}
    finish_and_stop("classes", "classifier", rows, 5)
    failing = job("classes-failed", "classifier", rows)
    lathe("run", failing, fault="full write step-00000008 2", status=1)
    lathe("run", job("classes-prepared", "classifier", rows), "--prepare")
    lathe("run", job("classes-trashed", "classifier", rows), "--stop-at", 2)
    lathe("delete", "classes-trashed")
    lathe("delete", "classes", "--step", 4)

    table: dict[str, Any] = {
        "model.vocab_size": 300,
        "model.dim": 4,
        "model.rank": 2,
        "model.buckets": 31,
    }
    table |= splits("translations-{}.tsv") | TRAINING | {"data.languages": ["en", "ja"]}
    merges = finish_and_stop("merges", "merges", table | {"model.bias": 0.1}, 5)

    scoring = {"model.source": encoder, "data.input": pairs["data.test"], "data.part_rows": 5}
    finish_and_stop("scores", "predict", scoring | CPU | {"model.min_recall": 0.5}, 2)
    embedding = {"model.source": merges, "data.input": str(DATA / "text.txt")}
    finish_and_stop("vectors", "predict", embedding | {"data.part_rows": 40}, 2)

    parts = {"compute.part_mib": 0.002, "compute.threads": 1}
    text = {"data.sources": [str(DATA / "text.txt")], "data.validation_fraction": 0.1}
    corpus = {
        "data.corpus": finish_and_stop(
            "corpus", "corpus", text | {"data.test_fraction": 0.1} | parts, 2
        )
    }
    tokenizer = finish_and_stop(
        "tokenizer", "tokenizer", corpus | parts | {"model.vocab_size": 300}, 2
    )
    finish_and_stop("tokens", "encode", corpus | parts | {"data.tokenizer": tokenizer}, 2)

    topics = {"data.train": str(DATA / "topics.csv"), "data.corrections": str(DATA / "fixes.csv")}
    topics |= {"model.source": str(DATA / "bert")}
    finish_and_stop("topics", "text-classifier", topics | TRAINING, 5)
    finish_and_stop("people", "match", generated_people(60).write(DATA / "people"), 2)

    script = {
        "command": "/bin/sh note.sh {size}",
        "parameters": {"size": 1},
        "directory": "data/project",
    }
    swept = lathe(
        "sweep",
        job("note", "command", script),
        "--vary",
        "parameters.size=1,2",
        "--halving",
        "--wait",
    )
    lathe("label", swept[0]["id"], "--archive")
    lathe("import", DATA / "logs")


def main(archive: Path) -> None:
    with recording(HOME, archive, "data", "workspace", "recorded.json") as lathe:
        write_inputs()
        make_runs(lathe)
        recorded = {"read": read_workspace(lathe), "scores": score_with_models(lathe)}
        (HOME / "recorded.json").write_text(json.dumps(recorded, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
