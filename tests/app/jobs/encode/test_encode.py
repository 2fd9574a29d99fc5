"""The encode job against the reference encoder, and every way in which its input can be wrong."""

import json
import os
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from peers.harness import Lathe, flip_byte, processes, until
from peers.texts import (
    BINS,
    SPLITS,
    contents,
    edit_json,
    lines_of,
    load,
    output,
    processor,
    real_sources,
    record_inputs,
    run_reference,
    sha,
    text_job,
    write_tokenizer_folder,
)
from sentencepiece import sentencepiece_model_pb2


def job_for(lathe, corpus, tokenizer, **options):
    options = {"compute__part_mib": 0.05} | options
    return text_job(lathe, "encode", data__corpus=corpus, data__tokenizer=tokenizer, **options)


@pytest.fixture(scope="module")
def real(tmp_path_factory, shared):
    """A corpus of real Japanese and English, its tokenizer, and the reference's token data."""
    lathe = Lathe(tmp_path_factory.mktemp("real"))
    built = lathe("run", text_job(lathe, "corpus", data__sources=real_sources(shared)))
    trained = lathe("next", built["id"], "--set", "data.max_sentences=30000")
    folders = output(built), output(trained)
    return *folders, run_reference(shared, *folders, lathe.folder)


@pytest.fixture(scope="module")
def tokens(tmp_path_factory, corpus, tokenizer):
    lathe = Lathe(tmp_path_factory.mktemp("tokens"))
    return output(lathe("run", job_for(lathe, corpus, tokenizer)))


@pytest.fixture
def copies(lathe, corpus, tokenizer):
    return [shutil.copytree(f, lathe.folder / n) for f, n in [(corpus, "c"), (tokenizer, "t")]]


def edit_lines(path, change):
    lines = lines_of(path)
    change(lines)
    path.write_bytes("".join(line + "\n" for line in lines).encode("utf-8", "surrogateescape"))


def stored(folder, split, dtype="<u2"):
    ids = np.fromfile(folder / f"{split}.tokens.bin", dtype).tolist()
    starts = np.fromfile(folder / f"{split}.offsets.bin", "<u8").tolist()
    return [ids[begin:end] for begin, end in zip(starts, starts[1:], strict=False)]


def test_real_text_gives_the_files_of_the_reference(lathe, real):
    corpus, tokenizer, reference = real
    for threads, size in [(1, 1024), (2, 4), (5, 0.137)]:
        job = job_for(lathe, corpus, tokenizer, compute__threads=threads, compute__part_mib=size)
        ours = output(lathe("run", job))
        assert contents(ours, BINS) == contents(reference, BINS)
    assert load(ours / "stats.json") == load(reference / "stats.json")
    mine, theirs = load(ours / "manifest.json"), load(reference / "manifest.json")
    assert set(mine) == set(theirs)
    for key in ["format", "vocab_size", "token_dtype", "special_ids", "source_ids", "splits"]:
        assert mine[key] == theirs[key]
    assert lathe("verify", reference).items() >= {"ok": True, "problems": [], "notes": []}.items()


@pytest.mark.parametrize(
    "fault",
    [
        "kill rename progress.json 1",
        "kill write parts/.step 2",
        "kill rename parts/step 7",
        "kill write train.tokens.bin 1",
        "kill write stats.json 1",
        "kill rename manifest.json 1",
        "kill rename /output 1",
        "kill rename result.json 1",
        "kill rename parts.removed 1",
        "full write parts/.step 3",
        "full write train.rows.bin 1",
    ],
)
def test_a_fault_in_any_stage_is_resumed_to_the_same_files(lathe, real, fault):
    corpus, tokenizer, reference = real
    run = lathe(
        "run", job_for(lathe, corpus, tokenizer, compute__part_mib=1), fault=fault, status=1
    )
    folder = Path(run["folder"])
    assert not (folder / "output").exists() or lathe("verify", folder / "output")["ok"]
    assert contents(output(lathe("resume", run["id"])), BINS) == contents(reference, BINS)
    assert not list(folder.glob("parts")) + list(folder.glob(".output*"))


@pytest.mark.parametrize("options", [["model.type=bpe"], ["model.add_prefix=true"]])
def test_other_tokenizers_give_the_files_of_the_reference(lathe, shared, corpus, options):
    job = text_job(lathe, "tokenizer", data__corpus=corpus, model__vocab_size=500)
    trained = lathe("run", job, "--set", *options)
    reference = run_reference(shared, corpus, output(trained), lathe.folder)
    assert contents(output(lathe("next", trained["id"])), BINS) == contents(reference, BINS)


