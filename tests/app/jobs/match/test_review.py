"""lathe review, and what a run learns from its answers."""

import random
import time
from pathlib import Path

import pytest
from peers.harness import MODELS, flip_byte
from peers.linkage import (
    candidates_of,
    generated_people,
    matches_of,
    output_of,
    read,
    split_in_two,
)
from scipy.special import logit
from scipy.stats import binomtest


@pytest.fixture
def tables():
    return split_in_two(generated_people(1200, seed=9))


@pytest.fixture
def run(lathe, tables):
    return lathe(
        "run", lathe.write_job(tables.write(lathe.folder) | {"data.left": ["first", "last"]})
    )


def ids_of(pairs):
    return [(pair["left_id"], pair["right_id"]) for pair in pairs]


def answer(lathe, run, ids, word):
    return lathe("review", run["id"], "--answer", *ids, word)


def test_pairs_in_doubt_come_first_and_answered_ones_are_not_asked_again(lathe, run):
    asked = lathe("review", run["id"], "--next", 6)
    scores = candidates_of(run).set_index(["left_id", "right_id"])["score"]
    assert [pair["score"] for pair in asked] == [scores[ids] for ids in ids_of(asked)]
    assert all(0.1 < pair["score"] < 0.9 for pair in asked)
    first, second, third, *rest = ids_of(asked)
    for ids, word in [(first, "yes"), (second, "no"), (third, "unsure"), (first, "no")]:
        state = answer(lathe, run, ids, word)
    assert (state["yes"], state["no"], state["unsure"]) == (0, 2, 1)
    assert read(state["labels_file"]).to_numpy().tolist() == [[*second, "0"], [*first, "0"]]
    assert ids_of(lathe("review", run["id"], "--next", 3)) == rest
    answer(lathe, run, second, "none")
    assert ids_of(lathe("review", run["id"], "--next", 1)) == [second]

    learned = lathe("review", run["id"], "--learn")
    assert not {first, third} & set(ids_of(lathe("review", learned["id"], "--next", 10000)))


def test_learning_reuses_the_candidates_and_later_answers_do_not_disturb_it(lathe, tables, run):
    true = tables.true_pairs()
    *asked, late = ids_of(lathe("review", run["id"], "--next", 41))
    for ids in asked:
        answer(lathe, run, ids, "yes" if frozenset(ids) in true else "no")
    lathe("queue", "pause")
    queued = lathe("review", run["id"], "--learn", "--detach")
    answer(lathe, run, late, "no")
    lathe("queue", "resume")
    lathe.text("wait", queued["id"])
    result = lathe("show", queued["id"])["result"]
    assert (result["labels"], result["reused_candidates"]) == (40, True)
    assert result["test"]["f1"] > run["result"]["test"]["f1"]


def test_only_the_random_sample_estimates_the_precision(lathe, run):
    (doubtful,) = ids_of(lathe("review", run["id"], "--next", 1))
    assert "precision" not in answer(lathe, run, doubtful, "yes")
    sample = ids_of(lathe("review", run["id"], "--sample", "--next", 12))
    assert {frozenset(ids) for ids in sample} <= matches_of(run)
    for place, ids in enumerate(sample):
        precision = answer(lathe, run, ids, "no" if place < 3 else "yes")["precision"]
    expected = binomtest(precision["correct"], precision["answered"]).proportion_ci(method="wilson")
    assert precision["answered"] - precision["correct"] == 3
    assert precision["interval"] == pytest.approx(list(expected), abs=1e-6)


def test_no_stored_answer_is_lost_to_a_kill_or_to_another_reviewer(lathe, run):
    asked, delays, stored = (
        ids_of(lathe("review", run["id"], "--next", 60)),
        random.Random(1),
        set(),
    )
    for first in range(0, 60, 4):
        batch = asked[first : first + 4]
        started = [lathe.start("review", run["id"], "--answer", *ids, "no") for ids in batch]
        time.sleep(delays.random() * 0.15)
        started[0].kill()
        for ids, process in zip(batch, started, strict=True):
            process.communicate()
            stored |= {ids} if process.returncode == 0 else set()
        labels = read(Path(run["folder"]) / "review/labels.csv")
        assert stored <= set(zip(labels["left_id"], labels["right_id"], strict=True))
    assert len(stored) >= 45


def test_what_cannot_be_reviewed_or_stored_is_refused(lathe, trained):
    run = lathe("run", lathe.write_job(generated_people(100).write(lathe.folder)))
    review = ["review", run["id"]]
    assert "no labels" in lathe.refusal(*review, "--learn")
    assert "'zz' is not in" in lathe.refusal(*review, "--answer", "a1", "zz", "yes")
    assert "must be yes, no" in lathe.refusal(*review, "--answer", "a1", "a2", "perhaps")
    answer(lathe, run, ("a1", "a2"), "yes")
    answer(lathe, run, ("a2", "a3"), "yes")
    assert "chain of matches" in lathe.refusal(*review, "--answer", "a3", "a1", "no")
    assert answer(lathe, run, ("a4", "a5"), "no")["no"] == 1
    flip_byte(output_of(run) / "details/pairs.safetensors")
    assert "pairs.safetensors is damaged" in lathe.refusal(*review, "--learn")
    other, encoder = trained
    assert "no pairs to review" in other.refusal("review", encoder["id"])


def test_a_cross_encoder_trains_on_the_labels_and_scores_only_pairs_in_doubt(lathe, tables, run):
    true = tables.true_pairs()
    for ids in ids_of(lathe("review", run["id"], "--next", 40)):
        labels = answer(lathe, run, ids, "yes" if frozenset(ids) in true else "no")["labels_file"]
    options = tables.write(lathe.folder) | {"data.left": ["first", "last"], "compute.device": "cpu"}
    training = {"job": "cross-encoder", "data.train": labels, "data.truth": None}
    training |= {"data.right": ["first", "last"], "data.validation_fraction": 0.3}
    training |= {"model.source": str(MODELS / "bert"), "training.batch_size": 4}
    model = str(output_of(lathe("run", lathe.write_job(options | training))))
    combined = lathe("run", lathe.write_job(options | {"model.source": model}))

    both = candidates_of(run).merge(candidates_of(combined), on=["left_id", "right_id"])
    changed = both[both["score_x"] != both["score_y"]].reset_index(drop=True)
    assert 0 < len(changed) <= combined["result"]["encoder_pairs"] < len(both) / 4
    changed[["left_id", "right_id"]].to_csv(lathe.folder / "changed.csv", index=False)
    scoring = {key: options[key] for key in ("data.left_table", "data.right_table")}
    scored = lathe("run", lathe.predict_job(model, "changed.csv", **scoring))
    encoder = read(output_of(scored) / "predictions.csv")["score"].astype(float)
    added = logit(changed["score_y"]) - logit(changed["score_x"])
    assert list(added) == pytest.approx(list(logit(encoder) / 2), abs=0.01)
