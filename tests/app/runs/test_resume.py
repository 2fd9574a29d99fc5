"""However a run is interrupted, it ends as an unbroken one does."""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from peers.harness import MODELS, flip_byte, processes, until
from peers.pairs import make_pairs, write_table
from tensorboard.backend.event_processing import plugin_event_accumulator
from tensorboard.util import tensor_util


def kill_after(step):
    """The fault that kills a run after `step`. A step writes the log twice, a validation once."""
    return f"kill write tfevents {2 * step + step // 10}"


def checkpoint(run, step):
    return Path(run["folder"], "checkpoints", f"step-{step:08}")


def under_way(lathe):
    def stepped():
        runs = lathe("list")
        return runs and runs[0]["step"] > 0 and runs[0]

    return until(stepped)


def test_stops_in_an_epoch_at_its_end_and_after_validation(lathe, unbroken):
    run = lathe("run", lathe.job(), "--stop-at", 4)
    for step in [10, 11, 29]:
        assert (run["state"], run["result"]) == ("stopped", None)
        run = lathe("resume", run["id"], "--stop-at", step)
        assert run["step"] == step
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken
    assert lathe.log(run).count("exactly") == 4
    assert "finished" in lathe.refusal("resume", run["id"])


@pytest.mark.parametrize("precision", ["fp32", "bf16", "fp16"])
def test_every_precision_with_threads_and_accumulation(lathe, device, precision):
    job = lathe.job(
        training__epochs=2,
        compute__device=device,
        compute__precision=precision,
        compute__deterministic=True,
        compute__threads=2,
        compute__micro_batch=6,
    )
    stopped = lathe("run", job, "--stop-at", 13)
    # Compared as text, since a step that overflows fp16 logs a NaN norm, which equals nothing.
    assert str(lathe.outcome(lathe("resume", stopped["id"]))) == str(
        lathe.outcome(lathe("run", job))
    )


def test_patience_survives_a_stop_after_every_epoch(lathe):
    job = lathe.job(training__epochs=30, training__patience=3)
    whole = lathe("run", job)
    run = lathe("run", job, "--stop-at", 10)
    while run["state"] == "stopped":
        run = lathe("resume", run["id"], "--stop-at", run["step"] + 10)
    assert run["step"] == whole["step"] < 300
    assert lathe.outcome(run) == lathe.outcome(whole)


@pytest.mark.parametrize("way", ["stop", "kill", "interrupt", "supervisor", "worker"])
def test_each_way_to_stop(lathe, unbroken, way):
    follower = lathe.start("run", lathe.job(), "--json", fault="freeze write tfevents 9")
    run = under_way(lathe)
    (worker,) = processes("lathe-worker", lathe.workspace)
    until(lambda: "(stopped)" in Path(f"/proc/{worker}/status").read_text())
    stopper = None
    if way in ("stop", "kill"):
        stopper = lathe.start("stop", run["id"], "--json", *(["--kill"] if way == "kill" else []))
    elif way == "interrupt":
        follower.send_signal(signal.SIGINT)
    else:
        (supervisor,) = processes("lathe", lathe.workspace)
        os.kill(worker if way == "worker" else supervisor, signal.SIGTERM)
    if way != "kill":
        until(lambda: "ShdPnd:\t0000000000004000" in Path(f"/proc/{worker}/status").read_text())
        os.kill(worker, signal.SIGCONT)
    for process in filter(None, [follower, stopper]):
        assert json.loads(process.communicate()[0])["state"] == "stopped"
        assert process.returncode == 0
    saved = [entry["step"] for entry in lathe("show", run["id"])["checkpoints"]]
    assert saved == ([] if way == "kill" else [5])
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken


