"""The tokenizer job against Python's sentencepiece."""

import os
import re
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from peers.harness import ROOT, processes, until
from peers.texts import (
    SPLITS,
    contents,
    edit_json,
    lines_of,
    load,
    output,
    processor,
    sha,
    text_job,
)

FILES = ["tokenizer.model", "tokenizer.vocab", "stats.json"]


def job_for(lathe, corpus, **options):
    return text_job(lathe, "tokenizer", data__corpus=corpus, **{"model__vocab_size": 600} | options)


@pytest.mark.parametrize("kind", ["unigram", "bpe"])
def test_the_manifest_and_the_statistics_are_true(lathe, corpus, kind):
    folder = output(lathe("run", job_for(lathe, corpus, model__type=kind, compute__part_mib=0.03)))
    pieces, manifest = processor(folder), load(folder / "manifest.json")
    stats = load(folder / "stats.json")
    assert stats["actual_vocab_size"] == len(pieces) == 600
    assert manifest["model_sha256"] == sha((folder / "tokenizer.model").read_bytes())
    assert manifest["special_ids"] == {"pad": 0, "unk": 1, "bos": 2, "eos": 3}
    assert len(manifest["input_sha256"]) == 5
    assert manifest["script_sha256"] == sha(lathe.program.read_bytes())
    assert all(sha(Path(p).read_bytes()) == h for p, h in manifest["input_sha256"].items())
    listed = [line.split("\t") for line in lines_of(folder / "tokenizer.vocab")]
    assert [(piece, np.float32(score)) for piece, score in listed] == [
        (pieces.id_to_piece(i), pieces.get_score(i)) for i in range(600)
    ]
    for split in SPLITS:
        lines = lines_of(corpus / f"{split}.txt")
        encoded = pieces.encode(lines)
        assert pieces.decode(encoded) == lines
        lengths, characters = [len(ids) for ids in encoded], sum(map(len, lines))
        marks = {"p50": 50, "p90": 90, "p95": 95, "p99": 99, "max": 100}
        fallback = sum(pieces.is_byte(i) for ids in encoded for i in ids)
        assert stats["splits"][split] == {
            "sentences": len(lines),
            "characters": characters,
            "tokens_without_special_tokens": sum(lengths),
            "tokens_with_bos_eos_per_sentence": sum(lengths) + 2 * len(lines),
            "unknown_tokens": 0,
            "roundtrip_mismatches": 0,
            "characters_per_token": characters / sum(lengths),
            "byte_fallback_share": fallback / sum(lengths),
            "length_percentiles": {
                name: np.percentile(lengths, q, method="inverted_cdf") for name, q in marks.items()
            },
        }
    assert lathe("inspect", folder)["type"].lower() == kind


@pytest.mark.parametrize("kind", ["unigram", "bpe"])
def test_the_same_text_gives_the_same_model_anywhere(lathe, corpus, kind):
    def train(folder, **options):
        options |= {"model__type": kind, "model__vocab_size": 450, "data__max_sentences": 1500}
        job = job_for(lathe, folder, **options)
        return contents(output(lathe("run", job)), FILES)

    moved = shutil.copytree(corpus, lathe.folder / "elsewhere")
    assert train(corpus, compute__threads=1) == train(moved, compute__threads=3)
    assert train(corpus, seed=7) != train(corpus)


@pytest.mark.parametrize("kind", ["unigram", "bpe"])
def test_a_size_that_does_not_fit_gets_one_that_does(lathe, corpus, kind):
    def train(size, status=0, **options):
        job = job_for(lathe, corpus, model__type=kind, model__vocab_size=size, **options)
        return lathe("run", job, status=status)

    most = int(re.search(r"at most (\d+) pieces", train(200000, 1)["cause"])[1])
    assert train(most)["result"]["vocab_size"] == most
    assert train(200000, model__shrink_to_fit=True)["result"]["vocab_size"] == most
    least = int(re.search(r"alone take (\d+)", train(261, 1)["cause"])[1])
    assert train(least)["result"]["vocab_size"] == least


@pytest.mark.parametrize("kind", ["unigram", "bpe"])
def test_text_with_no_space_in_train_and_very_long_lines(lathe, kind):
    lines = [f"山の{i}は川の{i * 7}です。" * (1 + i % 3 * 300) for i in range(30)]
    (lathe.folder / "a.txt").write_text("\n".join(lines))
    corpus = lathe("run", text_job(lathe, "corpus", data__sources="a.txt"))
    pieces = processor(output(lathe("next", corpus["id"], "--set", f"model.type={kind}")))
    assert pieces.decode(pieces.encode(" 山 \tの ")) == " 山 \tの "


