"""Classifies a row or a series as Lathe does."""

import calendar
import itertools
import json
import math
import re
import unicodedata
import warnings
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional

MISSING = {"", "?", "-", ".", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n"}
FLAGS = dict.fromkeys(["true", "yes", "y", "match"], 1.0)
FLAGS |= dict.fromkeys(["false", "no", "n", "nomatch", "no_match", "non_match", "nonmatch"], 0.0)
CURRENCIES = {"$": "USD", "US$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "円": "JPY", "₹": "INR"}
CURRENCIES |= {"Rs": "INR", "R$": "BRL", "₩": "KRW", "원": "KRW", "元": "CNY", "₽": "RUB"}
CURRENCIES |= {"руб": "RUB", "грн": "UAH", "zł": "PLN", "Kč": "CZK", "Ft": "HUF", "Rp": "IDR"}
CURRENCIES |= {"lei": "RON", "Fr": "CHF", "₺": "TRY", "TL": "TRY", "kr": "kr"}
DIGITS = {
    "point": r"([1-9]\d{0,2}(?:[,\s'\u2019]\d{3})+|\d\d?(?:,\d\d)+,\d{3}|\d*)(?:\.(\d*))?(e.+)?",
    "comma": r"([1-9]\d{0,2}(?:[.\s'\u2019]\d{3})+|\d*)(?:,(\d*))?(e.+)?",
}
CLOCK = (
    r"(\d\d?)(?::(\d\d)(?::(\d\d(?:[.,]\d+)?))?|(?=\s*[ap]\.?m))\s*(?:([ap])\.?m\.?)?"
    r"\s*(?:z|utc|gmt)?(?:([-+])(\d\d?):?(\d\d)?)?"
)
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def settled(readings: Mapping[str, float], trained: str, text: str) -> float:
    """Picks the reading that fits the training file's format, else the text's only reading."""
    if trained in readings:
        return readings[trained]
    if len(set(readings.values())) != 1:
        raise ValueError(f"{text!r} cannot be read, or can be read in two ways.")
    return next(iter(readings.values()))


def number_of(text: str, spelling: Mapping[str, str]) -> float:
    """Parses a number or an amount, with the training file's decimal mark and currency."""
    if (flag := FLAGS.get(re.sub(r"[\s.-]+", "_", text.lower()))) is not None:
        return flag
    if text.lower().lstrip("+-") in ("inf", "infinity"):
        return float(text)
    parts = re.fullmatch(r"(\D*?)((?:(?<![^\W\d])[.,])?\d(?:.*\d)?)(\D*)", text)
    if not parts and not re.search("[-\u2013]", text):
        raise ValueError(f"{text!r} is not a number.")
    head, digits, tail = parts.groups() if parts else (text, "0", "")
    if unit := re.sub(r"[-+()%.,\s\u2212\u2013]", "", head + tail):
        known = unit in CURRENCIES or unicodedata.category(unit[-1]) == "Sc"
        currency = CURRENCIES.get(unit, unit) if known or re.fullmatch("[A-Z]{3}", unit) else None
        if currency is None or spelling.get("currency", "") not in ("", currency):
            raise ValueError(f"{text!r} is not a number in the unit of the training file.")
    readings = {}
    for mark, pattern in DIGITS.items():
        if found := re.fullmatch(pattern, digits.lower()):
            whole, fraction, exponent = found.groups("")
            readings[mark] = float("0" + re.sub(r"\D", "", whole) + f".{fraction}{exponent}")
    trained = spelling.get("decimal", "point")
    value = settled(readings, "point" if trained == "auto" and "," not in digits else trained, text)
    return value * (-1 if re.search("[-(\u2212]", head) else 1) / (100 if "%" in tail else 1)


def time_of(text: str, spelling: Mapping[str, str], has_date: bool) -> float:
    """Parses a date into days since 2020-01-01, or a time of day into seconds."""
    rest, seconds = text.lower(), 0.0
    if clock := re.search(CLOCK, rest):
        hours, minutes, second, half, sign, zone_hours, zone_minutes = clock.groups("0")
        hour = int(hours) if half == "0" else int(hours) % 12 + 12 * (half == "p")
        zone = (3600 * int(zone_hours) + 60 * int(zone_minutes)) * (-1 if sign == "-" else 1)
        seconds = 3600 * hour + 60 * int(minutes) + float(second.replace(",", ".")) - zone
        rest = rest[: clock.start()] + " " + rest[clock.end() :]
    if not has_date:
        return settled({"": seconds} if clock and not rest.strip() else {}, "", text)
    fields = re.findall(r"\d+", rest)
    names = [word[:3] for word in re.findall("[a-z]+", rest) if word[:3] in MONTHS]
    if names:
        fields = [*fields, "1"] if len(fields) == 1 else fields
        fields.insert(1, str(MONTHS.index(names[0]) + 1))
    orders = {"dmy": (2, 1, 0)} if names else {"dmy": (2, 1, 0), "mdy": (2, 0, 1)}
    if len(fields) != 3 or len(fields[0]) == 4:
        orders = {"ymd": (0, 1, 2)} if len(fields) == 3 else {}
    readings = {}
    for order, places in orders.items():
        year, month, day = (int(fields[place]) for place in places)
        year += 0 if year > 99 else 2000 if year < 69 else 1900
        if 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]:
            readings[order] = (date(year, month, day) - date(2020, 1, 1)).days + seconds / 86400
    return settled(readings, spelling["date_order"], text)


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.casefold()).split())