def test_the_manifest_names_the_program_that_gave_the_ids(lathe, tokenizer, tokens):
    manifest = load(tokens / "manifest.json")
    version = load(tokenizer / "manifest.json")["lathe_version"]
    assert manifest["sentencepiece_version"] == f"lathe-{version}"
    assert version in lathe.text("--version")
    assert manifest["script_sha256"] == sha(lathe.program.read_bytes())


def test_folders_as_other_tools_write_them(lathe, shared, copies):
    corpus, tokenizer = copies
    foreign = write_tokenizer_folder(
        lathe.folder / "foreign", (tokenizer / "tokenizer.model").read_bytes(), corpus
    )
    for split in SPLITS:
        rows = [json.loads(line) for line in lines_of(corpus / f"{split}.jsonl")]
        odd = {"score": float("nan"), "n": 10**30, "meta": {"text": [1, {"source": "x"}]}}
        lines = [json.dumps(odd | dict(reversed(row.items()))) for row in rows]
        (corpus / f"{split}.jsonl").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        (corpus / f"{split}.txt").write_bytes("\r\n".join(r["text"] for r in rows).encode())
    record_inputs(foreign, corpus)
    run = lathe("run", job_for(lathe, corpus, foreign, compute__part_mib=0.01))
    assert "Warning" in lathe.log(run) and "sentencepiece_version" in lathe.log(run)
    reference = run_reference(shared, corpus, foreign, lathe.folder)
    assert contents(output(run), BINS) == contents(reference, BINS)


def test_more_than_65536_pieces_give_wider_tokens(lathe, corpus, tokenizer):
    model = sentencepiece_model_pb2.ModelProto.FromString(
        (tokenizer / "tokenizer.model").read_bytes()
    )
    learned = list(model.pieces[260:])
    del model.pieces[260:]
    for i in range(70000):
        model.pieces.add(piece=f"filler{i}", score=-20)
    model.pieces.extend(learned)
    wide = write_tokenizer_folder(lathe.folder / "wide", model.SerializeToString(), corpus)
    folder = output(lathe("run", job_for(lathe, corpus, wide)))
    manifest = load(folder / "manifest.json")
    assert manifest["token_dtype"] == "uint32_le" and "vimeml" not in manifest["format"]
    expected = processor(wide).encode(lines_of(corpus / "train.txt"), add_bos=True, add_eos=True)
    assert stored(folder, "train", "<u4") == expected
    assert lathe("verify", folder)["ok"]
    assert lathe("inspect", folder, "--sentence", 5)["sentence"]["ids"] == expected[5]


def test_the_dry_run_writes_nothing_and_tells_the_size(lathe, corpus, tokenizer, tokens):
    plan = lathe("check", job_for(lathe, corpus, tokenizer))
    assert plan["rows"] == {split: len(lines_of(corpus / f"{split}.txt")) for split in SPLITS}
    assert plan["disk_bytes"] == 2 * sum((tokens / name).stat().st_size for name in BINS)
    assert lathe("list") == []


def test_moved_inputs_another_part_size_and_a_damaged_part(lathe, copies, tokens):
    run = lathe("run", job_for(lathe, *copies), "--stop-at", 4)
    parts = sorted(Path(run["folder"]).glob("parts/step-*"))
    assert (run["state"], run["step"], len(parts)) == ("stopped", 4, 4)
    flip_byte(parts[1])
    kept = parts[2].stat().st_mtime_ns
    moves = []
    for key, folder in zip(["corpus", "tokenizer"], copies, strict=True):
        moves += ["--set", f"data.{key}={folder.rename(folder.with_name(key))}"]
    assert lathe("resume", run["id"], *moves, "--stop-at", 6)["step"] == 6
    assert f"{parts[1].name} is damaged" in lathe.log(run)
    assert parts[2].stat().st_mtime_ns == kept
    finished = lathe("resume", run["id"], "--set", "compute.part_mib=0.02")
    assert contents(output(finished), BINS) == contents(tokens, BINS)


def test_resume_refuses_other_input_and_a_finished_run(lathe, copies):
    run = lathe("run", job_for(lathe, *copies), "--stop-at", 1)
    rows = (copies[0] / "test.jsonl").read_bytes()
    (copies[0] / "test.jsonl").write_bytes(rows.replace(b'"line":', b'"line": '))
    assert "test.jsonl changed" in lathe.refusal("resume", run["id"])
    (copies[0] / "test.jsonl").write_bytes(rows)
    folder = output(lathe("resume", run["id"]))
    os.truncate(folder / "train.tokens.bin", 100)
    assert "has finished" in lathe.refusal("resume", run["id"])
    assert "has 100 bytes" in str(lathe("verify", folder, status=1)["problems"])


