"""The files of tokenized pairs, which ranks, resumes and other runs share."""

from pathlib import Path

import pytest
from peers.harness import MODELS, flip_byte

ONE_FILE = {"data__validation": None, "data__test": None, "training__max_steps": 2}


def token_files(run):
    return sorted(Path(run["folder"], "tokens").iterdir())


def inodes(run):
    return {file.stat().st_ino for file in token_files(run)}


def test_runs_share_a_file_when_its_tokens_are_the_same(lathe):
    job = lathe.job(**ONE_FILE)
    first = lathe("run", job, "--stop-at", 1)
    (inode,) = inodes(first)
    assert inodes(lathe("resume", first["id"], "--set=compute.ranks=2")) == {inode}
    assert inodes(lathe("run", job, "--set=seed=1", "--set=training.learning_rate=0.1")) == {inode}
    for change in (
        "model.max_length=16",
        f"model.source={MODELS / 'roberta'}",
        f"data.train={MODELS / 'test.csv'}",
    ):
        assert inodes(lathe("run", job, "--set", change)) != {inode}


def test_a_sweep_that_starts_at_once_tokenizes_once(lathe):
    runs = lathe("sweep", lathe.job(**ONE_FILE), "--vary", "seed=1,2,3")
    assert len(set.union(*(inodes(lathe("wait", run["id"])) for run in runs))) == 1


@pytest.mark.parametrize("damage", [flip_byte, Path.unlink, lambda file: file.write_bytes(b"")])
def test_a_damaged_file_is_made_again(lathe, unbroken, damage):
    lathe("run", lathe.job(), "--stop-at", 1)  # whose links are damaged too
    run = lathe("run", lathe.job(), "--stop-at", 7)
    for file in token_files(run):
        damage(file)
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken


def test_a_kill_while_tokenizing_leaves_nothing_behind(lathe, unbroken):
    run = lathe("run", lathe.job(), fault="kill write /tokens/ 2", status=1)
    run = lathe("resume", run["id"])
    assert lathe.outcome(run) == unbroken
    assert [file.suffix for file in token_files(run)] == [".bin"] * 3
