"""Who can read a workspace, what a user sees of another's run, and what is never written over."""

import json
import os
import stat
import struct
from pathlib import Path

import pytest
from peers.harness import BUILD


@pytest.fixture
def job(lathe):
    (lathe.folder / "log").mkdir()
    (lathe.folder / "log/metrics.csv").write_text("step,loss\n1,2\n")
    return lathe.write_job({"job": "command", "command": "true"})


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode) & 0o777


def under_umask(lathe, umask, *words):
    process = lathe.start(*words, "--json", umask=umask)
    answer = json.loads(process.communicate()[0])
    assert process.returncode == 0
    return answer


@pytest.mark.parametrize("umask", [0o000, 0o022])
@pytest.mark.parametrize("words", [["run", "job-0.yaml"], ["import", "log"], ["queue", "pause"]])
def test_a_new_workspace_is_its_owners_alone(lathe, job, umask, words):
    under_umask(lathe, umask, *words, "--workspace", "new/workspace/")
    assert mode_of(lathe.folder / "new/workspace") == 0o700


def test_a_folder_that_the_user_made_or_opened_stays_shared(lathe, job):
    under_umask(lathe, 0o022, "run", job)
    lathe.workspace.chmod(0o755)
    under_umask(lathe, 0o022, "run", job)
    paths = [lathe.workspace, *lathe.workspace.rglob("*")]
    # A script's project may be closed to those who can read the workspace.
    assert {path.name for path in paths if not mode_of(path) & 0o004} == {"code.zip"}


def test_a_setgid_group_shares_a_new_workspace(lathe, job):
    lathe.folder.chmod(0o2775)
    under_umask(lathe, 0o002, "run", job)
    assert mode_of(lathe.workspace) == 0o770


def test_a_default_acl_shares_a_new_workspace(lathe, job):
    anyone = 2**32 - 1
    owner, user, group, mask, other = 1, 2, 4, 16, 32
    entries = [(owner, 7, anyone), (user, 5, 4242), (group, 0, anyone), (mask, 5, anyone)]
    entries.append((other, 0, anyone))
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    try:
        os.setxattr(lathe.folder, "system.posix_acl_default", acl)
    except OSError as error:
        pytest.skip(f"no ACLs here: {error}")
    under_umask(lathe, 0o022, "run", job)
    assert os.getxattr(lathe.workspace, "system.posix_acl_access") == acl


@pytest.fixture
def unprivileged(lathe):
    """A command line that file permissions apply to, even when the tests run as root."""
    if os.getuid() == 0:
        lathe.program = lathe.folder / "unprivileged"
        dropped = "setpriv --bounding-set=-dac_override,-dac_read_search"
        lathe.program.write_text(f'#!/bin/sh\nexec {dropped} "{BUILD}/bin/lathe" "$@"\n')
        lathe.program.chmod(0o755)
    return lathe


@pytest.mark.parametrize("closed", [".", "run.json", "labels.json"])
def test_an_unreadable_run_shows_as_that_and_hinders_nothing(unprivileged, job, closed):
    lathe = unprivileged
    hidden, other = (lathe("run", job, f"--set=name={name}") for name in ("private", "other"))
    lathe("list")
    path = Path(hidden["folder"], closed)
    mode = path.stat().st_mode
    path.chmod(0)
    try:
        runs = {run["id"]: run for run in lathe("list")}
        assert runs[other["id"]] == other
        shown = runs[hidden["id"]]
        assert (shown["state"], shown["name"]) == ("unreadable", hidden["id"])
        assert "no permission" in shown["cause"]
        assert lathe("show", hidden["id"])["state"] == "unreadable"
        for command in ("logs", "metrics", "resume", "stop", "delete", "fork", "wait"):
            assert lathe(command, hidden["id"], status=2)["error"] == shown["cause"]
        third = lathe("run", job)
        for words in (["queue"], ["import", "log"], ["list", "--csv"], ["delete", third["id"]]):
            lathe.text(*words)
        lathe("compare", other["id"], hidden["id"])
    finally:
        path.chmod(mode)
    assert lathe("list", "name:private") == [hidden]


def test_the_registry_of_a_shared_workspace_forgets_a_run_that_is_closed(lathe, job):
    lathe.workspace.mkdir()
    lathe.workspace.chmod(0o755)
    run = under_umask(lathe, 0o022, "run", job, "--set=name=confidential")
    registry = lathe.workspace / "registry.sqlite"
    lathe("list")
    assert b"confidential" in registry.read_bytes()
    Path(run["folder"]).chmod(0o700)
    assert lathe("list") == [run]
    assert b"confidential" not in registry.read_bytes()


def test_an_unreadable_workspace_does_not_pass_for_an_empty_one(unprivileged):
    unprivileged.workspace.mkdir(0)
    assert "no permission" in unprivileged("list", status=2)["error"]
    unprivileged.workspace.rmdir()


def test_a_report_replaces_only_a_report(lathe, job):
    compare = ["compare", lathe("run", job)["id"], lathe("run", job)["id"], "--html"]
    (lathe.folder / "page.html").write_text("<!DOCTYPE html>\n<title>Comparison of runs</title>")
    (lathe.folder / "link.html").symlink_to("log/metrics.csv")
    (lathe.folder / "broken.html").symlink_to("nowhere")
    os.mkfifo(lathe.folder / "pipe")
    for name in ("log/metrics.csv", "page.html", "link.html", "broken.html", "pipe", "log"):
        before = (lathe.folder / name).lstat()
        assert "not one of Lathe's reports" in lathe(*compare, name, status=2)["error"]
        after = (lathe.folder / name).lstat()
        assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert "There is no folder" in lathe(*compare, "missing/report.html", status=2)["error"]

    lathe(*compare, "nowhere")
    lathe("label", compare[1], "--name=renamed")
    lathe(*compare, "broken.html")
    assert "renamed" in (lathe.folder / "nowhere").read_text()
