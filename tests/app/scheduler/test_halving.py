"""Sweeps with successive halving, and which options mattered."""

import pytest
from peers.examples import write_splits
from peers.trackers import script_job
from scipy.stats import kruskal

GRID = [
    "--vary=training.learning_rate=1e-5,1e-3,3e-2",
    "--vary=training.batch_size=16,32,64",
    "--vary=seed=1,2,3",
]


def test_a_sweep_of_27_finds_the_best_for_a_part_of_the_steps(lathe):
    data = write_splits(lathe.folder, "mlp")[0]
    job = lathe.classifier_job(
        **data, training__epochs=18, training__patience=0, compute__threads=2
    )
    full = lathe("sweep", job, *GRID, "--wait")
    halved = lathe("sweep", job, *GRID, "--halving", "--wait")
    assert [run["name"] for run in halved] == [run["name"] for run in full]
    assert sum(run["step"] for run in halved) < 0.4 * sum(run["step"] for run in full)
    best = max(run["best"]["value"] for run in halved if run["state"] == "finished")
    assert best > max(run["best"]["value"] for run in full) - 0.01

    stopped, twin = next(
        pair for pair in zip(halved, full, strict=True) if pair[0]["state"] == "stopped"
    )
    assert "Successive halving stopped this run" in stopped["warning"]
    resumed = lathe("resume", stopped["id"])
    assert "warning" not in resumed and lathe.outcome(resumed) == lathe.outcome(twin)

    importance = lathe("compare", full[0]["sweep"])["importance"]
    assert next(iter(importance)) == "training.learning_rate"
    groups = [[run["best"]["value"] for run in full[i : i + 9]] for i in (0, 9, 18)]
    share = (kruskal(*groups).statistic - 2) / (27 - 3)
    assert importance["training.learning_rate"] == {"share": pytest.approx(share), "best": "0.03"}


WAITING = """
import os, sys, time
level, first = float(sys.argv[1]), not os.path.exists("first")
open("first", "w").close()
with open("metrics.csv", "w") as table:
    print("step,gap,val_acc", file=table)
    for step in range(1, 10):
        print(step, level / step, level, sep=",", file=table, flush=True)
        while step == 3 and not first and not os.path.exists("go"):
            time.sleep(0.01)
"""


@pytest.mark.parametrize(
    ("flags", "winner"), [([], 2), (["--metric=gap", "--goal=min"], 1), (["--metric=gap"], 2)]
)
def test_a_script_that_falls_behind_is_stopped_and_can_be_resumed(lathe, flags, winner):
    job = script_job(lathe, WAITING, "{x}", parameters={"x": 0}, **{"compute.threads": 0})
    lathe("queue", "pause")
    runs = lathe("sweep", job, "--vary=parameters.x=1,2", "--halving", *flags)
    lathe("queue", "move", runs[winner - 1]["id"])
    lathe("queue", "resume")
    behind = lathe("wait", runs[2 - winner]["id"])
    assert behind["state"] == "stopped" and "number 2 of 2" in behind["warning"]
    (lathe.folder / "project/go").touch()
    resumed = lathe("resume", behind["id"])
    assert (resumed["state"], resumed["step"], resumed.get("warning")) == ("finished", 9, None)


def test_halving_needs_a_job_that_trains(lathe):
    (lathe.folder / "a.txt").write_text("A line.\n")
    job = lathe.write_job({"job": "corpus", "data.sources": ["a.txt"]})
    assert "trains nothing" in lathe.refusal("sweep", job, "--vary=seed=1,2", "--halving")
