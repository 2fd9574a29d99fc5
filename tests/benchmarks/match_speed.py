"""The match job beside Splink and sparse-dot-topn, and how it grows with the records.

Usage: match_speed.py SHARED [splink] [search] [growth] [RECORDS...]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from measure import ROOT, run_lathe
from peers.linkage import f1_of, generated_people, pairs_within, public_tables, read
from sklearn.feature_extraction.text import TfidfVectorizer
from sparse_dot_topn import sp_matmul_topn

THREADS = len(os.sched_getaffinity(0))
REPEATS = 3


def beside_splink(data: Path, folder: Path) -> None:
    tables = public_tables(data, "Historical")
    job = tables.write(folder)
    script = Path(__file__).with_name("match_with_splink.py")
    command = [sys.executable, str(script), job["data.left_table"], str(folder / "splink.csv")]
    ours, theirs = [], []
    for _ in range(REPEATS):
        start = time.perf_counter()
        result, _ = run_lathe(job, folder, watch=False)
        ours.append(time.perf_counter() - start)
        done = subprocess.run(command, check=True, capture_output=True, text=True)
        theirs.append(float(done.stdout.split()[-1]))
    clusters = read(folder / "splink.csv")
    f1 = f1_of(pairs_within(clusters["id"], clusters["cluster_id"]), tables.true_pairs())
    lathe, splink = statistics.median(ours), statistics.median(theirs)
    print(f"Historical: Lathe {lathe:.1f} s, F1 {100 * result['test']['f1']:.1f}; ", end="")
    print(f"Splink {splink:.1f} s, F1 {100 * f1:.1f}; {splink / lathe:.1f} times as fast")


def peer_search(tables: Any, most_frequent: float, count: int) -> tuple[float, set[frozenset[str]]]:
    """The seconds, and each record's nearest by TF-IDF of the 3-grams of all its columns."""
    sides = [table for table in (tables.left, tables.right) if table is not None]
    texts = [side.drop(columns="id").fillna("").agg(" ".join, axis=1) for side in sides]
    start = time.perf_counter()
    vectorizer = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 3), max_df=most_frequent, dtype=np.float32
    )
    vectors = vectorizer.fit_transform([text for side in texts for text in side])
    parts = [vectors[: len(texts[0])], vectors[len(texts[0]) :]][: len(sides)]
    found = [
        sp_matmul_topn(own, parts[-1 - side].T, count + (len(sides) == 1), n_threads=THREADS)
        for side, own in enumerate(parts)
    ]
    seconds = time.perf_counter() - start
    pairs: set[frozenset[str]] = set()
    for side, matrix in enumerate(found):
        rows, columns = matrix.nonzero()
        ids = sides[side]["id"].to_numpy()[rows], sides[-1 - side]["id"].to_numpy()[columns]
        pairs.update(map(frozenset, zip(*ids, strict=True)))
    return seconds, pairs


def beside_sparse_dot_topn(name: str, tables: Any, folder: Path) -> None:
    true = tables.true_pairs()
    (folder / "search.yaml").write_text(json.dumps(tables.write(folder)))
    command = [
        str(ROOT / "build/tests/bin/candidate_search"),
        str(folder / "search.yaml"),
        str(THREADS),
    ]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(REPEATS)]
    ours, recall = statistics.median(run["seconds"] for run in runs), runs[0]["true"] / len(true)
    print(f"{name}: Lathe {ours:.2f} s, recall {100 * recall:.1f}; ", end="", flush=True)
    # The peer gets its fastest setting that comes within 0.2 points of that recall.
    for most_frequent in (0.003, 0.01, 0.03, 0.1, 1.0):
        for count in (10, 20, 40):
            seconds, pairs = peer_search(tables, most_frequent, count)
            theirs = len(pairs & true) / len(true)
            if theirs >= recall - 0.002 or (most_frequent, count) == (1, 40):
                print(f"sparse-dot-topn {seconds:.2f} s, recall {100 * theirs:.1f} ", end="")
                print(f"(max_df {most_frequent}, top {count}); {seconds / ours:.1f} times as fast")
                return
            if theirs < recall - 0.1:
                break


def growth(counts: list[int], folder: Path) -> None:
    for count in counts:
        job = generated_people(count).write(folder / str(count))
        start = time.perf_counter()
        result, megabytes = run_lathe(job, folder / str(count))
        seconds = time.perf_counter() - start
        print(f"{count:,} records: {seconds:.1f} s, {megabytes:,.0f} MB, ", end="")
        print(
            f"F1 {100 * result['test']['f1']:.1f}, {result['candidates']:,} candidates", flush=True
        )


def main() -> None:
    data = Path(sys.argv[1]) / "data"
    counts = [int(word) for word in sys.argv[2:] if word.isdigit()]
    parts = sys.argv[2:] or ["splink", "search", "growth"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "splink" in parts:
            beside_splink(data, folder)
        if "search" in parts:
            for each in ("Amazon-Google", "DBLP-ACM", "Historical"):
                beside_sparse_dot_topn(each, public_tables(data, each), folder)
            beside_sparse_dot_topn("100,000 generated", generated_people(100_000), folder)
        if "growth" in parts:
            growth(counts or [100_000, 1_000_000], folder)


if __name__ == "__main__":
    main()
