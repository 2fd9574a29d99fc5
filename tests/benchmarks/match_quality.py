"""The default match job's F1 over all pairs: without labels, and with 600 that Review asked for.

Usage: match_quality.py SHARED [--encoder] [SET...]

With --encoder, a cross-encoder is then fine-tuned on those labels and given to the job.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from measure import MINI_LM
from peers.harness import Lathe
from peers.linkage import (
    candidates_of,
    generated_organisations,
    output_of,
    pairs_of,
    public_tables,
    reviewed,
)

SETS = ["Amazon-Google", "DBLP-ACM", "Chicago", "Historical", "Names", "Abt-Buy", "Dirty"]


def percent(run: dict[str, Any], metric: str = "f1") -> str:
    return f"{100 * run['result']['test'][metric]:.1f}"


def with_encoder(lathe: Any, options: dict[str, Any]) -> str:
    labels = str(lathe.folder / "answers.csv")
    training = {"job": "cross-encoder", "data.train": labels, "model.source": MINI_LM}
    training["data.left_table"] = options["data.left_table"]
    training["data.right_table"] = options.get("data.right_table", options["data.left_table"])
    model = str(output_of(lathe("run", lathe.write_job(training))))
    alone, both = (
        lathe("run", lathe.write_job(options | {"data.labels": given, "model.source": model}))
        for given in (None, labels)
    )
    pairs = both["result"]["encoder_pairs"]
    return f"{percent(both)} with a cross-encoder on {pairs} pairs, {percent(alone)} with it alone"


def with_known_pairs(lathe: Any, tables: Any, options: dict[str, Any]) -> str:
    known = tables.truth.sample(5000, random_state=0)
    known.to_csv(lathe.folder / "known.csv", index=False)
    run = lathe("run", lathe.write_job(options | {"data.labels": "known.csv"}))
    others = tables.true_pairs() - pairs_of(known)
    candidates = candidates_of(run)
    recall = len(others & pairs_of(candidates)) / len(others)
    best = candidates.loc[candidates.groupby("left_id")["score"].idxmax()]
    first = len(others & pairs_of(best)) / len(others)
    return (
        f"{percent(run)} with 5,000 known pairs; of the others, the candidates hold "
        f"{100 * recall:.1f} and {100 * first:.1f} rank first"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("sets", nargs="*", default=[*SETS, "Organisations"])
    parser.add_argument("--encoder", action="store_true")
    given = parser.parse_intermixed_args()
    for name in given.sets:
        if name == "Organisations":
            tables = generated_organisations(300, largest=800, seed=11)
        else:
            tables = public_tables(given.shared / "data", name)
        with tempfile.TemporaryDirectory() as folder:
            lathe = Lathe(Path(folder))
            options = tables.write(lathe.folder)
            run = lathe("run", lathe.write_job(options))
            found = [f"candidate recall {percent(run, 'candidate_recall')}", f"F1 {percent(run)}"]
            last = reviewed(lathe, options, run, tables.true_pairs(), 600, 4)
            found.append(f"{percent(last)} with 600 labels")
            if given.encoder:
                found.append(with_encoder(lathe, options))
            if name == "Names":
                found.append(with_known_pairs(lathe, tables, options))
        print(f"{name}: {', '.join(found)}", flush=True)


if __name__ == "__main__":
    main()
