"""Groups of seeds: their means, their spread, and a verdict that counts it."""

import numpy as np
import pytest
from peers.examples import make_rows, predictions_of, write_csv, write_splits
from scipy import stats
from sklearn.metrics import f1_score


def sweep(lathe, files, rates, seeds="1,2,3"):
    job = lathe.classifier_job(**files, training__batch_size=16)
    runs = lathe(
        "sweep", job, f"--vary=training.learning_rate={rates}", f"--vary=seed={seeds}", "--wait"
    )
    return runs, lathe("compare", *(run["id"] for run in runs))


def test_on_the_same_rows_the_interval_counts_seeds_and_rows(lathe):
    runs, answer = sweep(lathe, write_splits(lathe.folder, "mlp")[0], "1e-6,0.01")
    scores = np.reshape([run["result"]["test"]["macro_f1"] for run in runs], (2, 3))
    for group, own, first in zip(answer["groups"], scores, [0, 3], strict=True):
        assert (
            group["runs"] == [run["id"] for run in runs[first : first + 3]]
            and "seed" not in group["name"]
        )
        assert group["metrics"]["test.macro_f1"] == pytest.approx(
            {"mean": own.mean(), "std": own.std(ddof=1), "runs": 3}
        )

    tables = [predictions_of(run, "predictions/test.csv") for run in runs]
    labels = np.array([row["label"] for row in tables[0]])
    said = np.array([[row["prediction"] for row in table] for table in tables])

    def difference(rows):
        each = [
            f1_score(labels[rows], p[rows], average="macro", labels=np.unique(labels[rows]))
            for p in said
        ]
        return np.mean(each[3:]) - np.mean(each[:3])

    draws = np.random.default_rng(0).integers(len(labels), size=(200, len(labels)))
    of_seeds = scores.var(axis=1, ddof=1) / 3
    variance = of_seeds.sum() + np.var([difference(rows) for rows in draws])
    margin = stats.t.ppf(0.975, variance**2 / (of_seeds**2 / 2).sum()) * variance**0.5
    assert answer["difference"] == pytest.approx(scores[1].mean() - scores[0].mean())
    assert np.diff(answer["interval"])[0] / 2 == pytest.approx(margin, rel=0.15)
    assert answer["verdict"] == "better" and answer["interval"][0] > 0

    lathe.text("compare", runs[0]["sweep"], "--html=report.html")
    assert (
        f"{scores[1].mean():.4f} ± {scores[1].std(ddof=1):.4f}"
        in (lathe.folder / "report.html").read_text()
    )


def test_seeds_that_draw_their_own_rows_get_welchs_interval(lathe):
    files = {"data__train": write_splits(lathe.folder, "mlp")[0]["data__train"]}
    runs, answer = sweep(lathe, files, "0.001,0.0012")
    first, second = np.reshape([run["result"]["validation"]["macro_f1"] for run in runs], (2, 3))
    interval = stats.ttest_ind(second, first, equal_var=False).confidence_interval()
    assert answer["interval"] == pytest.approx(list(interval), abs=1e-6)
    assert answer["verdict"] == "cannot tell"


def test_seeds_that_draw_their_own_rows_compare_across_columns(lathe):
    rows = [[*row, label] for row, label in zip(*make_rows(200, 1), strict=True)]
    job = lathe.classifier_job(
        data__train=write_csv(lathe.folder / "rows.csv", [*"abcd", "label"], rows)
    )
    ids = [
        lathe("run", job, f"--set=seed={seed}", f"--set=data.ignore=[{column}]")["id"]
        for column in "ab"
        for seed in (1, 2)
    ]
    answer = lathe("compare", *ids)
    assert answer["verdict"] is not None and "different rows aside" in answer["notes"][0]


def test_a_filter_finds_an_option_by_its_usual_name(lathe):
    script = {"job": "command", "command": "true {lr}", "parameters": {"lr": 0.5}, "name": "script"}
    lathe("run", lathe.write_job({"job": "command", "command": "true", "name": "bare"}))
    assert "No run has 'lr'" in lathe.refusal("list", "lr>0.005")
    lathe("run", lathe.write_job(script))
    job = lathe.classifier_job(**write_splits(lathe.folder, "mlp")[0])
    for name, rate in [("slow", 0.001), ("fast", 0.01)]:
        lathe("run", job, f"--set=name={name}", f"--set=training.learning_rate={rate}")
    for field in ["lr", "learning_rate"]:
        assert [run["name"] for run in lathe("list", f"{field}>0.005")] == ["fast", "script"]
    assert [run["name"] for run in lathe("list", "epochs=4")] == ["fast", "slow"]
