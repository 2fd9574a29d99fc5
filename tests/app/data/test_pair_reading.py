"""How pairs are read and cut, in training and in scoring. All pairs are generated."""

import json
import random
import re
import resource
import runpy
import shutil
from pathlib import Path

import pytest
import transformers
import yaml
from peers.harness import FAMILIES, MODELS, ROOT, SLOWDOWN, serve
from peers.memory_cap import SANITIZED
from peers.pairs import HARD_TEXTS, WORDS, make_pairs, read_table, write_table
from peers.texts import edit_json
from safetensors.numpy import load_file, save_file

ONE_FILE = {"data__validation": None, "data__test": None}


def options_of(run):
    return yaml.safe_load(Path(run["folder"], "config.yaml").read_text())


def scored(run, file="output/predictions.csv"):
    return read_table(Path(run["folder"], file))


def length_in(report):
    [length] = re.findall(r"max_length, (\d+) tokens", str(report["notes"] + report["warnings"]))
    return int(length)


def long_records(rows, seed, words):
    """Generates pairs with a long description on both sides, then a colour that sets the label."""
    draw = random.Random(seed)
    for row in range(rows):
        text = " ".join(draw.choices(WORDS[4:], k=words))
        colour = draw.choice(["red", "blue"])
        yield [text, "red", text, colour, int(colour == "red")] if row else [text, "", text, "", 1]


def write_records(path, rows):
    return write_table(path, rows, ["hill_a", "tone_a", "hill_b", "tone_b", "label"])


@pytest.fixture
def long_model(lathe):
    """The tiny BERT with 512 positions."""
    folder = shutil.copytree(MODELS / "bert", lathe.folder / "long")
    weights = load_file(folder / "model.safetensors")
    name = "bert.embeddings.position_embeddings.weight"
    weights[name] = weights[name][[position % 130 for position in range(512)]]
    save_file(weights, folder / "model.safetensors")
    config = json.loads((folder / "config.json").read_text()) | {"max_position_embeddings": 512}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def test_cluster_ids_are_no_part_of_a_record(lathe):
    job = ROOT / "tests/cases/pair-id-columns/job.yaml"
    tiny = [f"--set=model.source={MODELS / 'bert'}", "--set=compute.threads=1"]
    named = [f"--set=data.{side}=[brand_{side}, title_{side}]" for side in ("left", "right")]
    detected, given = lathe("run", job, *tiny), lathe("run", job, *tiny, *named)
    assert options_of(detected)["data"]["fields"] == ["brand", "title"]
    assert lathe.outcome(detected) == lathe.outcome(given)


def test_a_model_finds_the_columns_that_it_was_trained_on(lathe):
    rows = [[a, b, f"0{i * i}", f"0{i * 7}", y] for i, (a, b, y) in enumerate(make_pairs(40, 1))]
    header = ["company", "candidate", "phone1", "phone2", "label"]
    data = write_table(lathe.folder / "a.csv", rows, header)
    job = lathe.job(data__train=data, data__validation=data, data__test=None, training__epochs=1)
    question = lathe("run", job, status=2)
    assert (question["key"], question["choices"][0]) == ("data.left", "[company, phone1]")
    run = lathe("run", job, "--set=data.left=[company, phone1]")
    write_table(lathe.folder / "b.csv", [row[3::-1] for row in rows], header[3::-1])
    scoring = lathe("run", lathe.predict_job(Path(run["folder"], "output"), "b.csv"))
    expected = [row["score"] for row in scored(run, "predictions/validation.csv")]
    assert [row["score"] for row in scored(scoring)] == expected


def test_a_first_row_is_read_rightly_or_asked_about(lathe, model):
    job = lathe.predict_job(model, "new.csv")
    text = "Company Name,Matched Name\nred mill,red mills\nblue hotel,north hotel\n"
    (lathe.folder / "new.csv").write_text(text)
    assert lathe("check", job)["rows"] == {"input": 2}
    (lathe.folder / "new.csv").write_text("smith,smyth\nmill,mills\nstone,stones\n")
    question = lathe("check", job, status=2)
    assert question["key"] == "data.header" and "no" in question["choices"]
    assert lathe("check", job, "--set=data.header=no")["rows"] == {"input": 3}


