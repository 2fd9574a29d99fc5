"""The default match job on public data. Its figures are in docs/benchmarks/matching.md."""

import pytest
from peers.linkage import candidates_of, pairs_of, public_tables, reviewed

# F1 without labels, F1 with 600 reviewed labels, and the candidates' recall.
TARGETS = {
    "Amazon-Google": (0.63, 0.75, 0.98),
    "DBLP-ACM": (0.985, 0.99, 0.98),
    "Chicago": (0.88, 0.92, 0.9),
    "Historical": (0.86, 0.90, 0.9),
}


@pytest.mark.parametrize("name", TARGETS)
def test_public_tables_reach_their_targets(lathe, shared, name):
    without, labelled, recall = TARGETS[name]
    tables = public_tables(shared / "data", name)
    options = tables.write(lathe.folder)
    run = lathe("run", lathe.write_job(options))
    assert run["result"]["test"]["f1"] >= without
    assert run["result"]["test"]["candidate_recall"] >= recall
    run = reviewed(lathe, options, run, tables.true_pairs(), 600, 2)
    assert run["result"]["test"]["f1"] >= labelled


def test_known_names_find_the_others_across_scripts(lathe, shared):
    tables = public_tables(shared / "data", "Names")
    known = tables.truth.sample(5000, random_state=0)
    known.to_csv(lathe.folder / "known.csv", index=False)
    run = lathe("run", lathe.write_job(tables.write(lathe.folder) | {"data.labels": "known.csv"}))
    others = tables.true_pairs() - pairs_of(known)
    assert len(others & pairs_of(candidates_of(run))) >= 0.85 * len(others)
