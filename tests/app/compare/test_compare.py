"""The paired test against SciPy and scikit-learn, the report, and organising runs."""

import csv
import io
import re
import shutil
from html.parser import HTMLParser

import numpy as np
import pytest
from peers.examples import make_rows, predictions_of, write_rows
from peers.harness import MODELS, Lathe
from peers.merges import merges_job
from peers.pairs import make_pairs, write_table
from scipy import stats
from sklearn import metrics
from torch.utils.tensorboard import SummaryWriter


def per_class_f1(labels, said, each):
    right = ((labels == each) & (said == each)).sum(-1)
    return 2 * right / np.maximum(1, (labels == each).sum(-1) + (said == each).sum(-1))


def macro_f1(labels, said):
    present = [(labels == each).any(-1) for each in range(3)]
    return sum(per_class_f1(labels, said, each) for each in range(3)) / sum(present)


METRIC_FUNCTIONS = {
    "f1": (metrics.f1_score, lambda labels, said: per_class_f1(labels, said, 1)),
    "macro_f1": (lambda *both: metrics.f1_score(*both, average="macro"), macro_f1),
    "accuracy": (metrics.accuracy_score, lambda labels, said: (labels == said).mean(-1)),
}


def assert_agrees_with_scipy(answer, first, second):
    rows = [predictions_of(run, "predictions/test.csv") for run in (first, second)]
    labels = np.array([int(row["label"]) for row in rows[0]])
    one, other = (np.array([int(row["prediction"]) for row in each]) for each in rows)
    exact, batched = METRIC_FUNCTIONS[answer["metric"]]
    assert answer["difference"] == pytest.approx(exact(labels, other) - exact(labels, one))
    assert answer["second"] == pytest.approx(second["result"]["test"][answer["metric"]])
    fixed, broken = (one != labels) & (other == labels), (one == labels) & (other != labels)
    assert (answer["fixed"], answer["broken"]) == (fixed.sum(), broken.sum())
    assert [row["row"] for row in answer["fixed_rows"]] == np.flatnonzero(fixed).tolist()
    theirs = stats.binomtest(int(fixed.sum()), int(fixed.sum() + broken.sum())).pvalue
    assert answer["mcnemar_p"] == pytest.approx(theirs, rel=1e-9)
    interval = stats.bootstrap(
        (labels, one, other),
        lambda y, a, b, axis: batched(y, b) - batched(y, a),
        paired=True,
        method="percentile",
        rng=np.random.default_rng(0),
    ).confidence_interval
    assert answer["interval"] == pytest.approx(interval, abs=0.04 * (interval.high - interval.low))


@pytest.fixture(scope="module")
def classifiers(tmp_path_factory):
    """Three classifiers: a good one, its twin with another seed, and one with too few columns."""
    lathe = Lathe(tmp_path_factory.mktemp("classifiers"))
    files = {"train": make_rows(300, 1), "validation": make_rows(90, 2), "test": make_rows(900, 3)}
    keys = {f"data__{n}": write_rows(lathe.folder / f"{n}.csv", *rows) for n, rows in files.items()}
    job = lathe.classifier_job(**keys)
    changes = [["name=good"], ["name=<b>twin</b>", "seed=7"], ["name==blind", "data.select=[c, d]"]]
    return lathe, [lathe("run", job, *(f"--set={s}" for s in each)) for each in changes]


def test_classifiers_get_a_verdict_in_words(classifiers):
    lathe, (good, twin, blind) = classifiers
    answer = lathe("compare", blind["id"], good["id"])
    assert_agrees_with_scipy(answer, blind, good)
    assert (answer["verdict"], answer["words"]) == ("better", "“good” is better than “=blind”.")
    assert answer["options"]["data.select"] == [["c", "d"], ["a", "b", "c", "d"]]
    assert "data.test#hash" in answer["options"] and "seed" not in answer["options"]
    assert answer["fixed_rows"][0]["text"][0].startswith("a: ")
    assert lathe("compare", blind["id"], good["id"]) == answer
    assert lathe("compare", blind["id"], good["id"], "--seed=1")["interval"] != answer["interval"]
    assert lathe("compare", good["id"], blind["id"])["verdict"] == "worse"

    close = lathe("compare", good["id"], twin["id"])
    assert_agrees_with_scipy(close, good, twin)
    assert (close["verdict"] == "cannot tell") == (
        close["interval"][0] <= 0 <= close["interval"][1]
    )
    assert close["options"] == {"seed": [42, 7]}
    same = lathe("compare", good["id"], good["id"])
    assert (same["verdict"], same["interval"], same["mcnemar_p"]) == ("cannot tell", [0, 0], 1)
    assert "Cannot tell whether" in lathe.text("compare", good["id"], good["id"])


