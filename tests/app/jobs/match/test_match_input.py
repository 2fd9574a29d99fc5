"""How a match job reads its tables, labels and truth, and what it refuses."""

import pandas as pd
import pytest
from peers.linkage import candidates_of, matches_of, output_of, read

LEFT = """id,name,city
1,Harbour View Dental,Leeds
2,Copper Kettle Bakery,York
3,Northgate Motors,Bristol
4,Willow Tree Nursery,Derby
"""
RIGHT = """id,name,city
a,Northgate Motors Ltd,Bristol
b,Harbor View Dental,Leeds
c,Quayside Printing,Hull
d,COPPER KETTLE BAKERY,York
"""
MATCHES = {frozenset(pair) for pair in ["1b", "2d", "3a"]}


def job(lathe, left=LEFT, right=RIGHT, labels=None, truth=None, **more):
    options = {"job": "match"} | {key.replace("__", "."): value for key, value in more.items()}
    files = {"left_table": left, "right_table": right, "labels": labels, "truth": truth}
    for key, text in files.items():
        if text is not None:
            (lathe.folder / f"{key}.csv").write_text(text, encoding="utf-8")
            options[f"data.{key}"] = f"{key}.csv"
    return lathe.write_job(options)


ONE = {"right": None}
GROUPED = "id,name,group\n1,Ash,north\n2,Ashe,north\n"
MANY = LEFT + "".join(f"{id},Firm {id},Hull\n" for id in range(5, 12))
REFUSED = {
    "repeated id": (
        {"left": LEFT + "2,Other,Bath\n"},
        "left_table.csv, line 6",
        "repeated",
        "line 3",
    ),
    "empty id": ({"right": RIGHT + " ,Other,Bath\n"}, "right_table.csv, line 6", "empty"),
    "unknown id": ({"labels": "l,r,label\n1,b,1\n2,z,0\n"}, "labels.csv, line 3", "'z' is not in"),
    "unknown first id": ({"labels": "9,z,1\n2,d,1\n"}, "labels.csv, line 1", "'9' is not in"),
    "unknown true id": ({"truth": "l,r\n1,b\n7,d\n"}, "truth.csv, line 3", "'7' is not in"),
    "bad label": ({"labels": "l,r,label\n1,b,maybe\n"}, "labels.csv, line 2", "'maybe'"),
    "both answers": ({"labels": "1,b,1\n2,d,1\n1,b,0\n"}, "line 3", "contradicts", "line 1"),
    "both ways": (ONE | {"labels": "1,2,1\n2,1,0\n"}, "line 2", "contradicts", "line 1"),
    "chain": (ONE | {"labels": "1,2,1\n1,3,0\n2,3,1\n"}, "line 2", "chain of matches"),
    "itself": (ONE | {"labels": "1,1,0\n"}, "line 1", "of itself"),
    "two partners": (
        {"labels": "1,b,1\n1,c,1\n", "matching__relation": "many-to-one"},
        "line 2",
        "matching.relation",
    ),
    "clusters as labels": (
        ONE | {"labels": "id,cluster\n1,1\n2,1\n"},
        "labels.csv",
        "labels are pairs",
    ),
    "truth is compared": (
        ONE | {"left": GROUPED, "data__truth": "left_table.csv"},
        "'group'",
        "is the truth",
    ),
    "pandas or ids": (
        ONE | {"left": LEFT + "0,Ash,Hull\n", "labels": "0,1\n2,3\n"},
        "labels.csv",
        "pandas",
    ),
    "typo in pairs": (
        ONE | {"left": MANY, "truth": "a,b\n1,2\n3,4\n5,6\n7,8\n9,77\n"},
        "line 6",
        "'77'",
    ),
    "two clusters": (ONE | {"truth": "id,cluster\n1,x\n1,y\n"}, "line 3", "a cluster already"),
    "only ids": (
        ONE | {"left": "id,cluster_id\n1,5\n2,5\n"},
        "left_table.csv",
        "nothing to compare",
    ),
    "no rows": ({"right": "id,name,city\n"}, "right_table.csv", "nothing to compare"),
    "one row": (ONE | {"left": "id,name\n1,Ash\n"}, "left_table.csv", "nothing to compare"),
    "no values": (
        {"right": "id,name,city\na,,\nb,NA,--\n"},
        "right_table.csv",
        "empty in every row",
    ),
    "nothing alike": ({"right": "id,x,y\na,1,2\nb,3,4\n"}, "right_table.csv", "nothing to compare"),
    "uneven": ({"data__left": ["name"], "data__right": ["name", "city"]}, "same number"),
    "no column": ({"data__left": ["nmae"]}, "'nmae'", "'name'"),
    "relation": (ONE | {"matching__relation": "one-to-one"}, "for two tables"),
    "no result": ({"data__previous": "."}, "not the output folder of a finished match run"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_input_is_refused_with_its_place_and_cause(lathe, case):
    files, *words = REFUSED[case]
    error = lathe.refusal("run", job(lathe, **files))
    assert [word for word in words if word not in error] == [], error
    assert lathe("list") == []


def test_a_few_records_are_enough(lathe):
    assert matches_of(lathe("run", job(lathe))) == MATCHES
    both = LEFT + RIGHT.partition("\n")[2]
    assert matches_of(lathe("run", job(lathe, both, None))) == MATCHES


def test_records_that_share_no_letters_give_empty_files(lathe):
    run = lathe("run", job(lathe, "id,name\n1,aaa\n2,bbb\n", "id,name\n1,xxx\n2,yyy\n"))
    assert len(candidates_of(run)) == 0 and matches_of(run) == set()
    assert lathe("review", run["id"]) == []


@pytest.mark.parametrize(
    "labels",
    [
        "left_id,right_id,label\n1,b,0\n4,c,1\n",
        "1,b,0\n4,c,1\n",
        "0,1,2\n1.0,b,0\n4.0,c,1\n",
        "shop;supplier;same\r\nb;1;no\r\nc;4;yes\r\n",
        "label,score,right_id,left_id\nFALSE,0.9,b,1\nTRUE,0.1,c,4\n,0.5,a,3\n",
    ],
)
def test_labels_are_read_however_they_were_saved_and_are_never_overruled(lathe, labels):
    run = lathe("run", job(lathe, labels=labels))
    assert frozenset("4c") in matches_of(run) and frozenset("1b") not in matches_of(run)
    scores = candidates_of(run).set_index(["left_id", "right_id"])["score"]
    assert (scores["1", "b"], scores["4", "c"]) == (0, 1)


def test_numbered_ids_are_told_apart_by_the_names_of_their_columns(lathe):
    right = "supplier_id,name\n1,Quayside\n2,Moorland\n3,Eastway\n4,Kingsley\n"
    left = LEFT.replace("id", "customer_id")
    run = lathe("run", job(lathe, left, right, labels="supplier_id,customer_id,label\n1,2,1\n"))
    assert read(output_of(run) / "matches.csv").iloc[0, :2].tolist() == ["2", "1"]


def test_a_unique_key_is_the_id_before_one_that_repeats(lathe):
    rows = "".join(f"{max(n, 1)},Firm {max(n, 1) * 37},r{n}\n" for n in range(30))
    run = lathe("run", job(lathe, "account_id,name,row_id\n" + rows, None))
    assert frozenset(["r0", "r1"]) in matches_of(run)


def test_labels_bind_whole_clusters(lathe):
    copies = LEFT + "5,Northgate Motors,Bristol\n6,Northgate Motors,Bristol\n"
    run = lathe("run", job(lathe, copies, None, labels="3,5,0\n1,4,1\n4,2,1\n"))
    cluster = read(output_of(run) / "clusters.csv").set_index("id")["cluster"]
    assert cluster["3"] != cluster["5"] and cluster["1"] == cluster["2"] == cluster["4"]


@pytest.mark.parametrize(
    "truth",
    [
        "id,cluster\n1,1\n2,2\n3,1\n4,1\n",
        "1,4\n2,2\n3,4\n4,4\n",
        "x,y\n1,3\n4,3\n",
        "x,y,source,same\n1,3,web,1\n4,3,post,1\n1,2,web,0\n",
        "id,duplicate_of\n1,\n2,\n3,1\n4,1\n",
        "left_id,right_id,note\n1,3,\n4,3,\n",
        "entity_id,cluster_id\n1,0\n2,-1\n3,0\n4,0\n",
        "a,b\n1,k\n3,k\n4,k\n",
    ],
)
def test_the_truth_of_one_table_is_clusters_or_pairs(lathe, truth):
    assert lathe("run", job(lathe, right=None, truth=truth))["result"]["test"]["true_pairs"] == 3


def test_columns_pair_by_content_and_keys_are_left_out(lathe):
    left = pd.read_csv(job(lathe).with_name("left_table.csv")).assign(cluster=1)
    right = read(lathe.folder / "right_table.csv").assign(cluster=1)[
        ["city", "cluster", "name", "id"]
    ]
    right.columns = ["town", "cluster", "firm", "supplier_id"]
    file = job(lathe, left.to_csv(), right.to_csv(index=False))
    assert "'name' is compared with 'firm'" in lathe.text("check", file)
    run = lathe("run", file)
    assert matches_of(run) == MATCHES
    assert [field["name"] for field in lathe("review", run["id"])[0]["fields"]] == ["name", "city"]


def test_without_an_id_column_rows_are_numbered(lathe):
    names = "name,city\nAsh Cafe,Leeds\nBirch Dairy,York\n,\nAsh Café,Leeds\nCove Tools,Hull\n"
    assert matches_of(lathe("run", job(lathe, names, None))) == {frozenset("03")}


def test_dates_and_amounts_match_however_each_table_writes_them(lathe):
    left = "id,day,paid\n1,2031-04-30,1200.5\n2,2031-05-04,80\n3,2031-04-05,80\n4,2029-01-01,7.25\n"
    right = 'id;day;paid\na;05/04/2031;80,00 €\nb;30/04/2031;"1.200,50 €"\nd;04/05/2031;80,00 €\n'
    assert matches_of(lathe("run", job(lathe, left, right))) == MATCHES
    unclear = job(lathe, left, right.replace("30/04", "03/04"))
    assert lathe("check", unclear, status=2)["choices"] == ["dmy", "mdy"]


def test_formulas_stay_text_and_such_ids_can_be_labelled(lathe):
    left = LEFT.replace("1,Harbour", "=1+1,@Harbour").replace("2,Copper", "-2,Copper")
    run = lathe("run", job(lathe, left))
    matches = read(output_of(run) / "matches.csv").set_index("right_id")
    assert list(matches.loc["b", ["left_id", "left_name"]]) == ["'=1+1", "'@Harbour View Dental"]
    assert matches.loc["d", "left_id"] == "-2" and "=1+1" in set(candidates_of(run)["left_id"])
    lathe("review", run["id"], "--answer", "=1+1", "b", "no")
    assert "b" not in set().union(*matches_of(lathe("review", run["id"], "--learn")))


def test_a_changed_table_is_refused_on_resume(lathe):
    run = lathe("run", job(lathe), "--stop-at", 1)
    (lathe.folder / "right_table.csv").write_text(RIGHT.replace("Hull", "Bath"))
    assert "data.right_table" in lathe.refusal("resume", run["id"])
