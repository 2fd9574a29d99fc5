"""Measures what sentence vectors would add to the match job, as a further view of the records.

Usage: dense_view.py SHARED [SET...]

It prints the candidates' recall with each record's ten nearest by cosine added. It also prints the
best F1 of the job's scores, and of a logistic regression on those and the cosine. That is fitted to
the truth, so the gain is more than the job could have.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from peers.harness import Lathe
from peers.linkage import candidates_of, output_of, pairs_of, public_tables
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve


def vectors_of(lathe: Any, table: Any) -> dict[str, Any]:
    texts = [" ".join(" ".join(row).split()) for row in table.drop(columns="id").to_numpy()]
    (lathe.folder / "texts.txt").write_text("\n".join(texts) + "\n", encoding="utf-8")
    model = "sentence-transformers/all-MiniLM-L6-v2"
    run = lathe("run", lathe.predict_job(model, "texts.txt", compute__threads=0))
    return dict(zip(table["id"], np.load(output_of(run) / "embeddings.npy"), strict=True))


def best_f1(truth: list[bool], scores: Any) -> str:
    precision, recall, _ = precision_recall_curve(truth, scores)
    return f"{100 * np.max(2 * precision * recall / (precision + recall + 1e-12)):.1f}"


def measure(lathe: Any, tables: Any) -> str:
    found = candidates_of(lathe("run", lathe.write_job(tables.write(lathe.folder))))
    left, right = vectors_of(lathe, tables.left), vectors_of(lathe, tables.right)
    names, matrix = np.array(list(right)), np.stack(list(right.values()))
    near = {frozenset((a, b)) for a, v in left.items() for b in names[np.argsort(-matrix @ v)[:10]]}
    true = {frozenset(pair) for pair in tables.true_pairs()}
    own = {frozenset(pair) for pair in pairs_of(found)}
    recalls = [f"{100 * len(true & pairs) / len(true):.1f}" for pairs in (own, own | near)]

    ids = list(zip(found["left_id"], found["right_id"], strict=True))
    truth = [frozenset(pair) in true for pair in ids]
    both = np.c_[logit(found["score"].clip(1e-6, 1 - 1e-6)), [left[a] @ right[b] for a, b in ids]]
    fitted = LogisticRegression(C=100).fit(both, truth).decision_function(both)
    scores = best_f1(truth, both[:, 0]), best_f1(truth, fitted)
    return (
        f"recall {recalls[0]}, with vectors {recalls[1]}; F1 {scores[0]}, with vectors {scores[1]}"
    )


if __name__ == "__main__":
    for name in sys.argv[2:] or ["Amazon-Google", "Abt-Buy"]:
        with tempfile.TemporaryDirectory() as folder:
            tables = public_tables(Path(sys.argv[1]) / "data", name)
            print(f"{name}: {measure(Lathe(Path(folder)), tables)}", flush=True)
