"""Which cells of a table are the translations is certain, or a question."""

import json
import random
import shutil
import uuid

import pytest
from peers.harness import ROOT
from peers.texts import contents, lines_of, output, question

CASE = ROOT / "tests/cases/translation-id-column"
LANGUAGES = ["en", "fr"]
PAIRS = [line.split("\t")[1::2] for line in lines_of(CASE / "lettered.tsv")]


def write(lathe, rows, name="pairs.tsv", end="\n", encoding="utf-8"):
    (lathe.folder / name).write_bytes("".join("\t".join(r) + end for r in rows).encode(encoding))
    return name


def job_for(lathe, train, **data):
    return lathe.write_job({"job": "merges", "data": {"train": train, **data}})


def hash_of_pairs(lathe, job, *settings):
    """The fingerprint of the texts and languages that the job reads, in their order."""
    run = lathe("run", job, "--prepare", *(f"--set={setting}" for setting in settings))
    record = json.loads((lathe.workspace / "runs" / run["id"] / "run.json").read_text())
    lathe("stop", run["id"])
    return record["fingerprint"]["data.train"]


@pytest.fixture
def plain(lathe):
    return hash_of_pairs(
        lathe, job_for(lathe, write(lathe, PAIRS, "plain.tsv"), languages=LANGUAGES)
    )


def test_ids_and_a_header_give_the_model_of_the_plain_file(lathe):
    shutil.copytree(CASE, lathe.folder, dirs_exist_ok=True)
    models = [
        contents(
            output(lathe("run", "job.yaml", f"--set=data.train={name}")), ["model.safetensors"]
        )
        for name in [write(lathe, PAIRS), "headed.tsv", "lettered.tsv"]
    ]
    assert models[0] == models[1] == models[2]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (None, "{uuid}|{en}|{fr}"),
        (None, "{en}|{fr}|https://example.org/{word}|0.{n}"),
        (None, "{n}|eng|{en}|{n}7|fra|{fr}"),
        (None, "2024-03-{day} 10:00|{en}|{fr}|train"),
        ("No.|Phrase|Traduction", "{n}|{en}|{fr}"),
        ("|0|1", "{n}|{en}|{fr}"),
        ("key|first|second", "s-{n}|{en}|{fr}"),
        ("id|source|target", "{word}|{en}|{fr}"),
        ("Français|comment|English", "{fr}|Checked twice, {word}.|{en}"),
        ("text_fr|text_en", "{fr}|{en}"),
        ("fr|sentence", "{fr}|{en}"),
    ],
)
def test_other_columns_and_headers_are_passed_over(lathe, plain, header, row):
    draw = random.Random(1)

    def cells(n, en, fr):
        word = "".join(draw.choices("bcdfghklm", k=8))
        code = uuid.UUID(int=draw.getrandbits(128))
        return row.format(n=n, en=en, fr=fr, word=word, uuid=code, day=n % 19 + 10).split("|")

    rows = [cells(n, *pair) for n, pair in enumerate(PAIRS)]
    name = write(lathe, [header.split("|"), *rows] if header else rows)
    assert hash_of_pairs(lathe, job_for(lathe, name, languages=LANGUAGES)) == plain


@pytest.mark.parametrize(
    ("rows", "key", "right"),
    [
        ([[f"Said by number {i}.", *p] for i, p in enumerate(PAIRS)], "data.columns", "[1, 2]"),
        (
            [["x" + "abcdefghij"[i // 10] + "klmnopqrst"[i % 10], *p] for i, p in enumerate(PAIRS)],
            "data.columns",
            "[1, 2]",
        ),
        ([["Our wording", "Agency wording"], *PAIRS], "data.header", "yes"),
        ([["de", "fr"], *PAIRS], "data.columns", "[de, fr]"),
    ],
)
def test_what_could_be_meant_in_two_ways_is_asked(lathe, plain, rows, key, right):
    job = job_for(lathe, write(lathe, rows), languages=LANGUAGES)
    asked = question(lathe, job)
    assert asked["key"] == key and "pairs.tsv" in asked["error"]
    found = {choice: hash_of_pairs(lathe, job, f"{key}={choice}") for choice in asked["choices"]}
    assert [choice for choice in found if found[choice] == plain] == [right]


def test_a_header_that_names_three_languages_gives_all_three(lathe, translations):
    checked = lathe("check", job_for(lathe, str(translations / "train.tsv")))
    assert sum(checked["rows"].values()) == 2 * 1500


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_and_encodings_change_nothing(lathe, plain, end):
    job = job_for(lathe, write(lathe, PAIRS, end=end, encoding="cp1252"), languages=LANGUAGES)
    assert question(lathe, job)["key"] == "data.encoding"
    assert hash_of_pairs(lathe, job, "data.encoding=windows-1252") == plain


def test_the_answer_for_one_file_leaves_the_others_alone(lathe, plain):
    write(lathe, PAIRS[:50], "a.tsv")
    write(lathe, [[f"Said by number {i}.", *pair] for i, pair in enumerate(PAIRS[50:])], "b.v2.tsv")
    job = job_for(lathe, ["a.tsv", "b.v2.tsv"], languages=LANGUAGES)
    assert question(lathe, job)["key"] == "data.train.b.v2.columns"
    assert hash_of_pairs(lathe, job, "data.train.b.v2.columns=[1, 2]") == plain
    assert "'a', 'b.v2'" in lathe.refusal("check", job, "--set=data.train.c.encoding=utf-8")


def test_labels_and_missing_translations_are_refused(lathe):
    def refusal(rows, **data):
        return lathe("check", job_for(lathe, write(lathe, rows), **data), status=2)["error"]

    labelled = [[en, f"topic {'abcde'[i % 5]}"] for i, (en, _) in enumerate(PAIRS)]
    assert "labels" in refusal(labelled)
    assert "100 sentences with only 5 values" in refusal(labelled, columns=[0, 1])
    sparse = [[en, "" if i % 4 else fr] for i, (en, fr) in enumerate(PAIRS)]
    assert "in 75 of 100 rows" in refusal(sparse)
    assert "twice" in refusal(PAIRS, columns=[0, 0])


def test_public_data_asks_nothing_and_intents_are_refused(lathe, shared):
    for name in ["tatoeba-pairs/jpn.txt", "er-names/wd_korean.tsv"]:
        file = shared / "data" / name
        assert sum(lathe("check", job_for(lathe, str(file)))["rows"].values()) == len(
            lines_of(file)
        )
    intents = str(shared / "data/banking77/train.csv")
    for data in [{}, {"columns": ["text", "category"]}]:
        assert "labels" in lathe("check", job_for(lathe, intents, **data), status=2)["error"]
