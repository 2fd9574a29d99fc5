"""Compressed files, zips, folders of parts and joined files give the rows that they hold."""

import bz2
import datetime as dt
import decimal
import gzip
import json
import lzma
import uuid

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from peers.harness import ROOT
from peers.table_files import put, question, refusal, saved_by, table, zipped, zstd

FRAME = pd.DataFrame({"Firma": [f"k{c}" for c in "abcdefghijkl"], "Ort": list("mnopqrstuvwx")})
FRAME["label"] = np.arange(12) % 2
CELLS = [list(FRAME), *FRAME.astype(str).to_numpy().tolist()]
CSV = FRAME.to_csv(index=False).encode()
PACKERS = {"gzip": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zstd": zstd}
SAVERS = {
    "csv": lambda frame: frame.to_csv(index=False).encode(),
    "csv.gz": lambda frame: gzip.compress(frame.to_csv(index=False).encode()),
    "json": lambda frame: frame.to_json(orient="records", lines=True).encode(),
    "parquet": lambda frame: saved_by(frame.to_parquet),
}


@pytest.mark.parametrize("name", PACKERS)
def test_every_stream_of_a_compressed_file_is_read(lathe, name):
    pack = PACKERS[name]
    assert table(lathe, put(lathe, "t", pack(CSV[:30]) + pack(b"") + pack(CSV[30:]))) == CELLS
    assert lathe("inspect", "t")["reading"]["compression"] == name
    assert "cut short" in refusal(lathe, put(lathe, "t", pack(CSV)[:-5]))
    assert table(lathe, put(lathe, "t", pack(SAVERS["parquet"](FRAME)))) == CELLS


def test_a_zip_of_one_table_is_that_table(lathe):
    litter = {"__MACOSX/d/._t.csv": b"\0\5", "d/.DS_Store": b"\0", "README.md": "a,b\n", "d/": ""}
    for suffix, save in SAVERS.items():
        put(lathe, "t.zip", zipped(litter | {f"d/t.{suffix}": save(FRAME)}))
        assert table(lathe, "t.zip") == CELLS
    damaged = bytearray(zipped({"t.csv": CSV}))
    # Corrupts the checksum, both in the local header and in the zip's directory.
    damaged[14] ^= 1
    damaged[damaged.index(b"PK\1\2") + 16] ^= 1
    assert "damaged" in refusal(lathe, put(lathe, "t.zip", bytes(damaged)))


@pytest.mark.parametrize("store", [zipped, dict])
def test_splits_are_never_joined_without_a_question(lathe, store):
    files = {"test.csv": FRAME[:2], "train-0.csv": FRAME[2:5], "train-1.csv": FRAME[5:]}
    put(lathe, "t", store({name: SAVERS["csv"](frame) for name, frame in files.items()}))
    assert question(lathe, "t", "member")["choices"] == ["test.csv", "train-*.csv"]
    assert table(lathe, "t", member="train-*.csv") == [CELLS[0], *CELLS[3:]]
    assert table(lathe, "t/test.csv") == CELLS[:3]
    assert "no file called 'x.csv'" in question(lathe, "t", "member", member="x.csv")["error"]


@pytest.mark.parametrize("store", [zipped, dict])
@pytest.mark.parametrize("suffix", SAVERS)
def test_parts_come_in_natural_order_with_columns_aligned_by_name(lathe, store, suffix):
    files = {"_SUCCESS": "", f".part-0.{suffix}.crc": b"crc\0", "_metadata": b"PAR1"}
    for i in reversed(range(12)):
        frame = FRAME[i : i + 1]
        name = f"part-{i}-{uuid.UUID(int=7**40)}-c000.{suffix}"
        files[name] = SAVERS[suffix](frame[frame.columns[::-1]] if i % 2 else frame)
    files[f"part-12-{uuid.UUID(int=7**40)}-c000.{suffix}"] = SAVERS[suffix](FRAME[:0])
    assert table(lathe, put(lathe, "t", store(files))) == CELLS


def test_partitions_and_keys_that_a_part_lacks_become_columns(lathe):
    frame = FRAME.assign(Ort=["a b/c", "d"] * 6)
    frame.to_parquet(lathe.folder / "hive", partition_cols=["Ort"])
    shown = table(lathe, "hive")
    assert shown[0] == ["Firma", "label", "Ort"]
    assert sorted(shown[1:]) == frame[shown[0]].astype(str).to_numpy().tolist()
    put(lathe, "keys", {"part-0.json": '{"a": 1}\n', "part-1.json": '{"b": 2, "a": 3}\n'})
    assert table(lathe, "keys") == [["a", "b"], ["1", ""], ["3", "2"]]


def test_a_header_in_each_part_or_only_in_the_first(lathe):
    put(lathe, "each", {"0.part": "Firma,Ort\nka,m\n", "1.part": "Firma,Ort\nkb,n\n"})
    assert table(lathe, "each") == [["Firma", "Ort"], ["ka", "m"], ["kb", "n"]]
    lines = CSV.splitlines(keepends=True)
    put(lathe, "split", {"xaa": b"".join(lines[:5]), "xab": b"".join(lines[5:])})
    assert table(lathe, "split") == CELLS


def test_a_fault_names_its_part(lathe):
    put(lathe, "a", {"0.csv": CSV, "1.csv": CSV.replace(b"Ort", b"Stadt")})
    assert "a/1.csv has the columns" in refusal(lathe, "a")
    put(lathe, "b", {"0.csv": CSV, "1.csv": CSV + b"1,2\n"})
    assert "b/1.csv, line 14: 2 cells" in refusal(lathe, "b")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_that_were_joined_end_to_end(lathe, encoding):
    frames = [FRAME[:4], FRAME[4:8][["label", "Firma", "Ort"]], FRAME[8:]]
    for save in [
        lambda frame: frame.to_csv(index=False),
        lambda frame: "Export\n" + frame.to_csv(index=False, quoting=1),
        lambda frame: frame.to_json(orient="records", lines=True),
        lambda frame: frame.to_json(orient="records", indent=2),
    ]:
        put(lathe, "t", b"".join(save(frame).encode(encoding) for frame in frames))
        assert table(lathe, "t") == CELLS


def test_json_arrays_and_their_bare_nan(lathe):
    records = [{"a": 'x}"\\', "b": float("nan")}, {"b": float("-inf"), "a": "NaN", "c": {"d": [1]}}]
    expected = [["a", "b", "c"], ['x}"\\', "", ""], ["NaN", "-Infinity", '{"d": [1]}']]
    for text in [json.dumps(records), "\n".join(map(json.dumps, records))]:
        assert table(lathe, put(lathe, "t", text)) == expected
    case = ROOT / "tests/cases/json-nan-is-text/pairs.jsonl"
    records = [json.loads(line) for line in case.read_text().splitlines()]
    assert table(lathe, case)[1:] == [
        ["" if v != v else str(v) for v in r.values()] for r in records
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"a": 1},\n{"a": 2}', "line 2: the array is never closed"),
        ('[{"a": 1},\n{"a": ', "line 2: the object is never closed"),
        ('[{"a": 1}\n{"a": 2}]', "line 2: this is not an array of objects"),
        ("[[1, 2], [3, 4]]", "not an array of objects"),
        (FRAME.to_json(), "one JSON object that holds others"),
        (FRAME.to_json(orient="split", indent=1), "one JSON object that holds others"),
    ],
)
def test_json_that_is_no_table_is_refused(lathe, text, cause):
    assert cause in refusal(lathe, put(lathe, "t.json", text))


