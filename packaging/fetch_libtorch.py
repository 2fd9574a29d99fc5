"""Downloads the torch wheel and its CUDA wheels with pip, and unpacks their shared libraries.

Usage: fetch_libtorch.py VERSION FOLDER patient|impatient

An installed Lathe runs this with the user's python3, so it keeps to Python 3.8 and its library.
Going through pip follows the user's settings for indexes, proxies and certificates.

Each line of standard output is JSON: {"stage", "package", "done", "total"} with bytes, or at last
{"failure", "cause"}. Standard error is the log. When nobody reads the lines any more, it ends pip
and removes FOLDER. An impatient fetch gives up on an index within seconds: a desktop can send
LibTorch instead.
"""

from __future__ import annotations

import contextlib
import errno
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from email.parser import BytesHeaderParser
from pathlib import Path

# The libraries are the same in the wheel for each Python, and the user's own may have no wheel.
WHEEL_PYTHON = "3.11"
KEPT = re.compile(
    r"\.so(\.\d+)*$|/headeronly/version\.h$|^torch/version\.py$|\.dist-info/.*(?i:licen[cs]e|notice)"
)
CUDA_PACKAGE = re.compile(r"nvidia[-_]|cuda[-_]toolkit")
ANNOUNCEMENT = re.compile(r"Downloading (?:\S*/)?(\S+\.whl) \(([\d.]+) (bytes|kB|MB|GB)\)")
UNITS = {"bytes": 1, "kB": 10**3, "MB": 10**6, "GB": 10**9}
INDEX_ANSWER = re.compile("Collecting|Downloading|Processing")
IMPATIENT_SECONDS = 10
NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class Failure(Exception):
    """A failed download.

    Its arguments are a kind, which Lathe turns into a message, and a cause.
    """


def say(**news: object) -> None:
    os.write(1, json.dumps(news).encode() + b"\n")


def diagnose(output: str) -> Failure:
    if any(f"[Errno {number}]" in output for number in NO_ROOM):
        return Failure("room", "")
    if re.search("after connection broken|ConnectionError|TimeoutError|ProtocolError", output):
        return Failure("offline", "")
    lines = [line.strip() for line in output.splitlines() if line.strip()] or ["pip failed"]
    errors = [line[len("ERROR: ") :] for line in lines if line.startswith("ERROR: ")]
    return Failure("other", errors[-1] if errors and errors[-1] != "Exception:" else lines[-1])


def seems_offline(output: str, seconds: float) -> bool:
    is_overdue = seconds > IMPATIENT_SECONDS or output.count("after connection broken") > 1
    return is_overdue and not INDEX_ANSWER.search(output)


