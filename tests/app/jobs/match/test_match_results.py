"""What a match run finds and writes, checked by pandas and by brute force."""

import math
from collections import Counter

import pandas as pd
import pytest
from peers.harness import Lathe
from peers.linkage import (
    Inventor,
    Tables,
    candidates_of,
    f1_of,
    generated_organisations,
    generated_people,
    matches_of,
    output_of,
    pairs_of,
    pairs_within,
    read,
    respelled_names,
    reviewed,
    split_in_two,
)

FILES = ["matches.csv", "candidates.parquet", "details/pairs.safetensors"]


def run_on(lathe, tables, **changes):
    options = tables.write(lathe.folder / f"data-{len(list(lathe.folder.glob('data-*')))}")
    return lathe(
        "run", lathe.write_job(options | {k.replace("__", "."): v for k, v in changes.items()})
    )


def files_of(run):
    return [(output_of(run) / name).read_bytes() for name in FILES]


@pytest.fixture(scope="module", params=["one table", "two tables"])
def matched(request, tmp_path_factory):
    lathe = Lathe(tmp_path_factory.mktemp("matched"))
    tables = generated_people(2500)
    tables = tables if request.param == "one table" else split_in_two(tables)
    return lathe, tables, run_on(lathe, tables)


def test_the_result_is_what_the_files_and_the_truth_give(matched):
    _, tables, run = matched
    true, found, candidates = tables.true_pairs(), matches_of(run), candidates_of(run)
    assert list(candidates) == ["left_id", "right_id", "score"]
    assert found <= pairs_of(candidates)
    assert run["result"]["candidates"] == len(candidates) == len(pairs_of(candidates))
    assert run["result"]["matches"] == len(found)
    assert run["result"]["test"] == pytest.approx(
        {
            "f1": f1_of(found, true),
            "precision": len(found & true) / len(found),
            "recall": len(found & true) / len(true),
            "candidate_recall": len(pairs_of(candidates) & true) / len(true),
            "true_pairs": len(true),
        }
    )
    assert f1_of(found, true) > 0.97


def test_matches_hold_both_records_and_reach_the_threshold(matched):
    _, tables, run = matched
    matches = read(output_of(run) / "matches.csv")
    right = tables.left if tables.right is None else tables.right
    expected = matches[["left_id", "right_id", "score"]]
    for prefix, table in [("left_", tables.left), ("right_", right)]:
        expected = expected.merge(table.add_prefix(prefix), how="left")
    assert matches.equals(expected.replace(r"^(-.*-.*)", r"'\1", regex=True))
    assert matches["score"].astype(float).between(run["result"]["threshold"], 1).all()


def test_scores_are_probabilities(matched):
    _, tables, run = matched
    true, candidates = tables.true_pairs(), candidates_of(run)
    pairs = zip(candidates["left_id"], candidates["right_id"], strict=True)
    is_true = pd.Series([frozenset(pair) in true for pair in pairs])
    assert candidates["score"].sum() == pytest.approx(is_true.sum(), rel=0.03)
    assert is_true[candidates["score"] > 0.99].mean() > 0.99
    assert is_true[candidates["score"] < 0.01].mean() < 0.01


def test_neither_the_truth_nor_the_threads_nor_the_parts_change_a_match(matched):
    lathe, tables, run = matched
    assert files_of(run_on(lathe, tables, data__truth=None, compute__threads=1)) == files_of(run)
    wrong = tables.truth.copy()
    wrong.isetitem(1, wrong.iloc[:, 1].sample(frac=1, random_state=0).to_numpy())
    misled = run_on(lathe, Tables(tables.left, tables.right, wrong), data__part_rows=300)
    assert misled["result"]["test"]["f1"] < 0.05
    assert files_of(misled) == files_of(run)


def test_a_run_that_is_stopped_after_every_step_ends_with_the_same_files(matched):
    lathe, tables, first = matched
    options = tables.write(lathe.folder / "stopped") | {"data.part_rows": 1000}
    unbroken = reviewed(lathe, options, first, tables.true_pairs(), 20, 1)
    job = lathe.write_job(options | {"data.labels": str(lathe.folder / "answers.csv")})
    run = lathe("run", job, "--stop-at", 1)
    for step in range(2, unbroken["total_steps"] + 1):
        assert (run["state"], run["step"]) == ("stopped", step - 1)
        run = lathe("resume", run["id"], "--stop-at", step)
    assert unbroken["result"]["reused_candidates"] and "reused_candidates" not in run["result"]
    assert files_of(run)[:2] == files_of(unbroken)[:2]
    assert lathe("review", run["id"]) == lathe("review", unbroken["id"])


def test_clusters_have_every_record_and_exactly_the_matches(lathe):
    tables = generated_people(800, seed=3)
    run = run_on(lathe, tables)
    clusters = read(output_of(run) / "clusters.csv")
    assert list(clusters)[:2] == ["id", "cluster"]
    assert clusters.drop(columns="cluster").equals(
        tables.left.replace(r"^(-.*-.*)", r"'\1", regex=True)
    )
    assert pairs_within(clusters["id"], clusters["cluster"]) == matches_of(run)
    assert run["result"]["clusters"] == clusters["cluster"].nunique()


