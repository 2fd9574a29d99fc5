"""Both packages, unpacked elsewhere, and their fetch of LibTorch from an index on loopback."""

import gzip
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from peers import sshd
from peers.gpus import stand_in_gpus
from peers.harness import BUILD, ROOT, Lathe, until
from peers.wheel_index import WheelIndex

SETTINGS = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M))
TORCH = Path(SETTINGS["LATHE_TORCH_ROOT"])
HEADER = "include/torch/headeronly/version.h"
VERSION = (ROOT / "packaging/python-build.txt").read_text().strip().split("==")[1]
SYSTEM_LIBRARY = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|resolv|util|gcc_s|stdc\+\+)\.so")


def output_of(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    quickly = ["-G", "DEB;TZST", "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd"]
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, *quickly)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def archive(packages):
    place = packages / "a place with spaces"
    place.mkdir()
    output_of("cmake", "-E", "tar", "xf", *packages.glob("*.tar.*"), cwd=place)
    return next(place.iterdir())


@pytest.fixture(scope="module")
def debian(packages):
    output_of("dpkg-deb", "--extract", *packages.glob("*.deb"), packages / "root")
    return packages / "root/usr"


@pytest.fixture
def index(tmp_path):
    """Its libraries are stand-ins. Nothing serves sympy, which only torch's Python needs."""
    served = WheelIndex(tmp_path / "index")
    files = {
        "torch/lib/libtorch_cpu.so": bytes(2**21),
        f"torch/{HEADER}": TORCH / HEADER,
        "torch/__init__.py": b"",
    }
    served.add("torch", VERSION, files, ["sympy", 'nvidia-part==1; platform_system == "Linux"'])
    served.add("nvidia-part", "1", {"nvidia/cu13/lib/libpart.so.1": b"part"})
    yield served
    served.close()
    shutil.rmtree(served.folder)


@pytest.fixture
def installed(lathe: Lathe, archive, index):
    """The archive's lathe, with an empty cache, and a pip that knows only the test's index."""
    lathe.program, lathe.cache = archive / "bin/lathe", lathe.folder / "the cache/lathe"
    ours = re.compile(r"PIP_|LATHE_TORCH|LD_LIBRARY_PATH|.*_proxy", re.I)
    lathe.env = {name: value for name, value in lathe.env.items() if not ours.match(name)} | {
        "XDG_CACHE_HOME": str(lathe.cache.parent),
        "PATH": f"{Path(sys.executable).parent}:{os.defpath}",
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_INDEX_URL": index.url,
        "PIP_RETRIES": "1",
    }
    yield lathe
    shutil.rmtree(lathe.cache, ignore_errors=True)


def folders_in(cache):
    return [entry.name for entry in cache.iterdir() if entry.is_dir()]


def test_the_first_run_that_needs_libtorch_fetches_it_and_trains_as_a_checkout_does(
    installed, index, unbroken
):
    linked = re.findall(r"/checkout/(\S+)", output_of("ldd", BUILD / "bin/lathe-worker"))
    names = [os.path.normpath(path) for path in linked] + [f"torch/{HEADER}"]
    real = {name: TORCH.parent / name for name in names}
    own = {name: path for name, path in real.items() if not name.startswith("nvidia/")}
    index.add("torch", VERSION, own, ["nvidia-part==1"])
    index.add("nvidia-part", "1", {name: real[name] for name in real.keys() - own.keys()})

    run = installed("run", installed.job())
    assert installed.outcome(run) == unbroken
    assert installed("verify", run["id"])
    facts = installed("doctor")
    assert (facts["libtorch"], facts["libtorch_problem"]) == (VERSION, "")
    assert facts["libtorch_folder"] == str(installed.cache / f"libtorch-{VERSION}/torch")
    assert installed("run", installed.job(), "--stop-at", 1)["state"] == "stopped"
    assert index.downloads() == ["torch", "nvidia_part"]

    (Path(facts["libtorch_folder"]) / "lib/libc10.so").unlink()
    assert "libc10.so: cannot open shared object file" in installed("doctor", status=1)["error"]


def test_what_needs_no_libtorch_fetches_none(installed, index):
    assert "has not been fetched yet. Run lathe fetch" in installed.text("doctor")
    assert installed("check", installed.job())["steps"] == 30
    assert "missing.csv" in installed.refusal("run", installed.job(data__train="missing.csv"))
    assert installed("run", installed("example", "text", "demo")["job"])["state"] == "finished"
    pq.write_table(pa.table({"a": [1, 2, 3]}), installed.folder / "rows.parquet")
    assert installed("inspect", "rows.parquet")["rows"] == 3
    assert "has no window" in installed.refusal()
    assert index.requests == []
    assert not installed.cache.exists()


