"""Labels that are coin flips score as noise, whatever the duplicates, order, keys and forks."""

import csv
from pathlib import Path

import numpy as np
import pytest
from peers.examples import predictions_of, write_csv
from sklearn.metrics import accuracy_score, balanced_accuracy_score, f1_score

WINDOWS = {"data__window": 20, "data__stride": 5, "model__architecture": "mlp"}


def coin_flips(count, seed=1):
    random = np.random.default_rng(seed)
    values = random.normal(size=(count, 8)).round(2).tolist()
    return [[*row, int(random.integers(2))] for row in values]


def memorising_job(lathe, header, rows, **changes):
    """A classifier job that memorises its training rows, so any leak shows in the test score."""
    train = write_csv(lathe.folder / "t.csv", header, rows)
    options = {"data__test_fraction": 0.3, "model__hidden": [64], "model__dropout": 0}
    options |= {"training__epochs": 25, "training__batch_size": 64, "training__patience": 0}
    return lathe.classifier_job(data__train=train, **options | changes)


def rows_of(run, split):
    return {int(row["row"]) for row in predictions_of(run, f"predictions/{split}.csv")}


def held_rows(run):
    return rows_of(run, "validation") | rows_of(run, "test")


def random_walk(blocks, seed=1):
    random = np.random.default_rng(seed)
    walk = random.normal(size=(blocks * 100, 3)).cumsum(0).round(2).tolist()
    labels = np.repeat(random.permutation(np.arange(blocks) % 2), 100)
    return [[*step, label] for step, label in zip(walk, labels, strict=True)]


@pytest.mark.parametrize("order", ["together", "appended", "by class"])
def test_equal_inputs_stay_in_one_split(lathe, order):
    rows = coin_flips(300)
    rows = [row for row in rows for _ in range(3)] if order == "together" else rows * 3
    rows = sorted(rows, key=lambda row: row[-1]) if order == "by class" else rows
    # Copies differ in their key and their spelling, which the model does not see.
    keyed = [[i, f"{row[0]:.{2 + i % 2}f}", *row[1:]] for i, row in enumerate(rows)]
    run = lathe("run", memorising_job(lathe, ["id", *"abcdefgh", "label"], keyed))
    for split in ("validation", "test"):
        held = rows_of(run, split)
        inputs = {tuple(rows[i]) for i in held}
        assert held == {i for i, row in enumerate(rows) if tuple(row) in inputs}
        assert "overlap" not in run["result"][split]
    assert run["result"]["test"]["accuracy"] < 0.65


def test_rows_of_one_customer_stay_in_one_split(lathe):
    random = np.random.default_rng(2)
    rows = [
        [7000 + 3 * i, *row[:-1], round(random.normal(), 2), row[-1]]
        for i, row in enumerate(coin_flips(200))
        for _ in range(4)
    ]
    rows = [rows[i] for i in random.permutation(len(rows))]
    job = memorising_job(lathe, ["customer_id", *"abcdefghi", "label"], rows)
    for settings in ([], ["--set=data.ignore=customer_id"]):
        run = lathe("run", job, *settings)
        customers = {rows[i][0] for i in rows_of(run, "test")}
        assert rows_of(run, "test") == {i for i, row in enumerate(rows) if row[0] in customers}
        assert run["result"]["test"]["accuracy"] < 0.68


@pytest.mark.parametrize("clock", ["none", "a role", "a column"])
def test_windows_are_split_by_time_with_a_gap(lathe, clock):
    rows, header = random_walk(40), [*"abc", "label"]
    if clock != "none":
        rows = [[1_700_000_000 + 60 * i, *row] for i, row in enumerate(rows)]
        header = ["timestamp", *header]
    role = {"data__time": "timestamp"} if clock == "a role" else {}
    job = memorising_job(lathe, header, rows, **WINDOWS, **role, training__epochs=10)
    run = lathe("run", job)
    validation, test = (sorted(rows_of(run, split)) for split in ("validation", "test"))
    assert test == list(range(test[0], len(rows) - 19, 5))
    assert validation[-1] <= test[0] - 40
    apart = [i for i in range(0, test[0] - 39, 5) if all(abs(i - at) >= 40 for at in validation)]
    assert lathe("check", job)["rows"]["train"] == len(apart)
    assert run["result"]["test"]["accuracy"] < 0.72


