"""Scores pairs of records as Lathe does."""

from collections.abc import Mapping
from pathlib import Path

import torch
import transformers
import yaml

Record = str | Mapping[str, str]


class Model:
    def __init__(self, folder: str | Path) -> None:
        meta = yaml.safe_load(Path(folder, "lathe_meta.yaml").read_text(encoding="utf-8"))
        self.fields: list[str] = meta["input"]["fields"]
        self.max_length: int = meta["input"]["max_length"]
        self.threshold: float = meta["threshold"]
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.network = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder, dtype=torch.float32
        ).eval()

    def text(self, record: Record) -> str:
        if isinstance(record, str):
            return record
        values = ((field, record.get(field, "").strip(" \t\n\r\f\v")) for field in self.fields)
        return " | ".join(f"{field}: {value}" for field, value in values if value)

    def score(self, left: Record, right: Record) -> float:
        """The probability of a match. From `threshold` on, it counts as one."""
        inputs = self.tokenizer(
            [self.text(left)],
            [self.text(right)],
            truncation="longest_first",
            max_length=self.max_length,
            return_tensors="pt",
        )
        with torch.no_grad():
            return float(self.network(**inputs).logits[0, 0].double().sigmoid())
