"""A process that gets the number of a dead supervisor is not taken for it."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from peers.harness import ROOT, Lathe, processes, until

# Only in a namespace of its own may a test choose the next process id.
OWN_IDS = ["unshare", "--user", "--map-root-user", "--pid", "--kill-child", "--mount-proc"]
NEXT_ID = "/proc/sys/kernel/ns_last_pid"


def test_a_stranger_with_the_supervisors_id_is_never_signalled(tmp_path):
    probe = subprocess.run([*OWN_IDS, "sh", "-c", f"echo 9 > {NEXT_ID}"], capture_output=True)
    if probe.returncode != 0:
        pytest.skip(f"no namespace for process ids: {probe.stderr.decode()}")
    env = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    subprocess.run([*OWN_IDS, sys.executable, __file__, tmp_path], env=env, check=True)


def as_the_first_process(lathe):
    assert os.getpid() == 1
    run = lathe("run", lathe.job(training__max_steps=1_000_000, compute__ranks=2), "--detach")
    until(lambda: lathe("show", run["id"])["step"] > 0)
    assert len(processes("lathe-worker", lathe.workspace)) == 2
    (supervisor,) = processes("lathe", lathe.workspace)
    os.kill(supervisor, signal.SIGKILL)
    os.waitpid(supervisor, 0)

    # The unrelated process blocks these signals, so any that is sent to it shows as pending.
    asked = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}
    Path(NEXT_ID).write_text(str(supervisor - 1))
    stranger = subprocess.Popen(
        ["sleep", "600"], preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, asked)
    )
    assert stranger.pid == supervisor

    until(lambda: lathe("show", run["id"])["state"] == "crashed", seconds=5)
    assert processes("lathe-worker", lathe.workspace) == []
    for flags in ([], ["--kill"]):
        assert lathe("stop", run["id"], *flags, status=1)["state"] == "crashed"
    lathe("resume", run["id"], "--detach")
    assert lathe("stop", run["id"], "--kill")["state"] == "stopped"
    lathe("delete", run["id"])
    assert stranger.poll() is None
    assert "ShdPnd:\t0000000000000000" in Path(f"/proc/{stranger.pid}/status").read_text()


if __name__ == "__main__":
    as_the_first_process(Lathe(Path(sys.argv[1])))
