"""Runs the stages of ./check gpu or ./bench gpu unattended, and writes gpu-report/report.md.

Usage: gpu_stages.py check|bench [STAGE...] [--report FOLDER] [--device cpu]

No stage uses a network, and each is ended after nine and a half minutes. The report keeps the last
result of every stage, so the stages can be run one at a time. --device cpu is a rehearsal.
"""

import argparse
import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from measure import BUILD, ROOT

STAGE_SECONDS = 570
TESTS = "tests/app/"
RANKS = TESTS + "scheduler/test_ranks.py"


def check_stages(device: str) -> dict[str, list[str]]:
    def tests(words: str, *paths: str) -> list[str]:
        return ["-m", "pytest", "-q", "-k", f"{device} and ({words})", *paths]

    resumes = "resume_is_exact or unbroken or every_precision"
    return {
        "parity": tests(f"not ({resumes})", TESTS + "models", TESTS + "jobs"),
        "resume": tests(resumes, TESTS + "jobs", TESTS + "runs"),
        "gloo": tests("not nccl and not exact", RANKS),
        "gloo-resume": tests("exact", RANKS),
        "nccl": tests("nccl", RANKS),
        "memory": tests(device, TESTS + "scheduler/test_memory.py"),
    }


def bench_stages(device: str) -> dict[str, list[str]]:
    stages = {"estimates": ["tests/benchmarks/memory_estimate.py", "-", "--device", device]}
    for work in ("training", "scoring"):
        for shape in ("minilm", "base", "large"):
            words = [work, shape, "--device", device]
            stages[f"{work}-{shape}"] = ["tests/benchmarks/gpu_speed.py", *words]
    return stages


def kill_runs_in(scratch: str) -> None:
    """Runs outlive the command that launched them, so a stage that was ended may have left some."""
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.fsencode(scratch) in (process / "cmdline").read_bytes():
                os.kill(int(process.name), signal.SIGKILL)


def run_stage(words: list[str], log: Path, gpus: list[str]) -> dict[str, Any]:
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, open(log, "wb") as output:
        env = os.environ | {"HF_HUB_OFFLINE": "1", "LATHE_NEEDS_GPU": "1", "TMPDIR": scratch}
        env["CUDA_VISIBLE_DEVICES"] = ",".join(gpus)
        try:
            status = subprocess.call(
                [sys.executable, *words],
                cwd=ROOT,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=STAGE_SECONDS,
            )
            outcome = "passed" if status == 0 else "failed"
        except subprocess.TimeoutExpired:
            outcome = "timed out"
        kill_runs_in(scratch)
    text = log.read_text(errors="replace")
    if outcome == "passed" and re.search(r"^\d+ skipped", text, re.M):
        outcome = "skipped"
    if outcome == "passed" and (own := re.search(r"^Outcome: (.*)", text, re.M)):
        outcome = own[1]
    return {
        "outcome": outcome,
        "seconds": round(time.monotonic() - started),
        "output": text[-4000:],
    }


def describe_machine(facts: dict[str, Any]) -> str:
    gpus = [f"{gpu['name']} ({gpu['memory_bytes'] / 1e9:.0f} GB)" for gpu in facts["cuda"]["gpus"]]
    where = f"{', '.join(gpus)}, driver {facts['cuda']['driver']}" if gpus else "no GPU"
    return f"Lathe {facts['lathe']}, LibTorch {facts['libtorch']}, {where}."


def write_report(folder: Path, machine: str) -> None:
    results = {file.stem: json.loads(file.read_text()) for file in sorted(folder.glob("*.json"))}
    lines = [
        "# GPU report",
        "",
        machine,
        "",
        "| Stage | Device | Outcome | Seconds |",
        "|---" * 4 + "|",
    ]
    for name, result in results.items():
        lines.append(f"| {name} | {result['device']} | {result['outcome']} | {result['seconds']} |")
    for name, result in results.items():
        lines += ["", f"## {name}", "", "```", result["output"].strip(), "```"]
    (folder / "report.md").write_text("\n".join(lines) + "\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["check", "bench"])
    parser.add_argument("stages", nargs="*")
    parser.add_argument("--report", type=Path, default=BUILD / "gpu-report")
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    arguments = parser.parse_args()
    stages = (check_stages if arguments.kind == "check" else bench_stages)(arguments.device)
    if not set(arguments.stages) <= set(stages):
        parser.error(f"the stages are {', '.join(stages)}")
    folder = arguments.report
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as workspace:
        doctor = [str(BUILD / "bin/lathe"), "doctor", "--json", "--workspace", workspace]
        facts = json.loads(subprocess.check_output(doctor))
    machine = describe_machine(facts)
    if arguments.device == "cuda" and not facts["cuda"]["usable"]:
        write_report(folder, f"{machine} No stage can run: {facts['cuda']['problem']}.")
        print(f"No GPU can be used: {facts['cuda']['problem']}.", file=sys.stderr)
        return 1
    gpus = [gpu["id"] for gpu in facts["cuda"]["gpus"] if not gpu["problem"]]
    failures = 0
    for name in arguments.stages or stages:
        stem = folder / f"{arguments.kind}-{name}"
        # Only NCCL gets two GPUs, so that the ranks of the other stages share one through Gloo.
        count = 0 if arguments.device == "cpu" else 2 if name == "nccl" else 1
        result = run_stage(stages[name], stem.with_suffix(".log"), gpus[:count])
        stem.with_suffix(".json").write_text(json.dumps(result | {"device": arguments.device}))
        write_report(folder, machine)
        print(f"{name}: {result['outcome']} in {result['seconds']} s", flush=True)
        failures += result["outcome"] not in ("passed", "skipped", "target met")
    print(f"The report is {folder / 'report.md'}.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
