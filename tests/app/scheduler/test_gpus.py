"""Which GPUs Lathe sees, takes and refuses, against a stand-in for NVML."""

import os
import subprocess
import sys

import pytest
import torch
from peers.gpus import stand_in_gpus
from peers.harness import BUILD, ROOT

sys.path.append(str(ROOT / "tests/benchmarks"))
from encoder_shapes import write_encoder, write_pairs  # noqa: E402

needs_cuda_13 = pytest.mark.skipif(torch.version.cuda != "13.0", reason="another LibTorch")


def visible(lathe, devices=None):
    if devices is not None:
        lathe.env["CUDA_VISIBLE_DEVICES"] = devices
    return lathe("doctor")["cuda"]["gpus"]


@pytest.mark.parametrize(
    ("devices", "numbers"),
    [
        (None, [0, 2, 3]),
        ("2,0", [3, 0]),
        ("1,7,0", [2]),
        ("0,-1,1", [0]),
        ("0,0", []),
        ("GPU-3,GPU-0-c0ffee", [3, 0]),
        ("GPU-", []),
        ("GPU-0,GPU-1,GPU-2", [0]),
    ],
)
def test_a_lost_gpu_and_shortened_uuids_count_as_for_cuda(lathe, devices, numbers):
    stand_in_gpus(lathe, "80 0 90", "80 0 90 lost", "80 0 90", "80 0 90")
    lathe.env["FAKE_UUID_END"] = "-c0ffee"
    assert [gpu["id"] for gpu in visible(lathe, devices)] == [f"GPU-{n}-c0ffee" for n in numbers]


@pytest.mark.parametrize(("devices", "expected"), [(None, 100), ("0", 100), ("MIG-200", 200)])
def test_a_mig_instance_has_its_own_memory_and_its_cards_capability(lathe, devices, expected):
    stand_in_gpus(lathe, "80 0 80 mig")
    (gpu,) = visible(lathe, devices)
    assert (gpu["id"], gpu["memory_bytes"], gpu["compute_capability"]) == (
        f"MIG-{expected}",
        4e10,
        8,
    )


def test_a_script_keeps_uuids_where_indices_would_mislead(lathe):
    stand_in_gpus(lathe, "80 0 90 lost", "80 0 90")
    job = {"job": "command", "command": ["sh", "-c", "echo sees $CUDA_VISIBLE_DEVICES."]}
    assert "sees GPU-1." in lathe.log(lathe("run", lathe.write_job(job)))


@needs_cuda_13
@pytest.mark.parametrize(
    ("gpu", "variables", "words"),
    [
        (
            "24 0 86",
            {"FAKE_DRIVER": "535.247.01"},
            "driver 580 or later, and this one is 535.247.01",
        ),
        ("24 0 86", {"FAKE_DRIVER": "535.247.01"}, "LATHE_CUDA=12.6 ./lathe fetch"),
        ("32 0 70", {}, "no kernels for the Card 0, of compute capability 7.0"),
        ("12 0 35", {}, "No build of LibTorch serves"),
        ("24 0 86 lost", {}, "no GPU answers"),
        ("24 0 86", {"FAKE_NVML_ERROR": "18"}, "restart the machine"),
        ("24 0 86", {"CUDA_VISIBLE_DEVICES": "3"}, "check CUDA_VISIBLE_DEVICES"),
    ],
)
def test_a_gpu_that_cannot_be_used_is_never_replaced_by_the_cpu(lathe, gpu, variables, words):
    stand_in_gpus(lathe, gpu)
    lathe.env |= variables
    for command in ("check", "run"):
        answer = lathe(command, lathe.job(compute__device="auto"), status=2)
        assert words in answer["error"]
        assert (answer["key"], answer["choices"]) == ("compute.device", ["cpu"])
    assert lathe("list") == []
    assert lathe("check", lathe.job(compute__device="cpu"))["steps"] == 30


@pytest.mark.skipif(torch.cuda.is_available(), reason="CUDA works here")
def test_cuda_that_does_not_start_is_refused_at_launch_and_fails_a_prepared_run(lathe):
    stand_in_gpus(lathe, "24 0 86")
    job = lathe.job(compute__device="auto")
    assert "This machine has a GPU, but" in lathe.refusal("run", job)
    run = lathe("run", job, "--prepare")
    lathe.text("join", run["folder"], status=1)
    assert "the Card 0 cannot be used" in lathe("show", run["id"])["cause"]
    assert "This machine has a GPU, but" in lathe.refusal("resume", run["id"])


@pytest.mark.parametrize("devices", ["", "-1", "NoDevFiles"])
def test_hiding_every_gpu_asks_for_the_cpu(lathe, devices):
    stand_in_gpus(lathe, "32 0 70")
    lathe.env["CUDA_VISIBLE_DEVICES"] = devices
    assert lathe("run", lathe.job(compute__device="auto"), "--stop-at", 1)["state"] == "stopped"


