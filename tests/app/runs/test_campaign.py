"""A short round of ./faults."""

import os
import subprocess
import sys

from peers.harness import ROOT


def test_no_run_of_any_job_is_lost_or_ends_differently(tmp_path):
    counts = ["--kill=13", "--full=13", "--damage=13"]
    env = os.environ | {"PYTHONPATH": str(ROOT / "tests"), "TMPDIR": str(tmp_path)}
    command = [sys.executable, ROOT / "tests/faults/campaign.py", "--seed=2", *counts]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    (total,) = [line.split() for line in done.stdout.splitlines() if line.startswith("all ")]
    _, *landed, lost, different = map(int, total[1:])
    assert min(landed) >= 13 and (lost, different) == (0, 0)
