"""LibTorch and hub models for a server that cannot fetch them."""

import hashlib
import json
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from peers import sshd
from peers.harness import BUILD
from peers.hub import COMMIT, WEIGHTS, serving
from peers.wheel_index import WheelIndex

CHECKOUT = BUILD / "bin/checkout"
VERSION = (CHECKOUT / "libtorch.txt").read_text().strip()
HEADER = "torch/include/torch/headeronly/version.h"


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    if not sshd.is_available():
        pytest.skip("./check has not unpacked an sshd")
    with sshd.Server(tmp_path_factory.mktemp("client")) as server:
        yield server


@pytest.fixture
def server(own_server, tmp_path):
    """Each test has an empty hub cache there. `export` sets variables for later logins."""
    variables = {}

    def export(**more):
        variables.update(more)
        lines = (f"export {name}={shlex.quote(str(value))}\n" for name, value in variables.items())
        own_server.write(".bashrc", "".join(lines))

    own_server.export, own_server.cache = export, own_server.home / f"cache-{tmp_path.name}"
    export(HF_HOME=own_server.cache / "huggingface")
    return own_server


@pytest.fixture
def hub(remote):
    """The hub that only the desktop reaches."""
    with serving(remote) as served:
        yield served


@pytest.fixture
def verify(remote, server, model):
    """Has the server compare a model of its own with the hub's tokenizer."""
    server.give(shutil.copytree(model, server.home / "model", dirs_exist_ok=True))
    return lambda: remote.text("verify", "remote:~/model", "--tokenizer", "tests/tiny")


def repository(server):
    return server.cache / "huggingface/hub/models--tests--tiny"


def uploaded_hashes(remote):
    return {path.name for path in remote.workspace.glob("uploads/contents-*/*")}


def test_a_private_model_and_libtorch_are_sent_and_train_as_at_home(remote, server, hub, unbroken):
    from huggingface_hub import _CACHED_NO_EXIST, scan_cache_dir, try_to_load_from_cache

    hub.token = remote.env["HF_TOKEN"] = "made-up-token"
    job = remote.job(model__source="tests/tiny")
    assert "not on this machine" in remote("check", job)["warnings"][0]
    assert hub.requests == []
    run = remote("run", job)
    assert remote.outcome(run) == unbroken

    cache = repository(server).parent
    weights = Path(try_to_load_from_cache("tests/tiny", WEIGHTS, cache_dir=cache))
    assert weights.read_bytes() == hub.files[WEIGHTS]
    assert try_to_load_from_cache("tests/tiny", "merges.txt", cache_dir=cache) is _CACHED_NO_EXIST
    assert scan_cache_dir(cache).warnings == []
    at_home = remote.folder / "hf/hub" / repository(server).name
    assert {blob.name for blob in repository(server).glob("blobs/*")} == {
        blob.name for blob in at_home.glob("blobs/*")
    }
    library = Path(remote("doctor")["libtorch_folder"]) / "lib/libtorch_cpu.so"
    assert not list(library.parent.glob("*cuda*"))
    assert library.stat().st_nlink == weights.stat().st_nlink == 1
    assert hashlib.sha256(hub.files[WEIGHTS]).hexdigest() not in uploaded_hashes(remote)
    found = subprocess.run(["grep", "-rlF", hub.token, remote.workspace, server.cache])
    assert found.returncode == 1

    hub.requests.clear()
    sweep = ["--vary", "seed=1,2", "--set", "training.max_steps=1"]
    assert len(remote("sweep", job, *sweep)) == 2
    assert hub.requests == []


def test_a_tokenizer_is_sent_without_its_weights(remote, server, hub, verify):
    server.export(HF_HUB_OFFLINE=1)
    assert "not on this" in remote("check", remote.job(model__source="tests/tiny"))["warnings"][0]
    assert "No problem was found" in verify()
    assert (repository(server) / "refs/main").read_text() == COMMIT
    assert not (repository(server) / "snapshots" / COMMIT / WEIGHTS).exists()


def test_an_unknown_name_gets_the_desktops_refusal(remote, server, hub):
    answer = remote("run", remote.job(model__source="tests/unknown"), status=2)
    assert "neither a folder nor a model that the hub serves" in answer["error"]
    assert answer["key"] == "model.source"