def category_of(text: str, column: Mapping[str, Any], version: int) -> float:
    names = column["categories"]
    spellings = [text, re.sub(r"^\+?(-?\d+)(?:[.,]0*)?$", r"\1", text)]
    if re.fullmatch(r"[-+]?[\d.]*,\d+", text):
        spellings.append(text.replace(",", "."))
    if version > 1 and text not in names:
        names, spellings = [folded(name) for name in names], [folded(each) for each in spellings]
    for spelling in spellings:
        if spelling in names:
            return float(names.index(spelling))
    if text.lower() not in MISSING and not column.get("rare_share"):
        warnings.warn(f"Training did not have {text!r}, so it counts as missing.", stacklevel=2)
    return math.nan


def channel_of(value: Any, column: Mapping[str, Any], windows: bool, version: int) -> list[float]:
    """A column's values over time. NaN is a missing one, and a category is its index.

    A text is read as a cell of the training file was, and a Python number as it is."""
    kind, spelling = column["kind"], column.get("spelling", {})
    if isinstance(value, str) and (kind == "series" or (kind == "number" and windows)):
        value, spelling = re.split(r"\s*,\s*|\s+", value.strip(" []")), {}
    elif isinstance(value, str) and windows and value not in column["categories"]:
        value = value.split("|")
    values = []
    for step in np.ravel(np.array(value, dtype=object)):
        text = "" if step is None else str(step).strip()
        if kind == "category":
            values.append(category_of(text, column, version))
        elif text.lower() in MISSING:
            values.append(math.nan)
        elif kind in ("date", "clock"):
            values.append(time_of(text, spelling, kind == "date"))
        else:
            values.append(number_of(text, spelling) if isinstance(step, str) else float(step))
    while kind != "category" and values and math.isnan(values[-1]):
        values.pop()
    return [math.nan if version == 1 and math.isinf(v) else v for v in values] or [math.nan]


def value_in(row: Mapping[str, Any], name: str) -> Any:
    """Looks up a column in `row`, ignoring the case and spacing of its name."""
    if name in row:
        return row[name]
    by_key = {re.sub(r"[\s_.-]", "", folded(str(key))): value for key, value in row.items()}
    return by_key.get(re.sub(r"[\s_.-]", "", folded(name)))


def scaled(values: Any, scale: Mapping[str, float], scaling: str) -> Any:
    inputs = np.where(np.isfinite(values), values, scale["centre"])
    if scaling != "none":
        inputs = (inputs - scale["centre"]) * scale["factor"]
        inputs = np.arcsinh(inputs) if scaling == "robust" else inputs.clip(-1e4, 1e4)
    return np.where(np.isinf(values), np.where(values > 0, scale["most"], scale["least"]), inputs)