def test_a_kill_after_each_file_of_a_save(lathe, unbroken):
    run = lathe("run", lathe.job(training__checkpoint_every=5), "--stop-at", 10)
    files = len(os.listdir(checkpoint(run, 5))) + 1  # the tokenizer's settings are written twice
    for count in range(1, files + 1):
        killed = lathe("resume", run["id"], fault=f"kill rename step-00000015 {count}", status=1)
        assert killed["state"] == "crashed"
        assert not checkpoint(run, 15).exists()
    lathe("resume", run["id"], fault=f"kill rename step-00000015 {files + 1}", status=1)
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken
    log = lathe.log(run)
    assert log.count("Passed over step-00000015, because its save did not finish") == files
    assert log.count("Resumed from step-00000010") == files + 1
    assert log.count("Resumed from step-00000015") == 1


@pytest.mark.parametrize(
    "moment", ["tfevents 1", "validation.csv 1", ".output.partial 2", "result.json 1"]
)
def test_a_kill_at_the_very_start_or_while_finishing(lathe, unbroken, moment):
    run = lathe("run", lathe.job(), fault=f"kill rename {moment}", status=1)
    assert (run["state"], run["result"]) == ("crashed", None)
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken


def test_damaged_checkpoints_are_shown_and_passed_over(lathe, unbroken):
    run = lathe("run", lathe.job(training__checkpoint_every=2), "--stop-at", 2)
    labels = Path(run["folder"], "labels.json")
    labels.write_text(json.dumps(json.loads(labels.read_text()) | {"pins": [2, 4]}))
    lathe("resume", run["id"], "--stop-at", 8)
    (checkpoint(run, 8) / "state.json").write_bytes(b"")
    os.truncate(checkpoint(run, 6) / "optimizer.safetensors", 1000)
    flip_byte(checkpoint(run, 4) / "model.safetensors")
    damage = {c["step"]: c["damage"] for c in lathe("show", run["id"])["checkpoints"]}
    assert damage[2] is None
    assert "model.safetensors does not match its hash" in damage[4]
    assert "optimizer.safetensors has 1000 bytes" in damage[6]
    assert "state.json has 0 bytes" in damage[8]
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken
    assert lathe.log(run).count("Passed over") == 3
    assert "Resumed from step-00000002" in lathe.log(run)


def test_a_damaged_best_checkpoint_is_trained_again(lathe, unbroken):
    run = lathe("run", lathe.job(), "--stop-at", 14)
    flip_byte(checkpoint(run, 10) / "model.safetensors")
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken
    assert "starts again from the first step" in lathe.log(run)
    assert checkpoint(run, 14).with_suffix(".damaged").is_dir()


def test_the_best_checkpoint_needs_only_its_weights(lathe, unbroken):
    run = lathe("run", lathe.job(), "--stop-at", 14)
    flip_byte(checkpoint(run, 10) / "optimizer.safetensors")
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken
    assert "Resumed from step-00000014" in lathe.log(run)


def test_a_checkpoint_from_a_later_release_is_left_alone(lathe):
    run = lathe("run", lathe.job(), "--stop-at", 3)
    manifest = checkpoint(run, 3) / "checkpoint.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    assert "newer Lathe" in lathe("resume", run["id"], status=1)["cause"]
    assert manifest.exists()


def test_a_damaged_result_is_made_again(lathe, unbroken):
    run = lathe("run", lathe.job())
    for name in ("result.json", ".spare/result.json"):
        Path(run["folder"], name).write_text("{")
    assert "result.json" in lathe("show", run["id"])["cause"]
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken


def test_a_disk_that_fills_during_a_save(lathe, unbroken):
    run = lathe("run", lathe.job(), "--stop-at", 12)
    fault = "full write step-00000018.partial 9"
    failed = lathe("resume", run["id"], "--stop-at", 18, fault=fault, status=1)
    assert failed["state"] == "failed"
    assert "No space left on device" in failed["cause"]
    shown = lathe("show", run["id"])["checkpoints"]
    assert [(entry["step"], entry["damage"]) for entry in shown] == [(10, None), (12, None)]
    assert list(lathe.series(run, "train/loss")) == list(range(1, 19))
    assert "Saved step-00000012." in lathe.log(run)
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken


