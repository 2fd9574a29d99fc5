"""The predict job."""

import json
import os
import shutil
import signal
import sqlite3
import time
from pathlib import Path

import pytest
import torch
from peers.harness import FAMILIES, MODELS, flip_byte, processes, serve, until
from peers.pairs import HARD_TEXTS, make_pairs, read_table, write_table
from safetensors.torch import load_file, save_file
from sklearn.metrics import f1_score


def output(run):
    assert run["state"] == "finished", run
    return read_table(f"{run['folder']}/output/predictions.csv")


def test_the_exported_model_gives_the_f1_in_the_registry(lathe, trained, model):
    rows = output(lathe("run", lathe.predict_job(model, MODELS / "validation.csv")))
    labels = [pair[2] for pair in make_pairs(60, 2)]
    registry = sqlite3.connect(trained[0].workspace / "registry.sqlite")
    (shown,) = registry.execute(
        "SELECT best FROM metrics WHERE metric = 'validation/f1'"
    ).fetchone()
    f1 = f1_score(labels, [int(row["prediction"]) for row in rows])
    assert f1 == pytest.approx(shown) == trained[1]["result"]["validation"]["f1"]


def test_scores_come_back_in_the_order_of_the_rows(lathe, device, model):
    job = lathe.predict_job(
        model,
        MODELS / "test.csv",
        data__part_rows=7,
        compute__eval_batch=3,
        compute__precision="fp32",
        compute__device=device,
    )
    run = lathe("run", job)
    pairs = make_pairs(50, 3)
    alone = serve(
        *({"command": "score", "model": str(model), "left": a, "right": b} for a, b, _ in pairs)
    )
    assert run["step"] == 8
    assert list(output(run)[0]) == ["row", "prediction", "score"]
    assert [int(row["row"]) for row in output(run)] == list(range(50))
    scores = [float(row["score"]) for row in output(run)]
    assert scores == pytest.approx([answer["score"] for answer in alone], abs=1e-5)


@pytest.mark.parametrize(
    ("precision", "tolerance"), [("fp32", 1e-5), ("bf16", 0.05), ("int8", 0.1)]
)
def test_threads_with_batches_of_their_own_follow_one_thread(lathe, model, precision, tolerance):
    job = lathe.predict_job(model, MODELS / "train.csv", compute__eval_batch=3)
    changes = ["--set=compute.threads=3", f"--set=compute.precision={precision}"]
    if precision == "int8" and "avx512_vnni" not in Path("/proc/cpuinfo").read_text():
        assert "VNNI" in lathe("run", job, *changes, status=1)["cause"]
        return
    runs = lathe("run", job, *changes), lathe("run", job, "--set=compute.precision=fp32")
    ours, exact = ([float(row["score"]) for row in output(run)] for run in runs)
    assert ours == pytest.approx(exact, abs=tolerance)
    assert precision == "fp32" or ours != pytest.approx(exact, abs=1e-5)


@pytest.mark.parametrize(
    ("family", "stored"), list(zip(FAMILIES[:3], ["float16", "bfloat16", "float64"], strict=True))
)
def test_words_read_one_by_one_are_those_of_the_whole_table(lathe, family, stored):
    folder = shutil.copytree(MODELS / family, lathe.folder / "model")
    weights = load_file(MODELS / family / "model.safetensors")
    weights = {name: each.to(getattr(torch, stored)) for name, each in weights.items()}
    save_file(weights, folder / "model.safetensors")
    pairs = [(a, b) for a, b, _ in make_pairs(40, 4)] + [(a, "red") for a in HARD_TEXTS[:8]]
    data = write_table(lathe.folder / "pairs.csv", pairs, ["left", "right"])
    sizes = {"compute__eval_batch": 1, "compute__threads": 3, "data__part_rows": 24}
    run = lathe("run", lathe.predict_job(folder, data, **sizes, compute__precision="fp32"))
    whole = serve(
        *({"command": "score", "model": str(folder), "left": a, "right": b} for a, b in pairs)
    )
    scores = [float(row["score"]) for row in output(run)]
    assert scores == pytest.approx([answer["score"] for answer in whole], abs=1e-6)


@pytest.mark.parametrize("change", ["removed", "replaced", "overwritten", "emptied"])
def test_weights_that_change_during_a_run_never_reach_its_scores(lathe, model, change):
    weights = shutil.copytree(model, lathe.folder / "model") / "model.safetensors"
    data = write_table(lathe.folder / "pairs.csv", [("red", "red", 1), *make_pairs(3, 5)])
    job = lathe.predict_job(weights.parent, data, data__part_rows=1, compute__verify=False)
    expected = output(lathe("run", job))
    run = lathe("run", job, "--detach", fault="freeze rename parts/step 1")
    (worker,) = until(lambda: processes("lathe-worker", run["folder"]))
    until(lambda: "(stopped)" in Path(f"/proc/{worker}/status").read_text())
    if change in ("removed", "replaced"):
        weights.unlink()
    if change != "removed":
        other = (MODELS / "bert/model.safetensors").read_bytes()
        weights.write_bytes(b"" if change == "emptied" else other)
    os.kill(worker, signal.SIGCONT)
    if change in ("overwritten", "emptied"):
        cause = lathe("wait", run["id"], status=1)["cause"]
        assert str(weights) in cause and "while it was being read" in cause
        shutil.copy(model / "model.safetensors", weights)
        lathe("resume", run["id"])
    assert output(lathe("wait", run["id"])) == expected


