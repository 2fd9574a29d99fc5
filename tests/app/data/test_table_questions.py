"""A table's layout is certain, or it is a question that each of its choices settles."""

import csv
import io
import random

import pytest
from peers.table_files import put, question, refusal, table

PAIRS = "smith,smyth\njones,johns\nbrown,braun\n"
SENTENCES = "The baker sees a boat.,Le boulanger voit un bateau.\nA cat sleeps.,Un chat dort.\n"
HEADERS = [
    "Company Name,Matched Name\nOrvale Tools,Orvale Tools Ltd\nKumo Cycles,Kumo Cycle Shop\n",
    "name_a,name_b\n" + PAIRS,
    "left,right\n" + PAIRS,
    "firma_alt,firma_neu\n" + PAIRS,
    "English,French\n" + SENTENCES,
    "sentence1,sentence2\n" + SENTENCES,
    "Firma,Datum\nOrvale,2031-04-30\nKumo,2031-05-01\nTessin,2031-05-02\n",
    "Firma,Preis\nOrvale,3\nKumo,4\n",
    "No,Name,City\n1,Orvale,Leeds\n2,Kumo,York\n",
    ",Firma,Ort\n0,Orvale,Leeds\n1,Kumo,York\n",
    "No,Firma,Ort\n1,Orvale,Leeds\n2,Kumo,York\n",
    "a,b,match\nOrvale,Orvale Ltd,true\nKumo,Tessin,false\n",
    "0,1,2\n0.5,1.5,2.5\n0.25,0.75,3.5\n",
    "text\nA cat sleeps.\nThe baker sees a boat.\n",
]
DATA = [
    SENTENCES,
    "smith,smyth,1\njones,brown,0\n",
    "Target,Target Corp,1\nOrvale,Orvale Ltd,1\nKumo,Tessin,0\n",
    "left 0,right 0\nleft 1,right 1\nleft 2,right 2\n",
    "e1200,f59234\ne1207,f63594\n",
    "Orvale,오르베일\nKumo,쿠모\nTessin,테신\n",
    "smith,smyth\n" * 3 + "jones,johns\n",
]
DOUBTS = [
    PAIRS,
    "Firma,Treffer\nOrvale,Orvale Ltd\nKumo,Kumo Shop\n",
    "Target,Target Corp\nOrvale,Orvale Ltd\nKumo,Kumo Shop\n",
    "0,1,2\n5,6,7\n",
    "land,2029,2030\nuk,5,1\nfr,2,7\n",
    "Orvale,Leeds\nKumo,NA\nTessin,NA\n",
    "ab,cd\nef,gh\n",
    "land,2029,2030,2031\nuk,5,1,1\nfr,2,7,0\n",
    "smith,smyth,rare\n"
    + "".join(f"{c}a,{c}b,{'pq'[ord(c) % 2]}x\n" for c in "abcdefghijklmnopqruv"),
]


def rows_of(text, **dialect):
    return list(csv.reader(io.StringIO(text), **dialect))


@pytest.mark.parametrize("text", HEADERS)
def test_a_clear_header_is_not_asked(lathe, text):
    assert table(lathe, put(lathe, "t.csv", text)) == rows_of(text)


@pytest.mark.parametrize("text", DATA)
def test_a_clear_first_row_of_data_is_not_asked(lathe, text):
    assert table(lathe, put(lathe, "t.csv", text))[1:] == rows_of(text)


@pytest.mark.parametrize("text", DOUBTS)
def test_any_other_first_row_is_asked(lathe, text):
    asked = question(lathe, put(lathe, "t.csv", text), "header")
    assert sorted(asked["choices"]) == ["no", "yes"] and "line 1" in asked["error"]
    assert table(lathe, "t.csv", header="yes") == rows_of(text)[:21]
    assert table(lathe, "t.csv", header="no")[1:] == rows_of(text)[:20]


def test_two_separators_that_fit_are_asked(lathe):
    put(lathe, "t.csv", "a;b,c\nd;e,f\ng;h,i\n")
    asked = question(lathe, "t.csv", "separator", header="no")
    assert sorted(asked["choices"]) == ["comma", "semicolon"]
    assert table(lathe, "t.csv", header="no", separator="comma")[1] == ["a;b", "c"]