def test_one_writer_and_input_that_changes_meanwhile(lathe, copies, tokens):
    job = job_for(lathe, *copies, compute__threads=1)
    run = lathe("run", job, "--detach", fault="freeze rename parts/step 1")
    until(lambda: list(Path(run["folder"]).glob("parts/step-*")))
    assert "running already" in lathe.refusal("resume", run["id"])
    rows = (copies[0] / "train.jsonl").read_bytes()
    (copies[0] / "train.jsonl").write_bytes(rows.replace(b'"zoo"', b'"zo0"'))
    (worker,) = processes("lathe", lathe.folder, "work")
    until(lambda: ") T " in Path(f"/proc/{worker}/stat").read_text())
    os.kill(worker, signal.SIGCONT)
    cause = lathe("wait", run["id"], status=1)["cause"]
    assert "changed while" in cause and "train.jsonl" in cause
    (copies[0] / "train.jsonl").write_bytes(rows)
    assert contents(output(lathe("resume", run["id"])), BINS) == contents(tokens, BINS)


def test_every_bad_row_is_named_with_its_line(lathe, copies):
    def row(text, source="zoo"):
        return json.dumps({"text": text, "text_hash": sha(text), "source": source})

    faults = {
        3: ('{"text": "cut', "JSON"),
        400: (row("a").replace('"a"', '"b"'), "text_hash"),
        401: (row("a", "nowhere"), "'nowhere'"),
        900: (row(""), "empty"),
        1500: (row("a\nb"), "line break"),
        2000: (row("a▁b"), "U+2581"),
        2001: ("", "blank"),
        2002: ('{"text": 7, "text_hash": "", "source": "zoo"}', "not a string"),
        2003: (row("a").replace("a", "\udce9", 1), "UTF-8"),
        2004: (row("a")[:-1] + ', "more": [1, {"n": tru}]}', "JSON"),
    }
    for line, (text, _) in faults.items():
        edit_lines(copies[0] / "train.jsonl", lambda ls, n=line, t=text: ls.__setitem__(n - 1, t))
    edit_lines(copies[0] / "test.jsonl", lambda lines: lines.__setitem__(1, "[]"))
    run = lathe("run", job_for(lathe, *copies), status=1)
    assert "11 rows are bad" in run["cause"] and "train.jsonl, line 3:" in run["cause"]
    *report, last = lines_of(Path(run["folder"]) / "bad-rows.txt")
    for entry, (line, (_, word)) in zip(report, faults.items(), strict=True):
        assert f"train.jsonl, line {line}:" in entry and word in entry
    assert "test.jsonl, line 2:" in last
    assert not (Path(run["folder"]) / "output").exists()


def test_a_tokenizer_that_loses_text_is_caught(lathe, corpus, tokenizer):
    def cause(name, change):
        model = sentencepiece_model_pb2.ModelProto.FromString(
            (tokenizer / "tokenizer.model").read_bytes()
        )
        change(model)
        folder = write_tokenizer_folder(lathe.folder / name, model.SerializeToString(), corpus)
        return lathe("run", job_for(lathe, corpus, folder), status=1)["cause"]

    def drop_bytes(model):
        model.trainer_spec.byte_fallback = False
        del model.pieces[4:260]

    def squeeze(model):
        model.normalizer_spec.remove_extra_whitespaces = True

    assert "special token '<unk>'" in cause("unknown", drop_bytes)
    assert "comes back from its tokens as" in cause("spaces", squeeze)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda lines: lines.insert(1200, lines.pop(1201)), "train.txt, line 1201: '"),
        (lambda lines: lines.__setitem__(7, lines[7] + " "), "train.txt, line 8: '"),
        (lambda lines: lines.pop(), "the file ends"),
        (lambda lines: lines.append("more"), "has no row for this line"),
    ],
)
def test_text_and_rows_must_be_aligned(lathe, copies, change, words):
    edit_lines(copies[0] / "train.txt", change)
    assert "train.txt has changed" in lathe.refusal("run", job_for(lathe, *copies))
    record_inputs(copies[1], copies[0])
    assert words in lathe("run", job_for(lathe, *copies), status=1)["cause"]


