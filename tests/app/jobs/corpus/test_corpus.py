"""The corpus job against a plain Python version of its rules."""

import gzip
import json
import unicodedata
from collections import Counter

import pyarrow
import pyarrow.parquet
import pytest
from peers.texts import (
    SPLITS,
    contents,
    lines_of,
    load,
    made_up_sentences,
    output,
    question,
    real_sources,
    sha,
    text_job,
)


def build(lathe, sources, **options):
    return output(lathe("run", text_job(lathe, "corpus", data__sources=sources, **options)))


def rows_of(folder):
    return {s: [json.loads(line) for line in lines_of(folder / f"{s}.jsonl")] for s in SPLITS}


def texts_of(folder):
    return {split: lines_of(folder / f"{split}.txt") for split in SPLITS}


def assert_holds(folder, sources):
    """Checks the corpus in `folder` against `sources`, which maps each name to its raw lines."""
    first = {}
    for name, lines in sources.items():
        for line in lines:
            text = unicodedata.normalize("NFC", line.strip())
            if text and "▁" not in text:
                first.setdefault(text, name)
    order = {text: place for place, text in enumerate(first)}
    rows, stats = rows_of(folder), load(folder / "stats.json")
    assert sorted(row["text"] for split in rows.values() for row in split) == sorted(first)
    for split, texts in texts_of(folder).items():
        assert [row["text"] for row in rows[split]] == texts == sorted(texts, key=order.get)
        assert [(row["text_hash"], row["source"]) for row in rows[split]] == [
            (sha(text), first[text]) for text in texts
        ]
        assert stats["splits"][split] == {
            "sentences": len(texts),
            "characters": sum(map(len, texts)),
            "primary_sources": Counter(first[text] for text in texts),
        }
    assert len(first) + sum(stats["dropped"].values()) == sum(map(len, sources.values()))


def test_real_text(lathe, shared):
    sources = real_sources(shared)
    pairs = [line.split("\t") for line in lines_of(shared / "data/tatoeba-pairs/jpn.txt")]
    raw = {"tatoeba-en": [en for en, _ in pairs], "tatoeba-ja": [ja for _, ja in pairs]}
    for name in ["botchan", "wagahai"]:
        with open(sources[name], encoding="utf-8-sig") as file:
            raw[name] = list(file)
    folder = build(lathe, sources, compute__part_mib=0.3)
    assert_holds(folder, dict(sorted(raw.items())))  # the job file lists them in this order
    sizes = [len(texts) for texts in texts_of(folder).values()]
    assert [size / sum(sizes) for size in sizes] == pytest.approx([0.98, 0.01, 0.01], abs=0.002)
    assert lathe("verify", folder).items() >= {"ok": True, "problems": [], "notes": []}.items()


def test_every_character_is_normalised_as_python_does(lathe):
    codes = [*range(0x21, 0xD800), *range(0xF900, 0x10000)]
    known = [chr(code) for code in codes if unicodedata.category(chr(code)) != "Cn"]
    lines = [f"e{c}か{c}." for c in known] + [f".{c}\u0301{c}\u3099." for c in known]
    (lathe.folder / "a.txt").write_text("\n".join(lines) + "\n")
    assert_holds(build(lathe, "a.txt"), {"a": lines})


def test_what_is_dropped_is_reported_with_its_line(lathe):
    lines = ["café", "", "cafe\u0301 ", "a ▁ b", "x", '# not, a "comment', "y" * 30, "\u3000"]
    (lathe.folder / "a.txt").write_text("\n".join(lines))
    options = {"data__min_characters": 2, "data__max_characters": 29}
    run = lathe("run", text_job(lathe, "corpus", data__sources={"a": "a.txt"}, **options))
    assert texts_of(output(run))["train"] == ["café", lines[5]]
    assert run["result"]["dropped"] == {
        "empty": 2,
        "duplicate": 1,
        "too_short": 1,
        "too_long": 1,
        "space_marker": 1,
    }
    report = [json.loads(line) for line in lines_of(output(run) / "dropped.jsonl")]
    assert [(row["line"], row["reason"]) for row in report] == [
        (3, "duplicate"),
        (4, "space_marker"),
        (5, "too_short"),
        (7, "too_long"),
    ]
    assert "U+2581" in lathe.log(run) and "no sentence fell to test" in lathe.log(run)


