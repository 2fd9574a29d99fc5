"""A file of corrections trains exactly as data with those labels does."""

import pytest
from peers.examples import make_rows, write_csv
from peers.harness import MODELS
from peers.pairs import make_pairs, make_topics

TABLES = {
    "cross-encoder": (["left", "right", "label"], make_pairs, [0, 1], MODELS / "bert"),
    "text-classifier": (
        ["text", "label"],
        make_topics,
        ["=place", "colour"],
        MODELS / "distilbert",
    ),
    "classifier": (
        [*"abcd", "label"],
        lambda *a: [[*r, y] for r, y in zip(*make_rows(*a), strict=True)],
        [0, 1],
        None,
    ),
}


def job_of(lathe, kind, tables, **more):
    header, _, _, source = TABLES[kind]
    files = {
        f"data__{s}": write_csv(lathe.folder / f"{s}.csv", header, rows)
        for s, rows in tables.items()
    }
    return lathe.classifier_job(job=kind, model__source=source, training__epochs=1, **files, **more)


@pytest.mark.parametrize("kind", TABLES)
def test_corrections_are_as_good_as_fixing_the_data(lathe, kind):
    _, make, labels, _ = TABLES[kind]
    tables = {"train": make(90, 1), "test": make(30, 2)}
    lines = [
        [s, i, labels[int(tables[s][i][-1] == labels[0])]]
        for s, i in [("train", 7), ("train", 89), ("test", 0)]
    ]
    file = write_csv(lathe.folder / "fixes.csv", ["file", "row", "label"], lines)
    plain = lathe("run", job_of(lathe, kind, tables))
    corrected = lathe("run", job_of(lathe, kind, tables, data__corrections=file))
    assert any("Corrected labels: 3." in each for each in corrected["result"]["warnings"])
    verdict = lathe("compare", plain["id"], corrected["id"])
    assert verdict["verdict"] is None and "their labels differ" in verdict["words"]

    for split, row, label in lines:
        tables[split][row] = [*tables[split][row][:-1], label]
    fixed = lathe("run", job_of(lathe, kind, tables))
    for run in corrected, fixed:
        run["result"].pop("warnings", None)
    assert lathe.outcome(corrected) == lathe.outcome(fixed)


@pytest.mark.parametrize("kind", ["classifier", "text-classifier"])
def test_corrections_remove_a_misspelt_class_and_fill_a_blank(lathe, kind):
    tables = {"train": TABLES[kind][1](90, 1), "test": TABLES[kind][1](30, 2)}
    fixed = lathe("run", job_of(lathe, kind, tables))
    lines = []
    for split, row, label in [("train", 40, "typo"), ("train", 41, ""), ("test", 9, "other")]:
        lines.append([split, row, tables[split][row][-1]])
        tables[split][row] = [*tables[split][row][:-1], label]
    file = write_csv(lathe.folder / "fixes.csv", ["file", "row", "label"], lines)
    corrected = lathe("run", job_of(lathe, kind, tables, data__corrections=file))
    assert not any("mistakes" in each for each in corrected["result"].pop("warnings"))
    fixed["result"].pop("warnings", None)
    assert lathe.outcome(corrected) == lathe.outcome(fixed)


@pytest.mark.parametrize("kind", TABLES)
def test_a_resume_refuses_other_corrections(lathe, kind):
    _, make, labels, _ = TABLES[kind]
    file = write_csv(
        lathe.folder / "fixes.csv", ["file", "row", "label"], [["train", 1, labels[0]]]
    )
    job = job_of(
        lathe, kind, {"train": make(90, 1)}, data__corrections=file, training__batch_size=8
    )
    run = lathe("run", job, "--stop-at=1")
    write_csv(file, ["file", "row", "label"], [["train", 1, labels[1]]])
    assert "the content of data.train changed" in lathe.refusal("resume", run["id"])


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("train,90,1,", "no such row"),
        ("train,1,7,", "'7' is none of the classes"),
        ("train,1,1,h000000000000", "that row has changed since"),
        ("test,1,1,", "no such file"),
        ("train,1,1,\ntrain,1,0,", "line 3: this row is corrected twice"),
        ("training,1,1,", "line 2: a correction needs"),
    ],
)
def test_a_correction_that_does_not_fit_is_named(lathe, lines, named):
    (file := lathe.folder / "fixes.csv").write_text(f"file,row,label,check\n{lines}\n")
    job = job_of(
        lathe, "classifier", {"train": TABLES["classifier"][1](90, 1)}, data__corrections=file
    )
    refusal = lathe("check", job, status=2)
    assert (
        named in refusal["error"]
        and "fixes.csv" in refusal["error"]
        and refusal["key"] == "data.corrections"
    )