def test_clusters_keep_their_ids_and_no_id_goes_to_another_entity(lathe):
    def clusters(run):
        table = read(output_of(run) / "clusters.csv")
        return {frozenset(group["id"]): number for number, group in table.groupby("cluster")}

    tables = generated_people(1200, seed=4)
    first = run_on(lathe, Tables(tables.left[:1000], None, None))
    later = Tables(tables.left[150:].sample(frac=1, random_state=0), None, None)
    before, after = clusters(first), clusters(run_on(lathe, later, data__previous=first["folder"]))
    unchanged = before.keys() & after.keys()
    assert len(unchanged) > 200 and all(before[ids] == after[ids] for ids in unchanged)
    earlier = {number: ids for ids, number in before.items()}
    assert all(earlier[number] & ids for ids, number in after.items() if number in earlier)


@pytest.mark.parametrize(
    ("left", "right", "relation"),
    [(1, 1, "one-to-one"), (4, 1, "many-to-one"), (1, 4, "one-to-many"), (4, 4, "many-to-many")],
)
def test_the_relation_is_detected_and_a_given_one_is_kept(lathe, left, right, relation):
    tables = split_in_two(generated_people(3000, seed=5, most_copies=8), left, right)
    result = run_on(lathe, tables)["result"]
    assert result["relation"] == relation and relation in result["notes"][0]
    assert result["test"]["f1"] > 0.95
    limited = matches_of(run_on(lathe, tables, matching__relation="one-to-one"))
    assert max(Counter(id for pair in limited for id in pair).values()) == 1


def test_many_to_one_is_detected_where_no_two_records_are_nearly_equal(lathe):
    right = generated_people(150, seed=10, most_copies=1).left[["id", "first", "last", "street"]]
    make = Inventor(0)
    left = pd.concat([right] * 5).map(lambda cell: cell and make.typed(cell, errors=1, gaps=0))
    left["id"] = [f"l{row}" for row in range(len(left))]
    truth = pd.DataFrame({"left_id": left["id"].to_numpy(), "right_id": list(right["id"]) * 5})
    result = run_on(lathe, Tables(left, right, truth))["result"]
    assert result["relation"] == "many-to-one" and result["test"]["f1"] > 0.95


def test_tables_without_matches_get_almost_none(lathe):
    people = generated_people(3000, seed=6, most_copies=1).left
    assert run_on(lathe, Tables(people, None, None))["result"]["matches"] <= 5
    assert run_on(lathe, Tables(people[:1500], people[1500:], None))["result"]["matches"] <= 5


def test_a_cluster_may_be_far_larger_than_the_candidates(lathe):
    run = run_on(lathe, generated_organisations(200, largest=400))
    assert run["result"]["test"]["f1"] > 0.9
    assert read(output_of(run) / "clusters.csv")["cluster"].value_counts().max() > 350


def test_one_record_between_two_large_groups_does_not_join_them(lathe):
    tables = generated_organisations(100, largest=60, seed=1)
    records = tables.left.merge(tables.truth)
    first, second = (records[records["cluster"] == entity] for entity in (0, 1))
    cells = [first["name"].mode()[0], second["address"].replace("", None).mode()[0], ""]
    tables.left.loc[len(tables.left)] = ["bridge", *cells]
    clusters = read(output_of(run_on(lathe, tables)) / "clusters.csv").set_index("id")["cluster"]
    assert not set(clusters[first["id"]]) & set(clusters[second["id"]])


def test_thousands_of_equal_records_are_one_cluster_without_listing_every_pair(lathe):
    tables = generated_people(500, seed=7)
    copies = pd.concat([tables.left[:1]] * 4000).assign(id=[f"c{n}" for n in range(4000)])
    blank = pd.DataFrame({"id": ["x", "y"]})
    run = run_on(lathe, Tables(pd.concat([tables.left, copies, blank]), None, None))
    clusters = read(output_of(run) / "clusters.csv").set_index("id")["cluster"]
    assert clusters[copies["id"]].nunique() == 1 and clusters["x"] != clusters["y"]
    assert run["result"]["matches"] < math.comb(4000, 2) / 50
    assert "too many to list" in run["result"]["notes"][0]


def test_equal_records_of_two_tables_all_match_when_the_relation_allows(lathe):
    tables = split_in_two(generated_people(600, seed=8))
    copies = pd.concat([tables.left[:1]] * 30)
    left, right = (copies.assign(id=[f"{side}{n}" for n in range(30)]) for side in "lr")
    both = Tables(pd.concat([tables.left, left]), pd.concat([tables.right, right]), None)
    found = matches_of(run_on(lathe, both, matching__relation="many-to-many"))
    assert {frozenset((one, other)) for one in left["id"] for other in right["id"]} <= found


def test_names_in_another_script_match_without_labels(lathe):
    run = run_on(lathe, respelled_names(1500, "абдефгхийклмнопрстуввз"))
    assert run["result"]["test"]["f1"] > 0.95


def test_known_matches_teach_a_spelling_that_letters_do_not_give(lathe):
    tables = respelled_names(1500, "okmitpsuzbdfgahjlnewrv")
    tables.truth[:500].to_csv(lathe.folder / "known.csv", index=False)
    assert run_on(lathe, tables)["result"]["test"]["candidate_recall"] < 0.2
    result = run_on(lathe, tables, data__labels="known.csv")["result"]
    assert (
        result["test"]["f1"] > 0.95 and "taught how the tables spell 'name'" in result["notes"][1]
    )


def test_the_example_is_matched_in_two_commands(lathe):
    run = lathe("run", lathe("example", "two-tables", "demo")["job"])
    assert run["result"]["test"]["f1"] > 0.9
    assert f"lathe review {run['id']}" in lathe.text("show", run["id"])