def test_cross_encoders_are_compared_on_the_same_rows_only(lathe):
    pairs = make_pairs(600, 8)
    write_table(lathe.folder / "test.csv", pairs)
    job = lathe.job(data__test=lathe.folder / "test.csv")
    first, second = (lathe("run", job, f"--set=model.max_length={n}") for n in (8, 64))
    answer = lathe("compare", first["id"], second["id"])
    assert_agrees_with_scipy(answer, first, second)
    row = answer["broken_rows"][0]
    assert pairs[row["row"]][0] in row["text"][0]

    write_table(lathe.folder / "other.csv", [(b, a, label) for a, b, label in pairs])
    for settings, why in [
        (["data.test=other.csv"], "the content of their files differs"),
        ([f"data.test={MODELS / 'test.csv'}"], "one has 600 and the other 50"),
        (["data.test=null", "data.validation=null"], "different validation rows"),
    ]:
        third = lathe("run", job, "--set=training.max_steps=1", *(f"--set={s}" for s in settings))
        refused = lathe("compare", first["id"], third["id"])
        assert (refused["verdict"], refused["difference"], refused["interval"]) == (None,) * 3
        assert why in refused["words"]
    stopped = lathe("run", job, "--stop-at=1")
    assert "has not finished" in lathe("compare", first["id"], stopped["id"])["words"]
    (lathe.folder / "test.csv").unlink()
    without = lathe("compare", first["id"], second["id"])
    assert without["interval"] == answer["interval"] and "text is missing" in without["notes"][0]


def test_learned_merges_are_compared_by_accuracy(lathe, translations):
    runs = [lathe("run", merges_job(lathe, translations, training__max_steps=n)) for n in (8, 30)]
    answer = lathe("compare", *(run["id"] for run in runs))
    assert_agrees_with_scipy(answer, *runs)
    assert len(answer["fixed_rows"][0]["text"]) == 2


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, text):
        self.texts.append(text.strip())


def test_the_report_is_one_file_in_which_names_are_text(classifiers):
    lathe, (good, twin, _) = classifiers
    answer = lathe("compare", good["id"], twin["id"], "--html=report.html")
    page = Page((lathe.folder / "report.html").read_text())
    assert {"<b>twin</b>", answer["words"], "seed", "peak memory, MB"} <= set(page.texts)
    assert page.tags.count("svg") == len(lathe("show", good["id"])["metrics"])
    assert page.tags.count("polygon") == page.tags.count("svg")
    assert "script" not in page.tags and not {"src", "href"} & page.attributes
    best = lathe("show", good["id"])["best"]
    assert f"{best['value']:.4g} at step {best['step']}" in page.texts


def test_twenty_curves_of_a_report_all_look_different(lathe):
    for number in range(20):
        with SummaryWriter(lathe.folder / f"logs/run{number}") as writer:
            for step in range(5):
                writer.add_scalar("loss", number - step, step)
    lathe("import", "logs")
    lathe("compare", *(run["id"] for run in lathe("list")), "--html=report.html")
    html = (lathe.folder / "report.html").read_text()
    legend = re.findall(r"color:(#\w+)'>(.)</span> ([\w/]+)", html)
    markers = re.findall(r"fill:(#\w+)'[^>]*><title>([\w/]+)</title>(.)", html)
    assert sorted(legend) == sorted((colour, marker, run) for colour, run, marker in markers)
    assert len({(colour, marker) for colour, marker, _ in legend}) == 20
    assert len(set(re.findall(r"stroke='(#\w+)' stroke-dasharray='(.*?)'", html))) == 20


def test_runs_are_labelled_filtered_and_exported(classifiers, lathe):
    shutil.copytree(classifiers[0].workspace, lathe.workspace)
    good, twin, blind = (run["id"] for run in classifiers[1])
    lathe("label", good, "--tag=baseline,a b", "--tag", "x", "--note=the '; -- one")
    labelled = lathe("label", good, "--untag=x", "--name=new name")
    assert (labelled["name"], labelled["tags"]) == ("new name", ["baseline", "a b"])
    assert "cannot be empty" in lathe.refusal("label", good, "--name", " ")
    middle = sum(run["result"]["test"]["macro_f1"] for run in classifiers[1][1:]) / 2

    def found(*words):
        return {run["id"] for run in lathe("list", *words)}

    assert found(f"job:classifier test.macro_f1>{middle} tag:baseline") == {good}
    assert found(f"test.macro_f1<={middle}") == found('"=BLIND"') == {blind}
    assert found("seed=7") == found("seed!=42") == found("!seed:42") == {twin}
    assert found('tag:"a b"') == found("note:--") == found("base") == {good}
    assert found("tag:base") == found("test.f1>0") == set()
    assert found("model.hidden=256,128", "train/loss.best>0", "memory_mb>1") == {good, twin, blind}
    assert found("--filter=-data.select:a started>2020") == {blind}
    assert "Did you mean test.macro_f1?" in lathe.refusal("list", "test.macrof1>0.8")
    assert "is not a number" in lathe.refusal("list", "best>high")
    assert "needs a field and a value" in lathe.refusal("list", "best > 3")

    text = lathe.text("list", "--csv", "--columns=name,tags,test.macro_f1")
    rows = list(csv.reader(io.StringIO(text)))
    assert [row[:2] for row in rows[1:]] == [
        ["'=blind", ""],
        ["<b>twin</b>", ""],
        ["new name", "baseline, a b"],
    ]
    assert float(rows[3][2]) == classifiers[1][0]["result"]["test"]["macro_f1"]

    lathe("label", twin, "--archive")
    (lathe.workspace / "registry.sqlite").unlink()
    assert (found(), found("archived:yes"), len(found("--all"))) == ({good, blind}, {twin}, 3)
    lathe("delete", "new name")
    assert [run["id"] for run in lathe("restore")] == [good]
    assert lathe("restore", "new name")["note"] == "the '; -- one"
    assert lathe("label", good, "--note", "")["note"] == ""
