"""The text classifier against Transformers and scikit-learn, and from training to export."""

import json
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from peers.examples import predictions_of, write_csv
from peers.harness import MODELS, Lathe, dotted, serve
from peers.pairs import HARD_TEXTS, make_topics, write_table, write_topics
from sklearn import metrics
from sklearn.utils.class_weight import compute_class_weight

CLASSES = ["=place", "colour", "direction"]
TEST = make_topics(40, 2)


def job_of(lathe, **changes):
    options = {
        "job": "text-classifier",
        "data.train": str(write_topics(lathe.folder / "train.csv", 160, 1)),
        "data.test": str(write_topics(lathe.folder / "test.csv", 40, 2)),
        "model.source": str(MODELS / "distilbert"),
        "training.epochs": 12,
        "training.batch_size": 16,
        "training.learning_rate": 0.003,
        "compute.device": "cpu",
        "compute.precision": "fp32",
        "compute.threads": 1,
    }
    return lathe.write_job(options | dotted(changes))


def load(folder):
    model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder, output_loading_info=True
    )
    assert not any(report.values())
    return model.eval(), transformers.AutoTokenizer.from_pretrained(folder)


def scores_of(rows):
    return [float(row["score"]) for row in rows]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    lathe = Lathe(tmp_path_factory.mktemp("topics"))
    return lathe, lathe("run", job_of(lathe))


@pytest.fixture
def output(finished):
    return Path(finished[1]["folder"], "output")


def test_it_learns_and_its_metrics_are_those_of_scikit_learn(finished):
    result, table = (
        finished[1]["result"]["test"],
        predictions_of(finished[1], "predictions/test.csv"),
    )
    true, said = ([row[key].lstrip("'") for row in table] for key in ("label", "prediction"))
    assert true == [topic for _, topic in TEST]
    assert result["accuracy"] == pytest.approx(metrics.accuracy_score(true, said))
    assert result["macro_f1"] == pytest.approx(metrics.f1_score(true, said, average="macro"))
    assert result["accuracy"] > 0.9 and "warning" not in finished[1]
    assert [each["class"] for each in result["classes"]] == CLASSES


def test_a_pipeline_of_transformers_gives_the_same_answers(finished, output):
    answers = transformers.pipeline("text-classification", str(output), device="cpu")(
        [t for t, _ in TEST]
    )
    table = predictions_of(finished[1], "predictions/test.csv")
    assert [each["label"] for each in answers] == [row["prediction"].lstrip("'") for row in table]
    assert [each["score"] for each in answers] == pytest.approx(scores_of(table), abs=1e-5)


def test_typed_texts_get_the_ids_and_logits_of_transformers(output):
    model, tokenizer = load(output)
    texts = [*HARD_TEXTS, "mill red " * 2000, " " * 3000 + "red"]
    answers = serve(
        *(
            {"command": "classify-text", "model": str(output), "text": t, "max_length": 20}
            for t in texts
        )
    )
    for text, answer in zip(texts, answers, strict=True):
        inputs = tokenizer(text, truncation=True, max_length=20, return_tensors="pt")
        assert answer["ids"] == inputs.input_ids[0].tolist()
        assert answer["logits"] == pytest.approx(model(**inputs).logits[0].tolist(), abs=1e-4)


@pytest.mark.parametrize("family", ["bert", "modernbert"])
def test_the_weighted_losses_are_those_of_transformers(lathe, device, family):
    plain = {"model__dropout": 0, "training__shuffle": False, "training__max_steps": 8}
    plain["training__label_smoothing"] = 0
    job = job_of(
        lathe,
        **plain,
        model__source=MODELS / family,
        training__warmup=0.25,
        data__validation=lathe.folder / "test.csv",
        training__weight_decay=0,
        compute__device=device,
    )
    # Step 1 has a learning rate of 0, so its checkpoint holds the head as it was initialised.
    run = lathe("run", job, "--stop-at", 1)
    model, tokenizer = load(Path(run["folder"], "checkpoints/step-00000001"))
    texts, topics = zip(*make_topics(160, 1), strict=True)
    labels = torch.tensor([CLASSES.index(topic) for topic in topics])
    weights = torch.tensor(compute_class_weight("balanced", classes=np.arange(3), y=labels.numpy()))
    optimizer = torch.optim.Adam(model.parameters(), 0.003)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, 2, 8)
    losses = []
    for first in range(0, 128, 16):
        inputs = tokenizer(list(texts[first : first + 16]), padding=True, return_tensors="pt")
        loss = torch.nn.functional.cross_entropy(
            model(**inputs).logits, labels[first : first + 16], weights.float()
        )
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
    ours = lathe.series(lathe("resume", run["id"]), "train/loss")
    assert list(ours.values()) == pytest.approx(losses, abs=1e-4)


