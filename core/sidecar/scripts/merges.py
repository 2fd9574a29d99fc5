"""Embeds sentences as Lathe does."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file


def load_encoder(folder: Path) -> Any:
    if (folder / "tokenizer.model").exists() and not (folder / "tokenizer.json").exists():
        import sentencepiece

        return sentencepiece.SentencePieceProcessor(str(folder / "tokenizer.model")).encode
    import transformers

    kinds = {
        "tokenizer.json": transformers.PreTrainedTokenizerFast,
        "vocab.txt": transformers.BertTokenizer,
        "vocab.json": transformers.RobertaTokenizer,
        "sentencepiece.bpe.model": transformers.XLMRobertaTokenizer,
    }
    kind = next(kind for name, kind in kinds.items() if (folder / name).exists())
    tokenizer = kind.from_pretrained(folder)
    return lambda text: tokenizer.encode(text, add_special_tokens=False)


class Model:
    def __init__(self, folder: str | Path) -> None:
        folder = Path(folder)
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.languages: list[str] = config["languages"]
        self.encode = load_encoder(folder)
        self.table = load_file(folder / "compiled.safetensors")
        self.odds = load_file(folder / "pairs.safetensors")["token_log_probabilities"]
        keys = (divmod(key, len(self.odds)) for key in self.table["compiled_pair_keys"].tolist())
        self.pairs = {pair: place for place, pair in enumerate(keys)}

    def rows(self, ids: list[int], language: int) -> list[Any]:
        """A vector for each token, after the best set of merges that do not overlap."""
        pairs = [self.pairs.get(pair) for pair in zip(ids, ids[1:], strict=False)]
        scores = self.table["compiled_pair_scores"] + self.table["language_bias"][language]
        lead, gains = 0.0, []
        for pair in pairs:
            lead = 0.0 if pair is None else max(0.0, scores[pair] - lead)
            gains.append(lead > 0)
        rows, last = [], len(ids) - 1
        while last >= 0:
            merged = last > 0 and gains[last - 1]
            rows.append(
                self.table["merged"][pairs[last - 1]]
                if merged
                else self.table["embedding"][ids[last]]
            )
            last -= 2 if merged else 1
        return rows

    def embed(self, text: str, language: str | None = None) -> Any:
        """Without a language, it takes the one in which the tokens are likeliest."""
        ids = self.encode(text)
        place = self.languages.index(language) if language else self.odds[ids].sum(0).argmax()
        total = np.sum(self.rows(ids, place), axis=0)
        if not np.any(total):
            total = self.table["embedding"][ids].sum(0)
        return total / (np.linalg.norm(total) or 1)
