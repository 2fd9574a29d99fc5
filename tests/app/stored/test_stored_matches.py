"""Match runs of format version 1 can be reviewed, learned from and resumed."""

import json
import tarfile

from peers.harness import ROOT
from peers.linkage import matches_of, output_of, read


def test_a_stored_match_run_keeps_its_answers_and_its_cluster_ids(lathe):
    with tarfile.open(ROOT / "tests/formats/matches-1.tar.xz") as archive:
        archive.extractall(lathe.folder)
    expected = json.loads((lathe.folder / "expected.json").read_text())
    assert lathe("review", "reviewed", "--next", len(expected)) == expected
    stored = lathe("show", "reviewed")
    learned = lathe("review", "reviewed", "--learn")
    assert learned["result"]["labels"] == 2
    before, after = (read(output_of(run) / "clusters.csv")["cluster"] for run in (stored, learned))
    assert (before == after).mean() > 0.8
    assert len(matches_of(lathe("resume", "stopped")) ^ matches_of(stored)) < 10