class Fetch:
    def __init__(self, folder: Path, is_impatient: bool) -> None:
        self.folder = folder
        self.is_impatient = is_impatient
        self.scratch = folder / "scratch"  # /tmp is often too small
        self.wheels = self.scratch / "wheels"
        self.wheels.mkdir(parents=True)
        self.stage, self.part = "download", "torch"
        self.environment = {
            **os.environ,
            "TMPDIR": str(self.scratch),
            "PYTHONUNBUFFERED": "1",
            # These settings guard the user's environments, and this script installs into none.
            "PIP_REQUIRE_VIRTUALENV": "0",
            "PIP_CONSTRAINT": os.devnull,
        }
        self.python = self.python_with_pip()

    def python_with_pip(self) -> str:
        if self.run([sys.executable, "-m", "pip", "--version"]) is None:
            return sys.executable
        failure = self.run([sys.executable, "-m", "venv", "python"])
        if failure is None:
            return str(self.scratch / "python/bin/python")
        raise failure if failure.args[0] == "room" else Failure("pip", "")

    def run(self, command: list[str], index: str = "") -> Failure | None:
        log = self.scratch / "output"
        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                stdout=output,
                stderr=output,
                cwd=self.scratch,
                # The index URL is not passed as a flag: ps would show a password in it.
                env={**self.environment, "PIP_INDEX_URL": index} if index else self.environment,
                start_new_session=True,
                close_fds=False,  # pip inherits the download lock
            )
        started = time.monotonic()
        may_give_up = self.is_impatient and "download" in command
        try:
            while process.poll() is None:
                text = log.read_text(errors="replace")
                self.report(text)
                if may_give_up and seems_offline(text, time.monotonic() - started):
                    sys.stderr.write(text)
                    return Failure("offline", "")
                time.sleep(0.1)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        if process.returncode == 0:
            return None
        # On a full disk, pip cannot even write why it failed.
        if shutil.disk_usage(self.scratch).free < 2**20:
            return Failure("room", "")
        text = log.read_text(errors="replace")
        sys.stderr.write(text)
        return diagnose(text)

    def report(self, output: str) -> None:
        """Reports progress from the wheel and size that pip last announced, and the file size."""
        if "\nSaved " in output:  # all wheels are downloaded; pip now copies them
            say(stage="unpack", package=self.part, done=0, total=0)
            return
        name, size, unit = (ANNOUNCEMENT.findall(output) or [(self.part, "0", "bytes")])[-1]
        total, done = int(float(size) * UNITS[unit]), 0
        with contextlib.suppress(FileNotFoundError):
            files = self.scratch.glob(f"pip-unpack-*/{name.split('-')[0]}-*.whl")
            done = max((file.stat().st_size for file in files), default=0)
        say(stage=self.stage, package=name.split("-")[0], done=min(done, total), total=total)

    def download(self, requirements: list[str]) -> list[Path]:
        command = [self.python, "-m", "pip", "download", "--dest", str(self.wheels)]
        command += ["--only-binary", ":all:", "--python-version", WHEEL_PYTHON, "--no-cache-dir"]
        command += ["--no-input", "--disable-pip-version-check", "--progress-bar", "off"]
        index = os.environ.get("LATHE_TORCH_INDEX", "") if self.stage == "download" else ""
        failure = self.run(command + requirements, index)
        if failure and index and failure.args[0] != "room":
            self.stage = "fallback"
            return self.download(requirements)
        if failure:
            raise failure
        return sorted(self.wheels.glob("*.whl"))

    def unpack(self, wheel: Path) -> None:
        with zipfile.ZipFile(wheel) as archive:
            members = [
                member
                for member in archive.infolist()
                if KEPT.search(member.filename)
                and not member.is_dir()
                and "python" not in Path(member.filename).name
            ]
            total, done = sum(member.file_size for member in members), 0
            for member in members:
                target = (self.folder / member.filename).resolve()
                if self.folder not in target.parents:
                    raise Failure("other", f"{wheel.name} has a path that leaves its folder")
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, target.open("wb") as copy:
                    while block := source.read(2**23):
                        done += copy.write(block)
                        say(
                            stage="unpack", package=wheel.name.split("-")[0], done=done, total=total
                        )
                    copy.flush()
                    os.fsync(copy.fileno())
        wheel.unlink()


def cuda_requirements(wheel: Path) -> list[str]:
    """The CUDA wheels that torch requires. Its other requirements serve only its Python side."""
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        headers = BytesHeaderParser().parsebytes(archive.read(name))
    return [line for line in headers.get_all("Requires-Dist", []) if CUDA_PACKAGE.match(line)]


def fetch(version: str, folder: Path, is_impatient: bool) -> None:
    fetching = Fetch(folder, is_impatient)
    (torch,) = fetching.download(["--no-deps", f"torch=={version}"])
    requirements = cuda_requirements(torch)
    fetching.unpack(torch)
    if not (folder / "torch/lib/libtorch_cpu.so").exists():
        raise Failure("other", f"{torch.name} has no libtorch_cpu.so")
    fetching.part = "CUDA"
    for wheel in fetching.download(requirements) if requirements else []:
        fetching.unpack(wheel)
    shutil.rmtree(fetching.scratch)


def main() -> int:
    folder = Path(sys.argv[2]).resolve()
    try:
        fetch(sys.argv[1], folder, sys.argv[3] == "impatient")
        return 0
    except Failure as failure:
        kind, cause = failure.args
    except OSError as error:
        kind, cause = "room" if error.errno in NO_ROOM else "other", str(error)
    except zipfile.BadZipFile as error:
        kind, cause = "other", f"a wheel is damaged ({error})"
    shutil.rmtree(folder, ignore_errors=True)
    with contextlib.suppress(ConnectionError):
        say(failure=kind, cause=cause.rstrip("."))
    return 1


if __name__ == "__main__":
    sys.exit(main())
