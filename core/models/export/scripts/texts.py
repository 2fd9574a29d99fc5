"""Classifies a text as Lathe does."""

import math
from collections.abc import Mapping
from pathlib import Path

import torch
import transformers
import yaml


class Model:
    def __init__(self, folder: str | Path) -> None:
        meta = yaml.safe_load(Path(folder, "lathe_meta.yaml").read_text(encoding="utf-8"))
        self.fields: list[str] = meta["input"]["fields"]
        self.max_length: int = meta["input"]["max_length"]
        self.classes: list[str] = meta["classes"]
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.network = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder, dtype=torch.float32
        ).eval()

    def text(self, row: str | Mapping[str, object]) -> str:
        if isinstance(row, str):
            return row
        if not self.fields or set(self.fields) - row.keys():
            raise ValueError(f"The model reads {self.fields or 'plain text'}, not {list(row)}.")
        parts = []
        for field in self.fields:
            value = row[field]
            missing = value is None or (isinstance(value, float) and math.isnan(value))
            if text := "" if missing else str(value).strip(" \t\n\r\f\v"):
                parts.append(f"{field}: {text}")
        return " | ".join(parts)

    def score(self, row: str | Mapping[str, object]) -> dict[str, float]:
        """The probability of each class."""
        text = self.text(row).replace("\r\n", "\n")
        inputs = self.tokenizer(
            text, truncation=True, max_length=self.max_length, return_tensors="pt"
        )
        with torch.no_grad():
            probabilities = self.network(**inputs).logits[0].double().softmax(0)
        return dict(zip(self.classes, probabilities.tolist(), strict=True))
