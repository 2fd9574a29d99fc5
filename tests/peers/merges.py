"""Merges jobs, and the reference's table with a Lathe model's weights."""

import sys
from pathlib import Path

import sentencepiece
import torch
from peers.harness import dotted
from peers.texts import lines_of, load
from safetensors.torch import load_file


def merges_job(lathe, data, **changes):
    """A merges job of 30 steps on the example's first two languages, merging from the start."""
    options = {
        "job": "merges",
        "data.train": str(data / "train.tsv"),
        "data.test": str(data / "test.tsv"),
        "data.languages": ["en", "ja"],
        "model.tokenizer": str(data / "tokenizer.model"),
        "model.dim": 24,
        "model.rank": 5,
        "model.buckets": 997,
        "model.bias": 0.1,
        "training.soft_warmup": 0,
        "training.max_steps": 30,
        "training.batch_size": 32,
        "compute.device": "cpu",
        "compute.threads": 1,
    }
    return lathe.write_job(options | dotted(changes))


def pairs_of(path):
    return [line.split("\t")[:2] for line in lines_of(path)[1:]]


def checkpoint(run, step):
    return Path(run["folder"]) / f"checkpoints/step-{step:08}"


class Reference:
    def __init__(self, shared, folder, compiled=False):
        sys.path.insert(0, str(shared / "reference"))
        sys.dont_write_bytecode = True
        from starse.online_merge import OnlineMergeTable

        self.config = config = load(folder / "config.json")
        self.pieces = sentencepiece.SentencePieceProcessor(str(folder / "tokenizer.model"))
        weights = load_file(folder / f"{'compiled' if compiled else 'model'}.safetensors")
        self.embedding = weights.pop("embedding").requires_grad_()
        size = config["vocab_size"]
        self.table = OnlineMergeTable(
            *(config["buckets"], config["dim"], len(config["languages"])),
            rank=config["rank"],
            pair_key_base=size,
            **{name: value for name, value in weights.items() if name.startswith("compiled")},
        )
        if not compiled:  # Lathe stores the buckets that some pair reaches, in their order
            keys = load_file(folder / "pairs.safetensors")["keys"]
            self.reached = self.table._hash(keys // size, keys % size).unique()
            for name in ["merged", "score_hash"]:
                whole = torch.zeros_like(getattr(self.table, name))
                weights[name] = whole.index_copy(0, self.reached, weights[name])
        self.table.load_state_dict(weights, strict=compiled)

    def pack(self, texts, languages):
        ids = self.pieces.encode(texts)
        content = torch.tensor([token for each in ids for token in each])
        segment = torch.tensor([i for i, each in enumerate(ids) for _ in each])
        return ids, content, segment, torch.tensor(languages)

    def pool(self, texts, languages):
        """The embeddings, and the chosen edges of each sentence."""
        ids, content, segment, language = self.pack(texts, languages)
        vectors, count = self.embedding[content], len(texts)
        pooled, chosen = self.table.pool(
            vectors, content, segment, language, count, embedding_weight=self.embedding
        )
        return pooled, [
            row[: len(each) - 1].tolist() for row, each in zip(chosen, ids, strict=True)
        ]

    def plain_pool(self, texts, languages, soft):
        """Pools sentence by sentence, with the soft warm-up and residuals the reference lacks."""
        from starse.structured_tokenizer import batched_matching

        table, sums = self.table, []
        for ids, language in zip(self.pieces.encode(texts), languages, strict=True):
            ids = torch.tensor(ids)
            left, right, own = ids[:-1], ids[1:], torch.tensor(language).expand(len(ids) - 1)
            bucket = table._hash(left, right)
            if soft:
                edges = torch.sigmoid(table.score_hash[bucket] + table.language_bias[own])
            else:
                scores = table.edge_scores(left, right, own, self.embedding)[None]
                found = batched_matching(scores, torch.ones_like(scores, dtype=torch.bool))
                edges = (found.map_edges + found.marginals - found.marginals.detach())[0]
            padded = torch.nn.functional.pad(edges, (1, 1))
            shares = 1 - (padded[:-1] + padded[1:]) / 2 * (not self.config["residual"])
            sums.append(shares @ self.embedding[ids] + edges @ table.merged[bucket])
        return torch.nn.functional.normalize(torch.stack(sums))

    def gradients(self):
        found = {name: weight.grad for name, weight in self.table.named_parameters()}
        for name in ["merged", "score_hash"]:
            found[name] = found[name][self.reached]
        return found | {"embedding": self.embedding.grad}


def contrastive_loss(pooled, scale=10):
    logits = scale * pooled[0::2] @ pooled[1::2].T
    labels = torch.arange(len(logits))
    return sum(torch.nn.functional.cross_entropy(each, labels) for each in (logits, logits.T)) / 2
