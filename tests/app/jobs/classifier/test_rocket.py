"""The rocket architecture against PyTorch's convolutions and scikit-learn's ridge regression."""

import itertools
import json
import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from peers.examples import make_series, predictions_of, write_splits, write_ts
from safetensors.numpy import load_file
from sklearn.linear_model import Ridge
from sklearn.utils.class_weight import compute_sample_weight


def rocket_job(lathe, **changes):
    keys, splits = write_splits(lathe.folder, "rocket")
    defaults = {
        "training__epochs": None,
        "training__learning_rate": None,
        "model__architecture": None,
    }
    return lathe.classifier_job(**keys | defaults | {"model__hidden": [168]} | changes), splits


def features_of(series, weights):
    """Standardised features, by PyTorch's convolution in double precision."""
    series = torch.tensor(series[:, ~np.isnan(series[0])], dtype=torch.double)
    features = []
    patterns = itertools.cycle(itertools.combinations(range(9), 3))
    for index, dilation in enumerate(weights["rocket.dilations"].astype(int).tolist()):
        kernel = torch.zeros(1, len(series), 9, dtype=torch.double)
        channels = [int(each) for each in weights["rocket.channels"][index] if each >= 0]
        kernel[0, channels] = 3 * torch.eye(9).double()[list(next(patterns))].sum(0) - 1
        fits = (index + index // 84) % 2 and series.shape[1] > 8 * dilation
        outputs = torch.conv1d(series, kernel, None, 1, "valid" if fits else "same", dilation)[0]
        excess = (outputs.numpy()[:, None] - weights["rocket.biases"][index]).clip(0)
        above = (excess > 0).sum(0)
        features += [above / len(outputs), excess.sum(0) / above.clip(1)]
    return (np.concatenate(features) - weights["rocket.mean"]) * weights["rocket.factor"]


def test_the_head_starts_at_a_weighted_ridge_regression_of_the_convolutions(lathe, device):
    plain = {"model__scaling": "none", "training__learning_rate": 0, "compute__device": device}
    job, splits = rocket_job(lathe, **plain)
    run = lathe("run", job)
    assert (
        json.loads(Path(run["folder"], "output/config.json").read_text())["architecture"]
        == "rocket"
    )
    weights = load_file(Path(run["folder"], "output/model.safetensors"))
    train, test = (
        np.stack([features_of(each, weights) for each in splits[s][0]]) for s in ("train", "test")
    )
    assert abs(train.mean(0)).max() < 0.003 and 0.8 < (train**2).sum(1).mean() < 1.01

    logits = torch.tensor(test @ weights["head.weight"].T + weights["head.bias"])
    ours = [float(row["score"]) for row in predictions_of(run, "predictions/test.csv")]
    assert ours == pytest.approx(logits.softmax(1).amax(1).tolist(), abs=0.01)

    labels = splits["train"][1]
    targets, balance = 2 * np.eye(3)[labels] - 1, compute_sample_weight("balanced", labels)
    likeness = [
        np.corrcoef(
            Ridge(alpha).fit(train, targets, balance).coef_.ravel(), weights["head.weight"].ravel()
        )[0, 1]
        for alpha in np.logspace(-5, 1, 13)
    ]
    assert max(likeness) > 0.9999


@pytest.mark.parametrize("rows", [45, 2400], ids=["features kept", "features recomputed"])
def test_a_resume_is_exact_and_two_ranks_agree(lathe, rows):
    train = write_ts(lathe.folder / "more.ts", *make_series(rows, 1))
    job, _ = rocket_job(lathe, data__train=train, training__epochs=2, model__dropout=0)
    whole = lathe("run", job)
    assert whole["result"]["test"]["accuracy"] > 0.85
    assert lathe.outcome(lathe("resume", lathe("run", job, "--stop-at", 3)["id"])) == lathe.outcome(
        whole
    )
    ranks = lathe("run", job, "--set=compute.ranks=2")
    assert lathe.series(ranks, "train/loss") == pytest.approx(
        lathe.series(whole, "train/loss"), abs=1e-4
    )


def test_predict_the_script_and_a_fork_use_the_same_kernels(lathe):
    job, splits = rocket_job(lathe, model__shapes="yes")
    run = lathe("run", job)
    folder = Path(lathe("export", run["id"], "exported")["folder"])
    assert lathe("verify", folder)["ok"]
    theirs = [float(row["score"]) for row in predictions_of(run, "predictions/test.csv")]
    scored = lathe("run", lathe.predict_job(folder, lathe.folder / "test.ts"))
    assert [float(row["score"]) for row in predictions_of(scored)] == pytest.approx(
        theirs, abs=1e-6
    )
    script = runpy.run_path(folder / "score.py")["Model"](folder)
    names = script.config["data"]["columns"][:2]
    ours = [
        max(script.score(dict(zip(names, each, strict=True))).values())
        for each in splits["test"][0]
    ]
    assert ours == pytest.approx(theirs, abs=1e-4)
    fork = load_file(
        Path(lathe("fork", run["id"], "--set=seed=1")["folder"], "output/model.safetensors")
    )
    assert np.array_equal(
        fork["rocket.biases"], load_file(folder / "model.safetensors")["rocket.biases"]
    )


def test_a_fork_gets_the_schedule_of_a_head_that_is_not_solved(lathe):
    run = lathe("run", rocket_job(lathe)[0])
    fork = lathe("fork", run["id"], "--set=seed=1")
    ours, theirs = (lathe.series(each, "train/learning_rate") for each in (fork, run))
    assert len(ours) == 5 * len(theirs)
    assert (max(ours.values()), max(theirs.values())) == pytest.approx((3e-3, 1e-4))
