"""A classifier reads amounts, dates and categories as people type them, and new data as it read
the training file: in a scoring run, in Try it and in the exported script."""

import csv
import json
import runpy
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest
from peers.examples import predictions_of
from peers.harness import Lathe, serve

COUNT = 300
RANDOM = np.random.default_rng(1)
PRICES = RANDOM.integers(1000, 9000, COUNT).tolist()
TIMES = [
    datetime(2030, 1, 1) + timedelta(minutes=int(minutes))
    for minutes in RANDOM.integers(0, 10**6, COUNT)
]
TIERS = RANDOM.choice(["Gold Plus", "Straße", "Ølgod"], COUNT).tolist()
MAILS = [f"person{i % 130}@example.org" for i in range(COUNT)]
HEADER = ["price", "since", "tier", "email"]


def write_table(path, header, rows, separator=","):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([header, *rows])
    return path


def german(number):
    return f"{number:,.2f}".translate(str.maketrans(",.", ".,"))


def hash_of(lathe, cells, *settings):
    """The fingerprint of the values that training would read from a column of `cells`."""
    rows = [[cell, i % 7, i % 2] for i, cell in enumerate(cells)]
    write_table(lathe.folder / "t.csv", ["value", "n", "label"], rows)
    run = lathe("run", lathe.classifier_job(data__train="t.csv"), "--prepare", *settings)
    return json.loads(Path(run["folder"], "run.json").read_text())["fingerprint"]["data.train"]


def test_amounts_are_their_numbers(lathe):
    values = [0, -3.5, 123456.25, *(price / 4 for price in PRICES[:40])]
    plain = hash_of(lathe, values)
    for spell in [
        lambda v: f"₹{v}".replace("123456", "1,23,456"),
        lambda v: f"EUR {v:.2f}",
        lambda v: f"{german(v)} €",
        lambda v: f"{german(v)}\u00a0kr.".replace(",00", ",-"),
        lambda v: f" $ {v:,.2f} " if v > 0 else f" $ ({-v:.2f})" if v else " $ -   ",
        lambda v: f"R$ {german(v)}",
        lambda v: f"€{v}" if v < 500 else f"{v} EUR",
    ]:
        assert hash_of(lathe, map(spell, values)) == plain, spell(values[2])


def test_two_currencies_are_not_one_unit(lathe):
    rows = [[f"{'$€'[i > 20]}{price}", i % 2] for i, price in enumerate(PRICES)]
    write_table(lathe.folder / "t.csv", ["price", "label"], rows)
    refusal = lathe.refusal("check", lathe.classifier_job(data__train="t.csv"))
    assert "t.csv, line 23" in refusal and "is in EUR" in refusal and "USD" in refusal


def test_dates_are_numbers_in_any_spelling(lathe):
    times = TIMES[:60]
    days = [(time - datetime(2020, 1, 1)).total_seconds() / 86400 for time in times]
    plain = hash_of(lathe, days)
    for form in [
        "%Y-%m-%dT%H:%M:%SZ",
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M %p",
        "%d.%m.%Y, %H:%M:%S",
        "%d-%b-%y %H:%M",
        "%A, %B %d, %Y at %I:%M%p",
    ]:
        assert hash_of(lathe, [time.strftime(form) for time in times]) == plain, form


@pytest.mark.parametrize(
    ("cells", "key", "readings", "proof"),
    [
        (
            ["1,234", "2,500"],
            "decimal",
            {"point": [1234, 2500, 3], "comma": [1.234, 2.5, 3]},
            "3,00",
        ),
        (
            ["01/02/2020", "03/01/2020"],
            "date_order",
            {"dmy": [31, 2, 12], "mdy": [1, 60, 12]},
            "13/01/2020",
        ),
    ],
)
def test_two_readings_are_a_question_unless_a_late_row_settles_it(
    lathe, cells, key, readings, proof
):
    cells = cells * 800
    write_table(lathe.folder / "t.csv", ["value", "label"], zip(cells, "pq" * 800, strict=True))
    question = lathe("check", lathe.classifier_job(data__train="t.csv"), status=2)
    assert (question["key"], question["choices"]) == (f"data.{key}", list(readings))
    assert f"t.csv, line 2: '{cells[0]}'" in question["error"]
    for choice, values in readings.items():
        assert hash_of(lathe, cells, f"--set=data.{key}={choice}") == hash_of(
            lathe, values[:2] * 800
        )
    proven = readings["comma" if key == "decimal" else "dmy"]
    assert hash_of(lathe, [*cells, proof]) == hash_of(lathe, proven[:2] * 800 + proven[2:])


