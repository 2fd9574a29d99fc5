"""training.crop, against the losses that PyTorch gives for every possible crop."""

from pathlib import Path

import numpy as np
import pytest
import torch
from peers import networks
from peers.examples import write_csv, write_ts


def long_series_job(lathe, steps=200, **changes):
    random = np.random.default_rng(0)
    series = random.normal(size=(12, 1, steps)).round(2).astype(np.float32)
    path = write_ts(lathe.folder / f"{steps}.ts", series, np.arange(12) % 3)
    options = {
        "data__train": path,
        "data__validation": path,
        "model__architecture": "cnn",
        "model__hidden": [8],
        "model__dropout": 0,
        "training__batch_size": 4,
    }
    return lathe.classifier_job(**options | changes), series


def test_a_step_sees_a_slice_and_validation_the_whole_series(lathe):
    job, series = long_series_job(
        lathe,
        20,
        model__architecture="gru",
        model__scaling="none",
        training__crop=0.25,
        training__learning_rate=0,
        training__shuffle=False,
        training__batch_size=1,
    )
    run = lathe("run", job)
    peer = networks.load(Path(run["folder"], "output"), 1)

    def loss(row, first, cut):
        logits = peer(torch.tensor(series[None, row, :, first : first + 20 - cut]))
        return -logits.log_softmax(1)[0, row % 3].item()

    crops = [(first, cut) for cut in range(5) for first in range(cut + 1)]
    seen = set()
    for step, ours in lathe.series(run, "train/loss").items():
        gap, crop = min((abs(loss((step - 1) % 12, *each) - ours), each) for each in crops)
        assert gap < 1e-5
        seen.add(crop)
    assert len(seen) > 8
    whole = np.mean([loss(row, 0, 0) for row in range(12)])
    assert run["result"]["validation"]["loss"] == pytest.approx(whole, abs=1e-5)


def test_long_series_are_cropped_alike_after_a_resume_and_on_two_ranks(lathe):
    job, _ = long_series_job(lathe)
    whole = lathe("run", job)
    losses = lathe.series(whole, "train/loss")
    assert losses == lathe.series(lathe("run", job, "--set=training.crop=0.1"), "train/loss")
    assert losses != lathe.series(lathe("run", job, "--set=training.crop=0"), "train/loss")
    resumed = lathe("resume", lathe("run", job, "--stop-at", 4)["id"])
    assert lathe.outcome(resumed) == lathe.outcome(whole)
    ranks = lathe("run", job, "--set=compute.ranks=2")
    assert lathe.series(ranks, "train/loss") == pytest.approx(losses, abs=1e-3)


def test_short_series_and_windows_are_not_cropped_by_default(lathe):
    values = np.random.default_rng(0).normal(size=1800).round(2)
    rows = [[value, place // 150 % 2] for place, value in enumerate(values)]
    table = write_csv(lathe.folder / "long.csv", ["a", "label"], rows)
    windows = {"data__train": table, "data__validation": table, "data__window": 150}
    for job, _ in (long_series_job(lathe, 100), long_series_job(lathe, **windows)):
        plain = lathe("run", job, "--set=training.crop=0")
        assert lathe.series(lathe("run", job), "train/loss") == lathe.series(plain, "train/loss")


@pytest.mark.parametrize("architecture", ["mlp", "rocket"])
def test_a_model_that_cannot_crop_refuses_the_option(lathe, architecture):
    job, _ = long_series_job(lathe, model__architecture=architecture, training__crop=0.1)
    assert "training.crop has no effect" in lathe.refusal("check", job)
