"""What a finished run reports, and the ways in which pairs can be given."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from peers.harness import MODELS, serve
from peers.pairs import make_pairs, read_table, write_table
from sklearn import metrics


def columns(run, split):
    rows = read_table(f"{run['folder']}/predictions/{split}.csv")
    assert list(rows[0]) == ["row", "label", "prediction", "score"]
    return [[float(row[name]) for row in rows] for name in rows[0]]


def fingerprint(run):
    return yaml.safe_load(Path(run["folder"], "output/lathe_meta.yaml").read_text())["fingerprint"]


@pytest.mark.parametrize("split", ["validation", "test"])
def test_metrics_equal_scikit_learn(trained, split):
    _, run = trained
    _, labels, predictions, scores = columns(run, split)
    assert predictions == [score >= run["result"]["threshold"] for score in scores]
    assert run["result"][split] == pytest.approx(
        {
            "f1": metrics.f1_score(labels, predictions),
            "precision": metrics.precision_score(labels, predictions),
            "recall": metrics.recall_score(labels, predictions),
            "accuracy": metrics.accuracy_score(labels, predictions),
            "loss": metrics.log_loss(labels, scores),
        }
    )


def test_the_best_step_and_threshold_come_from_validation(trained):
    lathe, run = trained
    _, labels, _, scores = columns(run, "validation")
    best = max(metrics.f1_score(labels, [s >= cut for s in scores]) for cut in scores)
    curve = lathe.series(run, "validation/f1")
    assert list(curve) == [10, 20, 30]
    assert run["result"]["validation"]["f1"] == pytest.approx(best)
    assert curve[run["result"]["best_step"]] == max(curve.values()) == pytest.approx(best)


def test_the_output_has_the_best_weights_and_not_the_last(lathe):
    run = lathe("run", lathe.job(training__epochs=30, training__patience=3))
    best = run["result"]["best_step"]
    assert run["step"] == best + 30 < 300
    folder = Path(run["folder"])
    kept = (folder / f"checkpoints/step-{best:08}/model.safetensors").read_bytes()
    assert (folder / "output/model.safetensors").read_bytes() == kept


def test_of_equal_scores_the_lowest_loss_is_the_best(lathe):
    pairs = [pair for pair in make_pairs(60, 2) if pair[2]]
    matches = write_table(lathe.folder / "matches.csv", pairs)
    other = next(pair for pair in make_pairs(60, 2) if not pair[2])
    train = write_table(lathe.folder / "train.csv", [*pairs, other])
    run = lathe("run", lathe.job(data__train=train, data__validation=matches))
    assert set(lathe.series(run, "validation/f1").values()) == {1}
    losses = lathe.series(run, "validation/loss")
    shown = lathe("show", run["id"])["metrics"]["validation/f1"]["best_step"]
    assert shown == run["result"]["best_step"] == min(losses, key=losses.get) > 1


def test_without_a_validation_file_each_class_gives_its_share(lathe):
    job = lathe.job(data__validation=None, data__test=None, data__validation_fraction=0.25)
    counts = lathe("check", job)["rows"]
    run = lathe("run", job)
    rows, labels, _, _ = columns(run, "validation")
    pairs = make_pairs(160, 1)
    assert counts == {"train": 160 - len(rows), "validation": len(rows)}
    assert labels == [pairs[int(row)][2] for row in rows]
    assert sum(labels) == pytest.approx(sum(pair[2] for pair in pairs) / 4, abs=1)
    assert "test" not in run["result"]


def test_fewer_rows_than_a_batch_still_train(lathe):
    job = lathe.job(data__train=write_table(lathe.folder / "few.csv", make_pairs(5, 1)))
    assert any("5 training rows" in warning for warning in lathe("check", job)["warnings"])
    run = lathe("run", job)
    assert run["step"] == 3
    trained = Path(run["folder"], "output/model.safetensors").read_bytes()
    assert trained[-4096:] not in (MODELS / "bert/model.safetensors").read_bytes()


def test_three_layouts_of_the_same_pairs_train_alike(lathe):
    pairs = make_pairs(48, 1)
    records = [((a, f"city {i % 5}"), (b, f"city {i % 3}"), y) for i, (a, b, y) in enumerate(pairs)]
    text = "name: {} | city: {}".format
    (lathe.folder / "plain.txt").write_text(
        "".join(f"{text(*a)}\t{text(*b)}\t{y}\n" for a, b, y in records)
    )
    header = ["label", "name_a", "city_a", "name_b", "city_b"]
    write_table(lathe.folder / "wide.csv", [(y, *a, *b) for a, b, y in records], header)
    for side, name in enumerate(["a.csv", "b.csv"]):
        rows = [(f"{side}-{i}", *record[side]) for i, record in enumerate(records)]
        write_table(lathe.folder / name, rows[::-1], ["id", "name", "city"])
    ids = [(f"0-{i}", f"1-{i}", y) for i, (_, _, y) in enumerate(records)]
    write_table(lathe.folder / "ids.csv", ids, ["ltable_id", "rtable_id", "label"])

    def outcome(**data):
        return lathe.outcome(
            lathe("run", lathe.job(data__validation=None, data__test=None, **data))
        )

    plain = outcome(data__train="plain.txt")
    assert outcome(data__train="wide.csv") == plain
    assert (
        outcome(data__train="ids.csv", data__left_table="a.csv", data__right_table="b.csv") == plain
    )


def test_cells_reach_the_tokenizer_unchanged(lathe):
    cells = ["null", "NA", "00123", "None", 'two\nlines, "quoted"', "1e5", "  padded "]
    data = write_table(lathe.folder / "cells.csv", [(c, c) for c in cells], ["left", "right"])
    source = MODELS / "roberta"
    run = lathe("run", lathe.predict_job(source, data, compute__precision="fp32"))
    scored = [float(row["score"]) for row in read_table(f"{run['folder']}/output/predictions.csv")]
    direct = serve(
        *({"command": "score", "model": str(source), "left": c, "right": c} for c in cells)
    )
    assert scored == pytest.approx([answer["score"] for answer in direct], abs=1e-5)


@pytest.mark.parametrize("cells", ["text", "numbers"])
def test_a_german_locale_changes_nothing(lathe, cells):
    locales = lathe.folder / "locales"
    locales.mkdir()
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", locales / "de_DE.UTF-8"], check=True)
    rows = [(f"{a} 9.8e-2", b, f"{y}.0") for a, b, y in make_pairs(40, 1)]
    if cells == "numbers":
        rows = [(f"{row}.5", ["9.8e-2", "1.25"][row % 2], row % 2) for row in range(40)]
    make_job = lathe.job if cells == "text" else lathe.classifier_job
    job = make_job(data__train=write_table(lathe.folder / "numbers.csv", rows))
    job.write_text(job.read_text() + "training.weight_decay: 9.8e-2\n")
    runs = []
    for locale in ["C", "de_DE.UTF-8"]:
        lathe.env |= {"LOCPATH": str(locales), "LC_ALL": locale}
        runs.append(lathe("run", job))
    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=lathe.env) == b"1,0"
    assert lathe.outcome(runs[0]) == lathe.outcome(runs[1])
    assert fingerprint(runs[0]) == fingerprint(runs[1])
    assert fingerprint(runs[1])["training.weight_decay"] == 0.098
    assert len({Path(run["folder"], "config.yaml").read_bytes() for run in runs}) == 1


def test_the_fingerprint_has_no_paths_and_no_speed_knobs(lathe, trained):
    moved = shutil.copytree(MODELS / "bert", lathe.folder / "moved")
    data = shutil.copy(MODELS / "train.csv", lathe.folder / "moved.csv")
    job = lathe.job(model__source=moved, data__train=data, compute__micro_batch=4, name="other")
    assert fingerprint(lathe("run", job)) == fingerprint(trained[1])


def test_the_public_layouts_are_read(lathe, shared):
    ditto = shared / "data/em-ditto/Structured/Amazon-Google"
    names = {"train": "train", "validation": "valid", "test": "test"}
    job = lathe.job(**{f"data__{key}": ditto / f"{name}.txt" for key, name in names.items()})
    assert lathe("check", job)["rows"] == {"train": 6874, "validation": 2293, "test": 2293}
    folders = [path.parent for path in shared.glob("data/em-deepmatcher/**/tableA.csv")]
    assert folders
    for folder in folders:
        files = {key: folder / f"{name}.csv" for key, name in names.items()}
        job = lathe.job(
            **{f"data__{key}": file for key, file in files.items()},
            data__left_table=folder / "tableA.csv",
            data__right_table=folder / "tableB.csv",
        )
        assert lathe("check", job)["rows"] == {k: len(read_table(f)) for k, f in files.items()}


def test_the_example_is_whole_and_overwrites_nothing(lathe):
    name = lathe("example")[0]["name"]
    job = lathe("example", name, "demo")["job"]
    report = lathe("check", job, "--set", f"model.source={MODELS / 'bert'}")
    # The tiny model cuts text into far more tokens than the real one.
    assert [each for each in report["warnings"] if "token" not in each] == []
    assert list(report["rows"]) == ["train", "validation", "test"]
    Path(job).write_text("mine")
    assert "already" in lathe.refusal("example", name, "demo")
    assert Path(job).read_text() == "mine"
    assert len(os.listdir(lathe.folder / "demo")) == 4
