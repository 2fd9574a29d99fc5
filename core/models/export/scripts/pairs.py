"""Scores pairs of records as Lathe does."""

import math
import re
from collections.abc import Mapping
from pathlib import Path

import torch
import transformers
import yaml

Record = str | Mapping[str, object]


def loose(name: str) -> str:
    """Normalises a field name, so that names match whatever their case or spacing."""
    return re.sub(r"[\s_.-]", "", name.casefold())


def cell_text(value: object) -> str:
    missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if missing else str(value).strip(" \t\n\r\f\v")


def joined_code(found: re.Match[str]) -> str:
    is_code = re.search("[0-9]", found[0]) and re.search("[A-Za-z]", found[0])
    inner = "(?<=[A-Za-z])[-/](?=[0-9A-Za-z])|(?<=[0-9])[-/](?=[A-Za-z])"
    return re.sub(inner, "", found[0]) if is_code else found[0]


class Model:
    def __init__(self, folder: str | Path) -> None:
        meta = yaml.safe_load(Path(folder, "lathe_meta.yaml").read_text(encoding="utf-8"))
        self.fields: list[str] = meta["input"]["fields"]
        self.max_length: int = meta["input"]["max_length"]
        self.cuts_fields: bool = meta["version"] > 1 and bool(self.fields)
        self.joins_codes: bool = meta["fingerprint"].get("model.join_codes") is True
        self.threshold: float = meta["threshold"]
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.network = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder, dtype=torch.float32
        ).eval()

    def text(self, record: Record) -> str:
        if isinstance(record, str):
            return record
        cells = {loose(name): value for name, value in record.items()}
        known = {loose(field) for field in self.fields}
        if not known or (known - cells.keys() and cells.keys() - known):
            raise ValueError(f"The model reads {self.fields or 'plain text'}, not {list(record)}.")
        values = (
            (field, cell_text(record.get(field, cells.get(loose(field))))) for field in self.fields
        )
        return " | ".join(f"{field}: {value}" for field, value in values if value)

    def parts(self, text: str) -> list[str]:
        """Splits a record's text. The fields' names are at the odd places."""
        names = "|".join(map(re.escape, self.fields))
        return re.split(rf"((?:^| \| )(?:{names}):)(?= )", text) if names else [text]

    def prepared(self, text: str) -> str:
        """The text as the model reads it: with KX-TG9343 as KXTG9343, if it was trained so."""
        return "".join(
            re.sub(r"[^ \t\n\r]+", joined_code, part)
            if self.joins_codes and not index % 2
            else part
            for index, part in enumerate(self.parts(text))
        )

    def placed_tokens(self, text: str) -> list[tuple[int, int]]:
        """Each token id with its 1-based position in its field's value; 0 in a field's name."""
        parts = self.parts(text)
        encoded = self.tokenizer(parts, add_special_tokens=False, verbose=False).input_ids
        return [
            (token, 0 if index % 2 else place)
            for index, ids in enumerate(encoded)
            for place, token in enumerate(ids, 1)
        ]

    def cut_fields(self, texts: list[str]) -> dict[str, list[int]]:
        """Cuts every value to the greatest length at which the pair fits."""
        room = self.max_length - self.tokenizer.num_special_tokens_to_add(pair=True)
        records = [self.placed_tokens(text) for text in texts]
        places = sorted(place for record in records for _, place in record)
        cap = max(1, places[room] - 1) if len(places) > room else room + 1
        left, right = ([token for token, place in record if place <= cap] for record in records)
        shorter = min(len(left), len(right), room // 2)
        kept = shorter if len(left) <= len(right) else min(len(left), room - shorter)
        sides = {0: left[:kept], 1: right[: room - kept]}

        frame = self.tokenizer("a", "a")  # a dummy pair gives special tokens and token types
        inputs: dict[str, list[int]] = {name: [] for name in frame}
        for at, side in enumerate(frame.sequence_ids()):
            ids = [frame.input_ids[at]] if side is None else sides.pop(side, [])
            for name, values in inputs.items():
                values += ids if name == "input_ids" else [frame[name][at]] * len(ids)
        return inputs

    def encode(self, left: Record, right: Record) -> dict[str, list[int]]:
        """The model's inputs for a pair, truncated as in training."""
        texts = [self.prepared(self.text(record)) for record in (left, right)]
        whole = self.tokenizer(texts[:1], texts[1:], verbose=False)
        if self.cuts_fields and len(whole.input_ids[0]) > self.max_length:
            return self.cut_fields(texts)
        inputs = self.tokenizer(
            texts[:1], texts[1:], truncation="longest_first", max_length=self.max_length
        )
        return {name: values[0] for name, values in inputs.items()}

    def score(self, left: Record, right: Record) -> float:
        """The probability that the records match.

        At `threshold` or above, they count as a match.
        """
        inputs = {name: torch.tensor([ids]) for name, ids in self.encode(left, right).items()}
        with torch.no_grad():
            return float(self.network(**inputs).logits[0, 0].double().sigmoid())
