"""Runs clang-tidy over a build's translation units, and remembers those that passed.

Usage: tidy.py BUILD-FOLDER CACHE-FOLDER

A unit is known by its preprocessed text, its flags, the checks and the tool's version, so
checkouts in different folders share the cache.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def identity(unit: dict[str, str], tool: bytes) -> str:
    words = shlex.split(unit["command"])
    output = words.index("-o")
    words = words[:output] + words[output + 2 :]
    # Preprocessing keeps comments (-C), because a NOLINT comment changes the result.
    text = subprocess.check_output([*words, "-E", "-P", "-C"], cwd=unit["directory"])
    content = tool + " ".join(words).encode() + text
    return hashlib.sha256(content.replace(bytes(ROOT), b"")).hexdigest()


def findings(unit: dict[str, str], build: Path, cache: Path, tool: bytes) -> str:
    stamp = cache / identity(unit, tool)
    if stamp.exists():
        return ""
    extra = ["--extra-arg=-w", "--extra-arg=-fno-openmp"]  # clang has no omp.h of its own here
    command = ["clang-tidy", "--quiet", "-p", str(build), f"--config-file={ROOT / '.clang-tidy'}"]
    # The compiler has given its warnings already, and some of its flags are unknown to clang.
    done = subprocess.run(
        [*command, *extra, unit["file"]], capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        return done.stdout + done.stderr
    stamp.touch()
    return ""


def is_generated(unit: dict[str, str]) -> bool:
    source = Path(unit["file"]).read_text(encoding="utf-8")
    return "/Unity/" in unit["file"] and not any(
        f'"{ROOT}/{folder}/' in source for folder in ("app", "core", "widgets", "tests")
    )


def main() -> int:
    build, cache = (Path(argument).resolve() for argument in sys.argv[1:3])
    cache.mkdir(parents=True, exist_ok=True)
    tool = subprocess.check_output(["clang-tidy", "--version"]).split(b"\n")[0]
    tool += (ROOT / ".clang-tidy").read_bytes()
    units = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    units = [unit for unit in units if not is_generated(unit)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        reports = list(pool.map(lambda unit: findings(unit, build, cache, tool), units))
    sys.stderr.write("".join(reports))
    return int(any(reports))


if __name__ == "__main__":
    sys.exit(main())
