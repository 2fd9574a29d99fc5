"""Gives each reader a generated input of a usual size, and one ten times as large.

It prints the CPU seconds and the peak memory of the whole command, and fails when either grows much
faster than the input. Words behind the first argument, which is not used, choose the readers whose
names hold them.
"""

import gzip
import json
import lzma
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from generated_inputs import (
    event_file,
    npy_header,
    ods_file,
    safetensors_file,
    word_piece_json,
    xlsx_file,
    zip_file,
)
from measure import ROOT

MOST_GROWTH = 15  # 10x the input, plus room for the CPU caches that it outgrows
Files = dict[str, str | bytes]


def rows(count: int, columns: int = 10) -> str:
    header = ",".join(f"c{i}" for i in range(columns - 1)) + ",label\n"
    return header + "".join(f"{row}.5," * (columns - 1) + f"{row % 2}\n" for row in range(count))


def parts(count: int) -> dict[str, str]:
    return {f"part-{i}.csv": rows(20) for i in range(count)}


def xlsx(count: int) -> Files:
    row = '<row><c t="s"><v>{0}</v></c><c><v>{0}.5</v></c><c><v>1</v></c></row>'
    strings = "".join(f"<si><t>text {i}</t></si>" for i in range(count))
    return {"data": xlsx_file("".join(map(row.format, range(count))), strings)}


def ods(count: int) -> Files:
    row = '<table-cell><p>text {0}</p></table-cell><table-cell value-type="float" value="{0}.5"/>'
    return {
        "data": ods_file("".join(f"<table-row>{row.format(i)}</table-row>" for i in range(count)))
    }


def words(count: int) -> list[str]:
    draw = random.Random(1)
    letters = "abcdefghijklmnopqrstuvwxyz山川の"
    return list(dict.fromkeys("".join(draw.choices(letters, k=7)) for _ in range(count)))


def unigram(count: int) -> Files:
    model = {"type": "Unigram", "unk_id": 0, "vocab": [[word, -9.5] for word in words(count)]}
    return {"tokenizer.json": json.dumps({"model": model})}