def test_every_format_gives_the_same_sentences(lathe):
    lines = [f'{text}, "é"' for text in made_up_sentences(300, 1)]
    plain = "\n".join(lines) + "\n"
    quoted = "".join(
        f'{i};"{line.replace(chr(34), 2 * chr(34))}"\n' for i, line in enumerate(lines)
    )
    files = {
        "a.txt": plain.encode(),
        "crlf.txt": plain.replace("\n", "\r\n").encode("utf-8-sig"),
        "wide.txt": plain.encode("utf-16"),
        "a.txt.gz": gzip.compress(plain.encode()),
        "a.csv": ("id;Text\n" + quoted).encode(),
        "a.jsonl": "".join(json.dumps({"n": 1, "text": line}) + "\n" for line in lines).encode(),
        "whole.log": json.dumps({"text": plain}).encode(),
    }
    for name, content in files.items():
        (lathe.folder / name).write_bytes(content)
    pyarrow.parquet.write_table(pyarrow.table({"text": lines}), lathe.folder / "a.parquet")
    results = [texts_of(build(lathe, name)) for name in [*files, "a.parquet"]]
    assert all(result == results[0] for result in results)
    assert sum(map(len, results[0].values())) == len({line.strip() for line in lines})


def test_a_document_stays_in_one_split_and_the_seed_moves_it(lathe):
    rows = [{"body": f"sentence {i}", "doc_id": i // 5} for i in range(2000)]
    (lathe.folder / "a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (lathe.folder / "b.txt").write_text("a plain line\n")
    options = {"data__text": "body", "data__test_fraction": 0.3}
    folders = [build(lathe, ["a.jsonl", "b.txt"], seed=seed, **options) for seed in [1, 1, 2]]
    assert contents(folders[0]) == contents(folders[1]) != contents(folders[2])
    documents = [
        Counter(row.get("doc_id") for row in rows) for rows in rows_of(folders[0]).values()
    ]
    assert Counter(count for split in documents for count in split.values()) == {5: 400, 1: 1}
    assert 90 < len(documents[2]) < 150


@pytest.mark.parametrize(
    "fault", [None, "kill rename parts/step 3", "kill write train.jsonl 1", "kill rename /output 1"]
)
def test_a_stop_or_a_kill_changes_nothing(lathe, fault):
    (lathe.folder / "a.txt").write_text("\n".join(made_up_sentences(1500, 2) * 2))
    whole = contents(build(lathe, "a.txt"))
    job = text_job(lathe, "corpus", data__sources="a.txt", compute__part_mib=0.02)
    if fault:
        run = lathe("run", job, fault=fault, status=1)
    else:
        run = lathe("run", job, "--stop-at", 4)
        assert (run["state"], run["step"]) == ("stopped", 4)
    assert contents(output(lathe("resume", run["id"], "--set", "compute.threads=3"))) == whole


def test_a_quote_that_may_have_swallowed_rows_is_a_question(lathe):
    lines = [f"line {i}" for i in range(60)]
    lines[10], lines[20] = '"I am going.', 'So he went."'
    rows = "".join(f"{i}\t{line}\n" for i, line in enumerate(lines))
    (lathe.folder / "a.tsv").write_text("id\ttext\n" + rows)
    asked = question(lathe, text_job(lathe, "corpus", data__sources="a.tsv"))
    assert "a.tsv, line 12" in asked["error"] and asked["key"] == "data.quotes"
    assert_holds(build(lathe, "a.tsv", data__quotes=False), {"a": lines})


def test_the_disk_estimate_covers_documents_of_many_lines(lathe):
    rows = [
        {"doc_id": f"archive/{'x' * 60}/{i}", "text": "\n".join(f"{i} {j}" for j in range(100))}
        for i in range(100)
    ]
    (lathe.folder / "a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    estimate = lathe("check", text_job(lathe, "corpus", data__sources="a.jsonl"))["disk_bytes"]
    written = sum(file.stat().st_size for file in build(lathe, "a.jsonl").iterdir())
    assert 1.5 * written < estimate < 2 * written  # the parts stay on disk until the run ends


def test_bad_input_is_named(lathe):
    def refusal(sources, **options):
        return lathe.refusal("check", text_job(lathe, "corpus", data__sources=sources, **options))

    (lathe.folder / "a.jsonl").write_text('{"text": "one"}\n{"text": "two\n')
    (lathe.folder / "b.csv").write_text("n,title,body\n1,A b,two words\n2,C d,more words\n")
    (lathe.folder / "empty.txt").write_text("\n\n")
    assert "a.jsonl, line 2" in refusal("a.jsonl")
    assert "'title', 'body'" in refusal("b.csv") and "data.text" in refusal("b.csv")
    assert "'b'" in (message := refusal({"b": {"path": "b.csv", "txet": 1}})) and "text" in message
    assert "missing.txt" in refusal("missing.txt")
    assert "no text" in refusal("empty.txt")
    assert "256" in refusal({f"s{i}": "empty.txt" for i in range(257)})
    assert "data.sources must be" in refusal({"a": [1]})