def test_a_title_without_a_header_below_it_is_asked(lathe):
    put(lathe, "t.csv", "Results\n\n1,5,3\n4,5,1\n")
    assert question(lathe, "t.csv", "skip_lines")["choices"] == ["2"]
    put(lathe, "t.csv", "Results,,\n1,5,3\n4,5,1\n")
    assert lathe("inspect", "t.csv", status=2)["choices"] == ["1", "0"]
    assert table(lathe, "t.csv", skip_lines=1)[1:] == [["1", "5", "3"], ["4", "5", "1"]]


def test_a_row_above_a_word_like_label_is_not_dropped_as_a_title(lathe):
    put(lathe, "t.csv", "smith,smyth\nlabel,lable\n" + PAIRS[12:])
    assert question(lathe, "t.csv", "skip_lines", header="yes")["choices"] == ["1", "0"]


def test_a_header_that_is_one_name_short_is_r_s_or_asked(lathe):
    for text in ['"x" "y"\n"Mazda" 1 2\n"Fiat" 3 4\n', "x,y\n1,5,2\n2,3,4\n"]:
        assert table(lathe, put(lathe, "t.txt", text))[0] == ["", "x", "y"]
    put(lathe, "t.tsv", "name\tcity\nOrvale\tLeeds\t1\nKumo\tYork\t0\n")
    assert question(lathe, "t.tsv", "row_names")["choices"] == ["yes", "no"]
    assert table(lathe, "t.tsv", row_names="no")[:2] == [
        ["name", "city", "2"],
        ["Orvale", "Leeds", "1"],
    ]


def test_a_decimal_mark_is_asked_only_of_numbers_that_nothing_settles(lathe):
    put(lathe, "t.csv", 'a,b\n"1,234",5\n7,6\n')
    assert "'1,234'" in question(lathe, "t.csv", "decimal")["error"]
    for later in ["2.5", "many"]:
        text = 'a,b\n"1,234",5\n' + "7,6\n" * 1500 + f"{later},1\n"
        assert lathe("inspect", put(lathe, "t.csv", text))["rows"] == 1502


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("start", [10, 1500])
def test_a_stray_quote_swallows_no_rows(lathe, separator, start):
    rows = [["left", "right", "label"]] + [[f"tv {i}", f"set {i}", str(i % 2)] for i in range(2000)]
    rows[start][0], rows[start + 40][0] = '"Big', 'screen 24"'
    put(lathe, "t.txt", "".join(separator.join(row) + "\n" for row in rows))
    asked = lathe("inspect", "t.txt", status=2)
    assert (asked["key"], asked["choices"]) == ("data.quotes", ["false", "true"])
    assert f"line {start + 1}" in asked["error"] and f"line {start + 41}" in asked["error"]
    for answer, count in [("no", 2000), ("false", 2000), ("true", 1960)]:
        assert lathe("inspect", "t.txt", f"--set=data.quotes={answer}")["rows"] == count


def test_a_quote_that_never_closes_is_asked_unless_the_file_wraps_cells(lathe):
    text = 'left,right,label\ntv,set,1\n"Big,screen,0\nradio,set,0\n'
    assert question(lathe, put(lathe, "t.csv", text), "quotes")["choices"] == ["false"]
    text = text.replace("tv", '"tv, red"')
    assert "line 3: a quote is never closed" in refusal(lathe, put(lathe, "t.csv", text))


@pytest.mark.parametrize("separator", ["\t", ","])
def test_cells_with_line_breaks_from_a_csv_writer_are_not_asked(lathe, separator):
    draw = random.Random(1)
    pieces = ["12 Mill Lane", "\n", "Leeds, UK", '24"', " ", "\n"]
    for trial in range(15):
        texts = [[f"a{''.join(draw.choices(pieces, k=5))}z"] for _ in range(15)]
        rows = [["id", "text"][trial % 2 :]] + [
            [str(i), *t][trial % 2 :] for i, t in enumerate(texts)
        ]
        file = io.StringIO()
        csv.writer(file, delimiter=separator).writerows(rows)
        settings = {"separator": "tab" if separator == "\t" else "comma"}
        assert table(lathe, put(lathe, "t.csv", file.getvalue()), **settings) == rows
