"""Measures memory and start-up time on large generated data.

Usage: large_data.py SHARED [pairs|classifier|tables...] [--pairs N...] [--records N]

Memory is the peak of a process's anonymous pages, which the kernel cannot drop. The encoder is the
tests' tiny one, whose own memory is too small to hide any growth. The files take up to 6 GB of
TMPDIR.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
from measure import BUILD

TINY_BERT = str(BUILD / "tests/models/bert")


@dataclass
class Cost:
    """What one run took. Memory is in megabytes."""

    run: dict[str, Any]
    launcher: float = 0
    worker: float = 0
    first_step_seconds: float = 0
    seconds: float = 0

    def __str__(self) -> str:
        return (
            f"launcher {self.launcher:.0f} MB, worker {self.worker:.0f} MB "
            f"({self.run['peak_memory'] / 1e6:.0f} MB with mapped files); first step after "
            f"{self.first_step_seconds:.1f} s, all in {self.seconds:.1f} s"
        )


def anonymous_megabytes(process: Path) -> float:
    found = re.search(r"RssAnon:\s*(\d+)", (process / "status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def workers_in(folder: Path) -> Iterator[Path]:
    for process in Path("/proc").glob("[0-9]*"):
        if b"lathe-worker\0run\0" + bytes(folder) in (process / "cmdline").read_bytes():
            yield process


def measure(folder: Path, job: dict[str, Any], *flags: str) -> Cost:
    (folder / "job.yaml").write_text(json.dumps(job))
    command = [str(BUILD / "bin/lathe"), "run", "job.yaml", "--json", "--workspace", "runs"]
    earlier = set(folder.glob("runs/runs/*"))
    cost, started = Cost({}), time.perf_counter()
    with subprocess.Popen(
        [*command, *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=folder
    ) as lathe:
        workers: list[Path] = []
        while lathe.poll() is None:
            try:
                cost.launcher = max(cost.launcher, anonymous_megabytes(Path(f"/proc/{lathe.pid}")))
                workers = workers or list(workers_in(folder))
                cost.worker = max([cost.worker, *map(anonymous_megabytes, workers)])
                for run in set(folder.glob("runs/runs/[!.]*")) - earlier:
                    step = json.loads((run / "progress.json").read_text())["step"]
                    if step > 0 and not cost.first_step_seconds:
                        cost.first_step_seconds = time.perf_counter() - started
            except OSError:
                pass  # a process has just ended
            time.sleep(0.02)
        cost.run = json.loads(lathe.communicate()[0])
    cost.seconds = time.perf_counter() - started
    if lathe.returncode != 0:
        raise SystemExit(cost.run)
    return cost


def records(count: int) -> Iterator[str]:
    """Generated names and addresses of about 60 bytes, all different."""
    draw = random.Random(1)
    words = re.findall(r'"([a-z]{3,})"', Path(TINY_BERT, "tokenizer.json").read_text())
    phrases = [" ".join(draw.choices(words, k=4)) for _ in range(10_007)]
    for number in range(count):
        yield f"{phrases[number % 10_007]} {number},{phrases[number * 31 % 9_973]}"


def measure_pairs(folder: Path, sizes: list[int]) -> None:
    job: dict[str, Any] = {"job": "cross-encoder", "data": {"train": "pairs.csv"}}
    job |= {"model": {"source": TINY_BERT}, "training": {"max_steps": 20}}
    for pairs in sizes:
        with open(folder / "pairs.csv", "w", encoding="utf-8") as file:
            file.write("name_a,address_a,name_b,address_b,label\n")
            sides = records(2 * pairs)
            file.writelines(f"{left},{next(sides)},{i % 5 // 4}\n" for i, left in enumerate(sides))
        cost = measure(folder, job)
        size = sum(each.stat().st_size for each in Path(cost.run["folder"], "tokens").iterdir())
        print(f"{pairs:,} pairs: {cost}; {size / 1e6:.0f} MB of tokens", flush=True)
        if pairs <= 1_000_000:
            again = measure(folder, job, "--set", "seed=1", "--stop-at", "10")
            print(f"  another seed: first step after {again.first_step_seconds:.1f} s", flush=True)


def measure_classifier(folder: Path) -> None:
    values = np.random.default_rng(1).normal(size=(1_000_000, 20)).round(4)
    columns = {f"x{i}": values[:, i] for i in range(20)}
    columns["label"] = (values[:, 0] * values[:, 1] > 0.5) + (values[:, 2] > 2).astype(int)
    pyarrow.csv.write_csv(pa.table(columns), folder / "rows.csv")
    job = {"job": "classifier", "data": {"train": "rows.csv"}, "training": {"epochs": 1}}
    print(f"A classifier on 1,000,000 rows of 20 columns: {measure(folder, job)}", flush=True)


def measure_tables(folder: Path, count: int) -> None:
    for side in "ab":
        with open(folder / f"{side}.csv", "w", encoding="utf-8") as file:
            file.write("id,name,address\n")
            file.writelines(f"{side}{i},{text}\n" for i, text in enumerate(records(count // 2)))
    ids = np.random.default_rng(1).integers(count // 2, size=(200_000, 2))
    (folder / "ids.csv").write_text("id_a,id_b\n" + "".join(f"a{a},b{b}\n" for a, b in ids))
    data = {"input": "ids.csv", "left_table": "a.csv", "right_table": "b.csv"}
    cost = measure(folder, {"job": "predict", "data": data, "model": {"source": TINY_BERT}})
    print(f"Scoring {len(ids):,} pairs of ids in {count:,} records: {cost}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared")
    parser.add_argument("cases", nargs="*", default=["pairs", "classifier", "tables"])
    parser.add_argument("--pairs", type=int, nargs="+", default=[10**5, 10**6, 10**7])
    parser.add_argument("--records", type=int, default=24_000_000, help="in the two tables")
    arguments = parser.parse_args()
    measurements: dict[str, Callable[[Path], None]] = {
        "pairs": lambda folder: measure_pairs(folder, arguments.pairs),
        "classifier": measure_classifier,
        "tables": lambda folder: measure_tables(folder, arguments.records),
    }
    for case in arguments.cases:
        with tempfile.TemporaryDirectory() as scratch:
            measurements[case](Path(scratch))
