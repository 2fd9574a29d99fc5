"""Scored rows with the user's own columns, their metrics, and thresholds that are asked for."""

import csv
import shutil
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from openpyxl.utils.escape import unescape
from peers.examples import make_rows, predictions_of, write_csv, write_splits
from peers.harness import MODELS
from peers.pairs import make_pairs, make_topics, read_table, write_topics
from pyarrow import parquet
from sklearn import metrics

ODD = [
    "=1+1",
    "+49 30",
    "-x",
    "@a",
    "two\nlines",
    'a "b", c',
    "_x0041_x0042_",
    "<r>a</r>",
    "日本\x01",
    " ",
]
HEADER = ["id", "zip", "big", "code", "price", "count", "note", "score", "left", "right", "label"]
ROWS = [
    [
        f"{i + 1}",
        f"{i:05}",
        f"{10**17 + i}",
        ["250.10", "250.1"][i % 2],
        f"-{i}.50",
        i or "",
        ODD[i % 10],
        i,
        *pair,
    ]
    for i, pair in enumerate(make_pairs(70, 5))
]
COLUMNS = [*HEADER[:7], "input_score", *HEADER[8:], "prediction", "score"]


def score(lathe, model, rows=ROWS, **changes):
    data = write_csv(lathe.folder / "new.csv", HEADER, rows)
    return lathe("run", lathe.predict_job(model, data, data__part_rows=32, **changes))


def exported(lathe, run, name, *flags):
    """The rows of an export, as another program reads them."""
    count = lathe("export", run["id"], name, *flags)["rows"]
    file = lathe.folder / name
    if file.suffix == ".csv":
        rows = read_table(file)
    elif file.suffix == ".parquet":
        rows = parquet.read_table(file).to_pylist()
    else:
        header, *values = openpyxl.load_workbook(file).active.values
        plain = [[unescape(v) if isinstance(v, str) else v for v in row] for row in values]
        rows = [dict(zip(header, row, strict=True)) for row in plain]
    assert len(rows) == count
    return rows


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx"])
def test_ids_stay_text_numbers_are_numbers_and_nothing_is_a_formula(lathe, model, name):
    run = score(lathe, model)
    rows = exported(lathe, run, name)
    assert list(rows[0]) == COLUMNS
    for row, given, said in zip(rows, ROWS, predictions_of(run), strict=True):
        own = [*given[:4], float(given[4]), given[5] or None, *given[6:]]
        assert list(row.values()) == [
            *own,
            int(said["prediction"]),
            pytest.approx(float(said["score"]), rel=1e-15),
        ]
    if name.endswith("xlsx"):
        assert b"<f>" not in zipfile.ZipFile(lathe.folder / name).read("xl/worksheets/sheet1.xml")


def test_a_csv_has_every_cell_as_it_was_but_guards_formulas(lathe, model):
    run = score(lathe, model, [*ROWS[:3], [""] * 11, *ROWS[3:]])
    rows = exported(lathe, run, "a.csv")
    for row, given, said in zip(rows, ROWS, predictions_of(run), strict=True):
        guarded = [*given[:6], "'" * (given[6][0] in "=+-@") + given[6], *given[7:]]
        assert list(row.values()) == [*map(str, guarded), said["prediction"], said["score"]]
    kept = exported(lathe, run, "c.csv", "--where", "count>=10 label=1 NOTE:A")
    assert kept == [r for r in rows[10:] if r["label"] == "1" and "a" in r["note"]] != []