def bpe(count: int) -> Files:
    letters = [chr(0x4E00 + i) for i in range(1000)]
    merges = [(letters[i // 1000], letters[i % 1000]) for i in range(count)]
    pieces = {piece: i for i, piece in enumerate(letters + ["".join(pair) for pair in merges])}
    return {"tokenizer.json": json.dumps({"model": {"vocab": pieces, "merges": merges}})}


def added_tokens(count: int) -> Files:
    tokens = [{"id": 3 + i, "content": word} for i, word in enumerate(words(count))]
    return {"tokenizer.json": word_piece_json(added_tokens=tokens), "input": " ".join(words(count))}


def one_line(text: str) -> Files:
    return {"tokenizer.json": word_piece_json(normalizer={"type": "NFC"}), "input": text}


def shards(count: int) -> Files:
    index = {"weight_map": {f"layer.{i}.weight": "a.safetensors" for i in range(count)}}
    return {"model.safetensors.index.json": json.dumps(index), "a.safetensors": safetensors_file(1)}


def trainer_state(count: int) -> Files:
    history = [{"step": i, "epoch": i / 100, "loss": 0.5, "grad_norm": 1.5} for i in range(count)]
    return {"trainer_state.json": json.dumps({"log_history": history})}


def sidecar(count: int) -> Files:
    keys = "".join(f"  key{i}: {i}\n" for i in range(count))
    return {"lathe_meta.yaml": f"version: 1\njob: a\nrun: b\nstep: 1\nfingerprint:\n{keys}"}


def classifier(table: str) -> Files:
    return {"data": table, "job": "job: classifier\ndata.train: data\ncompute.device: cpu"}


def command_job(count: int) -> Files:
    return {"job": "job: command\ncommand:\n- echo\n" + "- word\n" * count}


TABLE, CHECK, MODEL, TOKENIZE, LOG = (
    "inspect data",
    "check job",
    "inspect ./",
    "tokenize ./",
    "import ./",
)
READERS: dict[str, tuple[int, str, Callable[[int], Files]]] = {
    "CSV, rows": (100_000, TABLE, lambda n: {"data": rows(n)}),
    "CSV, columns": (5000, TABLE, lambda n: {"data": rows(100, n)}),
    "CSV, bytes in a cell": (100_000, TABLE, lambda n: {"data": "a,b\n" + f"{'x' * n},1\n" * 50}),
    "gzipped CSV, rows": (100_000, TABLE, lambda n: {"data": gzip.compress(rows(n).encode(), 1)}),
    "JSON Lines, rows": (100_000, TABLE, lambda n: {"data": '{"a": 1.5, "b": "some text"}\n' * n}),
    "JSON array, rows": (
        100_000,
        TABLE,
        lambda n: {"data": json.dumps([{"a": 1.5, "b": "some text"}] * n)},
    ),
    "xz of CSV, rows": (
        100_000,
        TABLE,
        lambda n: {"data": lzma.compress(rows(n).encode(), preset=0)},
    ),
    "zip, parts": (1000, TABLE, lambda n: {"data": zip_file(parts(n))}),
    "folder, parts": (1000, TABLE, lambda n: {f"data/{k}": v for k, v in parts(n).items()}),
    ".xlsx, rows": (50_000, TABLE, xlsx),
    ".ods, rows": (50_000, TABLE, ods),
    ".npy, rows": (100_000, TABLE, lambda n: {"data": npy_header((n, 10)) + b"abc?" * 10 * n}),
    ".ts, series": (
        10_000,
        TABLE,
        lambda n: {"data": "@classLabel true a\n@data\n" + ("0.25," * 99 + "1:a\n") * n},
    ),
    "classifier's data, rows": (50_000, CHECK, lambda n: classifier(rows(n))),
    "classifier's data, columns": (4000, CHECK, lambda n: classifier(rows(50, n))),
    "job file, values": (9000, CHECK, command_job),
    "sidecar, keys": (9000, MODEL, sidecar),
    "safetensors, tensors": (10_000, MODEL, lambda n: {"a.safetensors": safetensors_file(n)}),
    "shard index, keys": (20_000, MODEL, shards),
    "unigram tokenizer, pieces": (50_000, TOKENIZE, unigram),
    "BPE tokenizer, merges": (50_000, TOKENIZE, bpe),
    "added tokens, all in the text": (10_000, TOKENIZE, added_tokens),
    "one word, letters": (100_000, TOKENIZE, lambda n: one_line("a" * n)),
    "one letter, accents": (100_000, TOKENIZE, lambda n: one_line("a" + "\u0301\u0316" * (n // 2))),
    "event file, points": (
        200_000,
        LOG,
        lambda n: {"a.tfevents": event_file((i % 10, i // 10) for i in range(n))},
    ),
    "event file, metrics": (
        5000,
        LOG,
        lambda n: {"a.tfevents": event_file((i, 1) for i in range(n))},
    ),
    "trainer_state.json, steps": (20_000, LOG, trainer_state),
    "metrics.csv, rows": (50_000, LOG, lambda n: {"metrics.csv": rows(n).replace("c0", "step", 1)}),
}


def write_input(name: str, size: int, folder: Path) -> None:
    for file, content in ({"input": ""} | READERS[name][2](size)).items():
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)


def cost_of(command: str, folder: Path) -> tuple[float, float]:
    """A command's CPU seconds and peak memory.

    The peak comes from GNU time, because a direct child's peak starts at this script's own.
    """
    lathe = [str(ROOT / "build/bin/lathe"), *command.split(), "--workspace", ".workspace"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with open(folder / "input", "rb") as text:
        done = subprocess.run(
            ["time", "-f", "%M", *lathe], cwd=folder, stdin=text, capture_output=True, check=False
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise SystemExit(done.stderr.decode())
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, int(done.stderr.split()[-1]) * 1024 / 1e6


def cost_at(name: str, size: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        write_input(name, size, Path(scratch))
        return cost_of(READERS[name][1], Path(scratch))


def main() -> int:
    print("| Input | Usual size | CPU seconds | At ten times | MB | At ten times |")
    print("|---|---|---|---|---|---|")
    growth = 0.0
    for name, (size, _, _) in READERS.items():
        if all(word in name for word in sys.argv[2:]):
            usual, large = cost_at(name, size), cost_at(name, 10 * size)
            measurements = f"{usual[0]:.2f} | {large[0]:.2f} | {usual[1]:.0f} | {large[1]:.0f}"
            print(f"| {name} | {size:,} | {measurements} |", flush=True)
            growth = max(growth, large[0] / usual[0], large[1] / usual[1])
    print(f"\nThe most that a cost grew is {growth:.1f} times.")
    return int(growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
