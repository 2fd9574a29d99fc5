"""Which column is the label, which are keys, and when Lathe asks."""

import datetime
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml
from peers.examples import write_csv
from peers.harness import ROOT
from peers.memory_cap import SANITIZED, capped

COUNT = 120
SORTED = [i * 2 // COUNT for i in range(COUNT)]
RANDOM = np.random.default_rng(1)
NOISE = RANDOM.normal(size=COUNT).round(3).tolist()
FLIPS = RANDOM.integers(2, size=COUNT).tolist()
AGES = RANDOM.integers(18, 80, size=COUNT).tolist()
GAPS = (5000 + RANDOM.integers(1, 9, size=COUNT).cumsum()).tolist()
STEPS = list(range(1001, 1001 + COUNT))
REGIONS = RANDOM.choice(["north", "south", "east"], COUNT).tolist()
WORDS = ["my", "card", "was", "lost", "how", "can", "I", "top", "up", "the", "account", "today"]
SENTENCES = [" ".join(RANDOM.choice(WORDS, 7)) for _ in range(COUNT)]


def job_for(lathe, columns, **changes):
    write_csv(lathe.folder / "t.csv", list(columns), zip(*columns.values(), strict=True))
    return lathe.classifier_job(data__train="t.csv", **changes)


def resolved(lathe, job, *settings):
    """The data options that a run of `job` would resolve to."""
    run = lathe("run", job, "--prepare", *settings)
    return yaml.safe_load(Path(run["folder"], "config.yaml").read_text())["data"]


def answers(lathe, job, key):
    """The data options under each choice of the job's question."""
    question = lathe("check", job, status=2)
    assert question["key"] == key and key in question["error"] and "t.csv" in question["error"]
    return [resolved(lathe, job, f"--set={key}={choice}") for choice in question["choices"]]


@pytest.mark.parametrize("values", [STEPS, GAPS, GAPS[::-1]], ids=["steps", "gaps", "falling"])
def test_a_key_by_its_name_is_no_input(lathe, values):
    names = ["customer_no", "Account Number", "customerid", "userID", "CUSTID", "invoice", "Row #"]
    columns = {"x": NOISE} | dict.fromkeys(names, values) | {"label": SORTED}
    assert resolved(lathe, job_for(lathe, columns))["select"] == ["x"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Kundennummer", STEPS),
        ("zyx", STEPS),
        ("zyx", GAPS),
        ("zyx", [value // 12 for value in GAPS]),
        ("created", [1.7e9 + value * 1.25 for value in GAPS]),
        ("when", [f"{datetime.date.fromordinal(733000 + day):%m/%d/%Y}" for day in GAPS]),
    ],
)
def test_any_other_column_that_rises_with_the_classes_is_asked_about(lathe, name, values):
    job = job_for(lathe, {"x": NOISE, name: values, "label": SORTED})
    assert [each["select"] for each in answers(lathe, job, "data.select")] == [["x"], ["x", name]]


def test_a_rising_column_that_tells_nothing_asks_nothing(lathe):
    job = job_for(lathe, {"x": NOISE, "zyx": GAPS, "label": FLIPS})
    assert resolved(lathe, job)["select"] == ["x", "zyx"]


def test_measurements_stay_inputs(lathe):
    shuffled = RANDOM.permutation(GAPS).tolist()
    columns = {"id": range(COUNT), "pressure_kpa": GAPS, "Dose (mg)": range(1, COUNT + 1)}
    columns |= {"kiln": STEPS, "LIQUID": shuffled, "amount_paid": shuffled, "uv_index": NOISE}
    columns |= {"gain": sorted(NOISE), "label": SORTED}
    job = job_for(lathe, columns)
    assert resolved(lathe, job)["select"] == list(columns)[1:-1]
    assert len(lathe("check", job)["warnings"]) == 1


@pytest.mark.parametrize(
    ("file", "measured"),
    [("oven.csv", "[humidity, temperature_c]"), ("water.csv", "[DEPTH, HUMIC_ACID]")],
)
def test_the_case_of_series_taken_for_an_id(lathe, file, measured):
    shutil.copytree(ROOT / "tests/cases/series-taken-for-id", lathe.folder, dirs_exist_ok=True)
    words = ["run", "job.yaml", f"--set=data.train={file}", "--set=compute.device=cpu"]
    detected = lathe(*words)["result"]["test"]
    assert detected == lathe(*words, f"--set=data.select={measured}")["result"]["test"]
    assert detected["accuracy"] > 0.9


def test_a_repeated_key_with_few_values_may_be_a_group_or_a_category(lathe):
    stores = [f"s{i % 12}" for i in range(COUNT)]
    job = job_for(lathe, {"store_id": stores, "x": NOISE, "label": FLIPS[:12] * 10})
    [grouped] = answers(lathe, job, "data.group")
    assert (grouped["group"], grouped["select"]) == ("store_id", ["x"])
    assert "group" not in resolved(lathe, job, "--set=data.categorical=store_id")
    job = job_for(lathe, {"store_id": stores, "x": NOISE, "label": FLIPS})
    assert resolved(lathe, job)["select"] == ["store_id", "x"]


@pytest.mark.parametrize("key", ["ignore", "select", "categorical", "label", "group", "time"])
def test_a_mistyped_column_is_refused(lathe, key):
    job = job_for(lathe, {"leak": FLIPS, "x": NOISE, "label": FLIPS}, data__window=2)
    assert "nearest is 'leak'" in lathe.refusal("check", job, f"--set=data.{key}=leek")


def test_an_ignored_column_may_be_another_splits(lathe):
    write_csv(lathe.folder / "v.csv", ["x", "note", "label"], [[9, "a", 0], [8, "b", 1]])
    job = job_for(
        lathe, {"x": NOISE, "label": FLIPS}, data__validation="v.csv", data__ignore="note"
    )
    assert lathe("check", job)["rows"] == {"train": COUNT, "validation": 2}


@pytest.mark.parametrize(
    ("columns", "choices"),
    [
        ({"Churn": FLIPS, "usage": NOISE, "age": AGES, "region": REGIONS}, ["Churn", "region"]),
        ({"x": NOISE, "member": FLIPS, "kind": REGIONS}, ["kind", "member"]),
        ({"kind": REGIONS, "x": NOISE, "y": NOISE[::-1]}, ["kind"]),
        ({"x": NOISE, "class": REGIONS, "survived": FLIPS}, ["class", "survived"]),
        ({"x": NOISE, "a: b": FLIPS, "7": REGIONS}, ["7", "a: b"]),
    ],
)
def test_a_label_among_several_is_asked_for(lathe, columns, choices):
    job = job_for(lathe, columns, data__header="yes")
    assert [each["label"] for each in answers(lathe, job, "data.label")] == choices


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"usage": NOISE, "age": AGES, "Churn": FLIPS}, "Churn"),
        ({"Label": FLIPS, "usage": NOISE, "region": REGIONS}, "Label"),
        ({"region": REGIONS, "usage": NOISE, "class": FLIPS}, "class"),
        ({"class": FLIPS, "usage": NOISE}, "class"),
    ],
)
def test_a_certain_label_asks_nothing(lathe, columns, label):
    assert resolved(lathe, job_for(lathe, columns))["label"] == label


