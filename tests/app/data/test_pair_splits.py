"""The validation split that a cross-encoder draws never leaks. All pairs are generated."""

import random
from pathlib import Path

import pytest
from peers.pairs import WORDS, make_pairs, read_table, write_table
from sklearn.metrics import accuracy_score, f1_score, log_loss

HEADER = ["name_a", "city_a", "name_b", "city_b", "label"]


def coin_flips(rows, seed, columns=2):
    draw = random.Random(seed)
    return [
        [*(" ".join(draw.choices(WORDS, k=3)) for _ in range(columns)), draw.randrange(2)]
        for _ in range(rows)
    ]


def drawn_job(lathe, data, **changes):
    options = {"data__validation": None, "data__test": None, "data__validation_fraction": 0.3}
    return lathe.job(data__train=data, **options | changes)


def held_rows(run):
    return {int(row["row"]) for row in read_table(f"{run['folder']}/predictions/validation.csv")}


def test_coin_flips_score_as_noise_whatever_the_duplicates_order_and_keys(lathe):
    rows = []
    for number, (a, b, y) in enumerate(coin_flips(200, 1)):
        for left, right in [(a, b), (b, a), (a.upper(), f"{b} "), (a, b)]:
            rows.append([left, right, 2 * number, 2 * number + 1 - y, y])
    rows = [[100 + at, *row] for at, row in enumerate(sorted(rows, key=lambda row: row[-1]))]
    header = ["pair_no", "name_a", "name_b", "entity_a", "entity_b", "label"]
    data = write_table(lathe.folder / "pairs.csv", rows, header)
    options = {"training__epochs": 10, "training__batch_size": 32, "model__dropout": 0}
    run = lathe("run", drawn_job(lathe, data, **options, training__learning_rate=0.005))

    held = held_rows(run)
    numbers = [{row[3] for at, row in enumerate(rows) if (at in held) == h} for h in (True, False)]
    assert len(held) == 240 and not numbers[0] & numbers[1]
    # The model memorises its training rows.
    assert min(lathe.series(run, "train/loss").values()) < 0.3
    assert max(lathe.series(run, "validation/accuracy").values()) < 0.7
    assert "overlap" not in run["result"]["validation"]


@pytest.mark.parametrize(
    "change", ["seed", "other columns", "added columns", "reordered file", "model.source"]
)
def test_a_descendant_never_validates_on_what_an_ancestor_trained_on(lathe, change):
    rows = coin_flips(120, 2, columns=4)
    data = write_table(lathe.folder / "pairs.csv", rows, HEADER)
    names = write_table(lathe.folder / "names.csv", [row[::2] for row in rows], HEADER[::2])
    options = {"training__max_steps": 1, "data__left": ["name_a"]}
    parent = lathe("run", drawn_job(lathe, names if change == "added columns" else data, **options))
    unseen = held_rows(parent)

    settings = ["seed=7", "data.validation_fraction=0.15"]
    if change == "other columns":
        settings += ["data.left=[city_a]"]
    elif change == "added columns":
        settings += [f"data.train={data}", "data.left=[city_a, name_a]"]
    elif change == "reordered file":
        write_table(data, [[c, d, a, b, y] for a, b, c, d, y in reversed(rows)], HEADER)
        unseen = {len(rows) - 1 - row for row in unseen}
    flags = [f"--set={setting}" for setting in settings]
    if change == "model.source":
        source = Path(parent["folder"], "output")
        child = lathe("run", drawn_job(lathe, data, **options, model__source=source), *flags)
    else:
        child = lathe("fork", parent["id"], *flags)
    assert len(held_rows(child)) == 18 and held_rows(child) < unseen
    grandchild = lathe("fork", child["id"], "--set=seed=8", "--set=data.validation_fraction=0.5")
    assert held_rows(grandchild) == held_rows(child)


def test_a_fork_with_no_unseen_pairs_is_refused(lathe):
    parent = lathe("run", lathe.job(training__max_steps=1))
    answer = lathe("fork", parent["id"], "--set=data.validation=null", status=2)
    assert answer["key"] == "data.validation" and "trained on too many rows" in answer["error"]


def test_an_exported_model_with_a_drawn_split_is_a_question(lathe, trained):
    exported = lathe.folder / "exported"
    trained[0]("export", trained[1]["id"], exported)
    data = write_table(lathe.folder / "pairs.csv", coin_flips(60, 3, columns=4), HEADER)
    job = drawn_job(lathe, data, model__source=exported)
    answer = lathe("check", job, status=2)
    assert (answer["key"], answer["choices"]) == ("training.unseen_data", ["true"])
    assert lathe("check", job, "--set=training.unseen_data=true")["rows"]["validation"] == 18
    assert lathe("check", lathe.job(model__source=exported))["rows"]["validation"] > 0


def test_the_result_gives_the_overlap_and_the_metrics_without_it(lathe):
    train = coin_flips(64, 3)
    test = [*coin_flips(30, 4), *train[:5], *([b, a, y] for a, b, y in train[5:9])]
    files = {"train": train, "validation": train[:20], "test": test}
    keys = {f"data__{k}": write_table(lathe.folder / f"{k}.csv", v) for k, v in files.items()}
    run = lathe("run", lathe.job(**keys, training__epochs=1))
    assert run["result"]["validation"]["overlap"] == {"rows": 20}
    overlap = run["result"]["test"]["overlap"]
    others = read_table(f"{run['folder']}/predictions/test.csv")[:30]
    labels, predictions, scores = (
        [float(row[column]) for row in others] for column in ("label", "prediction", "score")
    )
    assert overlap["rows"] == 9
    assert overlap["without"]["f1"] == pytest.approx(f1_score(labels, predictions))
    assert overlap["without"]["accuracy"] == pytest.approx(accuracy_score(labels, predictions))
    assert overlap["without"]["loss"] == pytest.approx(log_loss(labels, scores))


def test_matches_alone_never_look_perfect(lathe):
    matches = write_table(lathe.folder / "m.csv", [[a, b, 1] for a, b, _ in make_pairs(40, 1)])
    assert "is labelled 0" in lathe.refusal("check", drawn_job(lathe, matches))
    run = lathe("run", lathe.job(data__validation=matches, training__max_steps=1))
    assert run["result"]["threshold"] == 0.5
