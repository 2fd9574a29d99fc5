"""The files of a run that nothing could make again come back from their spare copies."""

import json
import os
import shutil
from pathlib import Path

import pytest
from peers.harness import flip_byte


def change(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new, 1))


@pytest.fixture
def finished(lathe, trained):
    shutil.copytree(trained[0].workspace, lathe.workspace)
    return lathe("label", trained[1]["id"], "--tag=kept", "--note=seven")


def test_a_stopped_run_goes_on_without_its_records_and_its_curves(lathe, unbroken):
    run = lathe("run", lathe.job(name="mine"), "--stop-at", 5)
    for step in (12, 23):
        lathe("resume", run["id"], "--stop-at", step)
    folder = Path(run["folder"])
    first, second, third = sorted(folder.glob("events.*"))
    first.unlink()
    flip_byte(second)
    os.truncate(third, 300)
    for name in ("run.json", "labels.json", "progress.json"):
        (folder / name).unlink()
    options = (folder / "config.yaml").read_text()
    (folder / "config.yaml").write_text(options[: options.index("training:")])

    (listed,) = lathe("list")
    assert (listed["name"], listed["state"]) == ("mine", "stopped")
    assert "run.json is damaged, so its spare copy is read" in listed["cause"]
    assert lathe.outcome(lathe("resume", "mine")) == unbroken
    log = lathe.log(run)
    assert log.count("its spare copy was put back") == 7
    assert "Resumed from step-00000023" in log


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("run.json", b'"finished"', b'"finishee"'),
        ("run.json", b'"version": 1', b'"version": 3'),
        ("labels.json", b'"tags"', b'"tagr"'),
        ("labels.json", b"{", b"\0" * 40),
        ("result.json", b'"f1": 0', b'"f1": O'),
        ("config.yaml", b"seed:", b"seee:"),
    ],
)
def test_a_finished_run_is_put_right_by_a_resume(lathe, finished, name, old, new):
    file = Path(finished["folder"], name)
    whole = file.read_bytes()
    change(file, old, new)
    assert lathe("list")[0] | {"cause": None} == finished
    assert lathe("resume", finished["id"]) == finished
    assert file.read_bytes() == whole
    assert Path(f"{file}.damaged").read_bytes() == whole.replace(old, new, 1)
    assert "has finished" in lathe.refusal("resume", finished["id"])


@pytest.mark.parametrize(
    ("name", "old", "new", "field"),
    [
        ("labels.json", b"seven", b"sever", "note"),
        ("run.json", b'"created": 1', b'"created": 2', "created"),
        ("result.json", b'"best_step": ', b'"best_step":9', "result"),
        ("progress.json", b'"step": 30', b'"step": 31', "step"),
    ],
)
def test_one_changed_character_stands_and_is_named(lathe, finished, name, old, new, field):
    assert lathe("show", finished["id"])["edited"] == []
    file = Path(finished["folder"], name)
    change(file, old, new)
    edited = file.read_bytes()
    (listed,) = lathe("list")
    assert [key for key in finished if listed[key] != finished[key]] == [field]
    assert lathe("show", finished["id"])["edited"] == [name]
    assert "has finished" in lathe.refusal("resume", finished["id"])
    assert file.read_bytes() == edited


def test_damaged_copies_are_not_believed(lathe, finished, unbroken):
    spare = Path(finished["folder"], ".spare")
    change(spare / "labels.json", b"seven", b"sever")
    flip_byte(*spare.glob("metrics.*"))
    assert "has finished" in lathe.refusal("resume", finished["id"])
    assert lathe("list") == [finished]
    assert lathe.points(finished) == unbroken["points"]


def test_an_edit_is_no_damage(lathe):
    run = lathe("run", lathe.job(), "--stop-at", 1)
    labels = Path(run["folder"], "labels.json")
    labels.write_text(json.dumps(json.loads(labels.read_text()) | {"note": "by hand"}))
    change(Path(run["folder"], "config.yaml"), b"epochs: 3", b"epochs: 5")
    assert "training.epochs changed from 3 to 5" in lathe.refusal("resume", run["id"])
    assert [(each["note"], each["cause"]) for each in lathe("list")] == [("by hand", None)]


def test_a_changed_byte_in_the_registry_is_not_shown(lathe, finished):
    lathe("list")
    change(lathe.workspace / "registry.sqlite", b"seven", b"sever")
    assert lathe("list") == [finished]
    assert b"sever" not in (lathe.workspace / "registry.sqlite").read_bytes()


def test_a_kill_leaves_no_draft_behind_a_resume(lathe):
    run = lathe("run", lathe.job(), fault="kill write .test.csv 1", status=1)
    assert list(Path(run["folder"]).rglob("*.partial"))
    lathe("resume", run["id"])
    assert list(Path(run["folder"]).rglob("*.partial")) == []
