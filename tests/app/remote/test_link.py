"""The command line while the link fails. tests/core/workspace has the campaign of 100 faults."""

import contextlib
import fcntl
import json
import os
import random
import signal
import subprocess

import pytest
from peers.harness import until
from peers.sshd import HOST

SLEEPER = {
    "job": "command",
    "command": ["sh", "-c", "until [ -e {run_dir}/go ]; do sleep 0.1; done"],
}


def read_until(process, words):
    while words not in (line := process.stderr.readline().decode()):
        assert line, process.stdout.read()


@pytest.fixture
def follow(remote):
    """Starts `lathe run`, and gives its process and the run's folder. A file `go` ends the run."""
    with contextlib.ExitStack() as stack:

        def start():
            process = stack.enter_context(remote.start("run", remote.write_job(SLEEPER), "--json"))
            stack.callback(process.kill)
            read_until(process, "Running /")
            folder = next(remote.workspace.glob("runs/[!.]*"))
            stack.callback((folder / "go").touch)
            return process, folder

        yield start


def test_a_silent_link_is_noticed_at_both_ends_and_the_run_goes_on(remote, server, follow):
    process, folder = follow()
    server.relay.freeze()
    read_until(process, "Out of touch with gpubox")
    until(lambda: not server.processes("serve"))
    (folder / "go").touch()
    until(lambda: json.loads((folder / "run.json").read_text())["state"] == "finished")
    server.relay.thaw()
    out, err = process.communicate(timeout=120)
    assert json.loads(out)["state"] == "finished" and b"Back in touch" in err
    assert b"Running /" not in err and len(remote("list")) == 1


def test_ctrl_c_stops_the_run_after_the_server_was_killed(server, follow):
    process, _ = follow()
    for pid in server.processes("serve"):
        os.kill(pid, signal.SIGKILL)
    read_until(process, "Back in touch")
    process.send_signal(signal.SIGINT)
    assert json.loads(process.communicate(timeout=120)[0])["state"] == "stopped"


def test_ctrl_c_without_a_link_says_that_the_run_goes_on(remote, server, follow):
    process, _ = follow()
    server.relay.cut()
    read_until(process, "Out of touch")
    until(lambda: process.send_signal(signal.SIGINT) or process.poll() is not None)
    assert process.returncode == 1 and "Its runs go on" in json.load(process.stdout)["error"]
    server.relay.thaw()
    (run,) = remote("list")
    assert run["state"] == "running" and remote("stop", run["id"])["state"] == "stopped"


def test_a_launch_that_is_cancelled_without_a_link_ends(remote, server):
    lines = server.write("slow/lines.txt", "A line.\n")
    remote.workspace.mkdir()
    (server.give(remote.workspace) / "queue").mkdir()
    with server.give(remote.workspace / "queue").joinpath(".lock").open("w") as lock:
        server.give(remote.workspace)
        fcntl.lockf(lock, fcntl.LOCK_EX)  # which holds the launch up on the server
        job = remote.write_job({"job": "corpus", "data.sources": f"remote:{lines}"})
        process = remote.start("run", job, "--json")
        until(lambda: list(remote.workspace.glob("runs/[!.]*")))
        server.relay.cut()
        read_until(process, "Out of touch")
        process.send_signal(signal.SIGINT)
        server.relay.thaw()
        out, _ = process.communicate(timeout=120)
    assert "Look whether this request took effect" in json.loads(out)["error"]
    assert len(remote("list")) == 1


def test_an_upload_goes_on_where_a_killed_command_left_it(remote, server, tmp_path):
    content = random.Random(19).randbytes(12_000_000)
    (tmp_path / "data").write_bytes(content)
    job = remote.write_job({"job": "command", "command": "true"})
    remote("list")
    server.relay.shape(0.02, 20e6)
    process = remote.start("run", job)

    def arrived():
        return sum(file.stat().st_size for file in remote.workspace.glob("uploads/*/*.partial"))

    until(lambda: arrived() > 4_000_000)
    process.kill()
    process.communicate()
    until(lambda: not server.processes("serve"))
    server.relay.reset()
    left, before = len(content) - arrived(), server.relay.counts()[0]
    assert remote("run", job)["state"] == "finished" and len(remote("list")) == 1
    assert left <= server.relay.counts()[0] - before < left + 100_000
    assert next(remote.workspace.glob("uploads/work-*/**/data")).read_bytes() == content


def test_a_dead_shared_connection_is_gone_around(remote, server, follow):
    socket = server.client / "master"
    remote.env |= server.configure(f"ControlPath {socket}", "ControlMaster auto")
    master = subprocess.Popen(f"exec {remote.env['LATHE_SSH']} -N {HOST}", shell=True)
    try:
        until(socket.exists)
        logins = server.relay.connections()
        process, folder = follow()
        assert server.relay.connections() == logins
        master.send_signal(signal.SIGSTOP)
        read_until(process, "Back in touch")
        (folder / "go").touch()
        assert json.loads(process.communicate(timeout=120)[0])["state"] == "finished"
    finally:
        master.kill()
        master.wait()


def test_a_refused_login_is_not_tried_again(server, follow):
    process, _ = follow()
    keys = server.root / "authorized_keys"
    before = keys.read_text()
    try:
        keys.write_text("")
        logins = server.relay.connections()
        for pid in server.processes("serve"):
            os.kill(pid, signal.SIGKILL)
        error = json.loads(process.communicate(timeout=120)[0])["error"]
        assert "refused the login" in error and server.relay.connections() == logins + 1
    finally:
        keys.write_text(before)
