"""Beyond each limit of docs/reference/limits.md comes a clear refusal, within a memory cap."""

import bz2
import gzip
import json
import lzma
import os
import struct
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from benchmarks.generated_inputs import (
    event_file,
    npy_header,
    ods_file,
    record_head,
    safetensors_file,
    word_piece_json,
    xlsx_file,
)
from peers.harness import BUILD
from peers.memory_cap import CAP, capped
from peers.table_files import put, saved_by, zipped, zstd

HUGE = 4 * CAP
EVENTS = "events.out.tfevents.1"


def write(path, content, size=None):
    """Writes `content` to `path`. With `size`, pads it with zeros as a sparse file."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    if size:
        os.truncate(path, size)


def packed(start, unit, megabytes, pack=gzip.compress):
    """Compresses `start` and `megabytes` of `unit` cheaply, by repeating one compressed stream."""
    return pack(start) + pack(unit * (10**6 // len(unit))) * megabytes


def parquet_of_long_cells(rows, size=400_000):
    """A tiny Parquet file of huge cells: dictionary-encoded, with no Arrow schema to say so."""
    cells = pa.DictionaryArray.from_arrays(pa.array([0] * rows, pa.int32()), ["x" * size])
    table = pa.table({"text": cells})
    return saved_by(lambda f: pq.write_table(table, f, compression="zstd", store_schema=False))


def zip_that_claims(size):
    content = bytearray(zipped({"t.csv": "a,b\n" + "1,2\n" * 100_000}))
    struct.pack_into("<I", content, content.index(b"PK\1\2") + 24, size)
    return bytes(content)


def ods_row(rows=1, columns=1, inside="x"):
    cell = f'<table-cell number-columns-repeated="{columns}"><p>{inside}</p></table-cell>'
    return f'<table-row number-rows-repeated="{rows}">{cell}</table-row>'


def xlsx_of_one_long_text(rows, columns):
    strings = f"<si><t>{'x' * 10**6}</t></si>"
    return xlsx_file(("<row>" + '<c t="s"><v>0</v></c>' * columns + "</row>") * rows, strings)


def numbered(form, count, between=""):
    return between.join(form % i for i in range(count))


def alias_bomb():
    levels = (f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(12))
    return "a0: &a0 x\n" + "".join(levels)


def normalizers(count, **stage):
    return word_piece_json(normalizer={"type": "Sequence", "normalizers": [stage] * count})


def long_template():
    pair = [{"SpecialToken": {"id": "s"}}] * 30_000
    template = {"pair": pair, "special_tokens": {"s": {"ids": [1] * 30_000}}}
    return word_piece_json(post_processor={"type": "TemplateProcessing"} | template)


TOO_MUCH_YAML = "too many or too deeply nested values"
TABLES = {
    "endless line": (lambda: "a,b\n1," + "x" * 40_000_000, "line 2: the row is longer than 16 MB"),
    "endless quote": (lambda: 'a,b\n1,"' + "x\n" * 20_000_000, "a quote in it is never closed"),
    "long header": (lambda: numbered("c%d", 50_001, ",") + "\n", "more than 50000 columns"),
    "only commas": (lambda: ("1" + "," * 15_000_000 + "1\n") * 2, "more than 50000"),
    "one wide row": (lambda: "a,b\n" + "1,2\n" * 2000 + "1," * 7_000_000, "line 2002: the row has"),
    "keys": (lambda: "{" + numbered('"%x":0', 1_200_000, ",") + "}", "more than 50000 columns"),
    "channels": (lambda: "@problemName a\n@data\n" + ":" * 15_000_000, "more than 50000 columns"),
    "colons": (lambda: "@problemName a\n@data\n1\n" + ":" * 15_000_000, "line 4: 15000001 parts"),
    "npy header": (lambda: b"\x93NUMPY\2\0\xff\xff\xff\xff{", "its header cannot be read"),
    "npy rows": (lambda: npy_header((10**12, 10**12)), "larger than 16 MB"),
    "npy columns": (lambda: npy_header((1, 4_000_000)), "more than 50000 columns"),
    "npy promise": (lambda: npy_header((10**12, 10)), "row 0: the file is cut short"),
    "gzip bomb": (lambda: packed(b"a,b\n", b"1,2\n", 20_000), "more than 500 times its size"),
    "xz bomb": (lambda: packed(b"a,b\n", b"1,2\n", 20_000, lzma.compress), "than 500 times"),
    "zstd bomb": (lambda: packed(b"a,b\n", b"1,2\n", 20_000, zstd), "than 500 times"),
    "bz2 bomb": (lambda: packed(b"a,b\n", b"1", 20_000, bz2.compress), "than 500 times"),
    "zip bomb": (lambda: zip_that_claims(4 * 10**9), "more than 500 times its size"),
    "zip that lies": (lambda: zip_that_claims(1000), "larger than the zip's directory says"),
    "zip in a zip": (lambda: zipped({"a.zip": zipped({"a.csv": "1,2\n"})}), "a zip inside a zip"),
    "parts": (lambda: zipped({f"{i}.csv": "1\n" for i in range(10_001)}), "than 10000 parts"),
    "parquet cells": (lambda: parquet_of_long_cells(6000), "cells of more than 256 MB"),
    "parquet row": (lambda: parquet_of_long_cells(1, 17_000_000), "longer than 16 MB"),
    "a key a row": (lambda: numbered('{"k%d": 1}\n', 100_000), "more than 50000 columns"),
    "rows by keys": (lambda: "[" + numbered('{"k%d": 1}', 40_000, ",") + "]", "The limit is"),
    "endless object": (lambda: '[{"a": "' + "x" * 17_000_000, "longer than 16 MB"),
    "xlsx shared text": (lambda: xlsx_of_one_long_text(5000, 1), "cells of more than 256 MB"),
    "xlsx row": (lambda: xlsx_of_one_long_text(1, 5000), "longer than 16 MB"),
    "xlsx column": (lambda: xlsx_file('<row><c r="ZZZZZ1"><v>1</v></c></row>'), "than 50000 cells"),
    "ods rows": (lambda: ods_file(ods_row(10**6, 1000)), "cells of more than 256 MB"),
    "ods columns": (lambda: ods_file(ods_row(1, 10**9)), "more than 50000 cells"),
    "ods spaces": (lambda: ods_file(ods_row(inside='<s c="999999999"/>')), "more than 16 MB"),
    "ods entities": (lambda: ods_file("", '<!DOCTYPE a [<!ENTITY b "c">]>'), "document type"),
}
JOBS = {
    "depth": (lambda: "a: " + "[" * 65 + "]" * 65, TOO_MUCH_YAML),
    "brackets": (lambda: "a: " + "[" * 15_000_000, TOO_MUCH_YAML),
    "dashes": (lambda: "- " * 900_000, TOO_MUCH_YAML),
    "list": (lambda: "- 1\n" * 450_000, "line 200000: " + TOO_MUCH_YAML),
    "list in brackets": (lambda: "[" + "1," * 7_000_000 + "1]", TOO_MUCH_YAML),
    "alias bomb": (alias_bomb, TOO_MUCH_YAML),
    "alias loop": (lambda: "a: &a [*a]", TOO_MUCH_YAML),
    "long alias": (lambda: f"a: &a {'x' * 10**6}\nb: [{'*a, ' * 5000}]", TOO_MUCH_YAML),
    "path": (lambda: "job: classifier\ndata.train: " + "a/" * 7_000_000, "more than 4095 bytes"),
    "files": (lambda: f"job: corpus\ndata.sources: [{'a, ' * 90_000}]", "at most 10000 files"),
    "parameters": (
        lambda: "job: command\nparameters:\n" + numbered("  p%d: 1\n", 1001),
        "at most 1000 parameters",
    ),
}
TOKENIZERS = {
    "id": (lambda: word_piece_json({"b": 2**31 - 2}), "ids are from 0 to 16777215"),
    "piece": (lambda: word_piece_json({"b" * 16_001: 3}), "more than 16000 bytes"),
    "depth": (lambda: "[" * 1_000_000 + "]" * 1_000_000, "too deep"),
    "stages": (lambda: normalizers(1001, type="NFC"), "more than 1000 stages"),
    "insertion": (lambda: normalizers(1, type="Prepend", prepend="a" * 257), "more than 256 bytes"),
    "growth": (
        lambda: normalizers(40, type="Replace", pattern={"String": "a"}, content="aaaa"),
        "more than 64 times as long",
    ),
    "template": (long_template, "more than 1000 tokens"),
}
MODEL_FILES = {
    "dimensions": ("a.safetensors", lambda: safetensors_file(1, (1,) * 65), "than 64 dimensions"),
    "JSON depth": ("model.safetensors.index.json", lambda: "[" * 10**7, "more than 64 deep"),
    "JSON values": (
        "model.safetensors.index.json",
        lambda: "[" + f"[{'0,' * 9999}0]," * 2000 + "0]",
        "more than 10000000 values",
    ),
    "sidecar": ("lathe_meta.yaml", alias_bomb, TOO_MUCH_YAML),
}


@pytest.fixture(autouse=True)
def no_large_files_stay(tmp_path):
    yield
    for file in tmp_path.iterdir():
        if file.is_file():
            file.unlink()


@pytest.mark.parametrize(("content", "cause"), TABLES.values(), ids=TABLES)
def test_a_table_beyond_a_limit_is_refused(lathe, content, cause):
    write(lathe.folder / "table", content())
    message = capped(lathe, "inspect", "table")
    assert cause in message and str(lathe.folder / "table") in message


def test_long_parquet_cells_within_the_limit_are_all_read(lathe):
    texts = [f"{row}" + "x" * 100_000 * (row > 4200) for row in range(6000)]
    pq.write_table(pa.table({"text": texts}), lathe.folder / "table", row_group_size=5000)
    assert json.loads(capped(lathe, "inspect", "table", "--json", status=0))["rows"] == 6000


def test_a_folder_of_too_many_parts_is_refused(lathe):
    put(lathe, "parts", {f"{i}.csv": "1\n" for i in range(10_001)})
    assert "more than 10000 parts" in capped(lathe, "inspect", "parts")


@pytest.mark.parametrize(("content", "cause"), JOBS.values(), ids=JOBS)
def test_a_job_file_beyond_a_limit_is_refused(lathe, content, cause):
    write(lathe.folder / "job.yaml", content())
    message = capped(lathe, "check", "job.yaml")
    assert cause in message and "job.yaml" in message


@pytest.mark.parametrize(("content", "cause"), TOKENIZERS.values(), ids=TOKENIZERS)
def test_a_tokenizer_beyond_a_limit_is_refused(lathe, content, cause):
    write(lathe.folder / "tokenizer.json", content())
    assert cause in capped(lathe, "tokenize", "./tokenizer.json", stdin="a")


@pytest.mark.parametrize(("name", "content", "cause"), MODEL_FILES.values(), ids=MODEL_FILES)
def test_a_models_file_beyond_a_limit_is_refused(lathe, name, content, cause):
    write(lathe.folder / name, content())
    message = capped(lathe, "inspect", lathe.folder)
    assert cause in message and name in message


@pytest.mark.parametrize(
    ("command", "name", "subject", "most"),
    [
        ("check", "job.yaml", "job.yaml", "16 MB"),
        ("inspect", "lathe_meta.yaml", "", "16 MB"),
        ("verify", "nla_meta.yaml", "", "16 MB"),
        ("inspect", "model.safetensors", "", "100 MB"),
        ("inspect", "model.safetensors.index.json", "", "256 MB"),
        ("tokenize", "tokenizer.json", "", "256 MB"),
        ("tokenize", "vocab.txt", "", "256 MB"),
        ("tokenize", "spiece.model", "spiece.model", "256 MB"),
    ],
)
def test_a_huge_file_is_refused_unread(lathe, command, name, subject, most):
    write(lathe.folder / name, struct.pack("<Q", HUGE - 8), HUGE)
    message = capped(lathe, command, lathe.folder / subject)
    assert f"larger than {most}" in message and name in message


def test_an_endless_job_on_standard_input_is_refused(lathe):
    with open("/dev/zero", "rb") as endless:
        done = subprocess.run(
            [BUILD / "bin/lathe", "check", "-"], stdin=endless, capture_output=True, timeout=60
        )
    assert done.returncode == 2 and b"Standard input is larger than 16 MB" in done.stderr


def test_too_many_classes_and_weights_are_refused(lathe):
    write(lathe.folder / "many.csv", "x,label\n" + numbered("1,c%d\n", 1_000_000))
    job = lathe.classifier_job(data__train="many.csv")
    assert "more than 1000 different values" in capped(lathe, "check", job)
    write(lathe.folder / "few.csv", "x,label\n" + numbered("%d,a\n0.5,b\n", 50))
    job = lathe.classifier_job(data__train="few.csv", model__hidden=[65536] * 64)
    assert "may have 2000000000" in capped(lathe, "check", job)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--vary", "seed=1..999", "--vary", "training.epochs=1..999"], "at most 1,000 runs"),
        (["--vary", "training.warmup=uniform(0,1)", "--samples", 10**6], "at most 1,000 runs"),
        (["--vary", f"seed=1..{10**12}"], "by 100,000 at most"),
    ],
)
def test_a_sweep_of_too_many_runs_is_refused(lathe, words, cause):
    assert cause in capped(lathe, "sweep", lathe.classifier_job(), *words)
    assert lathe("list") == []


def metrics_of_the_log(lathe):
    capped(lathe, "import", lathe.folder, status=0)
    return capped(lathe, "metrics", lathe("list")[0]["id"], status=0)


def test_a_huge_event_is_passed_over(lathe):
    write(lathe.folder / EVENTS, event_file([(0, 1)]) + record_head(HUGE) + event_file([(0, 2)]))
    printed = metrics_of_the_log(lathe)
    assert "m0000000,1,0.5\nm0000000,2,0.5\n" in printed and "1 damaged record" in printed


def test_metrics_beyond_the_limit_are_left_out_with_a_warning(lathe):
    write(lathe.folder / EVENTS, event_file((metric, 1) for metric in range(100_050)))
    printed = metrics_of_the_log(lathe)
    assert printed.count(",1,0.5\n") == 100_000 and "more than 100000 metrics" in printed


def test_a_table_at_the_limits_is_read(lathe):
    write(lathe.folder / "wide.csv", numbered("c%d,", 50_000) + "\n" + "1," * 50_000)
    write(lathe.folder / "long.csv", "text,label\n" + ("x" * 15_999_990 + ",1\n") * 3)
    write(lathe.folder / "even.gz", packed(b"a,b\n", b"x" * 997 + b",1\n", 20))
    for name, size in [
        ("wide.csv", "1 row, 50000"),
        ("long.csv", "3 rows"),
        ("even.gz", "20000 r"),
    ]:
        assert size in capped(lathe, "inspect", name, status=0)


def test_a_very_long_word_and_very_many_accents_are_tokenized(lathe):
    write(lathe.folder / "tokenizer.json", normalizers(1, type="NFC"))
    lines = "a" * 100_000 + "\n" + "a" + "\u0301\u0316" * 500_000
    printed = capped(lathe, "tokenize", "./tokenizer.json", "--json", status=0, stdin=lines)
    assert json.loads(printed) == [[1] + [2] * 99_999, [0]]