def test_a_stop_a_kill_and_damaged_parts_change_nothing(lathe, model):
    job = lathe.predict_job(model, MODELS / "train.csv", data__part_rows=16)
    run = lathe("run", job, "--stop-at", 4)
    assert (run["state"], run["step"]) == ("stopped", 4)
    assert not Path(run["folder"], "output").exists()
    lathe("resume", run["id"], fault="kill rename parts/step 2", status=1)
    parts = sorted(Path(run["folder"], "parts").glob("step-*"))
    assert len(parts) == 6
    parts[0].write_bytes(b"")
    flip_byte(parts[1])
    shutil.copy(parts[3], parts[2])
    assert output(lathe("resume", run["id"])) == output(lathe("run", job))
    assert lathe.log(run).count("scored again") == 3
    steps = [line.split(",")[1] for line in lathe.text("metrics", run["id"]).splitlines()[1:]]
    assert steps == [str(step) for step in range(1, 11)]


def test_the_last_step_is_on_disk_before_the_result(lathe, model):
    job = lathe.predict_job(model, MODELS / "test.csv", data__part_rows=10)
    run = lathe("run", job, fault="kill rename parts.removed 1", status=1)
    assert Path(run["folder"], "result.json").exists() and run["step"] == 5


def test_a_resume_in_another_precision_says_so(lathe, model):
    job = lathe.predict_job(
        model, MODELS / "test.csv", data__part_rows=10, compute__precision="fp32"
    )
    run = lathe("run", job, "--stop-at", 2)
    lathe("resume", run["id"], "--set", "compute.precision=bf16")
    assert "equivalent, not exact: precision changed" in lathe.log(run)


def test_the_advice_after_a_kill_names_a_key_that_it_takes(lathe, model):
    job = lathe.predict_job(model, MODELS / "test.csv")
    run = lathe("run", job, fault="kill rename parts/step 1", status=1)
    assert run["cause"].endswith("Resume with a smaller compute.eval_batch.")
    assert output(lathe("resume", run["id"], "--set", "compute.eval_batch=2"))


def test_a_second_model_never_gets_the_first_ones_scores(lathe, model):
    copy = shutil.copytree(model, lathe.folder / "model")
    job = lathe.predict_job(copy, MODELS / "test.csv", data__part_rows=10, compute__verify=False)
    first = lathe("run", job, "--stop-at", 3)
    shutil.copy(MODELS / "bert/model.safetensors", copy)
    assert "content of model changed" in lathe.refusal("resume", first["id"])
    second = lathe("run", job, "--stop-at", 1)
    shutil.copytree(f"{first['folder']}/parts", f"{second['folder']}/parts", dirs_exist_ok=True)
    assert output(lathe("resume", second["id"])) == output(lathe("run", job))


def test_records_are_built_as_in_training(lathe):
    rows = [(a, "north", b, "south", y) for a, b, y in make_pairs(40, 1)]
    data = write_table(
        lathe.folder / "a.csv", rows, ["name_a", "city_a", "name_b", "city_b", "label"]
    )
    run = lathe("run", lathe.job(data__train=data, data__validation=data, data__test=None))
    model = Path(run["folder"], "output")
    expected = [row["score"] for row in read_table(f"{run['folder']}/predictions/validation.csv")]

    reordered = [(row[1], row[3], row[0], row[2], "x", "y") for row in rows]
    header = ["City_A", "City_B", "name_a", "name_b", "zip_a", "zip_b"]
    other = write_table(lathe.folder / "b.csv", reordered, header)
    assert [
        row["score"] for row in output(lathe("run", lathe.predict_job(model, other)))
    ] == expected
    write_table(other, reordered, ["p_a", "p_b", "q_a", "q_b", "r_a", "r_b"])
    assert "trained on name, city" in lathe.refusal("run", lathe.predict_job(model, other))


def test_a_model_that_changes_while_its_run_waits_is_noticed(lathe, model):
    folder = shutil.copytree(model, lathe.folder / "model")
    (folder / "lathe_meta.yaml").unlink()
    config = folder / "config.json"
    config.write_text(config.read_text() + " " * 2**20)
    time.sleep(3)  # a large file's hash is passed to the worker only once the file is this old
    lathe("queue", "pause")
    job = lathe.predict_job(folder, MODELS / "test.csv")
    run = lathe("run", job, "--detach")
    assert len(json.loads(Path(run["folder"], ".hashes").read_text())) == 1
    before = config.stat()
    config.write_text(config.read_text()[:-1] + "\n")
    os.utime(config, ns=(before.st_atime_ns, before.st_mtime_ns))
    lathe("queue", "resume")
    assert "the content of model changed" in lathe("wait", run["id"], status=1)["cause"]