def test_row_is_the_inputs_own_row(lathe, model):
    pairs = make_pairs(20, 3)
    rows = [*pairs[:3], ["", "", ""], *pairs[3:11], ["", "", ""], ["", "", ""], *pairs[11:]]
    data = write_table(lathe.folder / "gaps.csv", rows)
    expected = [str(at) for at, row in enumerate(rows) if row[0]]
    run = lathe("run", lathe.predict_job(model, data, data__part_rows=6))
    assert [row["row"] for row in scored(run)] == expected
    run = lathe("run", lathe.job(data__test=data, training__max_steps=1))
    assert [row["row"] for row in scored(run, "predictions/test.csv")] == expected

    stopped = lathe("run", lathe.predict_job(model, data, data__part_rows=6), "--stop-at=1")
    write_table(data, pairs)
    assert "data.input changed" in lathe.refusal("resume", stopped["id"])


def test_a_short_field_behind_a_long_one_is_learned(lathe):
    data = write_records(lathe.folder / "r.csv", long_records(200, 1, 40))
    job = lathe.job(**ONE_FILE, data__train=data, model__max_length=40, training__epochs=12)
    assert lathe("run", job)["result"]["validation"]["f1"] > 0.9


def test_the_default_length_follows_the_data(lathe, long_model):
    def check(words, *settings, status=0):
        rows = [[f"{a} {b}", f"{c} {d}", y] for a, b, c, d, y in long_records(30, 2, words)]
        data = write_table(lathe.folder / "t.csv", rows)
        job = lathe.job(**ONE_FILE, data__train=data, model__source=long_model)
        return lathe("check", job, *settings, status=status)

    assert [length_in(check(words)) for words in (5, 63, 100, 250)] == [128, 160, 224, 512]
    question = check(100, "--set=model.max_length=128", status=2)
    assert (question["key"], question["choices"]) == ("model.max_length", ["224"])
    refusal = check(300, status=2)
    assert "lose all that" in refusal["error"] and not refusal.get("choices")


def test_scoring_asks_before_it_cuts_every_difference(lathe, long_model):
    run = lathe("run", lathe.job(model__source=long_model, training__max_steps=1))
    rows = [[f"{a} {b}", f"{c} {d}", y] for a, b, c, d, y in long_records(30, 2, 100)]
    job = lathe.predict_job(Path(run["folder"], "output"), write_table(lathe.folder / "t", rows))
    assert lathe("check", job, status=2)["choices"] == ["224", "128"]
    assert len(scored(lathe("run", job, "--set=model.max_length=128"))) == 30


@pytest.mark.parametrize("family", FAMILIES)
def test_scoring_try_it_and_the_script_cut_as_training_did(lathe, family):
    draw = random.Random(5)
    pieces = [*WORDS, *HARD_TEXTS[:3], "| tone:", "hill:"]
    rows = [
        [*(" ".join(draw.choices(pieces, k=draw.choice([0, 1, 3, 30]))) for _ in "abcd"), row % 2]
        for row in range(60)
    ]
    data = write_records(lathe.folder / "r.csv", rows)
    exact = {"compute__precision": "fp32"}
    options = {"model__source": MODELS / family, "model__max_length": 48, "training__max_steps": 2}
    run = lathe(
        "run", lathe.job(**exact, **options, data__train=data, **ONE_FILE | {"data__test": data})
    )
    trained = [float(row["score"]) for row in scored(run, "predictions/test.csv")]
    folder = Path(lathe("export", run["id"], "exported")["folder"])
    scoring = lathe("run", lathe.predict_job(folder, data, **exact))
    assert [float(row["score"]) for row in scored(scoring)] == pytest.approx(trained, abs=1e-6)

    script = runpy.run_path(str(folder / "score.py"))["Model"](folder)
    pairs = [[script.text({"hill": r[i], "tone": r[i + 1]}) for i in (0, 2)] for r in rows]
    answers = serve(
        *({"command": "score", "model": str(folder), "left": a, "right": b} for a, b in pairs)
    )
    assert 20 < sum(answer["truncated"] for answer in answers) < 60
    assert [answer["ids"] for answer in answers] == [script.encode(*p)["input_ids"] for p in pairs]
    assert [answer["score"] for answer in answers] == pytest.approx(trained, abs=1e-5)
    assert [script.score(*pair) for pair in pairs] == pytest.approx(trained, abs=1e-4)
    assert script.text({"Tone": 7, "hill": float("nan")}) == "tone: 7"
    with pytest.raises(ValueError, match="town"):
        script.text({"hill": "red", "town": "mill"})


def test_a_script_that_the_tokenizer_lacks_is_refused(lathe, model):
    rows = [[a, "გამარჯობა მსოფლიო", y] for a, _, y in make_pairs(40, 1)]
    data = write_table(lathe.folder / "t.csv", rows)
    question = lathe("check", lathe.job(**ONE_FILE, data__train=data), status=2)
    assert (question["key"], question["choices"]) == (
        "model.source",
        ["cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"],
    )
    assert "cannot read" in lathe.refusal("check", lathe.predict_job(model, data))