def test_a_resume_is_exact(lathe, finished):
    run = lathe("run", job_of(lathe), "--stop-at", 13)
    assert lathe.outcome(lathe("resume", run["id"])) == finished[0].outcome(finished[1])


def test_two_ranks_train_as_one(lathe):
    job = job_of(lathe, model__dropout=0, training__max_steps=6)
    one, two = (lathe("run", job, f"--set=compute.ranks={ranks}") for ranks in (1, 2))
    assert lathe.series(two, "train/loss") == pytest.approx(
        lathe.series(one, "train/loss"), abs=1e-4
    )
    assert two["result"]["test"]["loss"] == pytest.approx(one["result"]["test"]["loss"], abs=1e-3)


@pytest.mark.parametrize("form", ["table", "renamed", "lines", "no sidecar"])
def test_predict_gives_the_scores_of_the_test_split(lathe, finished, output, form):
    path = lathe.folder / ("new.txt" if form == "lines" else "new.csv")
    if form == "lines":
        path.write_text("".join(f"{text}\r\n" for text, _ in TEST))
    elif form == "table":
        write_table(path, [(text[::-1], text) for text, _ in TEST], ("text", "Message"))
    else:
        write_table(path, [(i, text) for i, (text, _) in enumerate(TEST)], ("id", "body"))
    if form == "no sidecar":
        output = shutil.copytree(
            output, lathe.folder / "model", ignore=shutil.ignore_patterns("*.yaml")
        )
    job = lathe.predict_job(output, path, data__part_rows=16, compute__precision="fp32")
    run = lathe("resume", lathe("run", job, "--stop-at", 1)["id"])
    ours, theirs = predictions_of(run), predictions_of(finished[1], "predictions/test.csv")
    assert [(r["row"], r["prediction"]) for r in ours] == [
        (r["row"], r["prediction"]) for r in theirs
    ]
    assert scores_of(ours) == pytest.approx(scores_of(theirs), abs=1e-5)


def test_several_columns_are_asked_about_then_exported_and_scored(lathe):
    rows = [
        (text[::-1] if i % 3 else "", text, topic)
        for i, (text, topic) in enumerate(make_topics(90, 3))
    ]
    path = write_table(lathe.folder / "both.csv", rows, ("title", "body", "topic"))
    job = job_of(lathe, data__train=path, data__test=path, training__epochs=1)
    question = lathe("check", job, status=2)
    assert question["key"] == "data.text"
    run = lathe("run", job, f"--set=data.text={question['choices'][2]}")
    folder = Path(lathe("export", run["id"], "exported")["folder"])
    assert lathe("verify", folder)["ok"]
    assert "title: {title} | body: {body}" in (folder / "README.md").read_text()
    script = runpy.run_path(folder / "score.py")["Model"](folder)
    theirs = [max(script.score({"title": title, "body": body}).values()) for title, body, _ in rows]
    assert theirs == pytest.approx(scores_of(predictions_of(run, "predictions/test.csv")), abs=1e-4)
    scored = lathe("run", lathe.predict_job(folder, path, compute__precision="fp32"))
    assert theirs == pytest.approx(scores_of(predictions_of(scored)), abs=1e-4)


@pytest.mark.parametrize("header", [True, False])
def test_columns_given_by_position_are_found_or_refused_in_another_file(lathe, header):
    rows = [(topic, text[::-1], text, "x") for text, topic in TEST]

    def table(name, names, kept):
        names = [names[i] for i in kept] if header else None
        return write_csv(lathe.folder / name, names, [[row[i] for i in kept] for row in rows])

    names = ["label", "title", "body", "more"]
    how = {"data__header": "yes" if header else "no", "compute__precision": "fp32"}
    train = table("all.csv", names, [0, 1, 2, 3])
    job = job_of(
        lathe, **how, data__train=train, data__test=train, data__text=[1, 2], data__label=0
    )
    run = lathe("run", job, "--set=training.epochs=1")
    model = Path(run["folder"], "output")
    scored = lathe("run", lathe.predict_job(model, table("two.csv", names, [1, 2]), **how))
    expected = scores_of(predictions_of(run, "predictions/test.csv"))
    assert scores_of(predictions_of(scored)) == pytest.approx(expected, abs=1e-5)
    shifted = lathe.predict_job(model, table("shifted.csv", names, [1, 2, 3]), **how)
    if header:
        assert scores_of(predictions_of(lathe("run", shifted))) == pytest.approx(expected, abs=1e-5)
    else:
        assert "only by their places" in lathe.refusal("run", shifted)