def test_decimal_commas_export_as_points_do(lathe, model):
    rows = [[f"{i - 9}.{i % 10}0", *row[-3:]] for i, row in enumerate(ROWS)]
    found = []
    for name, separator, mark in [("point", ",", "."), ("comma", ";", ",")]:
        with open(lathe.folder / f"{name}.csv", "w", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(
                [["price", *HEADER[-3:]], *([r[0].replace(".", mark), *r[1:]] for r in rows)]
            )
        run = lathe("run", lathe.predict_job(model, file.name))
        found.append(
            [
                exported(lathe, run, f"{name}-out.{suffix}", "--where", "price < 1,5")
                for suffix in ["csv", "parquet", "xlsx"]
            ]
        )
    assert found[0] == found[1]
    assert [row["price"] for row in found[1][1]] == [float(row[0]) for row in rows[:11]]
    sheet = openpyxl.load_workbook(lathe.folder / "comma-out.xlsx").active
    assert (sheet["A3"].value, sheet["A3"].number_format) == (-8.1, "0.00")
    assert "no column 'prize'" in lathe.refusal("export", run["id"], "a.csv", "--where=prize>1")


def test_an_export_replaces_nothing_unasked_and_names_what_it_cannot_write(lathe, model, trained):
    run = score(lathe, model, [[*ROWS[0][:6], "x" * 40000, *ROWS[0][7:]], *ROWS[1:]])
    before = sorted(lathe.folder.iterdir())
    assert "--replace" in lathe.refusal("export", run["id"], "new.csv")
    assert ".xlsx" in lathe.refusal("export", run["id"], "a.json")
    assert "no folder" in lathe.refusal("export", run["id"], "missing/a.csv")
    assert "Row 1 has more text in the column 'note'" in lathe.refusal(
        "export", run["id"], "a.xlsx"
    )
    assert "no scored rows" in trained[0].refusal("export", trained[1]["id"], "a.csv")
    assert sorted(lathe.folder.iterdir()) == before
    (lathe.folder / "old.csv").touch()
    assert len(exported(lathe, run, "old.csv", "--replace")) == 70


def test_rows_are_never_joined_to_an_input_that_has_changed(lathe, model):
    copy = shutil.copytree(model, lathe.folder / "model")
    run = score(lathe, copy)
    write_csv(lathe.folder / "new.csv", HEADER, ROWS[::-1])
    assert "new.csv has changed" in lathe.refusal("export", run["id"], "a.csv")
    write_csv(lathe.folder / "new.csv", HEADER, [["fixed", *row[1:]] for row in ROWS])
    assert exported(lathe, run, "a.csv")[0]["id"] == "fixed"
    write_csv(lathe.folder / "new.csv", HEADER, ROWS)
    shutil.rmtree(copy)
    assert exported(lathe, run, "b.csv")[0]["id"] == "1"


def test_labelled_pairs_give_the_metrics_of_those_that_have_a_label(lathe, model):
    run = score(lathe, model, [[*ROWS[0][:-1], ""], *ROWS[1:]])
    labels, said = [row[-1] for row in ROWS[1:]], predictions_of(run)[1:]
    guesses, scores = [int(r["prediction"]) for r in said], [float(r["score"]) for r in said]
    expected = {
        name: getattr(metrics, f"{name}_score")(labels, guesses)
        for name in ["f1", "precision", "recall", "accuracy"]
    }
    assert run["result"]["test"] == pytest.approx(
        expected | {"loss": metrics.log_loss(labels, scores), "rows": 69}
    )

    result = score(lathe, model, [*ROWS[:5], [*ROWS[5][:-1], "maybe"]])["result"]
    assert (
        "test" not in result
        and "line 8: the model does not know the label 'maybe'" in result["warnings"][0]
    )


@pytest.mark.parametrize("kind", ["mlp", "cnn", "text"])
def test_scoring_a_models_test_file_gives_its_test_metrics(lathe, kind):
    if kind == "text":
        files = {
            f"data__{s}": write_topics(lathe.folder / f"{s}.csv", 90, len(s))
            for s in ["train", "test"]
        }
        files |= {
            "job": "text-classifier",
            "model__source": MODELS / "distilbert",
            "compute__precision": "fp32",
        }
    else:
        files = write_splits(lathe.folder, kind)[0]
    run = lathe("run", lathe.classifier_job(**files))
    scored = lathe(
        "run",
        lathe.predict_job(
            Path(run["folder"], "output"), files["data__test"], compute__precision="fp32"
        ),
    )
    expected = {
        key: value for key, value in run["result"]["test"].items() if key not in ("loss", "overlap")
    }
    assert scored["result"]["test"] == expected | {"rows": scored["result"]["rows"]}
    lathe("delete", run["id"])
    rows = exported(lathe, scored, "a.parquet")
    assert [str(r["prediction"]) for r in rows] == [
        r["prediction"].lstrip("'") for r in predictions_of(scored)
    ]
    if kind == "text":
        assert [(row["message"], row["topic"]) for row in rows] == make_topics(90, 4)


def test_windows_have_metrics_and_stand_at_their_first_rows(lathe):
    values, labels = make_rows(120, 1)
    rows = [[119 - i, *values[i], labels[i // 4]] for i in range(120)]
    data = write_csv(lathe.folder / "log.csv", ["time", *"abcd", "label"], rows)
    windows = {
        "data__window": 4,
        "data__stride": 4,
        "data__time": "time",
        "model__architecture": "mlp",
    }
    run = lathe("run", lathe.classifier_job(data__train=data, data__validation=data, **windows))
    scored = lathe("run", lathe.predict_job(Path(run["folder"], "output"), data))
    assert scored["result"]["test"]["classes"] == run["result"]["validation"]["classes"]
    found = {i: r["score"] for i, r in enumerate(exported(lathe, scored, "a.csv")) if r["score"]}
    assert found == {int(row["row"]): row["score"] for row in predictions_of(scored)}

    sparse = [[*row[:-1], "" if i % 4 else row[-1]] for i, row in enumerate(rows)]
    data = write_csv(lathe.folder / "sparse.csv", ["time", *"abcd", "label"], sparse)
    again = lathe("run", lathe.predict_job(Path(run["folder"], "output"), data))
    assert again["result"]["test"] == scored["result"]["test"]


def test_labels_are_found_for_a_model_that_had_them_in_another_file(lathe):
    values, labels = make_rows(120, 1)
    job = lathe.classifier_job(
        data__train=write_csv(lathe.folder / "x.csv", list("abcd"), values),
        data__train_labels=write_csv(lathe.folder / "y.csv", ["label"], [[y] for y in labels]),
    )
    rows = [[*row, label] for row, label in zip(values, labels, strict=True)]
    data = write_csv(lathe.folder / "both.csv", [*"abcd", "label"], rows)
    scored = lathe("run", lathe.predict_job(Path(lathe("run", job)["folder"], "output"), data))
    said = [int(row["prediction"]) for row in predictions_of(scored)]
    assert scored["result"]["test"]["accuracy"] == metrics.accuracy_score(labels, said)


def test_labels_are_found_by_their_place_in_texts_without_a_header(lathe):
    with open(lathe.folder / "texts.csv", "w", newline="") as file:
        csv.writer(file).writerows(make_topics(90, 1))
    job = lathe.classifier_job(
        job="text-classifier",
        data__train=file.name,
        data__header="no",
        model__source=MODELS / "distilbert",
        training__epochs=1,
    )
    model = Path(lathe("run", job)["folder"], "output")
    scored = lathe("run", lathe.predict_job(model, file.name, data__header="no"))
    assert scored["result"]["test"]["rows"] == 90


@pytest.mark.parametrize("goal", ["precision", "recall"])
def test_a_threshold_is_chosen_on_the_models_own_validation_pairs(lathe, trained, goal):
    said = predictions_of(trained[1], "predictions/validation.csv")
    precision, recall, _ = metrics.precision_recall_curve(
        [int(r["label"]) for r in said], [float(r["score"]) for r in said]
    )
    own, other = (precision[:-1], recall[:-1])[:: 1 if goal == "precision" else -1]
    least = float(np.quantile(own, 0.7))
    trained[0]("export", trained[1]["id"], lathe.folder / "model")
    job = lathe.predict_job(
        lathe.folder / "model", MODELS / "validation.csv", **{f"model__min_{goal}": least}
    )
    stopped = lathe("run", job, "--set=data.part_rows=8", "--stop-at=1")
    result = lathe("resume", stopped["id"])["result"]
    came_to = result["at_threshold"]
    assert came_to[goal] >= least
    assert came_to["recall" if goal == "precision" else "precision"] == other[own >= least].max()
    assert result["test"].items() > came_to.items()
    assert "choose the threshold" in lathe.refusal("check", job, "--set=model.threshold=0.123")


def test_a_goal_that_cannot_be_met_is_refused(lathe, model):
    goal = {"model__min_precision": 1, "model__min_recall": 1}
    assert "can be at most 0." in lathe.refusal(
        "check", lathe.predict_job(model, MODELS / "test.csv", **goal)
    )
    assert "has no precision_recall.csv" in lathe.refusal(
        "check", lathe.predict_job(MODELS / "bert", MODELS / "test.csv", **goal)
    )


FIRMS = [
    ["007", "=Acme Tools", "12 Mill Road"],
    ["8", "Cedar Bakery", "7 Lake Avenue"],
    ["9", "Oak Mills", "1 Quay"],
]


def test_a_match_run_exports_its_pairs_or_its_records(lathe):
    lathe("example", "two-tables", ".")
    run = lathe("run", "job.yaml")
    with open(Path(run["folder"], "output/matches.csv"), newline="") as file:
        assert exported(lathe, run, "a.csv") == [
            row | {"prediction": "1"} for row in csv.DictReader(file)
        ]

    table = write_csv(
        lathe.folder / "firms.csv", ["id", "name", "street"], [*FIRMS, ["010", *FIRMS[0][1:]]]
    )
    run = lathe("run", lathe.write_job({"job": "match", "data.left_table": str(table)}))
    rows = exported(lathe, run, "a.xlsx")
    assert [(r["id"], r["name"], r["prediction"]) for r in rows[::3]] == [
        ("007", "=Acme Tools", 1),
        ("010", "=Acme Tools", 1),
    ]
    assert rows[0]["cluster"] == rows[3]["cluster"] and rows[0]["score"] > 0.5
    assert (rows[1]["prediction"], rows[1]["score"]) == (0, None)


def test_a_file_without_the_label_that_the_job_names_has_no_metrics(lathe):
    run = lathe("run", lathe.classifier_job(**write_splits(lathe.folder, "mlp")[0]))
    data = write_csv(lathe.folder / "new.csv", [*"abcd"], make_rows(9, 1)[0])
    scored = lathe(
        "run", lathe.predict_job(Path(run["folder"], "output"), data, data__label="label")
    )
    assert scored["result"]["rows"] == 9 and "test" not in scored["result"]


def test_exported_records_keep_the_name_of_their_id_and_read_decimal_commas(lathe):
    table = lathe.folder / "firms.csv"
    lines = [["firm_no", "name", "street", "debt"], *([*r, f"-{i},5"] for i, r in enumerate(FIRMS))]
    table.write_text("".join(";".join(line) + "\n" for line in lines))
    job = {"job": "match", "data.left_table": str(table), "data.table_id": "firm_no"}
    rows = exported(lathe, lathe("run", lathe.write_job(job)), "b.parquet", "--where=debt>-2")
    assert [(row["firm_no"], row["debt"]) for row in rows] == [("007", -0.5), ("8", -1.5)]