@pytest.mark.parametrize("own", ["", "/opt/mine"])
def test_a_command_job_gets_the_users_library_path_and_no_other(installed, own):
    installed.env |= {"LATHE_TORCH_ROOT": str(TORCH)} | ({"LD_LIBRARY_PATH": own} if own else {})
    job = {"job": "command", "command": ["sh", "-c", 'echo "path is $LD_LIBRARY_PATH."']}
    run = installed("run", installed.write_job(job))
    assert f"path is {own}." in installed.log(run)


def test_two_commands_at_once_download_once_and_keep_only_libraries(installed, index):
    index.goes_on.clear()
    first = installed.start("fetch")
    assert index.halfway.wait(60)
    second = installed.start("fetch")
    assert b"Waiting for another command" in second.stderr.readline()
    assert re.search(rb"downloading torch\) +[\d.]+ [kM]B of 2.1 MB", first.stderr.readline())
    index.goes_on.set()
    assert (first.wait(60), second.wait(60)) == (0, 0)
    assert index.downloads() == ["torch", "nvidia_part"]
    kept = {path.name for path in installed.cache.glob("*/**/*") if path.is_file()}
    assert kept == {"libtorch_cpu.so", "version.h", "libpart.so.1"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_fetch_leaves_nothing_and_the_next_works(installed, index, number):
    index.goes_on.clear()
    launch = installed.start("run", installed.job())
    assert index.halfway.wait(60)
    launch.send_signal(number)
    assert launch.wait(60) == (2 if number == signal.SIGINT else -number)
    until(lambda: folders_in(installed.cache) == [])
    assert installed("list") == []
    index.goes_on.set()
    assert Path(installed("fetch")["folder"], "lib/libtorch_cpu.so").stat().st_size == 2**21


def test_a_fetch_that_fails_says_why_and_leaves_nothing(installed, index):
    def failure(**variables):
        before, installed.env = installed.env, installed.env | variables
        error = installed("run", installed.job(), status=1)["error"]
        installed.env = before
        assert folders_in(installed.cache) == []
        return error

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}/simple"
        assert "pip cannot reach its index" in failure(PIP_INDEX_URL=address)
    assert f"distribution found for torch=={VERSION}" in failure(PIP_INDEX_URL=index.url + "r")
    assert "the python3 on PATH is missing" in failure(PATH=str(installed.folder))
    index.add("torch", VERSION, {"torch/../../outside.so": b""})
    assert "a path that leaves its folder" in failure()
    assert installed("list") == []


def test_a_python_without_pip_makes_one_for_the_while(installed):
    output_of(sys.executable, "-m", "venv", "--without-pip", installed.folder / "bare")
    installed.env["PATH"] = str(installed.folder / "bare/bin")
    fetched = Path(installed("fetch")["folder"]).parent
    assert sorted(entry.name for entry in fetched.iterdir()) == ["nvidia", "torch"]


def test_a_full_disk_is_named(installed):
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True, check=False).returncode:
        pytest.skip("a small disk cannot be mounted here")
    installed.cache.mkdir(parents=True)
    script = 'mount -t tmpfs -o size=1m none "$1" && { "$2" fetch 2>&1; ls -A "$1"; }'
    command = ["unshare", "-rm", "sh", "-c", script, "sh", installed.cache, installed.program]
    said = output_of(*command, env=installed.env)
    assert f"does not fit into {installed.cache}, where 1.0 MB is free" in said
    assert "partial" not in said


def test_lathe_torch_index_is_tried_first(installed, index):
    other = WheelIndex(installed.folder / "other")
    installed.env["LATHE_TORCH_INDEX"] = other.url
    shutil.rmtree(Path(installed("fetch")["folder"]).parent)
    assert (other.requests, index.downloads()) == (["torch"], ["torch", "nvidia_part"])
    files = {"torch/lib/libtorch_cpu.so": b"cpu", f"torch/{HEADER}": TORCH / HEADER}
    other.add("torch", f"{VERSION}+cpu", files)
    assert Path(installed("fetch")["folder"], "lib/libtorch_cpu.so").read_bytes() == b"cpu"
    other.close()


