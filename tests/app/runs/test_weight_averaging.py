"""The saved model is the running average of the weights, and training goes on without it."""

from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

PLAN = {"training__max_steps": 32, "training__validate_every": 32}


def weights_at(run, step):
    return load_file(Path(run["folder"], f"checkpoints/step-{step:08}/model.safetensors"))


def test_the_output_is_the_average_of_a_run_without_averaging(lathe):
    plain = lathe("run", lathe.job(**PLAN), "--stop-at", 16)
    mean = weights_at(plain, 16)
    for step, stop in [(24, ["--stop-at", 24]), (32, [])]:
        plain = lathe("resume", plain["id"], *stop)
        now = weights_at(plain, step)
        mean = {name: mean[name] + 16 / step * (now[name] - mean[name]) for name in mean}
    averaged = lathe("run", lathe.job(**PLAN, training__weight_averaging=0.5))
    assert lathe.series(averaged, "train/loss") == lathe.series(plain, "train/loss")
    for name, weight in load_file(Path(averaged["folder"], "output/model.safetensors")).items():
        np.testing.assert_allclose(weight, mean[name], atol=1e-6)
    ours, theirs = (run["result"]["validation"]["loss"] for run in (averaged, plain))
    assert lathe.series(averaged, "validation/loss")[32] == pytest.approx(ours) != theirs


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_resume_is_exact(lathe, ranks):
    job = lathe.job(training__weight_averaging=1, compute__ranks=ranks)
    resumed = lathe("resume", lathe("run", job, "--stop-at", 19)["id"])
    assert lathe.outcome(resumed) == lathe.outcome(lathe("run", job))
