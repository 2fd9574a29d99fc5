"""The merges job: its data, its resume, its faults, and using its model."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from peers.harness import BUILD, MODELS, Lathe, flip_byte
from peers.merges import checkpoint, merges_job, pairs_of
from peers.texts import contents, load, output
from safetensors.numpy import load_file, save_file


@pytest.fixture(scope="module")
def merged(tmp_path_factory, translations):
    lathe = Lathe(tmp_path_factory.mktemp("merged"))
    return output(lathe("run", merges_job(lathe, translations)))


def test_the_example_learns_three_languages_and_merges(lathe):
    run = lathe("run", lathe("example", "translations", "demo")["job"])
    test = run["result"]["test"]
    assert set(test["languages"]) == {"en-ja", "en-de"}
    assert test["accuracy"] > 0.95 and test["merge_rate"] > 0.08
    rates = lathe.series(run, "merges/rate")
    assert rates[min(rates)] < 0.5 * rates[max(rates)]
    assert len(list(Path(run["folder"]).glob("merges/scores/*"))) > 40


@pytest.mark.parametrize("fault", [None, "kill write events.out 55", "kill rename step-00000020 1"])
def test_resume_is_exact(lathe, translations, device, fault):
    job = merges_job(
        lathe,
        translations,
        training__soft_warmup=0.3,
        training__telemetry_window=4,
        training__validate_every=10,
        compute__micro_batch=20,
        compute__threads=2,
        compute__device=device,
        compute__deterministic=True,
    )
    whole = lathe("run", job)
    if fault:
        run = lathe("run", job, fault=fault, status=1)
    else:
        run = lathe("run", job, "--stop-at", 5)
        lathe("resume", run["id"], "--stop-at", 14)
    run = lathe("resume", run["id"])
    assert lathe.outcome(run) == lathe.outcome(whole)
    names = ["compiled.safetensors", "scores.safetensors"]
    assert contents(output(run), names) == contents(output(whole), names)


def test_its_own_tokenizer_is_made_again_when_it_is_damaged(lathe, translations):
    job = merges_job(lathe, translations, model__tokenizer=None, model__vocab_size=500)
    whole = lathe("run", job)
    run = lathe("run", job, "--stop-at", 9)
    flip_byte(Path(run["folder"]) / "merges/tokenizer.model")
    assert lathe.outcome(lathe("resume", run["id"])) == lathe.outcome(whole)


def test_a_replay_that_chooses_other_merges_fails_the_run(lathe, translations):
    job = merges_job(lathe, translations, compute__micro_batch=16, training__learning_rate=0.3)
    run = lathe("run", job, "--stop-at", 20)
    # Scoring merges calls tanh twice. The resume scores once for its initial record and twice in
    # first passes, so call 7 is in the first replay.
    failed = lathe("resume", run["id"], fault="cosine tanh - 7", status=1)
    assert "replay of mini-batch 1 chose other merges" in failed["cause"]
    assert max(lathe.series(run, "train/loss")) == 20
    assert lathe.outcome(lathe("resume", run["id"])) == lathe.outcome(lathe("run", job))


def test_without_merging_it_is_the_mean_of_the_tokens(lathe, translations):
    run = lathe("run", merges_job(lathe, translations, model__merging=False))
    assert run["result"]["test"]["merge_rate"] == run["result"]["compiled_pairs"] == 0
    text = pairs_of(translations / "test.tsv")[0][0]
    (ids,) = lathe("tokenize", output(run), stdin=text)
    assert [ids] == lathe("tokenize", translations / "tokenizer.model", stdin=text)
    (path := lathe.folder / "a.txt").write_text(text)
    vector = np.load(output(lathe("run", lathe.predict_job(output(run), path))) / "embeddings.npy")
    total = load_file(output(run) / "model.safetensors")["embedding"][ids].sum(0)
    np.testing.assert_allclose(vector[0], total / np.linalg.norm(total), atol=1e-6)


def test_a_sentence_that_is_all_merged_into_empty_rows_keeps_its_tokens(lathe, translations):
    options = {"model__residual": False, "training__learning_rate": 0, "training__max_steps": 2}
    runs = [
        lathe(
            "run", merges_job(lathe, translations, model__bias=bias, model__min_count=1, **options)
        )
        for bias in [5, -5]
    ]
    assert all(
        np.isfinite(list(lathe.series(r, "train/gradient_norm").values())).all() for r in runs
    )
    assert max(lathe.series(runs[0], "train/gradient_norm").values()) < 100
    texts = [pair[0] for pair in pairs_of(translations / "train.tsv")[:30]]
    size = load(output(runs[0]) / "config.json")["vocab_size"]
    tokens = lathe("tokenize", output(runs[0]), stdin="\n".join(texts))
    whole = [text for text, ids in zip(texts, tokens, strict=True) if min(ids) >= size]
    (path := lathe.folder / "a.txt").write_text("\n".join(whole))
    files = [output(lathe("run", lathe.predict_job(output(run), path))) for run in runs]
    assert whole and contents(files[0]) == contents(files[1])


def test_empty_and_very_long_sentences_and_other_tokenizers(lathe, translations):
    lines = (translations / "train.tsv").read_text().splitlines()[1:201]
    rows = [line.split("\t")[::2] for line in lines]
    rows += [["", "leer"], ["\u200b", "unsichtbar"], ["long " * 20000, "lang"]] * 3
    (path := lathe.folder / "en-de.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in rows))
    options = {"data__train": path, "data__languages": None, "data__test": None}
    run = lathe("run", merges_job(lathe, translations, model__tokenizer=MODELS / "bert", **options))
    assert "3 pairs with an empty side" in lathe.log(run)
    assert load(output(run) / "config.json")["languages"] == ["en", "de"]
    assert lathe("tokenize", output(run), stdin="\n") == [[]]


def test_lists_of_files_and_shared_sentences(lathe, translations):
    rows = [line.split("\t") for line in (translations / "train.tsv").read_text().splitlines()[1:]]
    rows = list({row[0]: row for row in rows}.values())[:300]
    for name, column in [("en-ja.tsv", 1), ("en-de.tsv", 2)]:
        (lathe.folder / name).write_text("".join(f"{r[0]}\t{r[column]}\n" for r in rows))
    (lathe.folder / "held.csv").write_text(
        f'ja,en\n別の文,"{rows[0][0].upper()[:-1]} !"\nもう一つ,Another\n'
    )

    def check(data):
        return lathe("check", lathe.write_job({"job": "merges", "data": data}))

    named = check({"train": ["en-ja.tsv", "en-de.tsv"], "validation": "held.csv"})
    assert named["rows"] == {"train": 598, "validation": 2}
    sections = [
        {"train": "en-ja.tsv", "validation": "held.csv", "languages": ["en", "ja"]},
        {"train": "en-de.tsv", "languages": ["en", "de"]},
    ]
    assert check(sections)["rows"] == named["rows"]
    sections[0]["languages"] = ["en", "ja", "fr"]
    job = lathe.write_job({"job": "merges", "data": sections})
    assert "2 columns of text, but 3" in lathe.refusal("check", job)
    job = lathe.write_job({"job": "merges", "data": {"train": "en-de.tsv", "test": "held.csv"}})
    assert "'ja'" in lathe.refusal("check", job)


@pytest.mark.parametrize(
    ("first", "languages", "note", "rows"),
    [
        ("id\tJapanese\tEnglish", ["en", "ja"], "'en' in column 'English', 'ja' in", 60),
        ("id\tja\ten", [], "'ja' in column 'ja', 'en' in", 60),
        ("My sentences\t\t\n\t\t\nid\tja\ten", ["en", "ja"], "'en' in column 'en', 'ja' in", 60),
        ("0\tいいえ\tno", ["ja", "en"], "'ja' in column '1', 'en' in column '2'", 61),
    ],
)
def test_ids_and_headers_are_told_from_sentences(lathe, first, languages, note, rows):
    lines = [first, *(f"{i}\t文{i}です\tsentence number {i}" for i in range(1, 61))]
    for name in ["web-raw.tsv", "other.tsv"]:
        (lathe.folder / name).write_text("\n".join(lines))
    data = {"train": ["web-raw.tsv", "other.tsv"], "languages": languages}
    checked = lathe("check", lathe.write_job({"job": "merges", "data": data}))
    assert sum(note in each for each in checked["notes"]) == 2
    assert sum(checked["rows"].values()) == 2 * rows


def test_embedding_keeps_the_lines_resumes_and_needs_no_libtorch(lathe, translations, merged):
    lines = [text for pair in pairs_of(translations / "test.tsv") for text in pair]
    lines[7] = ""
    (path := lathe.folder / "a.txt").write_text("\n".join(lines) + "\n")
    whole = output(lathe("run", lathe.predict_job(merged, path)))
    lengths = np.linalg.norm(np.load(whole / "embeddings.npy"), axis=1)
    np.testing.assert_allclose(lengths, [float(line != "") for line in lines], atol=1e-6)

    lathe.program = Path(shutil.copy(BUILD / "bin/lathe", lathe.folder))  # with no worker beside it
    job = lathe.predict_job(merged, path, data__part_rows=37, compute__threads=3)
    run = lathe("run", job, "--stop-at", 4)
    assert (run["state"], run["step"]) == ("stopped", 4)
    flip_byte(Path(run["folder"]) / "parts/scratch")
    assert contents(output(lathe("resume", run["id"]))) == contents(whole)
    table = lathe.predict_job(merged, translations / "test.tsv", data__text="ja")
    vectors = np.load(output(lathe("run", table)) / "embeddings.npy")
    np.testing.assert_array_equal(vectors[4:], np.load(whole / "embeddings.npy")[9::2])
    assert "'en', 'ja'" in lathe.refusal(
        "check", lathe.predict_job(merged, path, data__language="fr")
    )


def test_an_unseen_pair_is_forbidden_and_has_no_score(lathe, merged):
    (answer,) = lathe("tokenize", merged, "--explain", stdin="lathe lathe")
    assert {"outcome": "forbidden"} in answer["edges"]
    assert lathe("inspect", merged)["languages"] == ["en", "ja"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda tensors: tensors.pop("merged"), "lacks the tensor merged"),
        (lambda tensors: tensors.update(merged=tensors["merged"][1:]), "is needed"),
        (lambda tensors: tensors["compiled_pair_keys"].put(0, 10**12), "out of order"),
        (lambda tensors: tensors["compiled_pair_scores"].put(0, np.nan), "NaN"),
    ],
)
def test_a_damaged_compiled_table_is_refused(lathe, merged, change, words):
    model = shutil.copytree(merged, lathe.folder / "model")
    tensors = load_file(model / "compiled.safetensors")
    change(tensors)
    save_file(tensors, model / "compiled.safetensors")
    assert words in lathe.refusal("tokenize", model)


def test_a_checkpoint_is_a_model(lathe, translations):
    run = lathe("run", merges_job(lathe, translations), "--stop-at", 3)
    assert "checkpoints" in lathe.refusal("tokenize", run["folder"])
    assert lathe("tokenize", checkpoint(run, 3), stdin="The turner")[0]
