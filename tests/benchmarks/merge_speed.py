"""Trains learned merges beside the reference's table, and embeds beside model2vec, alternately.

Usage: merge_speed.py SHARED [ROUNDS]

SHARED holds reference/starse, data/tatoeba-pairs and data/tatoeba-test. Training is 100 steps of
512 Japanese-English pairs, with 8,000 pieces, width 128 and the reference's maths, and counts the
steps alone. The reference gets tokenised batches and fused AdamW. Embedding takes a million lines,
with one vocabulary and its vectors, from a text file to a .npy file: the whole command
for Lathe, and for model2vec without its start. Each result is the median of the rounds.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import model2vec
import numpy as np
import sentencepiece
import tokenizers
import torch
from measure import run_lathe
from safetensors.numpy import load_file
from sentencepiece import sentencepiece_model_pb2
from translation_sets import japanese

STEPS, BATCH, DIM, LINES = 100, 512, 128, 1_000_000


def reference_training(pairs: list[list[list[int]]], vocabulary: int, buckets: int) -> float:
    from starse.online_merge import OnlineMergeTable

    embedding = torch.nn.Parameter(0.1 * torch.randn(vocabulary, DIM))
    table = OnlineMergeTable(buckets, DIM, 2, pair_key_base=vocabulary)
    weights = [embedding, *table.parameters()]
    optimizer = torch.optim.AdamW(weights, lr=0.02, fused=True)
    languages, labels, seconds = torch.tensor([0, 1] * BATCH), torch.arange(BATCH), 0.0
    for step in range(STEPS):
        sentences = [ids for pair in random.Random(step).sample(pairs, BATCH) for ids in pair]
        content = torch.tensor([token for ids in sentences for token in ids])
        segment = torch.tensor([i for i, ids in enumerate(sentences) for _ in ids])
        start = time.perf_counter()
        vectors = torch.nn.functional.embedding(content, embedding)
        pooled, _ = table.pool(
            vectors, content, segment, languages, 2 * BATCH, embedding_weight=embedding
        )
        logits = 10 * pooled[0::2] @ pooled[1::2].T
        loss = sum(torch.nn.functional.cross_entropy(each, labels) for each in (logits, logits.T))
        torch.autograd.backward(loss / 2)
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        seconds += time.perf_counter() - start
    return STEPS * BATCH / seconds


def static_model(folder: Path) -> model2vec.StaticModel:
    proto = sentencepiece_model_pb2.ModelProto.FromString((folder / "tokenizer.model").read_bytes())
    pieces = [(piece.piece, piece.score) for piece in proto.pieces]
    tokenizer = tokenizers.Tokenizer(tokenizers.models.Unigram(pieces, 1, byte_fallback=True))
    rules = proto.normalizer_spec.precompiled_charsmap
    tokenizer.normalizer = tokenizers.normalizers.Precompiled(rules)
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    vectors = load_file(folder / "compiled.safetensors")["embedding"]
    return model2vec.StaticModel(vectors, tokenizer, normalize=True)


def compare(title: str, rounds: int, contenders: dict[str, Callable[[], float]]) -> None:
    speeds = [[measure() for measure in contenders.values()] for _ in range(rounds)]
    for i, name in enumerate(contenders):
        ratios = [each[i] / each[0] for each in speeds]
        print(
            f"{title:26} {name:16} {statistics.median(each[i] for each in speeds):9,.0f}/s  "
            f"{statistics.median(ratios):5.2f} times ({min(ratios):.2f} to {max(ratios):.2f})",
            flush=True,
        )


def compare_training(data: dict[str, object], model: Path, folder: Path, rounds: int) -> None:
    pieces = sentencepiece.SentencePieceProcessor(str(model / "tokenizer.model"))
    lines = Path(str(data["train"])).read_text().splitlines()
    pairs = [pieces.encode(line.split("\t")) for line in lines]

    def lathe(options: dict[str, object], **training: object) -> float:
        job = {"job": "merges", "data": data, "compute": {"device": "cpu"}}
        job["model"] = {"tokenizer": str(model / "tokenizer.model"), **options}
        job["training"] = {"max_steps": STEPS, **training}
        return float(run_lathe(job, folder, watch=False)[0]["examples_per_second"])

    def at(buckets: int) -> dict[str, Callable[[], float]]:
        same = {"buckets": buckets, "min_count": 1, "residual": False, "bias": -2}
        return {
            "reference": lambda: reference_training(pairs, len(pieces), buckets),
            "Lathe, the same": lambda: lathe(dict(same), soft_warmup=0, merged_rate=1),
            "Lathe, defaults": lambda: lathe({"buckets": buckets}),
        }

    for buckets in (65_536, 262_144):
        compare(f"training, {buckets:,} buckets", rounds, at(buckets))


def compare_embedding(data: dict[str, object], model: Path, folder: Path, rounds: int) -> None:
    sentences = Path(str(data["train"])).read_text().replace("\t", "\n").splitlines()
    path = folder / "lines.txt"
    path.write_text("\n".join(random.Random(1).choices(sentences, k=LINES)) + "\n")
    peer = static_model(model)

    def theirs() -> float:
        start = time.perf_counter()
        np.save(folder / "theirs.npy", peer.encode(path.read_text().splitlines()))
        return LINES / (time.perf_counter() - start)

    def ours() -> float:
        job = {"job": "predict", "model": {"source": str(model)}, "data": {"input": str(path)}}
        with tempfile.TemporaryDirectory() as scratch:
            start = time.perf_counter()
            run_lathe(job, Path(scratch), watch=False)
            return LINES / (time.perf_counter() - start)

    compare("embedding", rounds, {"model2vec": theirs, "Lathe": ours})


def main(shared: Path, rounds: int) -> None:
    sys.path.insert(0, str(shared / "reference"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        data = japanese(shared, folder)
        run_lathe({"job": "merges", "data": data}, folder, watch=False)
        model = next(folder.glob("runs/*/output"))
        compare_training(data, model, folder, rounds)
        compare_embedding(data, model, folder, rounds)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 3)
