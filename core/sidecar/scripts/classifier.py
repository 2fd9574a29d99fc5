"""Classifies a row or a series as Lathe does."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional


def channel_of(value: Any, categories: list[str]) -> list[float]:
    """A column's values over time. NaN is a missing one, and a category is its index."""
    if isinstance(value, str):
        value = [value] if value in categories else value.split("|" if categories else ",")
    steps = [
        "" if step is None else str(step).strip()
        for step in np.ravel(np.array(value, dtype=object))
    ]
    if categories:
        names = [step if step in categories else step.removesuffix(".0") for step in steps]
        return [categories.index(name) if name in categories else math.nan for name in names]
    numbers = [math.nan if step in ("", "?", "NA") else float(step) for step in steps]
    while numbers and math.isnan(numbers[-1]):
        numbers.pop()
    return [number if math.isfinite(number) else math.nan for number in numbers] or [math.nan]


def scaled(values: Any, scale: Mapping[str, float], scaling: str) -> Any:
    if scaling == "none":
        return np.nan_to_num(values, nan=scale["centre"])
    values = np.nan_to_num((values - scale["centre"]) * scale["factor"])
    return np.arcsinh(values) if scaling == "robust" else values.clip(-1e4, 1e4)


def binned(values: Any, scale: Mapping[str, float], bins: int) -> list[Any]:
    span = scale["most"] - scale["least"]
    rate = bins / span if span > 0 else 0

    def filled(value: Any, index: int) -> Any:
        return np.clip((value - scale["least"]) * rate - index, 0, 1)

    return [4 * (filled(values, index) - filled(0, index)) for index in range(bins)]


def shape_of(values: Any) -> Any:
    present = values[~np.isnan(values)]
    if len(set(present)) < 2:
        return np.zeros(len(values))
    return scaled(values, {"centre": present.mean(), "factor": 1 / present.std()}, "standard")


def summary_of(values: Any) -> list[float]:
    values = values.astype(np.float32).astype(float)  # rounded as Lathe stores them
    count = len(values)
    starts = [count * third // 3 for third in range(4)]
    thirds = [values[a : max(a + 1, b)].mean() for a, b in zip(starts, starts[1:], strict=False)]
    path = np.abs(np.diff(values)).sum() / count
    return [values.mean(), values.std(), path, values.min(), values.max(), *thirds]


class Model:
    def __init__(self, folder: str | Path) -> None:
        self.config = json.loads(Path(folder, "config.json").read_text(encoding="utf-8"))
        self.weights = load_file(Path(folder, "model.safetensors"))

    def score(self, row: Mapping[str, Any]) -> dict[str, float]:
        """The probability of each class. A column over time takes a list."""
        with torch.no_grad():
            logits = self.logits(torch.tensor(self.frames(row), dtype=torch.float32))
        return dict(zip(self.config["classes"], logits.double().softmax(0).tolist(), strict=True))

    def frames(self, row: Mapping[str, Any]) -> Any:
        """The network's input, as steps by channels."""
        data, features = self.config["data"], self.config["features"]
        scaling = features["scaling"]
        categories = [each["categories"] for each in data["inputs"]]
        names = [data["columns"][each["column"]] for each in data["inputs"]]
        read = [channel_of(row.get(n), c) for n, c in zip(names, categories, strict=True)]
        steps = max(map(len, read))
        read = [v * steps if len(v) == 1 else v + [math.nan] * (steps - len(v)) for v in read]
        raw = np.array(read, dtype=np.float32).astype(float)
        if features["row_is_series"]:
            raw, categories = raw.reshape(1, -1), [[]]
        inputs = []
        for values, known, scale in zip(raw, categories, features["channels"], strict=True):
            if known:
                inputs += [(values == index).astype(float) for index in range(len(known))]
            else:
                values = scaled(values, scale, scaling)
                inputs += [values, *binned(values, scale, features["bins"])]
        if features["shapes"]:
            inputs += [shape_of(v) * (not c) for v, c in zip(raw, categories, strict=True)]
        if features["summarises"]:
            figures = [figure for values in inputs for figure in summary_of(values)]
            pairs = zip([*figures, math.log(steps)], features["summaries"], strict=True)
            inputs = [scaled(np.float64([np.float32(f)]), scale, scaling) for f, scale in pairs]
        return np.stack(inputs, axis=1)

    def part(self, prefix: str) -> dict[str, Any]:
        return {k.removeprefix(prefix): v for k, v in self.weights.items() if k.startswith(prefix)}

    def logits(self, values: Any) -> Any:
        kind, hidden = self.config["architecture"], self.config["hidden"]
        patch = self.config["patch"]
        values = torch.cat([values, values[-1:].expand(-len(values) % patch, -1)])
        values = values.reshape(len(values) // patch, -1)
        if kind == "transformer":
            rates = torch.exp(torch.arange(0, hidden[0], 2) * (-math.log(1e4) / hidden[0]))
            angles = torch.outer(torch.arange(len(values)), rates)
            codes = torch.stack([angles.sin(), angles.cos()], 2).flatten(1)[:, : hidden[0]]
            values = functional.linear(values, **self.part("embed.")) + codes
        for index, width in enumerate(hidden):
            values = self.layer(values, index, width)
        if kind == "transformer":
            values = functional.layer_norm(values, hidden[:1], **self.part("norm."))
        pooled = values[0] if kind == "mlp" else torch.cat([values.mean(0), values.amax(0)])
        return functional.linear(pooled, **self.part("head."))

    def layer(self, values: Any, index: int, width: int) -> Any:
        kind, weights = self.config["architecture"], self.part(f"layers.{index}.")
        if kind == "mlp":
            return functional.linear(values, **weights).relu()
        if kind == "cnn":
            spread = 2 ** min(index, 6)
            return functional.conv1d(values.T, **weights, padding="same", dilation=spread).relu().T
        if kind == "transformer":
            module = torch.nn.TransformerEncoderLayer(
                width, self.config["heads"], 2 * width, norm_first=True
            )
        else:
            module = getattr(torch.nn, kind.upper())(values.shape[1], width, bidirectional=True)
        module.load_state_dict(weights)
        output = module.eval()(values)
        return output if kind == "transformer" else output[0]
