"""The classifier against PyTorch's modules, scikit-learn and the reference loop."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from peers import networks
from peers.examples import ARCHITECTURES, make_rows, predictions_of, write_rows, write_splits
from sklearn import metrics, preprocessing
from sklearn.utils.class_weight import compute_class_weight

PLAIN = {"model__scaling": "none", "model__dropout": 0, "training__shuffle": False}


def first_weights(lathe, job, inputs):
    run = lathe("run", job, "--set=training.learning_rate=0", "--set=training.max_steps=1")
    return networks.load(Path(run["folder"], "output"), inputs)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_losses_and_scores_are_those_of_pytorch(lathe, architecture, device):
    keys, splits = write_splits(lathe.folder, architecture)
    batch = 70 if architecture == "mlp" else 16
    job = lathe.classifier_job(
        **keys | PLAIN,
        model__hidden=[20, 20],
        model__patch=1 if architecture == "gru" else 2,
        training__batch_size=batch,
        training__weight_decay=0.5,
        compute__device=device,
        compute__precision="fp32",
        compute__threads=2,
    )
    rows, labels = map(torch.tensor, splits["train"])
    weights = compute_class_weight("balanced", classes=np.arange(3), y=labels.numpy())
    peer = first_weights(lathe, job, rows.shape[1])
    losses = networks.train(
        peer,
        rows,
        labels,
        torch.tensor(weights).float(),
        batch,
        4,
        0.01,
        0.5,
        0.1 if architecture == "cnn" else 0,
    )
    run = lathe("run", job)
    assert list(lathe.series(run, "train/loss").values()) == pytest.approx(losses, abs=1e-4)

    best = networks.load(Path(run["folder"], "output"), rows.shape[1])
    scores, classes = best(torch.tensor(splits["test"][0])).softmax(1).max(1)
    predicted = predictions_of(run, "predictions/test.csv")
    assert [int(row["prediction"]) for row in predicted] == classes.tolist()
    assert [float(row["score"]) for row in predicted] == pytest.approx(scores.tolist(), abs=1e-4)


def test_history_and_stopping_are_those_of_the_reference(lathe, shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "reference")
    from train_loop import train_nn

    loader = torch.utils.data.DataLoader
    monkeypatch.setattr(
        torch.utils.data, "DataLoader", lambda data, shuffle=False, **how: loader(data, **how)
    )
    (rows, labels), (held, held_labels) = make_rows(9000, 1), make_rows(900, 2)
    labels[np.flatnonzero(labels == 2)[60:]] = 0  # makes class 2 so rare that its weight is clipped
    job = lathe.classifier_job(
        **PLAIN,
        data__train=write_rows(lathe.folder / "train.csv", rows, labels),
        data__validation=write_rows(lathe.folder / "held.csv", held, held_labels),
        training__epochs=None,
        training__learning_rate=None,
    )
    model = SimpleNamespace(module=first_weights(lathe, job, 4), select=lambda values: values)
    expected = train_nn(
        model=model,
        X_train=rows,
        y_train=labels,
        X_val=held,
        y_val=held_labels,
        n_classes=3,
        device="cpu",
    )
    run = lathe("run", job)
    ends = [18 * each["epoch"] for each in expected.history]
    # Unlike the reference, Lathe does not count the 3 epochs of the warm-up against its patience.
    assert run["step"] == 18 * (max(3, expected.best_epoch) + 8) < run["total_steps"]
    assert run["result"]["best_step"] == 18 * expected.best_epoch
    for metric, key, tolerance in [
        ("train/epoch_loss", "train_loss", 1e-4),
        ("train/learning_rate", "lr", 1e-9),
        ("validation/macro_f1", "val_macro_f1", 5e-3),
    ]:
        series = lathe.series(run, metric)
        wanted = [each[key] for each in expected.history]
        assert [series[step] for step in ends] == pytest.approx(wanted, abs=tolerance), metric


def test_metrics_are_those_of_scikit_learn_also_with_a_class_missing(lathe):
    keys, splits = write_splits(lathe.folder, "mlp")
    rows, labels = splits["validation"]
    write_rows(keys["data__validation"], rows, np.where(labels == 1, 0, labels))
    run = lathe("run", lathe.classifier_job(**keys))
    assert "validation split has no row of the class '1'" in lathe.log(run)
    for split in ("validation", "test"):
        table = predictions_of(run, f"predictions/{split}.csv")
        true, said = ([row[name] for row in table] for name in ("label", "prediction"))
        assert "1" in said
        results = run["result"][split]
        present = sorted(set(true))
        assert results["macro_f1"] == pytest.approx(
            metrics.f1_score(true, said, labels=present, average="macro")
        )
        assert results["accuracy"] == pytest.approx(metrics.accuracy_score(true, said))
        by_class = metrics.precision_recall_fscore_support(true, said, zero_division=0)
        for name, wanted in zip(["precision", "recall", "f1", "rows"], by_class, strict=True):
            assert [each[name] for each in results["classes"]] == pytest.approx(wanted)
    assert run["best"]["value"] == run["result"]["validation"]["macro_f1"]


def test_statistics_come_from_the_training_split_alone(lathe):
    rows, labels = make_rows(90, 3)
    rows[::7, 1] = np.nan
    train = write_rows(lathe.folder / "train.csv", rows * 5 + 3, labels)
    run = lathe("run", lathe.classifier_job(data__train=train, model__scaling="standard"))
    predicted = predictions_of(run, "predictions/validation.csv")
    held = [int(row["row"]) for row in predicted]
    scaler = preprocessing.StandardScaler().fit(np.delete(rows, held, 0) * 5 + 3)
    output = Path(run["folder"], "output")
    stored = json.loads((output / "config.json").read_text())["features"]["channels"]
    assert [each["centre"] for each in stored] == pytest.approx(scaler.mean_)
    assert [1 / each["factor"] for each in stored] == pytest.approx(scaler.scale_)
    inputs = torch.tensor(np.nan_to_num(scaler.transform(rows[held] * 5 + 3)))
    scores = networks.load(output, 4)(inputs).softmax(1).max(1).values.tolist()
    assert [float(row["score"]) for row in predicted] == pytest.approx(scores, abs=1e-5)


@pytest.mark.parametrize("hidden", [[20], [600, 500]], ids=["fused", "autograd"])
def test_a_batch_in_parts_is_divided_by_its_whole_weight(lathe, hidden):
    keys, _ = write_splits(lathe.folder, "mlp")
    job = lathe.classifier_job(**keys | PLAIN, model__hidden=hidden, training__max_steps=5)
    whole, parts = (lathe("run", job, f"--set=compute.micro_batch={rows}") for rows in (0, 3))
    assert lathe.series(parts, "train/loss") == pytest.approx(
        lathe.series(whole, "train/loss"), abs=1e-4
    )


@pytest.mark.parametrize(
    ("stem", "train", "test", "metric", "least"),
    [
        ("uci-shuttle/shuttle.", "trn", "tst", "macro_f1", 0.88),
        ("uea-japanese-vowels/JapaneseVowels_", "TRAIN.ts", "TEST.ts", "accuracy", 0.96),
        ("ucr-series/BasicMotions/BasicMotions_", "TRAIN.ts", "TEST.ts", "accuracy", 0.95),
        ("ucr-series/PLAID/PLAID_", "TRAIN.ts", "TEST.ts", "accuracy", 0.93),
    ],
)
def test_the_defaults_learn_public_data(lathe, shared, stem, train, test, metric, least):
    data = {"train": f"{shared}/data/{stem}{train}", "test": f"{shared}/data/{stem}{test}"}
    job = lathe.write_job({"job": "classifier", "data": data, "compute.threads": 1})
    assert lathe("run", job)["result"]["test"][metric] >= least
