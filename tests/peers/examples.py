"""Generated rows and series in three classes, of which two are rare."""

import csv
from pathlib import Path

import numpy as np

ARCHITECTURES = ["mlp", "cnn", "gru", "lstm", "transformer"]


def make_labels(count, random):
    return random.permutation(np.resize([0, 0, 0, 0, 0, 0, 1, 1, 2], count))


def make_rows(count, seed):
    random = np.random.default_rng(seed)
    labels = make_labels(count, random)
    rows = random.normal(size=(count, 4)) + 2 * np.eye(4)[labels]
    return rows.round(3).astype(np.float32), labels


def make_series(count, seed):
    """Generates series as rows x 2 channels x 12 steps.

    Each ends in its second half; NaN follows.
    """
    random = np.random.default_rng(seed)
    labels = make_labels(count, random)
    waves = np.sin(np.arange(12) * labels[:, None, None])
    series = (waves + random.normal(size=(count, 2, 12)) / 2).round(3).astype(np.float32)
    for each in series:
        each[:, random.integers(6, 13) :] = np.nan
    return series, labels


def write_csv(path, header, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows] if header else rows)
    return path


def write_rows(path, rows, labels):
    return write_csv(path, [*"abcd", "label"], [[*r, y] for r, y in zip(rows, labels, strict=True)])


def write_ts(path, series, labels):
    lines = ["# generated", "@problemName waves", "@classLabel true 0 1 2", "@data"]
    for each, label in zip(series, labels, strict=True):
        channels = [",".join(map(str, values[~np.isnan(values)])) for values in each]
        lines.append(":".join([*channels, str(label)]))
    path.write_text("\n".join(lines) + "\n")
    return path


def write_splits(folder, architecture):
    """The job's keys for data that suits the architecture, and each split's values and labels."""
    flat = architecture == "mlp"
    make, write, suffix = (make_rows, write_rows, "csv") if flat else (make_series, write_ts, "ts")
    sizes = {"train": 150 if flat else 45, "validation": 36, "test": 27}
    splits = {name: make(count, count) for name, count in sizes.items()}
    keys = {f"data__{n}": write(folder / f"{n}.{suffix}", *each) for n, each in splits.items()}
    return keys | {"model__architecture": architecture}, splits


def predictions_of(run, name="output/predictions.csv"):
    with open(Path(run["folder"], name), newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