def publish_for_cuda(index, cuda, local=""):
    files = {"torch/lib/libtorch_cpu.so": cuda.encode(), f"torch/{HEADER}": TORCH / HEADER}
    files["torch/version.py"] = f"cuda: Optional[str] = '{cuda}'\n".encode()
    index.add("torch", VERSION + local, files)


def test_the_fetch_takes_the_build_that_fits_the_driver_and_the_card(installed, index):
    def fetched():
        return Path(installed("fetch")["folder"], "lib/libtorch_cpu.so").read_text()

    publish_for_cuda(index, "13.0")
    makers = WheelIndex(installed.folder / "makers")
    publish_for_cuda(makers, "12.6", "+cu126")
    stand_in_gpus(installed, "24 0 86", driver="580.65")
    assert fetched() == "13.0"
    installed.env["LATHE_TORCH_INDEX"] = makers.url
    stand_in_gpus(installed, "24 0 86", driver="535.247.01")
    assert fetched() == "12.6"
    stand_in_gpus(installed, "32 0 70", driver="580.65")
    assert fetched() == "12.6"
    stand_in_gpus(installed, "32 0 120", driver="580.65")
    assert fetched() == "13.0"
    installed.env["LATHE_CUDA"] = "12.6"
    assert fetched() == "12.6"
    installed.env["LATHE_CUDA"] = "11.8"
    assert "built for CUDA 13.0, 12.6" in installed.refusal("fetch")
    assert (index.downloads(), makers.downloads()) == (["torch"], ["torch"])
    makers.close()


def test_a_checkouts_copy_is_shared_when_it_is_whole_and_the_pinned_one(installed, index):
    packages = installed.cache / "python/lib/python3.11/site-packages"
    packages.parent.mkdir(parents=True)
    packages.symlink_to(TORCH.parent)
    stamp = installed.cache / "python/lathe-build.txt"
    assert installed("doctor")["libtorch_folder"] is None
    stamp.write_text("torch==2.0.0\n")
    assert installed("doctor")["libtorch_folder"] is None
    shutil.copy(ROOT / "packaging/python-build.txt", stamp)
    assert installed("fetch")["folder"] == str(packages / "torch")
    assert index.requests == []


def test_a_wrong_lathe_torch_root_is_refused_and_not_replaced(installed, index):
    old = installed.folder / "old"
    for name, text in [(HEADER, '#define TORCH_VERSION "2.0.0"'), ("lib/libtorch_cpu.so", "")]:
        (old / name).parent.mkdir(parents=True)
        (old / name).write_text(text)
    for root, cause in [(old, f"of LibTorch {VERSION}"), ("old", "absolute"), ("/a:b", "colon")]:
        installed.env["LATHE_TORCH_ROOT"] = str(root)
        assert cause in installed.refusal("run", installed.job())
        assert cause in installed("doctor")["libtorch_problem"]
    assert index.requests == []


def test_the_archive_has_its_libraries_and_their_licences(archive):
    programs, licences = archive / "lib/lathe", archive / "share/doc/lathe/licences"
    for name in ["lathe", "lathe-worker", "lathe-arrow.so"]:
        # The user's own path has other copies of them all.
        folders = f"{TORCH}/lib:/usr/lib/{os.uname().machine}-linux-gnu"
        listing = output_of("ldd", programs / name, env={"LD_LIBRARY_PATH": folders})
        for library, path in re.findall(r"(\S+) => (.*?)(?: \(0x|$)", listing, re.M):
            assert SYSTEM_LIBRARY.match(library) or path.startswith((str(programs), str(TORCH)))
    listed = dict(
        re.findall(r"^(\S+): licence in (\S+),", (licences / "SOURCES").read_text(), re.M)
    )
    for library in programs.glob("lib*.so*"):
        is_arrow = library.name.startswith(("libarrow", "libparquet"))
        assert (licences / ("arrow/NOTICE.txt" if is_arrow else listed[library.name])).is_file()
        assert "Qt" not in library.name

    symbols = output_of("objdump", "-p", *programs.glob("lathe*"), *programs.glob("lib*.so*"))
    glibc = max(int(minor) for minor in re.findall(r" GLIBC_2\.(\d+)", symbols))
    runtime = max(int(patch) for patch in re.findall(r" GLIBCXX_3\.4\.(\d+)", symbols))
    page = (ROOT / "docs/install.md").read_text()
    assert f"glibc 2.{glibc} " in page
    assert f"GLIBCXX_3.4.{runtime}`" in page


