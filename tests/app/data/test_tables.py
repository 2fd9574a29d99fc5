"""Every format and way of saving a table gives the same reading, or a message with the cause."""

import csv
import gzip
import io
import json
import lzma
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from peers.examples import make_rows, predictions_of, write_rows
from peers.harness import MODELS
from peers.table_files import saved_by, zipped

NAMES = ["a", "b", "c", "d", "label"]
VALUES, LABELS = make_rows(45, 1)
ROWS = [[*map(float, map(str, row)), int(y)] for row, y in zip(VALUES, LABELS, strict=True)]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in [NAMES, *ROWS])
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]


def parquet(table, **how):
    return saved_by(lambda file: pq.write_table(table, file, **how))


def npy(array):
    return saved_by(lambda file: np.save(file, array))


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


GERMAN = CLEAN.replace(",", ";").replace(".", ",")
WAYS = {
    "excel": ("\ufeffsep=;\r\n" + GERMAN.replace("\n", "\r\n")).encode(),
    "titles": ("Wägung März;;;;\n;;;;\n" + GERMAN + ";;;;\n").encode(),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "aligned": CLEAN.replace(",", "  \t ").replace("\n", " \n   ").encode(),
    "no header": CLEAN.split("\n", 1)[1].encode(),
    "savetxt": saved_by(lambda file: np.savetxt(file, ROWS, header=" ".join(NAMES))),
    "pandas index": "".join(f"{i or ''},{r}\n" for i, r in enumerate(CLEAN.split())).encode(),
    "write.table": "".join(
        (f'"{i}" ' if i else "") + row.replace(",", " ") + "\n"
        for i, row in enumerate(CLEAN.split())
    ).encode(),
    "json lines": json_lines(RECORDS).encode(),
    "json lines from windows": ("\n" + json_lines(RECORDS)).replace("\n", "\r\n").encode("utf-16"),
    "parquet": parquet(pa.Table.from_pylist(RECORDS), row_group_size=10, compression="zstd"),
    "json array": json.dumps(RECORDS, indent=1).encode(),
    "xlsx with an index": saved_by(lambda file: pd.DataFrame(RECORDS).to_excel(file)),
    "index saved twice": pd.read_csv(io.StringIO(pd.DataFrame(RECORDS).to_csv())).to_csv().encode(),
    "zip of parts": zipped(
        {"1.jsonl": json_lines(RECORDS[:9]), "2.jsonl": json_lines(RECORDS[9:])}
    ),
    "xz": lzma.compress(CLEAN.encode()),
    "npy": npy(np.array(ROWS, np.float32)),
    "npy by columns": npy(np.asfortranarray(np.array(ROWS, ">f8"))),
}
WAYS |= {f"gzip of {n}": gzip.compress(WAYS[n]) for n in ["excel", "json lines", "parquet", "npy"]}
WAYS["gzip in two members"] = gzip.compress(CLEAN[:99].encode()) + gzip.compress(
    CLEAN[99:].encode()
)


def inspect(lathe, content, *settings):
    (lathe.folder / "table").write_bytes(content.encode() if isinstance(content, str) else content)
    return lathe("inspect", "table", *settings)


def test_every_way_of_saving_trains_the_same_model(lathe):
    def outcome(train):
        run = lathe("run", lathe.classifier_job(data__train=train, training__epochs=1))
        return predictions_of(run, "predictions/validation.csv")

    clean = outcome(write_rows(lathe.folder / "clean.csv", VALUES, LABELS))
    for way, content in WAYS.items():
        assert inspect(lathe, content)["rows"] == len(ROWS), way
        assert outcome("table") == clean, way


@pytest.mark.parametrize("save", [json_lines, lambda rows: parquet(pa.Table.from_pylist(rows))])
def test_pairs_come_in_the_same_way(lathe, save):
    with open(MODELS / "train.csv", newline="", encoding="utf-8") as file:
        content = save([row | {"label": row["label"] == "1"} for row in csv.DictReader(file)])
    inspect(lathe, content)
    runs = [lathe("run", lathe.job(**j), "--stop-at=1") for j in ({}, {"data__train": "table"})]
    first, second = (json.loads(Path(run["folder"], "run.json").read_text()) for run in runs)
    assert first["fingerprint"] == second["fingerprint"]


def test_inspect_shows_what_was_detected(lathe):
    shown = inspect(lathe, WAYS["titles"])
    assert (shown["columns"], len(shown["head"]), shown["blank_rows"]) == (NAMES, 20, 1)
    assert shown["head"][0] == GERMAN.split("\n")[1].split(";")
    assert shown["warnings"] == []
    assert shown["reading"] == {
        "format": "delimited text",
        "gzip": False,
        "header": True,
        "encoding": "UTF-8",
        "line_ends": "LF",
        "separator": "semicolon",
        "skip_lines": 2,
        "decimal": "comma",
    }
    assert "decimal commas, header on line 3" in lathe.text("inspect", "table")


