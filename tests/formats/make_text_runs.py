"""Stores merges, embedding and corpus runs on generated data that later versions read differently.

    LATHE_BUILD=RELEASE PYTHONPATH=tests python tests/formats/make_text_runs.py ARCHIVE

text-1.tar.xz was made with the build of 6a3b128. Each run has a finished and a stopped twin.
"""

import random
import shutil
import sys
from pathlib import Path
from typing import Any

from archiving import NeutralLathe, recording

HOME = Path("/srv/lathe-text-fixture")
DATA = HOME / "data"
WORDS = [first + second for first in "kmrst" for second in ["a", "en", "il", "o"]]


def write_inputs() -> None:
    draw = random.Random(0)

    def sentence() -> str:
        return " ".join(draw.choices([*WORDS, "жук"], k=4)) + "."

    (DATA / "tokenizer").mkdir(parents=True)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *WORDS]
    (DATA / "tokenizer/vocab.txt").write_text("\n".join(pieces) + "\n")
    # Version 1 reads the first row as a pair, and ignores the third column without a question.
    rows = ["phrase\tphrase en français\tnote"]
    rows += ["\t".join(sentence() for _ in range(3)) for _ in range(120)]
    (DATA / "pairs.tsv").write_text("\n".join(rows) + "\n")
    # Version 1 gives rows of empty cells no vector, and takes the first of two text columns.
    lines = ["," if i % 7 == 3 else f"{sentence()},{sentence()}" for i in range(30)]
    (DATA / "texts.csv").write_text("\n".join(["text,content", *lines]) + "\n")
    (DATA / "lines.txt").write_text("ka men.\nжук\nka жук men.\n")
    (DATA / "known.txt").write_text("ka men.\n")
    # Every line has a tab, and its twin with a space in front may go to another split.
    tabbed = [f"{sentence()}\t{i}" for i in range(100)]
    (DATA / "tabbed.txt").write_text("".join(f"{line}\n {line}\n" for line in tabbed))


def make_runs(lathe: NeutralLathe) -> None:
    def twins(name: str, kind: str, options: dict[str, Any]) -> str:
        def job(run: str) -> Any:
            return lathe.write_job({"job": kind, "name": run, "compute.threads": 1, **options})

        lathe("run", job(f"{name}-stopped"), "--stop-at", 2)
        return f"{lathe('run', job(name))['folder']}/output"

    merges: dict[str, Any] = {"data.train": str(DATA / "pairs.tsv"), "compute.device": "cpu"}
    merges |= {"model.tokenizer": str(DATA / "tokenizer"), "model.dim": 4, "model.rank": 2}
    merges |= {"model.buckets": 31, "model.bias": 0.1, "data.validation_fraction": 0.2}
    model = twins("merges", "merges", merges | {"training.max_steps": 6, "training.batch_size": 8})
    embedding: dict[str, Any] = {"model.source": model, "data.part_rows": 8}
    twins("vectors", "predict", embedding | {"data.input": str(DATA / "texts.csv")})
    lines = {"job": "predict", "name": "lines", "data.input": str(DATA / "lines.txt")}
    lathe("run", lathe.write_job(lines | embedding))
    corpus: dict[str, Any] = {"data.sources": [str(DATA / "tabbed.txt")], "data.trim": False}
    twins("corpus", "corpus", corpus | {"data.test_fraction": 0.3, "compute.part_mib": 0.002})


def main(archive: Path) -> None:
    with recording(HOME, archive, "data", "workspace") as lathe:
        write_inputs()
        make_runs(lathe)
        shutil.rmtree(lathe.workspace / "queue")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