def test_a_doubtful_number_in_an_unused_column_asks_nothing(lathe):
    rows = [["1,234", price, price % 2] for price in PRICES]
    write_table(lathe.folder / "t.csv", ["unused", "price", "label"], rows)
    assert lathe("check", lathe.classifier_job(data__train="t.csv", data__ignore="unused"))


def test_a_time_column_may_have_its_year_last(lathe):
    hashes = set()
    for form in ["%Y-%m-%d %H:%M", "%m/%d/%Y %I:%M %p"]:
        rows = [[time.strftime(form), i, i % 2] for i, time in enumerate(TIMES)]
        write_table(lathe.folder / "t.csv", ["at", "speed", "label"], rows)
        job = lathe.classifier_job(data__train="t.csv", data__time="at", data__window=3)
        record = Path(lathe("run", job, "--prepare")["folder"], "run.json")
        hashes.add(json.loads(record.read_text())["fingerprint"]["data.train"])
    assert len(hashes) == 1


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """A model that was trained on a German spreadsheet, and its export."""
    lathe = Lathe(tmp_path_factory.mktemp("shop"))
    rows = [
        [f"{german(price + 0.5)} €", f"{time:%d.%m.%Y}", tier, mail, int(price > 5000)]
        for price, time, tier, mail in zip(PRICES, TIMES, TIERS, MAILS, strict=True)
    ]
    train = write_table(lathe.folder / "t.csv", [*HEADER, "label"], rows, ";")
    run = lathe("run", lathe.classifier_job(data__train=train, model__hidden=[8]))
    return lathe("export", run["id"], "exported")


def scored(lathe, shop, rows, **changes):
    """Scores `rows` with the shop model, and returns the probabilities of class 1."""
    write_table(lathe.folder / "new.csv", HEADER, rows)
    said = predictions_of(lathe("run", lathe.predict_job(shop["folder"], "new.csv", **changes)))
    return [float(r["score"]) if r["prediction"] == "1" else 1 - float(r["score"]) for r in said]


def test_new_data_is_read_as_the_training_file_was(lathe, shop):
    picked = [i for i in range(60) if TIMES[i].day <= 12]
    certain = [[PRICES[i], f"{TIMES[i]:%Y-%m-%d}", TIERS[i], MAILS[i]] for i in picked]
    expected = pytest.approx(scored(lathe, shop, certain), abs=1e-5)
    doubtful = [
        [
            german(PRICES[i])[:-3],
            f"{TIMES[i]:%d/%m/%Y}",
            f" {TIERS[i].upper()}\u00a0".replace("D P", "D   P"),
            MAILS[i].upper(),
        ]
        for i in picked
    ]
    assert scored(lathe, shop, doubtful) == expected
    ask = {"command": "classify", "model": shop["folder"]}
    assert [
        a["probabilities"][1] for a in serve(*(ask | {"values": r} for r in doubtful))
    ] == expected
    script = runpy.run_path(str(Path(shop["folder"], "score.py")))["Model"](shop["folder"])
    for rows in (certain, doubtful):
        assert [script.score(dict(zip(HEADER, r, strict=True)))["1"] for r in rows] == expected

    american = [[f"{PRICES[i]:,}", f"{TIMES[i]:%m/%d/%Y}", TIERS[i], MAILS[i]] for i in picked]
    proof = ["1,000.5", "12/31/2030", TIERS[0], MAILS[0]]
    assert scored(lathe, shop, [*american, proof])[:-1] == expected
    assert scored(lathe, shop, american, data__decimal="point", data__date_order="mdy") == expected


