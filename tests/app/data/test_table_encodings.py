"""Text is UTF-8, what its byte order mark says, or what data.encoding says; else Lathe asks."""

import csv
import gzip
import io

import pytest
from peers.harness import ROOT
from peers.table_files import put, refusal, table

CODE_PAGES = sorted((ROOT / "tests/cases/other-code-page").iterdir())
TEXT = "name,price\nчайник 😀,1\nŁódź,2\n"
ROWS = list(csv.reader(io.StringIO(TEXT)))


@pytest.mark.parametrize("file", CODE_PAGES, ids=lambda file: file.stem)
def test_another_code_page_is_asked_and_then_read(lathe, file):
    asked = lathe("inspect", file, status=2)
    assert asked["key"] == "data.encoding" and asked["key"] in asked["error"]
    assert file.stem in asked["choices"] and "not UTF-8" in asked["error"]
    expected = list(csv.reader(io.StringIO(file.read_text(file.stem))))
    assert table(lathe, file, encoding=file.stem) == expected[:21]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_mark_names_the_encoding_whatever_the_key_says(lathe, encoding):
    put(lathe, "t.csv", ("\ufeff" + TEXT).encode(encoding))
    assert table(lathe, "t.csv") == table(lathe, "t.csv", encoding="windows-1252") == ROWS


@pytest.mark.parametrize("encoding", ["utf-16le", "utf-16be"])
def test_utf_16_without_a_mark_is_asked(lathe, encoding):
    put(lathe, "t.csv", TEXT.encode(encoding))
    assert encoding in lathe("inspect", "t.csv", status=2)["choices"]
    assert table(lathe, "t.csv", encoding=encoding) == ROWS


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("ISO-2022-JP", "りんご"), ("gb18030", "茶壶"), ("koi8-r", "чайник"), ("cp1255", "שלום")],
)
def test_letters_are_whole_across_blocks_and_at_the_end(lathe, encoding, word):
    lines = ["label,name", *(f"{i},{word * 500}" for i in range(150))]
    put(lathe, "t.csv", "\n".join(lines).encode(encoding))
    assert lathe("inspect", "t.csv", f"--set=data.encoding={encoding}")["rows"] == 150
    put(lathe, "t.csv", f"label,name\n1,{word}".encode(encoding))
    assert table(lathe, "t.csv", encoding=encoding)[1] == ["1", word]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_late_byte_is_asked_with_its_line(lathe, end):
    text = end.join(["name,label", *["a" * 200 + ",1"] * 3000, "café,0", ""])
    put(lathe, "t.csv.gz", gzip.compress(text.encode("cp1252")))
    asked = lathe("inspect", "t.csv.gz", status=2)
    assert "line 3002" in asked["error"] and asked["choices"][0] == "windows-1252"


@pytest.mark.parametrize("name", ["klingon", "utf-8//IGNORE"])
def test_an_unknown_encoding_is_refused(lathe, name):
    put(lathe, "t.csv", TEXT)
    answer = lathe("inspect", "t.csv", f"--set=data.encoding={name}", status=2)
    assert answer["key"] == "data.encoding" and name in answer["error"]


def test_files_in_three_encodings_are_each_read_in_their_own(lathe):
    words = {"utf-8": "Müller", "cp1252": "café", "cp932": "ぁ鯖"}
    parts = {
        f"part-{i}.csv": f"name,label\n{word},1\n".encode(encoding)
        for i, (encoding, word) in enumerate(words.items())
    }
    put(lathe, "parts", parts)
    assert "part-1.csv, line 2" in lathe("inspect", "parts", status=2)["error"]
    rows = table(lathe, "parts", encoding="part-1.csv:windows-1252; part-2.csv:cp932")
    assert [row[0] for row in rows[1:]] == list(words.values())


def test_the_answer_for_one_file_of_a_job_garbles_no_other(lathe):
    rows = "size,kind,label\n" + "".join(
        f"{i * 7 % 41},{'café' if i % 2 else 'thé'},{i % 2}\n" for i in range(40)
    )
    put(lathe, "old", {f"part-{i}.csv": rows.encode("cp1252") for i in range(3)})
    put(lathe, "new.csv", rows)
    put(lathe, "job.yaml", "job: classifier\ndata: {train: old, test: new.csv}\n")
    answer = lathe("check", "job.yaml", status=2)["choices"][0]
    assert answer == "old:windows-1252"
    report = lathe("check", "job.yaml", f"--set=data.encoding={answer}")
    assert report["rows"]["test"] == 40 and "caf" not in str(report["warnings"])


def test_a_file_with_a_mark_and_a_job_file_are_refused_without_a_question(lathe):
    assert "line 2" in refusal(lathe, put(lathe, "t.csv", b"\xef\xbb\xbfa,b\ncaf\xe9,1\n"))
    put(lathe, "job.yaml", "job: classifier\nname: café\n".encode("cp1252"))
    answer = lathe("check", "job.yaml", status=2)
    assert "line 2: bytes that are not UTF-8" in answer["error"] and not answer.get("choices")