def binned(values: Any, scale: Mapping[str, float], bins: int) -> list[Any]:
    span = scale["most"] - scale["least"]
    rate = bins / span if span > 0 else 0

    def filled(value: Any, index: int) -> Any:
        return np.clip((value - scale["least"]) * rate - index, 0, 1)

    return [4 * (filled(values, index) - filled(0, index)) for index in range(bins)]


def shape_of(values: Any) -> Any:
    present = values[np.isfinite(values)]
    if len(set(present)) < 2:
        return np.zeros(len(values))
    centre, factor = present.mean(), 1 / present.std()
    least, most = (present.min() - centre) * factor, (present.max() - centre) * factor
    scale = {"centre": centre, "factor": factor, "least": least, "most": most}
    return scaled(values, scale, "standard")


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
        windows, version = data["windows"] is not None, self.config["version"]
        read = [
            channel_of(value_in(row, data["columns"][each["column"]]), each, windows, version)
            for each in data["inputs"]
        ]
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

    def rocket_features(self, frames: Any) -> Any:
        """The sums are in fp32 and in Lathe's order, so that the same outputs pass each bias."""
        kernels = {name: value.numpy() for name, value in self.part("rocket.").items()}
        patterns, steps = list(itertools.combinations(range(9), 3)), len(frames)
        features = []
        for index, dilation in enumerate(kernels["dilations"].astype(int)):
            summed = sum(frames[:, int(c)] for c in kernels["channels"][index] if c >= 0)
            padded = np.pad(summed, 4 * dilation)
            taps = [padded[tap * dilation :][:steps] for tap in range(9)]
            heavy: Any = sum(taps[tap] for tap in patterns[index % 84])
            outputs = heavy + heavy + heavy - sum(taps)
            if (index + index // 84) % 2 and steps > 8 * dilation:
                outputs = outputs[4 * dilation : -4 * dilation]
            excess = np.maximum(outputs[:, None] - kernels["biases"][index], 0)
            above = (excess > 0).sum(0)
            features += [above / len(outputs), excess.sum(0, float) / np.maximum(above, 1)]
        return np.concatenate(features)

    def logits(self, values: Any) -> Any:
        kind, hidden = self.config["architecture"], self.config["hidden"]
        if kind == "rocket":
            features = torch.tensor(self.rocket_features(values.numpy()), dtype=torch.float32)
            features = (features - self.weights["rocket.mean"]) * self.weights["rocket.factor"]
            return functional.linear(features, **self.part("head."))
        patch = self.config["patch"]
        values = torch.cat([values, values[-1:].expand(-len(values) % patch, -1)])
        if self.config.get("stem"):
            values = self.stem(values).unflatten(0, (-1, patch)).mean(1)
        else:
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

    def stem(self, values: Any) -> Any:
        steps = torch.arange(len(values))
        offsets = [-4, -3, -2, -1, 1, 2, 3, 4]
        changes = [values[(steps + each).clamp(0, len(values) - 1)] - values for each in offsets]
        size = (torch.stack(changes).abs().mean(0) + 1e-4).log() / 3 + 1
        inputs = torch.cat([*(change.sign() for change in changes), size, values], 1)
        return functional.linear(inputs, **self.part("stem.")).relu()

    def convolve(self, values: Any, index: int) -> Any:
        weights = self.part(f"layers.{index}.")
        outputs = functional.conv1d(
            values.T, weights["weight"], weights["bias"], 1, "same", 2 ** min(index, 6)
        ).T
        if not self.config.get("stem"):
            return outputs.relu()
        norm = self.part(f"layers.{index}.norm.")
        outputs = functional.layer_norm(outputs, outputs.shape[1:], **norm).relu()
        return values + outputs if index > 0 and outputs.shape == values.shape else outputs

    def layer(self, values: Any, index: int, width: int) -> Any:
        kind, weights = self.config["architecture"], self.part(f"layers.{index}.")
        if kind == "mlp":
            return functional.linear(values, **weights).relu()
        if kind == "cnn":
            return self.convolve(values, index)
        if kind == "transformer":
            module = torch.nn.TransformerEncoderLayer(
                width, self.config["heads"], 2 * width, norm_first=True
            )
        else:
            module = getattr(torch.nn, kind.upper())(values.shape[1], width, bidirectional=True)
        module.load_state_dict(weights)
        output = module.eval()(values)
        return output if kind == "transformer" else output[0]
