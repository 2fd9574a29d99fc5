"""Gradient checkpointing, and what a run does when memory is short."""

import re
import resource
import shutil
from pathlib import Path

import pytest
import torch
import transformers
from peers.examples import predictions_of
from peers.harness import MODELS
from peers.memory_cap import SANITIZED
from peers.pairs import write_table


def long_pairs(lathe, rows):
    """Different pairs that all fill the model's 128 tokens."""
    table = [
        [f"{row} " + "red mill " * 40, "blue bakery " * (40 + row % 3), row % 2]
        for row in range(rows)
    ]
    return write_table(lathe.folder / f"long-{rows}.csv", table)


def wide_job(lathe, batch, **changes):
    files = {"data__train": long_pairs(lathe, 2 * batch), "data__test": None}
    files["data__validation"] = long_pairs(lathe, 8)
    return lathe.job(**files, training__batch_size=batch, training__epochs=2, **changes)


def scarce(lathe, device, rank="all"):
    """How to run so that a pass over 64 long pairs runs out of memory."""
    if device == "cpu":
        return {"fault": f"refuse allocation {rank} 1500000"}
    fraction = 150e6 / torch.cuda.get_device_properties(0).total_memory
    lathe.env["PYTORCH_CUDA_ALLOC_CONF"] = f"per_process_memory_fraction:{fraction}"
    return {}


def last_micro_batch(lathe, run):
    return int(re.findall(r"Memory ran out .* micro-batches of (\d+)", lathe.log(run))[-1])


@pytest.mark.parametrize("variant", ["fused", "plain", "bf16", "ranks"])
def test_gradient_checkpointing_changes_no_bit(lathe, device, variant):
    model = shutil.copytree(MODELS / "bert", lathe.folder / "base")
    if variant == "plain":  # on a CPU, these are the operators that a GPU uses
        config = model / "config.json"
        config.write_text(config.read_text().replace('"gelu"', '"gelu_new"'))
    job = lathe.job(
        model__source=model,
        training__epochs=1,
        compute__device=device,
        compute__deterministic=True,
        compute__micro_batch=5,
        compute__ranks=2 if variant == "ranks" else 1,
        compute__precision="bf16" if variant == "bf16" and device == "cpu" else "auto",
    )
    run = lathe("run", job, "--set=compute.gradient_checkpointing=yes", "--stop-at", 5)
    assert "micro-batches of 5 with gradient checkpointing" in lathe.log(run)
    resumed = lathe("resume", run["id"], "--set=compute.gradient_checkpointing=no")
    assert lathe.outcome(resumed) == lathe.outcome(lathe("run", job))


def test_the_micro_batch_halves_and_a_resume_keeps_it(lathe, device):
    batch = 64 if device == "cpu" else 2048
    job = wide_job(lathe, batch, compute__device=device, compute__deterministic=True)
    run = lathe("run", job, "--stop-at", 1, **scarce(lathe, device))
    rows = last_micro_batch(lathe, run)
    lathe.env.pop("PYTORCH_CUDA_ALLOC_CONF", None)
    resumed = lathe("resume", run["id"])
    assert rows < batch and "exactly." in lathe.log(resumed)
    planned = lathe("run", job, f"--set=compute.micro_batch={rows}")
    assert lathe.outcome(resumed) == lathe.outcome(planned)


def test_naming_a_micro_batch_undoes_the_halving(lathe):
    run = lathe("run", wide_job(lathe, 64), "--stop-at", 1, **scarce(lathe, "cpu"))
    lathe("resume", run["id"], "--set=compute.micro_batch=64")
    assert f"micro-batch changed from {last_micro_batch(lathe, run)} to 64" in lathe.log(run)


def test_all_ranks_halve_when_one_runs_out(lathe):
    job = wide_job(lathe, 128, compute__ranks=2)
    run = lathe("run", job, **scarce(lathe, "cpu", rank=1))
    planned = lathe("run", job, f"--set=compute.micro_batch={last_micro_batch(lathe, run)}")
    assert lathe.outcome(run) == lathe.outcome(planned)


def test_a_row_that_does_not_fit_fails_the_run_with_the_cause(lathe):
    model = lathe.folder / "wide"
    shutil.copytree(MODELS / "bert", model)
    config = transformers.AutoConfig.from_pretrained(model, intermediate_size=512)
    transformers.AutoModelForSequenceClassification.from_config(config).save_pretrained(model)
    job = wide_job(lathe, 4, model__source=model, compute__precision="fp32")
    run = lathe("run", job, fault="refuse allocation all 200000", status=1)
    assert "even in micro-batches of 1 with gradient checkpointing" in run["cause"]


def test_scoring_halves_its_batches(lathe, model, device):
    rows = 256 if device == "cpu" else 8192
    sizes = {"compute__eval_batch": rows, "compute__precision": "fp32", "compute__device": device}
    job = lathe.predict_job(model, long_pairs(lathe, rows), **sizes, model__max_length=128)
    roomy = predictions_of(lathe("run", job))
    tight = predictions_of(lathe("run", job, **scarce(lathe, device)))
    scores = [[float(row["score"]) for row in each] for each in (tight, roomy)]
    assert scores[0] == pytest.approx(scores[1], abs=1e-5)


@pytest.mark.skipif(SANITIZED, reason="sanitizers need more memory than the limit")
def test_a_batch_that_is_too_large_for_the_limit_is_split_beforehand(lathe):
    limit = 800_000_000
    job = wide_job(lathe, 4096, training__max_steps=1)
    assert lathe("check", job)["memory_bytes"] > limit
    capped = lathe.start(
        "run", job, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
    )
    capped.communicate()
    (run,) = lathe("list")
    assert run["state"] == "finished"
    assert "Batches are taken in micro-batches" in Path(run["folder"], "log.txt").read_text()


def test_fp32_stays_fp32_whatever_the_environment_asks(lathe, model, device):
    options = {"compute__precision": "fp32", "compute__device": device}
    job = lathe.predict_job(model, MODELS / "train.csv", **options)
    plain = predictions_of(lathe("run", job))
    lathe.env |= {"TORCH_ALLOW_TF32_CUBLAS_OVERRIDE": "1", "NVIDIA_TF32_OVERRIDE": "1"}
    lathe.env["ONEDNN_DEFAULT_FPMATH_MODE"] = "BF16"
    assert predictions_of(lathe("run", job)) == plain