def test_a_silent_network_is_waited_for_once(server, hub, verify):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        server.export(HF_ENDPOINT=f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert verify() == verify()
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_a_server_with_a_network_fetches_for_itself(remote, server, hub, verify):
    server.export(HF_ENDPOINT=hub.url)
    assert "No problem was found" in verify()
    assert repository(server).exists() and not (remote.folder / "hf").exists()


def test_a_private_model_goes_only_where_the_user_names_it(remote, server, hub):
    """A resume names only the run, so the model's name is the server's word."""
    setting = "model.source=tests/tiny"
    hub.token = remote.env["HF_TOKEN"] = "made-up-token"
    job = remote.job(name="tests/tiny-public")
    run = remote("run", job, "--set", setting, "--set", f"name={'x' * 50}", "--stop-at", 1)
    shutil.rmtree(repository(server))
    hub.requests.clear()
    assert "which you did not name" in remote.refusal("resume", run["id"])
    assert not any(headers["Authorization"] for _, _, headers in hub.requests)
    assert not repository(server).exists()

    hub.token = None
    assert remote("resume", run["id"], "--stop-at", 2)["state"] == "stopped"
    assert not any(headers["Authorization"] for _, _, headers in hub.requests)


def test_the_token_serves_a_default_model_and_one_that_a_sweep_lists(remote, hub):
    remote.env["HF_TOKEN"] = "made-up-token"
    job = remote.job(model__source=None)
    for words in [["run", job], ["sweep", job, "--vary", "model.source=tests/one,tests/two"]]:
        hub.requests.clear()
        assert "did not name" not in remote.refusal(*words)
        assert {head["Authorization"] for _, _, head in hub.requests} == {"Bearer made-up-token"}


@pytest.fixture
def wheels(remote, server):
    """Makes the desktop's LibTorch and worker stand-ins, and gives the server an empty cache."""
    programs = shutil.copytree(BUILD / "bin", remote.folder / "programs", symlinks=True)
    remote.program, folder = programs / "lathe", remote.folder / "wheels"
    library = (BUILD / "tests/libfaults.so").read_bytes()
    for name, content in {
        HEADER: (CHECKOUT / HEADER).read_bytes(),
        "torch/lib/libtorch_cpu.so": library,
        "torch/lib/libtorch_cuda.so": b"cuda",
        "torch/lib/libtorch_python.so": b"python",
        "nvidia/cudnn/lib/libcudnn.so.9": b"cudnn",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    facts = json.dumps({"libtorch": VERSION, "cuda_problem": "", "nccl_problem": ""})
    (programs / "lathe-worker").write_text(f"#!/bin/sh\nwhile read -r _; do echo '{facts}'; done\n")
    (programs / "checkout/torch").unlink()
    (programs / "checkout/torch").symlink_to(folder / "torch")
    server.export(XDG_CACHE_HOME=server.cache)
    return folder


def add_gpu(server):
    driver = (BUILD / "tests/nvml/libnvidia-ml.so.1").read_bytes()
    folder = server.write("driver/libnvidia-ml.so.1", driver).parent
    server.export(LD_LIBRARY_PATH=folder, FAKE_GPUS=server.write("driver/gpus", "80 0\n"))


def libraries(folder):
    return sorted(path.name for path in Path(folder).parent.rglob("*.so*"))


def test_the_cpus_part_comes_first_and_a_gpu_gets_the_rest(remote, server, wheels):
    assert "has not been fetched" in remote("doctor")["libtorch_problem"]
    assert not server.cache.exists()
    part = remote("fetch")["folder"]
    assert libraries(part) == ["libtorch_cpu.so"]
    add_gpu(server)
    (wheels / "torch/lib/libtorch_cuda.so").rename(wheels / "aside")
    error = remote.refusal("run", remote.job(compute__device="auto"))
    assert "has no CUDA. Set compute.device to cpu" in error and remote("list") == []

    (wheels / "aside").rename(wheels / "torch/lib/libtorch_cuda.so")
    whole = remote("fetch")["folder"]
    assert libraries(whole) == ["libcudnn.so.9", "libtorch_cpu.so", "libtorch_cuda.so"]
    assert Path(whole, "lib/libtorch_cpu.so").samefile(Path(part, "lib/libtorch_cpu.so"))
    cudnn = Path(whole).parent / "nvidia/cudnn/lib/libcudnn.so.9"
    assert cudnn.stat().st_nlink == 1


def test_a_server_with_an_older_driver_is_sent_the_build_for_it(remote, server, wheels):
    makers = WheelIndex(remote.folder / "makers")
    files = {HEADER: CHECKOUT / HEADER, "torch/lib/libtorch_cuda.so": b"for 12.6"}
    files["torch/lib/libtorch_cpu.so"] = wheels / "torch/lib/libtorch_cpu.so"
    files["torch/version.py"] = b"cuda: Optional[str] = '12.6'\n"
    makers.add("torch", f"{VERSION}+cu126", files)
    remote.env |= {"LATHE_TORCH_INDEX": makers.url, "XDG_CACHE_HOME": str(remote.folder / "cache")}
    add_gpu(server)
    server.export(FAKE_DRIVER="535.247.01", LATHE_TORCH_INDEX=makers.url + "-that-has-nothing")
    folder = Path(remote("fetch")["folder"])
    makers.close()
    assert folder.parent.name == f"libtorch-{VERSION}-cu126"
    assert (folder / "lib/libtorch_cuda.so").read_bytes() == b"for 12.6"


def test_a_job_that_asks_slurm_for_a_gpu_needs_cuda_on_a_login_node(remote, server, wheels):
    """It is refused before it is submitted, so Slurm's programs need only exist."""
    remote("fetch")
    for name in ["sbatch", "squeue", "scancel", "scontrol", "sinfo", "srun"]:
        server.write(f"slurm/{name}", "#!/bin/sh\n").chmod(0o755)
    server.export(PATH=f"{server.home}/slurm:/usr/bin:/bin")
    (wheels / "torch/lib/libtorch_cuda.so").unlink()
    job = remote.job(compute__device="auto", compute__scheduler="slurm", compute__slurm={"gpus": 1})
    assert "needs LibTorch with CUDA" in remote.refusal("run", job)


def test_a_server_that_reaches_an_index_fetches_libtorch_itself(remote, server, wheels):
    index = WheelIndex(remote.folder / "index")
    index.add("torch", VERSION, {HEADER: CHECKOUT / HEADER, "torch/lib/libtorch_cpu.so": b"own"})
    server.export(PIP_INDEX_URL=index.url)
    folder = remote("fetch")["folder"]
    index.close()
    assert Path(folder, "lib/libtorch_cpu.so").read_bytes() == b"own"
