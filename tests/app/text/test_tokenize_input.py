"""The lines that `lathe tokenize` reads."""

import json

import pytest
from peers.harness import MODELS

LINES = ["red mill", "", "café"]


def tokenize(lathe, content):
    process = lathe.start("tokenize", MODELS / "roberta", "--json")
    answer = json.loads(process.communicate(content)[0])
    return process.returncode, answer


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_ends_and_marks_do_not_matter(lathe, end, encoding):
    expected = [tokenize(lathe, f"{line}\n".encode())[1][0] for line in LINES]
    for text in (end.join(LINES), end.join(LINES) + end):
        assert tokenize(lathe, text.encode(encoding)) == (0, expected)


def test_no_input_is_no_line(lathe):
    assert tokenize(lathe, b"") == (0, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [(b"caf\xe9 x", "UTF-8"), (b"caf\xc3", "UTF-8"), (b"a" * 4_000_001, "longer than 4.0 MB")],
    ids=["bad byte", "cut short", "too long"],
)
def test_a_bad_line_is_named(lathe, line, cause):
    status, answer = tokenize(lathe, b"red\r\n" + line)
    assert status == 2 and cause in answer["error"]
    assert "Standard input, line 2" in answer["error"] and "data.encoding" not in answer["error"]


def test_it_needs_no_workspace(lathe):
    expected = tokenize(lathe, b"red\n")
    (lathe.folder / "a file").write_text("")
    lathe.env["LATHE_WORKSPACE"] = str(lathe.folder / "a file")
    assert "not a folder" in lathe("list", status=2)["error"]
    assert tokenize(lathe, b"red\n") == expected