def test_windows_of_a_file_sorted_by_class_leave_each_class_in_every_split(lathe):
    rows = [[*row[:-1], "abc"[i // 600]] for i, row in enumerate(random_walk(18))]
    report = lathe("check", memorising_job(lathe, [*"abc", "label"], rows, **WINDOWS))
    assert all(min(counts.values()) > 5 for counts in report["classes"].values())
    assert report["warnings"] == []


def test_sources_that_share_their_times_are_asked_about(lathe):
    rows = [[i // 3, f"h{i % 3}", *row] for i, row in enumerate(random_walk(9))]
    job = memorising_job(lathe, ["at", "host", *"abc", "label"], rows, **WINDOWS, data__time="at")
    question = lathe("check", job, status=2)
    assert (question["key"], question["choices"]) == ("data.group", ["host"])
    assert sum(lathe("check", job, "--set=data.group=host")["rows"].values()) == 3 * 57


@pytest.mark.parametrize("change", ["seed=7", "data.test_fraction=0.5"])
def test_a_fork_holds_out_nothing_that_an_ancestor_trained_on(lathe, change):
    parent = lathe("run", memorising_job(lathe, [*"abcdefgh", "label"], coin_flips(400)))
    child = lathe("fork", parent["id"], "--set", change, "--set=training.epochs=1")
    grandchild = lathe("fork", child["id"], "--set=seed=9")
    assert held_rows(grandchild) <= held_rows(child) <= held_rows(parent)
    assert child["result"]["test"]["accuracy"] < 0.65


def test_a_fork_that_cuts_other_windows_holds_out_none_of_its_parents_rows(lathe):
    job = memorising_job(lathe, [*"abc", "label"], random_walk(30), **WINDOWS, training__epochs=1)
    parent = lathe("run", job)
    assert rows_of(lathe("fork", parent["id"]), "test") == rows_of(parent, "test")
    changes = ["data.window=16", "data.stride=3", "data.test_fraction=0.6"]
    child = lathe("fork", parent["id"], *(f"--set={change}" for change in changes))
    last_trained = min(held_rows(parent)) - 21
    assert min(held_rows(child)) > last_trained + 16


def test_the_result_and_the_card_give_the_overlap_of_the_users_own_files(lathe):
    header, rows = [*"abcdefgh", "label"], coin_flips(260)
    test = write_csv(lathe.folder / "test.csv", header, rows[160:])
    validation = write_csv(lathe.folder / "v.csv", header, rows[:30])
    job = memorising_job(lathe, header, rows[:200], data__test=test, data__validation=validation)
    run = lathe("run", job)
    assert run["result"]["validation"]["overlap"] == {"rows": 30}
    overlap = run["result"]["test"]["overlap"]
    unseen = predictions_of(run, "predictions/test.csv")[40:]
    pair = [row["label"] for row in unseen], [row["prediction"] for row in unseen]
    assert overlap["rows"] == 40
    assert overlap["without"]["accuracy"] == pytest.approx(accuracy_score(*pair))
    assert overlap["without"]["macro_f1"] == pytest.approx(f1_score(*pair, average="macro"))
    assert overlap["without"]["balanced_accuracy"] == pytest.approx(balanced_accuracy_score(*pair))
    card = Path(lathe("export", run["id"], "exported")["folder"], "README.md").read_text()
    both = run["result"]["test"]["accuracy"], overlap["without"]["accuracy"]
    assert "40 rows" in card and "| `accuracy` | {:.4f} | {:.4f} |".format(*both) in card


def test_row_is_the_inputs_own_row_after_rows_of_empty_cells(lathe):
    header, rows = [*"abcdefgh", "label"], coin_flips(60)
    for place in (3, 20, 21):
        rows.insert(place, [""] * 9)
    run = lathe("run", memorising_job(lathe, header, rows, training__epochs=1))
    with open(lathe.folder / "t.csv", newline="") as file:
        labels = [row["label"] for row in csv.DictReader(file)]
    tested = predictions_of(run, "predictions/test.csv")
    assert [labels[int(row["row"])] for row in tested] == [row["label"] for row in tested]
    job = lathe.predict_job(Path(run["folder"], "output"), "t.csv", data__part_rows=7)
    scored = [int(row["row"]) for row in predictions_of(lathe("run", job))]
    assert scored == [i for i, label in enumerate(labels) if label]
