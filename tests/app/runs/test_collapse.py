"""A run that collapses to one class says so while it trains, and in its result."""

import pytest
from peers.examples import write_splits
from peers.pairs import make_pairs, write_table


def test_a_cross_encoder_says_so_before_its_first_validation(lathe):
    train = write_table(lathe.folder / "train.csv", make_pairs(2400, 1))
    job = lathe.job(data__train=train, training__learning_rate=1, training__epochs=1)
    run = lathe("run", job, "--stop-at", 60)
    assert run["best"] is None and "may have collapsed to one class" in run["warning"]
    assert "Step 49: Training may have collapsed" in lathe.log(run)
    assert "may have collapsed" in lathe.text("show", run["id"])
    run = lathe("resume", run["id"])
    assert run["result"]["warnings"][0].startswith("The model has collapsed to one class")


@pytest.mark.parametrize(("rate", "collapses"), [(0.01, False), (10, True)])
def test_a_classifier_says_so_only_when_it_has(lathe, rate, collapses):
    keys, _ = write_splits(lathe.folder, "mlp")
    settings = {"training__learning_rate": rate, "training__epochs": 8, "model__hidden": [4, 4, 4]}
    run = lathe("run", lathe.classifier_job(**keys | settings))
    assert ("warning" in run) == ("collapsed" in str(run["result"].get("warnings"))) == collapses