def test_no_installed_program_looks_where_it_was_built(archive, debian):
    for program in [*archive.glob("lib/lathe/lathe*"), *debian.glob("lib/lathe/lathe*")]:
        paths = re.findall(r"R(?:UN)?PATH +(.*)", output_of("objdump", "-p", program))
        assert paths in ([], ["$ORIGIN"]), program


def test_the_deb_trains_and_has_a_place_in_the_menu(installed, debian, packages, unbroken):
    installed.program = debian / "bin/lathe"
    installed.env["LATHE_TORCH_ROOT"] = str(TORCH)
    assert installed.outcome(installed("run", installed.job())) == unbroken
    window = [debian / "lib/lathe/lathe-desktop", "--help"]
    assert "--workspace" in output_of(*window, env={"QT_QPA_PLATFORM": "offscreen"})

    entry = debian / "share/applications/lathe-desktop.desktop"
    assert output_of("desktop-file-validate", entry) == ""
    output_of("appstreamcli", "validate", "--no-net", *debian.glob("share/metainfo/*"))
    icon = re.search("^Icon=(.*)", entry.read_text(), re.M)[1]
    assert (debian / f"share/icons/hicolor/scalable/apps/{icon}.svg").is_file()
    depends = output_of("dpkg-deb", "--field", *packages.glob("*.deb"), "Depends")
    assert {"libqt6widgets6", "libcurl4", "python3"} <= set(re.split("(?:t64)?[ ,]+", depends))


@pytest.mark.skipif(not sshd.is_available(), reason="./check has not unpacked an sshd")
def test_each_package_puts_itself_on_a_server(installed, archive, debian, index):
    header = {f"torch/{HEADER}": TORCH / HEADER}
    index.add(
        "torch", VERSION, header | {"torch/lib/libtorch_cpu.so": BUILD / "tests/libfaults.so"}
    )
    pq.write_table(pa.table({"a": [1, 2, 3]}), installed.folder / "rows.parquet")
    with sshd.Server(installed.folder) as server:
        installed.env |= server.env | {"LATHE_WORKSPACE": server.address()}
        server.write("rows.parquet", (installed.folder / "rows.parquet").read_bytes())
        for package in [archive, debian]:
            installed.program = package / "bin/lathe"
            assert installed("inspect", "remote:~/rows.parquet")["rows"] == 3
            programs = Path(installed("doctor")["program"]).parent
            assert programs.parent == server.home / ".lathe-server"
            assert {path.name for path in programs.glob("[!.]*")} == {
                path.name for path in (archive / "lib/lathe").iterdir()
            }
        # The server reaches no index, and the desktop has no LibTorch yet.
        assert "lathe-worker gave no answer" in installed("fetch", status=1)["error"]  # a stand-in
        assert list(server.home.glob(".cache/lathe/libtorch-*/torch/lib/libtorch_cpu.so"))
        assert index.downloads() == ["torch"]


def test_completion_and_the_man_page_know_every_command(installed, archive):
    def offers(*words):
        script = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _lathe "$1"; '
        script += 'echo "${COMPREPLY[@]}"'
        file = archive / "share/bash-completion/completions/lathe"
        command = ["bash", "-c", script, "bash", file, installed.program, *words]
        return output_of(*command, env=installed.env).split()

    commands = re.findall(r"^  (\w+) ", installed.text("--help").split("Subcommands:")[1], re.M)
    assert offers("") == commands
    assert offers("--json", "res") == ["resume", "restore"]
    assert offers("run", "--st") == ["--stop-at"]
    assert offers("queue", "") == ["pause", "resume", "move"]
    assert offers("inspect", "--split", "t") == ["train", "test"]
    assert offers("example", "te") == ["telemetry", "text"]
    assert offers("options", "cl") == ["classifier"]
    assert offers("run", "") == offers("example", "text", "") == offers("show", "") == []
    run = installed("run", installed.write_job({"job": "command", "command": ["true"]}))
    assert offers("show", "") == offers("fork", "--step", "=", "3", "") == [run["id"]]
    assert offers("--workspace", str(installed.folder), "show", "") == []

    page = gzip.decompress((archive / "share/man/man1/lathe.1.gz").read_bytes()).decode()
    assert set(re.findall(r"^\.SS \\&lathe (\w+)", page, re.M)) == set(commands)
    assert r"\-\-stop\-at" in page
