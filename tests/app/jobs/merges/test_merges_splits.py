"""The splits of a merges run share no sentence, and its result says when the user's files do."""

import csv
import random
from pathlib import Path

import pytest
from peers.texts import output, question

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def random_sentences(count, seed):
    """Generates sentences that share no words, so that a model can only memorise a pair."""
    draw = random.Random(seed)
    return [
        " ".join("".join(draw.choices("abcdefghijklmnop", k=3)) for _ in range(4)) + "."
        for _ in range(count)
    ]


def random_pairs(count, seed=0):
    return list(zip(random_sentences(count, seed), random_sentences(count, seed + 1), strict=True))


def write(lathe, name, rows):
    (lathe.folder / name).write_text("".join("\t".join(row) + "\n" for row in rows))
    return name


def job_for(lathe, **data):
    model = {"vocab_size": 700, "dim": 48, "merging": False}
    training = {"max_steps": 60, "batch_size": 64, "learning_rate": 0.1, "validate_every": 60}
    compute = {"device": "cpu", "threads": 1}
    options = {"job": "merges", "data": data, "model": model, "training": training}
    return lathe.write_job(options | {"compute": compute})


def predictions(run, split):
    with open(Path(run["folder"], f"predictions/{split}.csv")) as file:
        return {int(row["row"]): int(row["prediction"]) for row in csv.DictReader(file)}


def noise(kind):
    """The rows of each data file for one kind of random, unlearnable pairs."""
    pairs = random_pairs(150)
    if kind == "thrice, with ids":
        return [[(f"a{i}", a, str(i), b) for i, (a, b) in enumerate(sorted(pairs * 3))]]
    if kind == "both orders, in two files":
        return [pairs, [(b, a) for a, b in pairs]]
    if kind == "other spellings":
        return [
            pairs
            + [(a.upper(), b.translate(WIDE)) for a, b in pairs]
            + [(a.translate(WIDE), b[:-1]) for a, b in pairs]
        ]
    draw = random.Random(3)
    return [[(draw.choice(pairs)[0], draw.choice(pairs)[1]) for _ in range(450)] * 2]


@pytest.mark.parametrize(
    "kind", ["thrice, with ids", "both orders, in two files", "other spellings", "all linked"]
)
def test_random_pairs_score_as_noise(lathe, kind):
    files = noise(kind)
    names = [
        write(lathe, name, rows)
        for name, rows in zip(["en-fr.tsv", "fr-en.tsv"], files, strict=False)
    ]
    linked = kind == "all linked"
    job = job_for(lathe, train=names, validation_fraction=0.1 if linked else 0.3, drop_shared=False)
    run = lathe("run", job)
    result = run["result"]["validation"]
    assert result["accuracy"] < 0.25 and result["reverse_accuracy"] < 0.25
    assert "overlap" not in result

    rows = [row[1::2] if len(row) == 4 else row for file in files for row in file]
    narrow = {wide: code for code, wide in WIDE.items()}
    sentences = [{text.translate(narrow).lower().rstrip(".") for text in row} for row in rows]
    held = predictions(run, "validation")
    seen = set().union(*(sentences[row] for row in held))
    clean = sum(not pair & seen for pair in sentences)
    assert lathe("check", job)["rows"] == {"train": clean, "validation": len(held)}
    assert result.get("left_out_of_training", 0) == len(rows) - clean - len(held)
    assert linked or clean + len(held) == len(rows)


def test_forks_validate_on_nothing_that_an_ancestor_trained_on(lathe):
    pairs = random_pairs(200)
    parent = lathe(
        "run", job_for(lathe, train=write(lathe, "a.tsv", pairs), validation_fraction=0.3)
    )
    unseen = set(predictions(parent, "validation"))
    quick = "--set=training.max_steps=2"
    fork = lathe("fork", parent["id"], quick, "--set=seed=1", "--set=data.validation_fraction=0.15")
    held = set(predictions(fork, "validation"))
    assert held < unseen
    write(lathe, "swapped.tsv", [(b, a) for a, b in pairs])
    settings = [
        "--set=seed=2",
        "--set=data.validation_fraction=0.5",
        "--set=data.train=swapped.tsv",
    ]
    assert set(predictions(lathe("fork", fork["id"], quick, *settings), "validation")) == held

    trained = [pair for row, pair in enumerate(pairs) if row not in unseen]
    write(lathe, "trained.tsv", trained)
    assert "data.validation" in lathe.refusal("fork", parent["id"], "--set=data.train=trained.tsv")
    write(lathe, "new.tsv", random_pairs(100, 7))
    tested = lathe("fork", parent["id"], quick, "--set=data.train=new.tsv", "--set=data.test=a.tsv")
    assert tested["result"]["test"]["overlap"]["rows"] == len(trained)


def test_the_result_states_what_the_users_files_share(lathe):
    pairs = random_pairs(160)
    data = {"train": write(lathe, "train.tsv", pairs[:100])}
    data |= {"test": write(lathe, "test.tsv", pairs[70:130])}
    data |= {"validation": write(lathe, "validation.tsv", pairs[130:])}
    dropped = lathe("run", job_for(lathe, **data))["result"]["test"]
    assert dropped["left_out_of_training"] == 30 and "overlap" not in dropped
    assert dropped["accuracy"] < 0.2

    run = lathe("run", job_for(lathe, **data, drop_shared=False))
    test = run["result"]["test"]
    right = [found == row for row, found in predictions(run, "test").items()]
    assert test["overlap"]["rows"] == 30 and sum(right[:30]) > 20, "it can learn pairs by heart"
    assert test["overlap"]["without"]["accuracy"] == pytest.approx(sum(right[30:]) / 30)
    assert test["overlap"]["without"]["loss"] > test["loss"]
    assert "overlap" not in run["result"]["validation"]

    job = job_for(lathe, **data | {"test": "train.tsv"})
    asked = question(lathe, job)
    assert (asked["key"], asked["choices"]) == ("data.drop_shared", ["false"])
    run = lathe("run", job, "--set=data.drop_shared=false", "--set=training.max_steps=1")
    assert output(run) and run["result"]["test"]["overlap"] == {"rows": 100}


def test_splits_that_measure_nothing_or_cost_most_rows_are_refused(lathe):
    pairs = random_pairs(30)
    one = job_for(
        lathe, train=write(lathe, "a.tsv", pairs[1:]), test=write(lathe, "b.tsv", pairs[:1] * 3)
    )
    assert "only one sentence" in lathe.refusal("check", one)
    crossed = write(lathe, "c.tsv", [(a, b) for a, _ in pairs[:12] for _, b in pairs[:12]])
    assert "would be left out" in lathe.refusal("check", job_for(lathe, train=crossed))
