"""Trains a published model of each newer architecture with Lathe and with tuned Transformers.

Usage: architecture_speed.py SHARED [CASE...] [--turns N]

It takes Amazon-Google's pairs and counts the optimiser's steps, as cross_encoder_speed.py does.
"""

from functools import partial
from pathlib import Path
from statistics import median

from cross_encoder_speed import (
    SHORT,
    Case,
    peer_turn,
    run_chosen_cases,
    take_turns,
    train_lathe,
    write_case,
)

CASES: dict[str, Case] = {
    "distilbert": ("distilbert/distilbert-base-uncased", SHORT, 128, 32, 5, 0),
    "mpnet": ("sentence-transformers/all-mpnet-base-v2", SHORT, 128, 32, 4, 0),
    "modernbert": ("answerdotai/ModernBERT-base", SHORT, 128, 32, 4, 0),
    "deberta-v3": ("cross-encoder/nli-deberta-v3-xsmall", SHORT, 128, 32, 8, 0),
}


def run_case(shared: Path, folder: Path, name: str, turns: int) -> None:
    case = write_case(shared, folder, CASES[name])
    peer = partial(peer_turn, folder, "training Transformers, tuned")
    results = take_turns({"Lathe": partial(train_lathe, folder, case), "Transformers": peer}, turns)
    ratios = [ours.speed / theirs.speed for ours, theirs in zip(*results.values(), strict=True)]
    cells = [
        f"{racer} {median(t.speed for t in each):.1f}/s, {max(t.megabytes for t in each):.0f} MB"
        for racer, each in results.items()
    ]
    spread = f"ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(name, *cells, spread, sep="; ", flush=True)


if __name__ == "__main__":
    run_chosen_cases(__doc__, list(CASES), run_case)