@pytest.mark.parametrize("kind", ["unigram", "bpe"])
@pytest.mark.parametrize("form", ["{}", "▅{}▅▅", "{} " + "▅" * 1500])
def test_lines_with_the_librarys_reserved_character_are_learned_from(lathe, kind, form):
    notes = lines_of(ROOT / "tests/cases/reserved-block-character/notes.txt")
    lines = [form.format(line) for line in notes]
    (lathe.folder / "a.txt").write_text("\n".join(lines))
    corpus = lathe("run", text_job(lathe, "corpus", data__sources="a.txt"))
    settings = [f"--set=model.type={kind}", "--set=model.vocab_size=400"]
    pieces = processor(output(lathe("next", corpus["id"], *settings)))
    assert pieces.decode(pieces.encode(lines)) == lines
    assert not any(map(pieces.is_byte, pieces.encode("".join(notes).replace("▅", ""))))
    assert len(pieces.encode(" baker")) < len(" baker")


@pytest.mark.parametrize("kind", ["unigram", "bpe"])
def test_text_in_which_no_two_characters_can_join(lathe, kind):
    lines = [chr(0x4E00 + i) for i in range(60)]
    (lathe.folder / "a.txt").write_text("\n".join(lines))
    corpus = lathe("run", text_job(lathe, "corpus", data__sources="a.txt"))
    run = lathe("next", corpus["id"], f"--set=model.type={kind}")
    assert run["result"]["train"]["characters_per_token"] == 1


def test_stop_and_resume_keep_the_model(lathe, corpus, tokenizer):
    run = lathe("run", job_for(lathe, corpus, compute__part_mib=0.03), "--stop-at", 2)
    assert (run["state"], run["step"]) == ("stopped", 2)
    model = Path(run["folder"]) / "parts/step-00000001.v1.bin"
    written = model.stat().st_mtime_ns
    assert lathe("resume", run["id"], "--stop-at", 3)["step"] == 3
    assert model.stat().st_mtime_ns == written
    assert contents(output(lathe("resume", run["id"])), FILES) == contents(tokenizer, FILES)


@pytest.mark.parametrize("how", ["stop", "kill", "memory"])
def test_training_itself_can_be_ended(lathe, corpus, tokenizer, how):
    run = lathe("run", job_for(lathe, corpus), "--detach", fault="freeze write scratch 1")

    def frozen():
        for pid in processes("lathe", lathe.folder, "work"):
            if ") T " in Path(f"/proc/{pid}/stat").read_text():
                return pid

    trainer = until(frozen)
    if how == "memory":
        os.kill(trainer, signal.SIGKILL)
        assert "data.max_sentences" in lathe("wait", run["id"], status=1)["cause"]
    else:
        stopped = lathe("stop", run["id"], *(["--kill"] if how == "kill" else []))
        assert (stopped["state"], stopped["step"]) == ("stopped", 0)
    assert not processes("lathe", lathe.folder, "work")
    assert contents(output(lathe("resume", run["id"])), FILES) == contents(tokenizer, FILES)


def test_a_corpus_that_cannot_be_used_is_named(lathe, corpus):
    copy = shutil.copytree(corpus, lathe.folder / "copy")
    lines = lines_of(copy / "test.txt")
    lines[2] = "▁" + lines[2][1:]
    (copy / "test.txt").write_text("\n".join(lines) + "\n")
    assert "test.txt has changed" in lathe.refusal("run", job_for(lathe, copy))
    edit_json(copy / "manifest.json", lambda value: value.pop("output_sha256"))
    cause = lathe("run", job_for(lathe, copy), status=1)["cause"]
    assert "test.txt, line 3" in cause and "U+2581" in cause
    assert "/output" in lathe.refusal("check", job_for(lathe, corpus.parent))


def test_the_example_goes_from_text_to_token_data(lathe):
    lathe("run", lathe("example", "text", "demo")["job"])
    lathe("next", "notes")
    tokens = lathe("next", "notes-tokenizer")
    assert lathe("verify", output(tokens))["ok"]
    assert set(tokens["result"]["test"]["primary_sources"]) == {"english", "japanese"}
    assert "next step" in lathe.refusal("next", tokens["id"])