def test_a_head_is_kept_only_for_the_same_classes(lathe, output):
    def head_after(rows):
        path = write_table(lathe.folder / "more.csv", rows, ("text", "label"))
        job = job_of(
            lathe,
            data__train=path,
            data__validation=path,
            data__test=None,
            model__source=output,
            training__learning_rate=0,
        )
        return load(Path(lathe("run", job)["folder"], "output"))[0].classifier.weight

    trained = load(output)[0].classifier.weight
    assert torch.equal(head_after(TEST), trained)
    assert not torch.allclose(
        head_after([(text, topic + "s") for text, topic in TEST]), trained, atol=0.01
    )


def test_no_text_is_in_two_splits_and_a_fork_holds_out_nothing_seen(lathe):
    rows = make_topics(100, 4)
    rows += [(text.upper() + " ", topic) for text, topic in rows]
    path = write_table(lathe.folder / "twice.csv", rows, ("text", "label"))
    job = job_of(
        lathe, data__train=path, data__test=None, data__test_fraction=0.2, training__epochs=1
    )

    def held(run):
        assert not any("overlap" in run["result"][split] for split in ("validation", "test"))
        return {
            int(row["row"])
            for s in ("validation", "test")
            for row in predictions_of(run, f"predictions/{s}.csv")
        }

    run = lathe("run", job)
    assert {(row + 100) % 200 for row in held(run)} == held(run)
    assert held(lathe("fork", run["id"], "--set=seed=7")) <= held(run)


@pytest.mark.parametrize(
    ("header", "row", "text", "label"),
    [
        (("category", "question"), lambda i, t, y: (y, t), "question", "category"),
        (("id", "review", "stars"), lambda i, t, y: (i, t, len(y)), "review", "stars"),
        (("label", "text", "source"), lambda i, t, y: (y, t, "ab"[i % 2]), "text", "label"),
    ],
)
def test_columns_are_detected_in_a_file_sorted_by_label(lathe, header, row, text, label):
    rows = sorted(make_topics(3000, 5), key=lambda each: each[1])
    path = write_table(
        lathe.folder / "t.csv", [row(i, *each) for i, each in enumerate(rows)], header
    )
    report = json.dumps(lathe("check", job_of(lathe, data__train=path, data__test=None)))
    assert f"The text is in the column '{text}'. The label is the column '{label}'." in report


@pytest.mark.parametrize(
    ("rows", "changes", "cause"),
    [
        ([("red mill", "a")] * 30, {}, "two classes or more"),
        ([("", "ab"[i % 2]) for i in range(30)], {}, "is empty in 30 of 30 rows"),
        (TEST, {"data__text": ["label"], "data__label": "label"}, "has the label column"),
        (TEST, {"data__text": ["txt"]}, "txt"),
        ([(f"กขค{i}ง จฉช ซฌญ", "ab"[i % 2]) for i in range(30)], {}, "cannot read"),
    ],
)
def test_what_cannot_be_learned_is_refused(lathe, rows, changes, cause):
    path = write_table(lathe.folder / "bad.csv", rows, ("text", "label"))
    assert cause in lathe.refusal(
        "run", job_of(lathe, data__train=path, data__test=None, **changes)
    )


@pytest.mark.parametrize("job", ["text-classifier", "cross-encoder"])
@pytest.mark.parametrize(
    ("words", "multilingual"),
    [("Café Söhne 3.50 € — “naïve”", False), ("Привет мир дом", True), ("東京の港", True)],
)
def test_text_that_english_does_not_cover_gets_a_multilingual_default(
    lathe, job, words, multilingual
):
    rows = [(f"{words} {i}", f"{words} {i % 7}", i % 2) for i in range(60)]
    path = write_table(lathe.folder / "t.csv", rows)
    lathe.env["HF_HOME"] = str(lathe.folder / "empty")  # a check downloads nothing
    data = {"data.train": str(path)} | ({"data.text": "left"} if job == "text-classifier" else {})
    report = json.dumps(
        lathe("check", lathe.write_job({"job": job, "compute.device": "cpu"} | data))
    )
    assert ("multilingual-MiniLM" in report or "mmarco-mMiniLM" in report) == multilingual
