"""Model codes are joined where that helps, and wherever the model is used."""

import random
import runpy
from pathlib import Path

import pytest
import transformers
from peers.examples import predictions_of
from peers.harness import serve
from peers.pairs import WORDS, write_table

NOTE = "without their hyphens"
HEADER = ("line-1_a", "note_a", "line-1_b", "note_b", "label")


def products(lathe, dash):
    draw = random.Random(1)
    rows = []
    for index in range(80):
        word, number = draw.choice(WORDS), draw.randint(10, 99)
        other = number if index % 2 else number + 1
        long = "mill-red 1/2in a-1/b -x9- " * draw.randint(0, 4)
        rows.append((f"{word}{number}", long, f"{word}{dash}{other}", "", index % 2))
    path = write_table(lathe.folder / "products.csv", rows, HEADER)
    splits = {f"data__{split}": path for split in ("train", "validation", "test")}
    return rows, lathe.job(
        **splits, model__max_length=48, training__epochs=1, compute__precision="fp32"
    )


def test_codes_stay_as_they_are_where_joining_gains_nothing(lathe):
    assert NOTE not in lathe.text("check", products(lathe, "")[1])
    job = products(lathe, "-")[1]
    assert NOTE in lathe.text("check", job)
    assert NOTE not in lathe.text("check", job, "--set=model.join_codes=false")


def test_training_scoring_and_the_script_read_the_same_text(lathe):
    rows, job = products(lathe, "-")
    run = lathe("run", job)
    folder = Path(lathe("export", run["id"], "exported")["folder"])
    assert "`KX-TG9343` becomes `KXTG9343`" in (folder / "README.md").read_text()
    trained = [float(row["score"]) for row in predictions_of(run, "predictions/test.csv")]
    scored = lathe(
        "run", lathe.predict_job(folder, lathe.folder / "products.csv", compute__precision="fp32")
    )
    assert [float(row["score"]) for row in predictions_of(scored)] == pytest.approx(
        trained, abs=1e-5
    )
    script = runpy.run_path(folder / "score.py")["Model"](folder)
    records = [
        [dict(zip(script.fields, row[i : i + 2], strict=True)) for i in (0, 2)] for row in rows
    ]
    assert [script.score(*pair) for pair in records] == pytest.approx(trained, abs=1e-4)

    [answer] = serve(
        {"command": "score", "model": str(folder), "left": "red-1/b 1/2in a-b", "right": "-x-9-"}
    )
    assert (
        answer["ids"]
        == transformers.AutoTokenizer.from_pretrained(folder)("red1b 1/2in a-b", "-x9-").input_ids
    )
    assert NOTE in lathe.log(lathe("fork", run["id"]))