def test_the_public_sets_ask_nothing(lathe, shared):
    patterns = ["uci-wine*/*.csv", "uci-shuttle/*.tst", "uci-yeast/*.data", "**/*s_TRAIN.ts"]
    files = [file for pattern in patterns for file in (shared / "data").glob(pattern)]
    assert len(files) == 6
    for file in files:
        assert lathe("check", lathe.classifier_job(data__train=file))["rows"]["validation"] > 0


@pytest.mark.parametrize("changes", [{}, {"data__select": "body"}, {"data__categorical": "body"}])
def test_free_text_is_refused_as_text(lathe, changes):
    job = job_for(lathe, {"body": SENTENCES, "label": REGIONS}, **changes)
    assert "'body'" in (refusal := lathe.refusal("check", job)) and "is free text" in refusal


def test_free_text_beside_other_inputs_can_be_left_out(lathe):
    job = job_for(lathe, {"body": SENTENCES, "x": NOISE, "label": REGIONS})
    assert [each["select"] for each in answers(lathe, job, "data.ignore")] == [["x"]]


def test_words_among_many_numbers_are_asked_about(lathe):
    sizes = [value if i < 40 else "unknown" for i, value in enumerate(NOISE)]
    job = job_for(lathe, {"size": sizes, "x": NOISE, "label": FLIPS})
    assert [each["categorical"] for each in answers(lathe, job, "data.categorical")] == [["size"]]


def classes_under(lathe, job, *settings):
    counts = lathe("check", job, *settings)["classes"]
    return {name: rows + counts["validation"][name] for name, rows in counts["train"].items()}


def test_labels_ignore_case_but_single_letters_are_asked_about(lathe):
    job = job_for(lathe, {"x": NOISE, "label": ["Été", "ÉTÉ", "winter", "Winter "] * 30})
    assert classes_under(lathe, job) == {"Été": 60, "winter": 60}
    job = job_for(lathe, {"x": NOISE, "label": ["a", "A", "b"] * 40})
    question = lathe("check", job, status=2)
    assert (question["key"], question["choices"]) == ("data.label_case", ["ignore", "keep"])
    assert classes_under(lathe, job, "--set=data.label_case=ignore") == {"a": 80, "b": 40}
    assert classes_under(lathe, job, "--set=data.label_case=keep") == dict.fromkeys("aAb", 40)


def test_a_label_that_may_mean_none_is_asked_about(lathe):
    job = job_for(lathe, {"x": NOISE, "label": ["EU", "NA", "AS"] * 40})
    question = lathe("check", job, status=2)
    assert (question["key"], question["choices"]) == ("data.missing_labels", ["skip", "class"])
    assert classes_under(lathe, job, "--set=data.missing_labels=skip") == {"AS": 40, "EU": 40}
    assert classes_under(lathe, job, "--set=data.missing_labels=class")["NA"] == 40
    job = job_for(lathe, {"x": NOISE, "label": ["+", "-"] * 60})
    assert classes_under(lathe, job) == {"+": 60, "-": 60}


def test_a_file_of_labels_in_another_order_is_refused(lathe):
    write_csv(lathe.folder / "y.csv", ["id", "kind"], zip(STEPS[::-1], REGIONS, strict=True))
    job = job_for(lathe, {"id": STEPS, "x": NOISE}, data__train_labels="y.csv")
    assert "y.csv, line 2: this is the label of '1120'" in lathe.refusal("check", job)


def test_windows_that_lose_most_rows_are_refused(lathe):
    hosts = [min(i // 5, 16) for i in range(COUNT)]
    job = job_for(lathe, {"h": hosts, "x": NOISE, "label": FLIPS}, data__group="h", data__window=10)
    assert "Only 40 of the 120 rows" in lathe.refusal("check", job)


@pytest.mark.skipif(SANITIZED, reason="sanitizers need more memory than the cap")
def test_too_many_rows_for_the_memory_limit_are_refused(lathe):
    (lathe.folder / "big.csv").write_text("x,label\n" + "1,0\n2,1\n" * 10_000_000)
    message = capped(lathe, "check", lathe.classifier_job(data__train="big.csv"))
    (lathe.folder / "big.csv").unlink()
    assert "big.csv" in message and "500 MB, which is this process's memory limit" in message
