"""Encodes a corpus with the reference encoder and with Lathe alternately, then a larger one.

Usage: encode_speed.py SHARED [ROUNDS] [SENTENCES]

SHARED holds reference/vimeml and data/tatoeba-pairs. The corpus is generated: each line joins two
real Tatoeba sentences of one language, Japanese and English in equal parts. Times are those of the
whole command, with every check on and as many workers as cores.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import sentencepiece
from measure import run_lathe

BINS = [
    f"{split}.{kind}.bin"
    for split in ("train", "validation", "test")
    for kind in ("tokens", "offsets", "rows", "sources")
]


def write_sources(shared: Path, folder: Path, sentences: int) -> dict[str, str]:
    text = (shared / "data/tatoeba-pairs/jpn.txt").read_text()
    pairs = [line.split("\t") for line in text.splitlines()]
    draw = random.Random(1)
    sources = {}
    for column, (name, gap) in enumerate([("en", " "), ("ja", "")]):
        lines = sorted({pair[column] for pair in pairs})
        with open(folder / f"{name}.txt", "w") as file:
            for _ in range(sentences // 2):
                file.write(f"{draw.choice(lines)}{gap}{draw.choice(lines)}\n")
        sources[name] = str(folder / f"{name}.txt")
    return sources


def timed_run(job: dict[str, Any], folder: Path, watch: bool) -> tuple[Path, float, float]:
    """Runs a job, and returns its output folder, its seconds and the worker's peak memory."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    start = time.perf_counter()
    _, peak = run_lathe(job, folder, watch)
    return next(folder.glob("runs/*/output")), time.perf_counter() - start, peak


def prepare(shared: Path, folder: Path, sentences: int) -> dict[str, Any]:
    """Times the corpus, tokenizer and encode jobs once each, and returns the encode job."""

    def step(job: dict[str, Any]) -> str:
        output, seconds, peak = timed_run(job, folder / job["job"], watch=True)
        print(f"{sentences:11,} sentences  {job['job']:9} {seconds:6.1f} s  {peak:4.0f} MB")
        return str(output)

    sources = write_sources(shared, folder, sentences)
    corpus = step({"job": "corpus", "data": {"sources": sources}})
    for path in sources.values():
        os.remove(path)
    tokenizer = step({"job": "tokenizer", "data": {"corpus": corpus, "max_sentences": 100_000}})
    job = {"job": "encode", "data": {"corpus": corpus, "tokenizer": tokenizer}}
    step(job)
    return job


def reference_seconds(shared: Path, data: dict[str, str], output: Path) -> float:
    manifest = Path(data["tokenizer"], "manifest.json")
    version = {"sentencepiece_version": sentencepiece.__version__}
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | version))
    shutil.rmtree(output, ignore_errors=True)
    command = [sys.executable, "-B", "-m", "vimeml.tokenizer.encode_parallel"]
    command += ["--corpus", data["corpus"], "--tokenizer", data["tokenizer"]]
    command += ["--output", str(output), "--workers", str(len(os.sched_getaffinity(0)))]
    start = time.perf_counter()
    subprocess.run(command, cwd=shared / "reference", check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def compare(shared: Path, folder: Path, rounds: int, sentences: int) -> None:
    job = prepare(shared, folder, sentences)
    theirs, ours = [], []
    for _ in range(rounds):
        theirs.append(reference_seconds(shared, job["data"], folder / "reference"))
        output, seconds, _ = timed_run(job, folder / "encode", watch=False)
        ours.append(seconds)
    for name in BINS:
        if (output / name).read_bytes() != (folder / "reference" / name).read_bytes():
            raise SystemExit(f"{name} differs from the reference's")
    for name, times in [("reference", theirs), ("Lathe", ours)]:
        ratios = [first / second for first, second in zip(theirs, times, strict=True)]
        print(
            f"{name:9} {statistics.median(times):5.1f} s "
            f"{sentences / statistics.median(times):9,.0f} sentences/s  "
            f"{statistics.median(ratios):5.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
        )


def main(shared: Path, rounds: int, sentences: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        compare(shared, Path(scratch), rounds, sentences)
    with tempfile.TemporaryDirectory() as scratch:
        prepare(shared, Path(scratch), 10 * sentences)


if __name__ == "__main__":
    main(
        Path(sys.argv[1]).resolve(),
        int(sys.argv[2]) if len(sys.argv) > 2 else 3,
        int(sys.argv[3]) if len(sys.argv) > 3 else 2_000_000,
    )