@needs_cuda_13
def test_only_gpus_with_kernels_count_for_a_built_in_job(lathe):
    stand_in_gpus(lathe, "32 0 70", "24 0 86")
    job = lathe.job(compute__device="auto", compute__ranks=2)
    assert "The 2 ranks share 1 GPU" in " ".join(lathe("check", job)["warnings"])
    assert "no kernels" in lathe.refusal("check", job, "--set=compute.devices=[0,1]")
    assert [bool(gpu["problem"]) for gpu in visible(lathe)] == [True, False]
    script = lathe.write_job({"job": "command", "command": ["true"], "compute.gpus": 2})
    assert lathe("run", script)["state"] == "finished"


def test_the_check_plans_the_large_model_for_the_card(lathe):
    job = lathe.job(
        model__source=write_encoder(lathe.folder / "large", "large", has_weights=False),
        data__train=write_pairs(lathe.folder / "train.txt", 200, 160),
        data__validation=None,
        data__test=None,
        model__max_length=256,
        training__batch_size=32,
        compute__device="auto",
    )
    stand_in_gpus(lathe, "80 0 90")
    assert not any("micro-batches" in note for note in lathe("check", job)["notes"])
    stand_in_gpus(lathe, "8 0 86", "12 0 86")
    answer = lathe("check", job)
    assert 9.1e9 < answer["memory_bytes"] < 12e9
    assert "On the Card 1" in answer["notes"][-1] and "checkpointing" in answer["notes"][-1]
    stand_in_gpus(lathe, "12 0 86", "12 0 86")
    assert "micro-batches of 1 " not in lathe("check", job, "--set=compute.ranks=2")["notes"][-1]
    stand_in_gpus(lathe, "8 0 86")
    assert "a rank has 8.0 GB on the Card 0" in lathe.refusal("check", job)
    assert lathe("check", job, "--set=model.freeze_embeddings=true")["memory_bytes"] < 8e9


@pytest.mark.parametrize(("gigabytes", "model"), [(8, "MiniLM"), (12, "bge-reranker")])
def test_the_default_model_fits_the_card(lathe, gigabytes, model):
    stand_in_gpus(lathe, f"{gigabytes} 0 86")
    lathe.env |= {"HF_HUB_CACHE": str(lathe.folder / "empty"), "HF_HUB_OFFLINE": "1"}
    assert model in lathe.refusal("check", lathe.job(model__source=None, compute__device="auto"))


@pytest.mark.parametrize(
    ("gpus", "installed", "wanted", "cuda"),
    [
        ([], "", "", "13.0"),
        (["580.65.06, 8.6"], "", "", "13.0"),
        (["535.247.01, 8.6"], "13.0", "", "12.6"),
        (["580.65.06, 7.0", "580.65.06, 8.6"], "", "", "12.6"),
        (["580.65.06, 8.6"], "12.6", "", "12.6"),
        (["580.65.06, 12.0"], "12.6", "", "13.0"),
        ([], "13.0", "12.6", "12.6"),
    ],
)
def test_the_set_up_picks_the_build_for_the_driver_and_the_cards(
    tmp_path, gpus, installed, wanted, cuda
):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\n" + "".join(f"echo {gpu}\n" for gpu in gpus))
    (tmp_path / "nvidia-smi").chmod(0o755)
    script = 'root=$1; source "$root/packaging/setup.sh"; fitting_cuda_build "$2"'
    env = os.environ | {"PATH": f"{tmp_path}:{os.defpath}", "LATHE_CUDA": wanted}
    printed = subprocess.check_output(["bash", "-euc", script, "-", ROOT, installed], env=env)
    assert printed.decode().split()[0] == cuda


def test_the_set_up_tries_a_build_that_it_cannot_get_only_once(tmp_path):
    """pip and nvidia-smi are stand-ins, and pip has no build for CUDA 12.6."""
    home = tmp_path / "lathe/python"
    version = home / "lib/python3.11/site-packages/torch/version.py"
    for file, text in {
        version: "cuda: Optional[str] = '13.0'\n",
        home / "bin/pip": f'#!/bin/sh\necho "$*" >>{tmp_path}/calls\n! echo "$*" | grep -q cu126\n',
        home / "lathe-build.txt": (ROOT / "packaging/python-build.txt").read_text(),
        tmp_path / "nvidia-smi": "#!/bin/sh\necho 535.247.01, 8.6\n",
    }.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)
    script = 'root=$1; source "$root/packaging/setup.sh"; install_torch; install_torch'
    env = {"PATH": f"{tmp_path}:{os.defpath}", "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run(["bash", "-euo", "pipefail", "-c", script, "-", ROOT], env=env, check=True)
    (attempt,) = [
        line for line in (tmp_path / "calls").read_text().splitlines() if "torch==" in line
    ]
    assert "--index-url" in attempt and "+cu126" in attempt


def test_the_gpu_stages_write_a_report_also_without_a_gpu(tmp_path):
    command = [sys.executable, ROOT / "tests/benchmarks/gpu_stages.py", "check", "nccl"]
    command += ["--report", tmp_path]
    env = os.environ | {"CUDA_VISIBLE_DEVICES": "", "LATHE_BUILD": str(BUILD)}
    assert subprocess.run(command, env=env, capture_output=True).returncode == 1
    assert "No stage can run" in (tmp_path / "report.md").read_text()
    subprocess.run([*command, "--device=cpu"], env=env, capture_output=True, check=True)
    assert "| check-nccl | cpu | skipped |" in (tmp_path / "report.md").read_text()
