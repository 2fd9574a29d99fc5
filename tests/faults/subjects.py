"""A tiny run of every job on generated data, and how each ends when nothing breaks it."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from observed import Observed
from peers.examples import write_splits
from peers.harness import MODELS, Lathe
from peers.linkage import generated_people
from peers.pairs import write_topics
from peers.texts import made_up_sentences

CPU = {"compute.device": "cpu", "compute.threads": 1}
SAVES = {"training.max_steps": 12, "training.validate_every": 4, "training.checkpoint_every": 5}
PARTS = {"compute.part_mib": 0.004, "compute.threads": 2}


@dataclass
class Subject:
    """A job file, and its uninterrupted run to compare with."""

    name: str
    job: Path
    unbroken: Observed
    run: dict[str, Any]
    outcome: dict[str, Any]
    parties: list[str]  # the processes that do its work

    @property
    def output(self) -> str:
        return f"{self.run['folder']}/output"


def write_translations(path: Path, rows: int, seed: int) -> str:
    lines = [f"{text}\t{text[::-1]}\n" for text in made_up_sentences(rows, seed)]
    path.write_text("en\tja\n" + "".join(lines), encoding="utf-8")
    return str(path)


def make_subjects(folder: Path) -> list[Subject]:
    inputs = Lathe(folder)
    subjects: list[Subject] = []

    def add(name: str, job: str, options: dict[str, Any], *more_parties: str) -> Subject:
        file = inputs.write_job({"job": job, "name": name, **options})
        unbroken = Observed(folder / name.replace(" ", "-"))
        unbroken.launch(["run", file])
        (run,) = unbroken.lathe("list")
        parties = ["rank0", *more_parties]
        subjects.append(Subject(name, file, unbroken, run, unbroken.outcome(run), parties))
        return subjects[-1]

    pairs = {f"data.{s}": str(MODELS / f"{s}.csv") for s in ("train", "validation", "test")}
    pairs |= {"model.source": str(MODELS / "bert")}
    training = pairs | CPU | SAVES | {"training.batch_size": 16, "training.learning_rate": 0.003}
    encoder = add("cross-encoder", "cross-encoder", training)
    add("two ranks", "cross-encoder", training | {"compute.ranks": 2}, "rank1")
    scoring = {"model.source": encoder.output, "data.input": pairs["data.train"]}
    add("predict", "predict", scoring | CPU | {"data.part_rows": 16})

    rows = {key.replace("__", "."): str(v) for key, v in write_splits(folder, "mlp")[0].items()}
    add("classifier", "classifier", rows | CPU | SAVES | {"training.batch_size": 16})

    texts: dict[str, Any] = {"data.train": str(write_topics(folder / "topics.csv", 160, 1))}
    texts |= {"model.source": str(MODELS / "distilbert"), "training.learning_rate": 0.003}
    add("text classifier", "text-classifier", texts | CPU | SAVES)

    text = folder / "text.txt"
    text.write_text("\n".join(made_up_sentences(700, 1)), encoding="utf-8")
    shares = {"data.validation_fraction": 0.1, "data.test_fraction": 0.1}
    corpus = {
        "data.corpus": add(
            "corpus", "corpus", {"data.sources": [str(text)]} | shares | PARTS
        ).output
    }
    tokenizer = add("tokenizer", "tokenizer", corpus | PARTS | {"model.vocab_size": 400})
    add(
        "encode",
        "encode",
        corpus | {"data.tokenizer": tokenizer.output} | PARTS | {"compute.part_mib": 0.02},
    )

    translations = {
        "data.train": write_translations(folder / "train.tsv", 300, 2),
        "data.validation": write_translations(folder / "validation.tsv", 40, 3),
        "data.languages": ["en", "ja"],
        "model.vocab_size": 400,
        "model.dim": 16,
        "model.rank": 4,
        "model.buckets": 499,
        "model.bias": 0.1,
        "training.batch_size": 32,
        "training.telemetry_window": 3,
    }
    merges = add("merges", "merges", translations | CPU | SAVES)
    embedding = {"model.source": merges.output, "data.input": str(text), "data.part_rows": 100}
    add("embedding", "predict", embedding | {"compute.threads": 2})

    people = generated_people(300).write(folder / "people") | {"data.part_rows": 100}
    people["data.labels"] = str(folder / "people/labels.csv")
    Path(people["data.labels"]).write_text("a1,a2,0\na3,a4,1\n", encoding="utf-8")
    add("match", "match", people | {"compute.threads": 2})
    firms = Path(inputs("example", "two-tables", "firms")["job"]).parent
    tables = {"data.left_table": "customers.csv", "data.right_table": "suppliers.csv"}
    tables = {key: str(firms / name) for key, name in tables.items()}
    add(
        "match with model",
        "match",
        tables | CPU | {"model.source": encoder.output, "matching.encoder_pairs": 50},
    )

    script = [sys.executable, "-I", str(Path(__file__).with_name("descent.py"))]
    add("command", "command", {"command": script}, "program")
    return subjects
