"""A corpus reads its sources rightly or asks, and keeps equal sentences in one split."""

import bz2
import json
import lzma
import random
import zipfile

import pytest
from peers.texts import SPLITS, lines_of, output, question, text_job

LINES = [f"Чайник номер {i} уже кипит." for i in range(40)]
TEXT = "".join(f"{line}\n" for line in LINES)


def job_for(lathe, sources, **options):
    return text_job(lathe, "corpus", data__sources=sources, **options)


def splits_of(lathe, job, *settings):
    folder = output(lathe("run", job, *(f"--set={setting}" for setting in settings)))
    return [lines_of(folder / f"{split}.txt") for split in SPLITS]


def sentences_of(lathe, job, *settings):
    return sorted(line for split in splits_of(lathe, job, *settings) for line in split)


def write_table(lathe, name, header, row, separator=","):
    rows = [row.format(i=i, text=text) for i, text in enumerate(LINES)]
    (lathe.folder / name).write_text("\n".join([header, *rows]).lstrip().replace(",", separator))
    return name


def test_archives_folders_and_line_ends_give_the_same_sentences(lathe):
    table = "id,text\n" + "".join(f"{i},{line}\n" for i, line in enumerate(LINES))
    files = {
        "cr.txt": TEXT.replace("\n", "\r").encode(),
        "a.txt.bz2": bz2.compress(TEXT.encode()),
        "a.csv.xz": lzma.compress(table.encode()),
        "a.json": json.dumps([{"text": line} for line in LINES], indent=1).encode(),
    }
    for name, content in files.items():
        (lathe.folder / name).write_bytes(content)
    for name, member, content in [("lines.zip", "a.txt", TEXT), ("table.zip", "a.csv", table)]:
        with zipfile.ZipFile(lathe.folder / name, "w") as archive:
            archive.writestr(member, content)
    for folder, suffix, header in [("lines", "txt", []), ("tables", "csv", ["text"])]:
        (lathe.folder / folder).mkdir()
        for part, lines in enumerate([LINES[:25], LINES[25:]]):
            (lathe.folder / folder / f"part-{part}.{suffix}").write_text("\n".join(header + lines))
    for name in [*files, "lines.zip", "table.zip", "lines", "tables"]:
        assert sentences_of(lathe, job_for(lathe, name)) == sorted(LINES), name


def test_the_encoding_is_asked_for_the_source_that_needs_it(lathe):
    (lathe.folder / "old.txt").write_bytes(TEXT.encode("cp1251"))
    (lathe.folder / "older.txt").write_bytes(TEXT.upper().encode("cp1251"))
    (lathe.folder / "new.txt").write_text("Déjà vu.\n")
    for sources, expected in [
        (["old.txt"], LINES),
        (["old.txt", "new.txt"], [*LINES, "Déjà vu."]),
        ([{"path": "old.txt", "encoding": "utf-8"}], LINES),
    ]:
        job = job_for(lathe, sources)
        asked = question(lathe, job)
        (answer,) = (choice for choice in asked["choices"] if choice.endswith("windows-1251"))
        assert sentences_of(lathe, job, f"{asked['key']}={answer}") == sorted(expected)
    both = sentences_of(lathe, job_for(lathe, ["old.txt", "older.txt"]), "data.encoding=cp1251")
    assert both == sorted(LINES + [line.upper() for line in LINES])


@pytest.mark.parametrize(
    ("header", "row"),
    [("id,body,url", "{i},{text},https://example.org/{i}"), ("sentence,words", "{i},{text}")],
)
def test_the_only_column_with_text_is_taken(lathe, header, row):
    job = job_for(lathe, write_table(lathe, "a.csv", header, row), data__header=True)
    assert sentences_of(lathe, job) == sorted(LINES)


@pytest.mark.parametrize(
    ("header", "row", "choices"),
    [
        ("id,title,body", "{i},Part {i},{text}", ["body", "title", "id"]),
        ("text,content", "Part {i},{text}", ["content", "text"]),
        ("text,body", ",{text}", ["body", "text"]),
    ],
)
def test_a_text_column_that_could_be_another_is_asked(lathe, header, row, choices):
    job = job_for(lathe, write_table(lathe, "a.csv", header, row))
    asked = question(lathe, job)
    assert (asked["key"], asked["choices"]) == ("data.text", choices)
    assert sentences_of(lathe, job, f"data.text={choices[0]}") == sorted(LINES)


def test_the_answer_for_one_source_leaves_the_others_alone(lathe):
    (lathe.folder / "b.csv").write_text("id,text,body\n1,The right one.,Another one.\n")
    job = job_for(
        lathe, [write_table(lathe, "a.csv", "id,title,body", "{i},Part {i},{text}"), "b.csv"]
    )
    assert question(lathe, job)["key"] == "data.sources.a.text"
    assert sentences_of(lathe, job, "data.sources.a.text=body") == sorted(
        [*LINES, "The right one."]
    )


def test_lines_with_tabs_are_a_table_or_text_as_the_user_says(lathe):
    job = job_for(lathe, write_table(lathe, "a.txt", "", "{i},{text}", "\t"))
    asked = question(lathe, job)
    assert (asked["key"], asked["choices"]) == ("data.separator", ["tab", "none"])
    assert sentences_of(lathe, job, "data.separator=tab") == sorted(LINES)
    whole = sorted(f"{i}\t{line}" for i, line in enumerate(LINES))
    assert sentences_of(lathe, job, "data.separator=none") == whole


def test_losing_most_lines_is_refused_unless_an_option_asks_for_it(lathe):
    (lathe.folder / "pieces.txt").write_text(TEXT.replace(" ", " ▁") + "One plain line.\n")
    assert "U+2581 (▁) in 40 of 41 lines" in lathe.refusal("check", job_for(lathe, "pieces.txt"))
    (lathe.folder / "a.txt").write_text(TEXT * 3 + "Short.\n")
    job = job_for(
        lathe, "a.txt", data__max_characters=10, data__validation_fraction=0, data__test_fraction=0
    )
    assert sentences_of(lathe, job) == ["Short."]


@pytest.mark.parametrize("documents", [False, True])
@pytest.mark.parametrize("trim", [False, True])
def test_no_sentence_is_in_two_splits(lathe, trim, documents):
    draw = random.Random(5)
    for name in ["a.jsonl", "b.jsonl"]:
        rows = [
            {"text": draw.choice(["", " ", "\u3000"]) + draw.choice(LINES) + draw.choice(["", " "])}
            | ({"doc_id": draw.randrange(30)} if documents else {})
            for _ in range(150)
        ]
        (lathe.folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    shares = {"data__validation_fraction": 0.3, "data__test_fraction": 0.3}
    splits = splits_of(lathe, job_for(lathe, ["a.jsonl", "b.jsonl"], data__trim=trim, **shares))
    assert sorted(text for split in splits for text in {line.strip() for line in split}) == sorted(
        LINES
    )
    assert all(splits) and (sum(map(len, splits)) == len(LINES)) == trim


def test_public_text_asks_nothing(lathe, shared):
    patterns = ["text-corpora/*.txt", "tatoeba-test/tatoeba.*", "multi30k/val.*"]
    files = [str(file) for pattern in patterns for file in (shared / "data").glob(pattern)]
    assert len(files) > 10 and lathe("check", job_for(lathe, files))["warnings"] == []