def test_a_threshold_that_is_shown_reproduces_the_result(lathe, trained, model):
    owner, run = trained
    card = Path(lathe("export", model, "exported")["folder"], "README.md").read_text()
    shown = {
        repr(run["result"]["threshold"]),
        re.search(r"^threshold: (\S+)", (model / "lathe_meta.yaml").read_text(), re.M)[1],
        re.search(r"^threshold +(\S+)", owner.text("show", run["id"]), re.M)[1],
        *re.findall(r"(?:A score from|`threshold` \|) (\S+)", card),
    }
    [threshold] = shown
    job = lathe.predict_job(model, MODELS / "test.csv")
    rows = scored(lathe("run", job, f"--set=model.threshold={threshold}"))
    expected = [row["prediction"] for row in scored(run, "predictions/test.csv")]
    assert [row["prediction"] for row in rows] == expected
    tenth = sorted((row["score"] for row in rows), key=float)[-10]
    rows = scored(lathe("run", job, f"--set=model.threshold={tenth}"))
    assert sum(row["prediction"] == "1" for row in rows) == 10


def test_dropout_and_input_names_follow_the_model(lathe):
    folder = shutil.copytree(MODELS / "bert", lathe.folder / "base")
    rates = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    edit_json(folder / "config.json", lambda config: config.update(rates))
    run = lathe("run", lathe.job(model__source=folder, training__max_steps=3))
    without = lathe("run", lathe.job(model__dropout=0, training__max_steps=3))
    assert lathe.series(run, "train/loss") == lathe.series(without, "train/loss")
    tokenizer = transformers.AutoTokenizer.from_pretrained(Path(run["folder"], "output"))
    settings = json.loads(Path(run["folder"], "output/tokenizer_config.json").read_text())
    assert set(settings["model_input_names"]) == {"input_ids", "token_type_ids", "attention_mask"}
    assert tokenizer("red", "mill").token_type_ids == [0, 0, 0, 1, 1]


def test_empty_records_and_idle_keys_are_refused(lathe, model):
    data = write_table(lathe.folder / "t.csv", [[a, "", y] for a, _, y in make_pairs(20, 1)])
    assert "one record is empty" in lathe.refusal("check", lathe.predict_job(model, data))
    job = lathe.predict_job(model, MODELS / "test.csv", data__ignore=["label"])
    assert lathe("check", job, status=2)["key"] == "data.ignore"


@pytest.mark.parametrize("large", ["pairs.csv", "records.csv"])
@pytest.mark.skipif(SANITIZED, reason="sanitizers need more memory than the cap")
def test_more_than_fits_in_memory_is_refused(lathe, large):
    (lathe.folder / "pairs.csv").write_text("id_a,id_b,label\n7,8,1\n8,9,0\n")
    (lathe.folder / "records.csv").write_text("id,name\n7,red\n8,mill\n9,blue\n")
    with open(lathe.folder / large, "a") as file:
        line = "7,9,0\n" if large == "pairs.csv" else "{},x\n"
        file.writelines(line.format(row) for row in range(10, 3_000_000))
    tables = dict.fromkeys(["data__left_table", "data__right_table"], "records.csv")
    job = lathe.job(**ONE_FILE, **tables, data__train="pairs.csv")
    cap = (100_000_000, 100_000_000)
    process = lathe.start(
        "check", job, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, cap)
    )
    error = process.communicate(timeout=900 * SLOWDOWN)[1].decode()
    assert process.returncode == 2 and f"{large} is too large" in error and "100 MB" in error


def test_the_public_pairs_ask_nothing(lathe, shared, long_model):
    ditto = sorted((shared / "data/em-ditto").glob("*/*/valid.txt"))
    for file in ditto:
        assert lathe("check", lathe.job(**ONE_FILE, data__train=file, model__source=long_model))
    for file in sorted((shared / "data/em-deepmatcher").glob("*/valid.csv")):
        tables = [file.with_name(f"table{side}.csv") for side in "AB"]
        keys = {"data__left_table": tables[0], "data__right_table": tables[1]}
        job = lathe.job(**ONE_FILE, **keys, data__train=file)
        header = tables[0].read_text().partition("\n")[0].split(",")
        assert options_of(lathe("run", job, "--prepare"))["data"]["fields"] == header[1:]
    assert len(ditto) == 4
