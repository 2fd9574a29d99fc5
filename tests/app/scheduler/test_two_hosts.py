"""Two ranks on two hosts, each a network namespace with Debian's usual /etc/hosts."""

import os
import shutil
import subprocess

import pytest

NAMES, ADDRESSES = ["alpha", "beta"], ["10.77.0.1", "10.77.0.2"]


@pytest.fixture
def hosts(tmp_path):
    """The command that enters each host. They are joined by two links, and by nothing else."""
    isolated = ["unshare", "--net", "--uts", "--mount"]
    if (
        not shutil.which("ip")
        or subprocess.run([*isolated, "true"], capture_output=True).returncode
    ):
        pytest.skip("network namespaces need root and iproute2")
    holders = []
    for own, name in enumerate(NAMES):
        table = tmp_path / f"hosts-{name}"
        other = f"{ADDRESSES[1 - own]} {NAMES[1 - own]}"
        table.write_text(f"127.0.0.1 localhost\n127.0.1.1 {name}\n{other}\n")
        script = 'hostname "$1" && mount --bind "$2" /etc/hosts && ip link set lo up && echo && cat'
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holders.append(
            subprocess.Popen([*isolated, "sh", "-c", script, "sh", name, table], **pipes)
        )
        assert holders[-1].stdout.readline() == b"\n"
    enter = [["nsenter", "-t", str(holder.pid), "-n", "-u", "-m"] for holder in holders]
    for link in (0, 1):
        pair = f"ip link add wire{link} type veth peer name wire{link} netns {holders[1].pid}"
        subprocess.run([*enter[0], *pair.split()], check=True)
        for own in (0, 1):
            address = f"ip address add 10.77.{link}.{own + 1}/24 dev wire{link}"
            script = f"{address} && ip link set wire{link} up"
            subprocess.run([*enter[own], "sh", "-c", script], check=True)
    yield enter
    for holder in holders:
        holder.communicate()


def run_on(hosts, lathe, job, **variables):
    run = lathe("run", job, "--prepare")
    env = os.environ | variables | {"WORLD_SIZE": "2", "LOCAL_RANK": "0", "LOCAL_WORLD_SIZE": "1"}
    env |= {"MASTER_ADDR": NAMES[0], "MASTER_PORT": "29500"}
    ranks = [
        subprocess.Popen([*host, *run["command"]], env=env | {"RANK": str(rank)})
        for rank, host in enumerate(hosts)
    ]
    for rank in ranks:
        rank.wait(timeout=120)
    return lathe("show", run["id"])


@pytest.mark.parametrize("variables", [{}, {"GLOO_SOCKET_IFNAME": "wire1,wire0"}])
def test_ranks_meet_though_each_host_knows_itself_as_loopback(hosts, lathe, variables):
    job = lathe.job(compute__ranks=2, training__epochs=1)
    assert lathe.outcome(run_on(hosts, lathe, job, **variables)) == lathe.outcome(lathe("run", job))


def test_an_interface_that_is_not_there_is_named(hosts, lathe):
    run = run_on(hosts, lathe, lathe.job(compute__ranks=2), GLOO_SOCKET_IFNAME="wire0,wire9")
    assert "names 'wire9', which is no network interface" in run["cause"]