def test_encoding_and_titles_can_be_set(lathe):
    assert inspect(lathe, "a,b\né,1\n", "--set=data.encoding=windows-1252")["head"] == [["Ã©", "1"]]
    shown = inspect(lathe, "Results\n1,2,3\n4,5,6\n", "--set=data.skip_lines=1")
    assert shown["head"] == [["1", "2", "3"], ["4", "5", "6"]]


def test_typed_formats_come_out_as_text(lathe):
    lines = (
        '{"a": 1.50, "b": "x\\n\\u00e9", "c": [1, NaN]}\n{"d": {"e": true}, "a": null, "b": NaN}'
    )
    assert inspect(lathe, lines)["head"] == [
        ["1.50", "x\né", "[1, NaN]", ""],
        ["", "", "", '{"e": true}'],
    ]
    table = {
        "small": pa.array([-3, None], pa.int8()),
        "coded": pa.array(["p", "q"]).dictionary_encode(),
        "series": pa.array([[0.1, None], []], pa.list_(pa.float32())),
        "day": pa.array([0, 365], pa.date32()),
        "__index_level_0__": [4, 9],
    }
    assert inspect(lathe, parquet(pa.table(table)))["head"] == [
        ["-3", "p", "[0.1,null]", "1970-01-01"],
        ["", "q", "[]", "1971-01-01"],
    ]
    for kind in ["<i1", ">i2", "<i8", "<u4", "<f2", "?", "<U5", "S5"]:
        array = np.array([[1, -2 if kind[:2] != "<u" else 2], [0, 100]]).astype(kind)
        head = inspect(lathe, npy(array))["head"]
        assert np.array(head).astype(float).tolist() == array.astype(float).tolist(), kind
    assert inspect(lathe, npy(np.array(["é猫😀"])))["head"] == [["é猫😀"]]
    cube = np.arange(12).reshape(2, 3, 2)
    for array in (cube, np.asfortranarray(cube)):
        head = inspect(lathe, npy(array))["head"]
        assert [[json.loads(cell) for cell in row] for row in head] == cube.tolist()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx"),
        (WAYS["gzip of excel"][:-30], "cut short"),
        (WAYS["parquet"][:-30], "cut short"),
        (WAYS["npy"][:-30], "row 43: the file is cut short"),
        (WAYS["npy by columns"][:-1], "cut short"),
        (WAYS["npy"][:40], "header"),
        (npy(np.array([{}, 1], object)), "pickled"),
        (npy(np.zeros((2, 2, 2, 2))), "4 dimensions"),
        (b'{"a": 1}\n\n{"a": 2\n', "line 3"),
        (b'{"a": 1}\n{"a": 2} {"a": 3}\n', "line 2"),
        (b'{"a": 1}\n{"a": tru}\n', "line 2"),
        (b'{"a": 1, "a": 2}\n', "twice"),
        (b"@classLabel true p q\n@data\n1,2:3,4:p\n1,2:q\n", "line 4"),
        (b"@classLabel true p q\n@data\n1,2:r\n", "line 3: the class 'r'"),
        (b"@problemName x\n1,2:p\n", "@data"),
        (b"1 2 3\n4 5 6\n7 8\n1 2 3\n", "line 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_place_and_cause(lathe, content, named):
    (lathe.folder / "table").write_bytes(content)
    refusal = lathe.refusal("inspect", "table")
    assert refusal.startswith(str(lathe.folder / "table"))
    assert named in refusal


def test_csv_spectrum(lathe, shared):
    files = sorted((shared / "data/csv-spectrum/csvs").iterdir())
    assert len(files) == 12
    for file in files:
        content = file.read_bytes().replace(b"\n", b"\r\n" if "crlf" in file.name else b"\n")
        shown = inspect(lathe, content)
        expected = json.loads((file.parent.parent / f"json/{file.stem}.json").read_text())
        if file.stem == "location_coordinates":  # this case's expected JSON disagrees with its CSV
            expected = list(csv.DictReader(io.StringIO(content.decode())))
        assert [dict(zip(shown["columns"], r, strict=True)) for r in shown["head"]] == expected


def test_the_public_tables_open_as_they_are(lathe, shared):
    patterns = ["em-*/**/*.csv", "em-*/**/*.txt", "uci-*/*.[ct][sr][vnt]", "*/*.data", "**/*.ts"]
    patterns += ["lightning-*/**/*.csv", "tatoeba-pairs/jpn.txt"]
    files = [file for pattern in patterns for file in (shared / "data").glob(pattern)]
    assert len(files) > 40
    for file in files:
        eight_bit = "\ufffd" in file.read_text("utf-8", "replace")
        shown = lathe("inspect", file, *["--set=data.encoding=windows-1252"] * eight_bit)
        lines = [line for line in file.read_bytes().splitlines() if line.strip()]
        rows = sum(not (file.suffix == ".ts" and line.startswith((b"#", b"@"))) for line in lines)
        assert shown["rows"] == rows - (file.suffix == ".csv"), file
        assert len(shown["columns"]) > 1, file
