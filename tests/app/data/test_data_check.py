"""What lathe check finds in data."""

import transformers
from peers.examples import make_rows, write_csv, write_rows
from peers.harness import MODELS


def warning_with(report, text):
    (found,) = (warning for warning in report["warnings"] if text in warning)
    return found


def test_clean_data_gets_its_class_counts_and_no_warning(lathe):
    train = write_rows(lathe.folder / "train.csv", *make_rows(180, 1))
    job = lathe.classifier_job(data__train=train, data__test_fraction=0.2)
    report = lathe("check", job)
    assert report["warnings"] == []
    assert report["rows"] == {"train": 126, "validation": 18, "test": 36}
    assert report["classes"]["test"] == {"0": 24, "1": 8, "2": 4}
    assert "(0: 12, 1: 4, 2: 2)" in lathe.text("check", job)


def test_faults_in_rows_and_columns_are_found(lathe):
    header = ["row", "code", "site", "x", "y"]
    rows = [[i, f"k{i}", "north", i * i, "pq"[i % 2]] for i in range(30)]
    rows[20][3] = 4
    held = [[1, "k", "north", 9, "q"], [2, "l", "north", 25, "p"], [3, "m", "north", -1, "r"]]
    job = lathe.classifier_job(
        data__train=write_csv(lathe.folder / "t.csv", header, rows),
        data__validation=write_csv(lathe.folder / "v.csv", header, held),
    )
    report = lathe("check", job)
    assert "left out" in warning_with(report, "'row' of t.csv looks like an id")
    assert "left out" in warning_with(report, "'code' of t.csv looks like an id")
    assert "'site'" in warning_with(report, "constant")
    assert "t.csv, line 22, like line 4" in warning_with(report, "1 duplicate row")
    assert "v.csv, line 2, like t.csv, line 5" in warning_with(report, "shares 2 rows")
    assert "v.csv, line 3, like t.csv, line 7" in warning_with(report, "1 input with two")
    assert "train split" in warning_with(report, "no row of the class 'r'")
    assert "v.csv, line 4" in warning_with(report, "label 'r' is not in the training")
    assert lathe("check", job, "--set=data.drop_duplicates=yes")["rows"]["train"] == 29
    assert lathe("run", job)["result"]["validation"]["classes"][2]["recall"] == 0


def test_doubtful_labels_groups_and_times_are_found(lathe):
    rows = [[i % 2, f"h{i % 3}", i // 6, i * i, ["p", "NA"][i % 2]] for i in range(30)]
    table = write_csv(lathe.folder / "t.csv", ["target", "host", "at", "x", "state"], rows)
    held = write_csv(
        lathe.folder / "v.csv", ["target", "host", "at", "x", "state"], [[0, "h1", 0, 2, "p"]]
    )
    job = lathe.classifier_job(
        data__train=table, data__validation=held, data__group="host", data__time="at"
    )
    assert lathe("check", job, status=2)["choices"] == ["target", "state"]
    assert "line 3: the label 'NA'" in lathe.refusal("check", job, "--set=data.label=state")
    report = lathe("check", job, "--set=data.label=state", "--set=data.missing_labels=class")
    assert "'h1'" in warning_with(report, "shares groups")
    assert "15 rows" in warning_with(report, "the time of another")


def test_a_file_of_labels_keeps_their_spaces(lathe):
    (lathe.folder / "x.csv").write_text("a,label\n" + "".join(f"{i % 7},1\n" for i in range(30)))
    (lathe.folder / "y.txt").write_text("very good\nnot good\nvery bad\n" * 10)
    report = lathe("check", lathe.classifier_job(data__train="x.csv", data__train_labels="y.txt"))
    assert list(report["classes"]["train"]) == ["not good", "very bad", "very good"]
    assert not any("'label'" in warning for warning in report["warnings"])


def test_a_column_of_numbers_and_words_trains_as_categories(lathe):
    rows = [[i % 9 if i < 30 else ["few", "many"][i % 2], i % 2] for i in range(200)]
    job = lathe.classifier_job(data__train=write_csv(lathe.folder / "t.csv", ["n", "y"], rows))
    assert "'n'" in warning_with(lathe("check", job), "both numbers and text")
    assert lathe("run", job)["state"] == "finished"


def test_swapped_pairs_truncation_and_unknown_tokens_are_found(lathe):
    pairs = [[f"north shop {i}", "shop " * i + "☃ " * (i // 2) + str(i), i % 2] for i in range(20)]
    held = [[pairs[1][1], pairs[1][0], 1], [pairs[2][0], pairs[2][1], 1], ["a", "b", 1]]
    header = ["left", "right", "label"]
    job = lathe.job(
        data__train=write_csv(lathe.folder / "t.csv", header, pairs),
        data__validation=write_csv(lathe.folder / "v.csv", header, held),
        data__test=None,
        model__max_length=24,
    )
    report = lathe("check", job)
    assert report["classes"]["validation"] == {"no match": 0, "match": 3}
    assert "validation" in warning_with(report, "no row of the class 'no match'")
    assert "1 with the sides swapped" in warning_with(report, "shares 2 rows")
    assert "v.csv, line 3, like t.csv, line 4" in warning_with(report, "two different labels")

    tokenizer = transformers.AutoTokenizer.from_pretrained(MODELS / "bert")
    encoded = [tokenizer(left, right)["input_ids"] for left, right, _ in pairs + held]
    cut = sum(len(ids) > 24 for ids in encoded) / len(encoded)
    unknown = sum(ids.count(tokenizer.unk_token_id) for ids in encoded)
    share = unknown / sum(len(ids) - 3 for ids in encoded)
    assert warning_with(report, "truncated").startswith(f"{cut:.1%}")
    assert warning_with(report, "unknown").startswith(f"{share:.1%}")


def test_useless_record_columns_are_found(lathe):
    header = ["name_a", "land_a", "no_a", "name_b", "land_b", "no_b", "label"]
    rows = [[f"a {i}", "uk", i, f"b {i}", "uf"[i % 2], i % 3, i % 2] for i in range(30)]
    train = write_csv(lathe.folder / "t.csv", header, rows)
    report = lathe("check", lathe.job(data__train=train, data__validation=None, data__test=None))
    assert "'land_a'" in warning_with(report, "constant")
    assert "'no_a'" in warning_with(report, "like an id")


def test_the_wine_data_has_its_duplicates(lathe, shared):
    for colour, count in [("red", 240), ("white", 937)]:
        job = lathe.classifier_job(
            data__train=shared / f"data/uci-wine-quality/winequality-{colour}.csv"
        )
        assert f"has {count} duplicate rows" in warning_with(lathe("check", job), "duplicate")
