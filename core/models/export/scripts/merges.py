"""Embeds sentences as Lathe does."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

SPACE = "\u2581"


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def load_encoder(folder: Path, version: int) -> tuple[Any, int | None, int | None]:
    """Returns the tokenizer's encode function, the unknown token's id and a lone space's id."""
    if (folder / "tokenizer.model").exists() and not (folder / "tokenizer.json").exists():
        import sentencepiece

        pieces = sentencepiece.SentencePieceProcessor(str(folder / "tokenizer.model"))
        return pieces.encode, pieces.unk_id(), pieces.piece_to_id(SPACE)
    import transformers

    kinds = {
        "tokenizer.json": transformers.PreTrainedTokenizerFast,
        "vocab.txt": transformers.BertTokenizer,
        "vocab.json": transformers.RobertaTokenizer,
        "sentencepiece.bpe.model": transformers.XLMRobertaTokenizer,
    }
    kind = next(kind for name, kind in kinds.items() if (folder / name).exists())
    settings = folder / "tokenizer_config.json"
    if version > 1 and settings.exists() and read_json(settings).get("tokenizer_class"):
        kind = transformers.AutoTokenizer
    tokenizer = kind.from_pretrained(folder)
    vocabulary = tokenizer.get_vocab()
    model = json.loads(tokenizer.backend_tokenizer.to_str())["model"]
    return (
        lambda text: tokenizer.encode(text, add_special_tokens=False),
        model.get("unk_id", vocabulary.get(model.get("unk_token"))),
        vocabulary.get(SPACE),
    )


class Model:
    def __init__(self, folder: str | Path, average_unknown: bool = False) -> None:
        """`average_unknown` is Lathe's `model.unknown_tokens: average`."""
        folder = Path(folder)
        config = read_json(folder / "config.json")
        self.languages: list[str] = config["languages"]
        self.encode, self.unknown, self.space = load_encoder(folder, config["version"])
        self.average_unknown = average_unknown
        self.table = load_file(folder / "compiled.safetensors")
        self.odds = load_file(folder / "pairs.safetensors")["token_log_probabilities"]
        keys = (divmod(key, len(self.odds)) for key in self.table["compiled_pair_keys"].tolist())
        self.pairs = {pair: place for place, pair in enumerate(keys)}

    def known(self, ids: list[int]) -> list[int]:
        """Drops unknown tokens, and the lone space that starts an unknown word."""
        return [
            token
            for i, token in enumerate(ids)
            if token != self.unknown and ids[i : i + 2] != [self.space, self.unknown]
        ]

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
        """Embeds a text. The default language is the one in which its tokens are likeliest."""
        ids = self.encode(text) if self.average_unknown else self.known(self.encode(text))
        place = self.languages.index(language) if language else self.odds[ids].sum(0).argmax()
        total = np.sum(self.rows(ids, place), axis=0)
        if not np.any(total):
            total = self.table["embedding"][ids].sum(0)
        return total / (np.linalg.norm(total) or 1)