def test_an_index_in_parquet_is_left_out_or_put_first(lathe):
    frame = FRAME.set_axis(np.arange(12) ** 2)
    assert table(lathe, put(lathe, "t", saved_by(frame.to_parquet))) == CELLS
    assert table(lathe, put(lathe, "t", saved_by(FRAME.set_index("Firma").to_parquet))) == CELLS


def test_every_type_of_parquet_gives_its_value(lathe):
    cube = np.arange(6, dtype=np.float32).reshape(1, 2, 3)
    identifier = uuid.UUID(int=7**40)
    columns = {
        "[[0,1,2],[3,4,5]]": pa.FixedShapeTensorArray.from_numpy_ndarray(cube),
        "[[0,3],[1,4],[2,5]]": pa.FixedShapeTensorArray.from_numpy_ndarray(cube.transpose(0, 2, 1)),
        '{"a": 1}': pa.array(['{"a": 1}'], pa.json_()),
        str(identifier): pa.array([identifier.bytes], pa.uuid()),
        '{"n":1,"t":["a,b",null],"on":"2031-04-30"}': pa.array(
            [{"n": 1, "t": ["a,b", None], "on": dt.date(2031, 4, 30)}]
        ),
        '{"k":2}': pa.array([[("k", 2)]], pa.map_(pa.string(), pa.int8())),
        "12.50": pa.array([decimal.Decimal("12.50")]),
        "2031-04-30 17:05:00.000": pa.array([dt.datetime(2031, 4, 30, 17, 5)], pa.timestamp("ms")),
        "2031-04-30 17:05:00.000Z": pa.array(
            [dt.datetime(2031, 4, 30, 17, 5, tzinfo=dt.UTC)], pa.timestamp("ms", "UTC")
        ),
        "17:05:00.000": pa.array([dt.time(17, 5)], pa.time32("ms")),
        "90": pa.array([90], pa.duration("s")),
        "true": pa.array([1], pa.int8()).cast(pa.bool8()),
        "view": pa.array(["view"], pa.string_view()),
        "ab": pa.array([b"ab"], pa.binary(2)),
        "": pa.array([float("nan")]),
    }
    content = pa.table(list(columns.values()), names=[f"c{i}" for i in range(len(columns))])
    put(lathe, "t", saved_by(lambda file: pq.write_table(content, file)))
    assert table(lathe, "t")[1] == list(columns)
    bare = content.select([2, 3])
    put(lathe, "t", saved_by(lambda file: pq.write_table(bare, file, store_schema=False)))
    assert table(lathe, "t")[1] == list(columns)[2:4]