def test_tensorboard_shows_each_step_of_a_resumed_run_once(lathe, unbroken):
    run = lathe("run", lathe.job(training__checkpoint_every=10), fault=kill_after(15), status=1)
    assert max(lathe.series(run, "train/loss")) == 15
    lathe("resume", run["id"], "--stop-at", 23)
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken

    board = plugin_event_accumulator.EventAccumulator(run["folder"], size_guidance={"tensors": 0})
    board.Reload()
    shown = [
        (tag, event.step, tensor_util.make_ndarray(event.tensor_proto).item())
        for tag in sorted(board.Tags()["tensors"])
        if not tag.startswith("speed/")
        for event in board.Tensors(tag)
    ]
    assert shown == [(m, s, pytest.approx(v, rel=1e-6)) for m, s, v in unbroken["points"]]


def test_a_score_from_a_lost_tail_no_longer_counts(lathe):
    job = lathe.job(training__checkpoint_every=5)
    run = lathe("run", job, fault="kill rename step-00000010 1", status=1)
    assert list(lathe.series(run, "validation/f1")) == [10]
    run = lathe("resume", run["id"], "--stop-at", 7)
    assert lathe.series(run, "validation/f1") == {}
    assert list(lathe.series(run, "train/loss")) == list(range(1, 8))
    assert run["best"] is None
    assert "validation/f1" not in lathe("show", run["id"])["metrics"]


def test_only_the_last_two_and_their_best_stay(lathe):
    run = lathe("run", lathe.job(training__checkpoint_every=1), "--stop-at", 17)
    assert [entry["step"] for entry in lathe("show", run["id"])["checkpoints"]] == [10, 16, 17]


def snapshot(run):
    return {path: path.read_bytes() for path in Path(run["folder"]).rglob("*") if path.is_file()}


def test_any_change_to_what_decides_the_result_is_named_and_refused(lathe, unbroken):
    base = shutil.copytree(MODELS / "bert", lathe.folder / "base")
    pairs = make_pairs(160, 1)
    data = write_table(lathe.folder / "train.csv", pairs)
    run = lathe("run", lathe.job(model__source=base, data__train=data), "--stop-at", 12)
    before = snapshot(run)

    for setting in ["training.warmup=0.5", "training.weight_decay=0", "seed=1", "model.dropout=0"]:
        assert f"{setting.split('=')[0]} changed" in lathe.refusal(
            "resume", run["id"], "--set", setting
        )
    left, right, label = pairs[77]
    for row in [(left, right, 1 - label), (left + "s", right, label)]:
        write_table(data, [*pairs[:77], row, *pairs[78:]])
        assert "content of data.train changed" in lathe.refusal("resume", run["id"])
    write_table(data, pairs)
    flip_byte(base / "model.safetensors")
    assert "content of model changed" in lathe.refusal("resume", run["id"])
    flip_byte(base / "model.safetensors")
    tokenizer = base / "tokenizer.json"
    tokenizer.write_text(tokenizer.read_text().replace('"amber"', '"ember"'))
    assert "content of tokenizer changed" in lathe.refusal("resume", run["id"])
    assert snapshot(run) == before

    data.rename(lathe.folder / "moved.csv")
    assert "train.csv" in lathe.refusal("resume", run["id"])
    moves = ["--set", "data.train=moved.csv", "--set", f"model.source={MODELS / 'bert'}"]
    assert lathe.outcome(lathe("resume", run["id"], *moves)) == unbroken


def test_another_micro_batch_is_equivalent_and_said_to_be(lathe):
    run = lathe("run", lathe.job(), "--stop-at", 5)
    assert lathe("resume", run["id"], "--set", "compute.micro_batch=4")["state"] == "finished"
    assert "equivalent, not exact: micro-batch changed from 16 to 4" in lathe.log(run)
