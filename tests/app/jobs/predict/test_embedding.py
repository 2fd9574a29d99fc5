"""Embedding leaves unknown tokens out, keeps the input's rows, and keeps to one model."""

import io
import json
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
import sentencepiece
from peers.harness import ROOT, Lathe
from peers.texts import lines_of, load, output, question
from safetensors.numpy import load_file, save_file

CASE = ROOT / "tests/cases/unknown-tokens-averaged"
LINES = lines_of(CASE / "lines.txt")


@pytest.fixture(scope="module")
def wordpiece(tmp_path_factory):
    return output(Lathe(tmp_path_factory.mktemp("wordpiece"))("run", CASE / "job.yaml"))


def embed(lathe, model, file, **options):
    run = lathe("run", lathe.predict_job(model, lathe.folder / file, **options))
    return np.load(output(run) / "embeddings.npy")


@pytest.mark.parametrize("kind", ["wordpiece", "sentencepiece"])
def test_unknown_tokens_are_left_out_by_lathe_and_by_the_script(lathe, wordpiece, kind):
    model = wordpiece
    if kind == "sentencepiece":  # without byte fallback, a lone space precedes an unknown word
        sentences = iter((CASE / "en-fr.tsv").read_text().replace("\t", "\n").splitlines())
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=sentences,
            model_writer=(pieces := io.BytesIO()),
            vocab_size=50,
            minloglevel=2,
        )
        (lathe.folder / "a.model").write_bytes(pieces.getvalue())
        model = output(lathe("run", CASE / "job.yaml", "--set=model.tokenizer=./a.model"))
    lines = [*LINES, LINES[2].replace(" buys", " წვიმს buys")]
    (lathe.folder / "a.txt").write_text("\n".join(lines))
    run = lathe("run", lathe.predict_job(model, lathe.folder / "a.txt"))
    vectors = np.load(output(run) / "embeddings.npy")
    assert not vectors[:2].any() and run["result"]["zero_rows"] == 2
    assert np.linalg.norm(vectors[2]) == pytest.approx(1)
    np.testing.assert_array_equal(vectors[3:], vectors[[2, 2]])

    folder = Path(lathe("export", model, "exported")["folder"])
    script = runpy.run_path(folder / "score.py")["Model"](folder)
    np.testing.assert_allclose([script.embed(line) for line in lines], vectors, atol=1e-5)


def test_unknown_words_change_neither_training_nor_its_scores(lathe):
    rows = [line.split("\t") for line in lines_of(CASE / "en-fr.tsv")]

    def train(suffix):
        for name, part in [("train", rows[:80]), ("validation", rows[80:])]:
            (lathe.folder / f"{name}.tsv").write_text(
                "".join(f"{a}{suffix}\t{b}\n" for a, b in part)
            )
        files = ["--set=data.train=train.tsv", "--set=data.validation=validation.tsv"]
        run = lathe("run", CASE / "job.yaml", *files, "--set=compute.threads=1")
        return (output(run) / "model.safetensors").read_bytes(), run["result"]["validation"]

    assert train(" დღეს წვიმს") == train("")
    (lathe.folder / "greek.tsv").write_text(
        "".join(f"{a}\tτο τρένο {'α' * i}\n" for i, (a, _) in enumerate(rows, 1))
    )
    assert "knows nothing" in lathe.refusal(
        "check", CASE / "job.yaml", "--set=data.train=greek.tsv"
    )


def test_each_row_of_the_input_has_its_row_of_the_output(lathe, wordpiece):
    texts = ["", "The pilot buys a lamp.", "", "", "The baker sees a boat.", "Le vélo", ""]
    rows = [(i, text) if text or i == 3 else ("", "") for i, text in enumerate(texts)]
    files = {
        "a.txt": "".join(f"{text}\n" for text in texts),
        "crlf.txt": "".join(f"{text}\r\n" for text in texts),
        "cr.txt": "".join(f"{text}\r" for text in texts),
        "a.csv": "id,text\n" + "".join(f"{i},{text}\n" for i, text in rows),
        "column.csv": "text\n" + "".join(f"{text}\n" for text in texts),
        "a.jsonl": "".join(json.dumps({"text": text or None}) + "\n" for text in texts),
        "a.json": json.dumps([{"text": text} for text in texts]),
    }
    found = {}
    for name, content in files.items():
        (lathe.folder / name).write_bytes(content.encode())
        found[name] = embed(
            lathe,
            wordpiece,
            name,
            data__part_rows=2,
            data__text="text" if name == "a.csv" else None,
        )
        assert found[name].any(1).tolist() == [bool(text) for text in texts], name
        np.testing.assert_array_equal(found[name], found["a.txt"])

    (lathe.folder / "old.txt").write_bytes(files["a.txt"].encode("cp1252"))
    assert (
        question(lathe, lathe.predict_job(wordpiece, lathe.folder / "old.txt"))["key"]
        == "data.encoding"
    )
    decoded = embed(lathe, wordpiece, "old.txt", data__encoding="windows-1252")
    np.testing.assert_array_equal(decoded, found["a.txt"])


def change_tensor(file, name):
    tensors = load_file(file)
    tensors[name] = tensors[name][::-1].copy()
    save_file(tensors, file)


@pytest.mark.parametrize(
    "change",
    [
        lambda model: change_tensor(model / "pairs.safetensors", "token_log_probabilities"),
        lambda model: change_tensor(model / "compiled.safetensors", "embedding"),
        lambda model: (model / "vocab.txt").write_text(
            (model / "vocab.txt").read_text().rstrip("\n") + "x\n"
        ),
        lambda model: (model / "tokenizer_config.json").write_text('{"do_lower_case": false}'),
        lambda model: (model / "config.json").write_text(
            json.dumps(load(model / "config.json") | {"languages": ["b", "a"]})
        ),
    ],
)
def test_a_model_that_changes_between_two_parts_is_refused(lathe, wordpiece, change):
    model = shutil.copytree(wordpiece, lathe.folder / "model")
    job = lathe.predict_job(model, CASE / "lines.txt", data__part_rows=1, compute__verify=False)
    run = lathe("run", job, "--stop-at", 2)
    change(model)
    assert "the content of" in lathe.refusal("resume", run["id"])