@pytest.mark.parametrize(
    ("file", "key", "value", "status", "words"),
    [
        ("c/manifest.json", "status", "running", 2, "complete"),
        ("t/manifest.json", "status", None, 2, "complete"),
        ("t/manifest.json", "format", "lathe_tokenizer_v2", 2, "newer Lathe"),
        ("t/manifest.json", "model_sha256", "0" * 64, 2, "hashes differ"),
        ("t/manifest.json", "special_ids.pad", 1, 2, "special_ids"),
        ("t/stats.json", "actual_vocab_size", 601, 2, "600 pieces"),
        ("t/stats.json", "splits.test.unknown_tokens", 1, 2, "unknown_tokens"),
        ("t/stats.json", "splits.train.roundtrip_mismatches", 1, 2, "roundtrip_mismatches"),
        ("t/stats.json", "splits.test", None, 2, "stats.json"),
        ("c/stats.json", "splits.test.primary_sources", dict.fromkeys(range(257), 1), 2, "256"),
        ("c/stats.json", "splits.test.primary_sources.zoo", 1, 1, "primary_sources of test"),
        ("t/stats.json", "splits.test.sentences", 1, 1, "sentences of test"),
        ("t/stats.json", "splits.test.characters", 1, 1, "characters of test"),
        ("t/stats.json", "splits.test.tokens_without_special_tokens", 1, 1, "tokens_without"),
        ("t/stats.json", "splits.test.tokens_with_bos_eos_per_sentence", 1, 1, "tokens_with_bos"),
        ("t/stats.json", "splits.test.tokens_with_bos_eos_per_sentence", 10**15, 1, "is free at"),
    ],
)
def test_what_the_folders_say_must_be_true(lathe, copies, file, key, value, status, words):
    def change(root):
        *path, last = key.split(".")
        for name in path:
            root = root[name]
        root[last] = value

    edit_json(lathe.folder / file, change)
    record_inputs(copies[1], copies[0])
    answer = lathe("run", job_for(lathe, *copies), status=status)
    assert words in answer["error" if status == 2 else "cause"]


def test_inspect_shows_any_sentence_with_its_row(lathe, corpus, tokenizer, tokens):
    for split, index in [("train", 0), ("train", 2000), ("test", 3)]:
        shown = lathe("inspect", tokens, "--split", split, "--sentence", index)["sentence"]
        row = json.loads(lines_of(corpus / f"{split}.jsonl")[index])
        assert (shown["row"], shown["text"], shown["source"]) == (row, row["text"], row["source"])
        assert shown["ids"] == processor(tokenizer).encode(row["text"], add_bos=True, add_eos=True)
        assert shown["notes"] == []
    assert "counted from 0" in lathe.refusal("inspect", tokens, "--sentence", 10**6)
    alone = lathe("inspect", tokens, "--corpus", "gone", "--tokenizer", "gone")["sentence"]
    assert alone["ids"] == stored(tokens, "train")[0] and len(alone["notes"]) == 2


@pytest.mark.parametrize("name", BINS[:4])
def test_verify_finds_a_change_even_when_the_hash_is_made_to_fit(lathe, tokens, name):
    folder = shutil.copytree(tokens, lathe.folder / "tokens")
    flip_byte(folder / name)
    assert f"{name} has changed" in lathe("verify", folder, status=1)["problems"][0]
    fitting = contents(folder, [name])
    edit_json(folder / "manifest.json", lambda value: value["output_sha256"].update(fitting))
    (problem,) = lathe("verify", folder, status=1)["problems"]
    assert ".bin, sentence " in problem


def test_verify_checks_the_manifest_of_a_run(lathe, tokens):
    assert lathe("verify", tokens.parent)["ok"]
    folder = shutil.copytree(tokens, lathe.folder / "tokens")
    edit_json(folder / "manifest.json", lambda value: value["splits"]["test"].update(characters=1))
    assert "different statistics" in lathe("verify", folder, status=1)["problems"][0]
    edit_json(folder / "manifest.json", lambda value: value.update(token_dtype="uint32_le"))
    assert "token_dtype" in lathe("verify", folder, status=1)["problems"][0]


def test_verify_says_what_it_could_not_compare(lathe, copies):
    folder = output(lathe("run", job_for(lathe, *copies)))
    moved = copies[1].rename(lathe.folder / "moved")
    found = lathe("verify", folder)
    assert found["ok"] and "--tokenizer" in found["notes"][0]
    assert lathe("verify", folder, "--tokenizer", moved)["notes"] == []
    flip_byte(moved / "tokenizer.model")
    flip_byte(copies[0] / "test.jsonl")
    assert len(lathe("verify", folder, "--tokenizer", moved, status=1)["problems"]) == 2
    assert "hashes differ" in lathe("verify", moved, status=1)["problems"][0]
    assert "test.jsonl, line" in lathe("verify", copies[0], status=1)["problems"][1]
    assert "a corpus, a trained tokenizer or token data" in lathe.refusal("verify", lathe.folder)
