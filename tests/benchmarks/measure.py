"""Runs Lathe for a benchmark, and watches a process's memory."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LATHE_BUILD", ROOT / "build"))
MINI_LM = "cross-encoder/ms-marco-MiniLM-L6-v2"


def peak_megabytes(process: subprocess.Popen[bytes], watched: Callable[[bytes], bool]) -> float:
    """Polls until `process` ends. Returns the peak RSS of the process with that command line."""
    peak = 0
    while process.poll() is None:
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                if watched((entry / "cmdline").read_bytes()):
                    found = re.search(r"VmHWM:\s*(\d+)", (entry / "status").read_text())
                    peak = max(peak, int(found[1]) if found else 0)
            except OSError:
                continue
        time.sleep(0.25)
    if process.returncode != 0:
        raise SystemExit(f"{process.args!r} left with status {process.returncode}")
    return peak * 1024 / 1e6


def run_lathe(
    job: dict[str, Any], folder: Path, watch: bool = True
) -> tuple[dict[str, Any], float]:
    """Runs a job. Returns its result and, if that is watched, the worker's peak memory."""
    (folder / "job.yaml").write_text(json.dumps(job))
    command = [str(BUILD / "bin/lathe"), "run", str(folder / "job.yaml"), "--json"]
    with subprocess.Popen([*command, "--workspace", str(folder)], stdout=subprocess.PIPE) as lathe:
        worker = re.compile(rb"lathe(-worker\0run|\0work)\0" + re.escape(bytes(folder)))
        peak = peak_megabytes(lathe, lambda line: bool(worker.search(line))) if watch else 0
        return json.loads(lathe.communicate()[0])["result"], peak