def test_the_script_reads_each_spelling_as_lathe_does(shop):
    prices = ["4.892", "4892,5 €", "EUR 1.234.567,5", "(3,5)", "\u22122,5", "€ -", "40%", "4.5"]
    prices += ["inf", "-inf", "yes", "N/A", "1,5e3", "150,- €", "€.50"]
    dates = ["1.2.2031", "Feb 3rd, 2031", "3-Feb-31 1:05 PM", "2031-02-03T23:30:00-02:30", "NA"]
    dates += ["12/31/2030 12:10 am", "March 2031", "Mon, 3 Feb 2031 10:00:00 GMT", "3/2/31 5pm"]
    rows = [[price, "2031-01-01", "gold plus", ""] for price in prices]
    rows += [["5000", date, "STRASSE", ""] for date in dates]
    replies = serve(*({"command": "classify", "model": shop["folder"], "values": r} for r in rows))
    script = runpy.run_path(str(Path(shop["folder"], "score.py")))["Model"](shop["folder"])
    for row, reply in zip(rows, replies, strict=True):
        scores = script.score(dict(zip(HEADER, row, strict=True)))
        assert scores["1"] == pytest.approx(reply["probabilities"][1], abs=1e-5), row
    for price in ["$5", "5 kg", "five"]:
        with pytest.raises(ValueError, match="not a number"):
            script.score({"price": price})


def test_infinity_is_the_end_of_the_training_range(lathe, shop):
    prices = ["inf", max(PRICES), "-inf", min(PRICES)]
    scores = scored(lathe, shop, [[price, "2031-01-01", TIERS[0], ""] for price in prices])
    assert scores[::2] == pytest.approx(scores[1::2], abs=0.02)
    assert scores[0] > 0.5 > scores[2]


@pytest.mark.parametrize(
    ("row", "changes", "named"),
    [
        (["5", "2031-01-01", "Bronze", MAILS[0]], {}, "Most values in column 'tier'"),
        (["5", "2031-01-01", TIERS[0], "new@example.org"], {}, "Most values in column 'email'"),
        (["$5", "2031-01-01", TIERS[0], MAILS[0]], {}, "is in USD, but the training file's"),
        (["5", "soon", TIERS[0], MAILS[0]], {}, "line 2: 'soon' in column 'since' is not a date"),
        (["5", "2031-01-01", TIERS[0], MAILS[0]], {"data__ignore": "tire"}, "nearest is 'tier'"),
    ],
)
def test_data_that_the_model_cannot_read_is_refused(lathe, shop, row, changes, named):
    write_table(lathe.folder / "new.csv", HEADER, [row] * 30)
    assert named in lathe.refusal("check", lathe.predict_job(shop["folder"], "new.csv", **changes))


def test_a_validation_file_is_read_as_the_training_file_was(lathe):
    rows = [[german(price + 0.5), price % 2] for price in PRICES]
    write_table(lathe.folder / "t.csv", ["price", "label"], rows, ";")
    hashes = set()
    for spell in (str, lambda price: german(price)[:-3]):
        write_table(lathe.folder / "v.csv", ["price", "label"], [[spell(p), p % 2] for p in PRICES])
        job = lathe.classifier_job(data__train="t.csv", data__validation="v.csv")
        record = Path(lathe("run", job, "--prepare")["folder"], "run.json")
        hashes.add(json.loads(record.read_text())["fingerprint"]["data.validation"])
    assert len(hashes) == 1


def test_only_the_config_holds_the_users_values_and_the_export_says_so(lathe, shop):
    files = list(Path(shop["folder"]).iterdir())
    for value in (b"@example.org", b"Gold Plus"):
        assert [file.name for file in files if value in file.read_bytes()] == ["config.json"]
    assert shop["categories"] == {"tier": 3, "email": 100}
    assert "100 values of the column `email`" in Path(shop["folder"], "README.md").read_text()
    assert "100 values of the column 'email'" in lathe.text("export", shop["folder"], "again")
