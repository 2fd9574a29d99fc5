"""The machine's load that a run records."""

from pathlib import Path

import pytest
from peers.gpus import stand_in_gpus
from peers.harness import SLOWDOWN, until
from peers.trackers import script_job

TWO_CHILDREN = """
import os, time
shared = b"x" * 100_000_000
for _ in range(2):
    if os.fork() == 0:
        own = b"y" * 50_000_000
        while time.process_time() < 1:
            pass
        while not os.path.exists("end"):
            time.sleep(0.05)
        os._exit(0)
os.wait(), os.wait()
"""


def load_of(lathe, run):
    load = {}
    for point in lathe("metrics", run["id"], "--system"):
        if point["metric"].startswith("system/"):
            load.setdefault(point["metric"][7:], {})[point["step"]] = point["value"]
    return load


def test_the_load_covers_all_processes_and_counts_shared_memory_once(lathe):
    run = lathe("run", script_job(lathe, TWO_CHILDREN), "--detach")

    def seconds_of_work():
        """By the samples, once the children rest. Their times are rounded to whole seconds."""
        cpu = list(load_of(lathe, run).get("cpu", {}).items())
        if len(cpu) > 2 and cpu[-1][1] < 5 and max(value for _, value in cpu) > 10:
            return sum((b[0] - a[0]) * b[1] / 100 for a, b in zip(cpu, cpu[1:], strict=False))

    assert 1 < until(seconds_of_work) < 4
    assert 200 < list(load_of(lathe, run)["memory"].values())[-1] < 350 * SLOWDOWN
    (lathe.folder / "project/end").touch()
    run = lathe("wait", run["id"])
    assert lathe.points(run) == [] and run["step"] == 0


@pytest.mark.parametrize("whole_lines_are_left", [True, False])
def test_a_built_in_job_records_its_load_and_a_resume_goes_on_after_half_a_line(
    lathe, whole_lines_are_left
):
    def stop_after_samples(count):
        until(lambda: len(load_of(lathe, run).get("memory", {})) > count)
        lathe("stop", run["id"])
        return load_of(lathe, lathe("wait", run["id"]))

    run = lathe("run", lathe.job(training__max_steps=1_000_000, training__patience=0), "--detach")
    before = stop_after_samples(0)["memory"]
    with open(Path(run["folder"], ".system-load"), "a" if whole_lines_are_left else "w") as file:
        file.write("99,memory,1")
    kept = before if whole_lines_are_left else {}
    lathe("resume", run["id"], "--detach")
    after = stop_after_samples(len(kept))
    assert set(after) == {"cpu", "memory"} and list(after["cpu"]) == list(after["memory"])
    assert min(after["memory"].values()) > 10 and kept.items() < after["memory"].items()


def test_only_the_runs_own_gpu_and_its_own_memory_there_are_recorded(lathe):
    stand_in_gpus(lathe, "24 23 86", "24 5 86")
    lathe.env["FAKE_GPU_PROCESSES"] = str(lathe.folder / "project/holders")
    code = "import os, time; print(1, os.getpid(), 2, file=open('holders', 'w')); time.sleep(600)"
    run = lathe("run", script_job(lathe, code, **{"compute.devices": [1]}), "--detach")
    until(lambda: 2000 in load_of(lathe, run).get("gpu0/memory", {}).values())
    assert set(load_of(lathe, run)) == {"cpu", "memory", "gpu0/memory", "gpu0/utilization"}
    devices = lathe("show", run["id"])["provenance"]["devices"]
    assert [device.get("id") for device in devices] == [None, "GPU-1"]
