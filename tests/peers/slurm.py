"""A real Slurm cluster on loopback, with a key, ports and configuration of its own.

`python -m peers.slurm COMMAND...` runs a command with one.
"""

import contextlib
import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peers.harness import until

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
ROOTS = [CACHE / "lathe/servers/usr", Path("/usr")]
CLIENTS = ["sbatch", "scancel", "scontrol", "sinfo", "squeue", "srun"]
SERVERS = ["munged", "slurmctld", "slurmd", "slurmstepd"]
NODES = ["n1", "n2", "p1", "p2"]

# The nodes claim more CPUs than the machine has, so that tests run side by side. Jobs of `urgent`
# preempt those of `requeue`, `grace` and `cancel`, which are named after how that is done.
CONFIGURATION = """
ClusterName=lathe
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket,cred_expire=10
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
PluginDir={folder}/lib
PlugStackConfig=/dev/null
MailProg=/bin/true
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd-%n.log
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=4000
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherParams=OverMemoryKill
JobAcctGatherFrequency=task=2
SchedulerType=sched/builtin
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
ReturnToService=2
GresTypes=gpu
NodeName=DEFAULT CPUs=16 RealMemory=200000
NodeName=n1 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[1]}
NodeName=n2 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[2]}
NodeName=p1 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[3]}
NodeName=p2 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[4]}
NodeName=g1 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[5]} Gres=gpu:4 State=DOWN
PartitionName=main Nodes=n[1-2] Default=YES PreemptMode=OFF
PartitionName=short Nodes=n[1-2] MaxTime=1 PreemptMode=OFF
PartitionName=gpu Nodes=g1 PreemptMode=OFF
PartitionName=closed Nodes=n[1-2] State=DOWN PreemptMode=OFF
PartitionName=urgent Nodes=p[1-2] PriorityTier=2 PreemptMode=OFF
PartitionName=requeue Nodes=p[1-2] PriorityTier=1 PreemptMode=REQUEUE
PartitionName=grace Nodes=p[1-2] PriorityTier=1 PreemptMode=REQUEUE GraceTime=120
PartitionName=cancel Nodes=p[1-2] PriorityTier=1 PreemptMode=CANCEL
"""


def find(name):
    """Debian adds -wlm to the servers' names, and links to those only when it installs them."""
    places = [root / kind for root in ROOTS for kind in ("bin", "sbin")]
    paths = [place / (name + ending) for place in places for ending in ("-wlm", "")]
    return next((path for path in paths if path.is_file()), None)


def missing():
    """Why there can be no cluster here, or None."""
    absent = [name for name in CLIENTS + SERVERS if find(name) is None]
    return f"{', '.join(absent)} not found; ./check unpacks them with apt" if absent else None


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for each in sockets:
            each.bind(("127.0.0.1", 0))
        return [each.getsockname()[1] for each in sockets]


class Cluster:
    """Use it in a `with`. `env` has the PATH to its programs, which note each call in `calls`."""

    def __init__(self, server_env=None):
        # Any user can reach this folder, and it is short enough for a socket's name.
        self.folder = Path(tempfile.mkdtemp(prefix="slurm-"))
        self.folder.chmod(0o755)
        self.bin = self.folder / "bin"
        self.env = {"PATH": f"{self.bin}:{os.environ['PATH']}"}
        self.own_env = {
            "SLURM_CONF": str(self.folder / "slurm.conf"),
            "LD_LIBRARY_PATH": str(self.folder / "lib"),
        }
        self.server_env = {"PATH": os.defpath} | self.own_env | (server_env or {})
        self.servers = {}

    def __enter__(self):
        try:
            self.install()
            self.start_all()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        # Servers, step managers and jobs all have this variable, wherever they have detached to.
        mark = f"SLURM_CONF={self.own_env['SLURM_CONF']}\0".encode()
        for _ in range(200):
            if not (left := list(processes_with(mark))):
                break
            for pid in left:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(0.05)
        for server in self.servers.values():
            server.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def install(self):
        for name in ("bin", "real", "lib", "state"):
            (self.folder / name).mkdir()
        root = find("sbatch").parents[1]
        for pattern in ("lib/*/slurm-wlm/*.so", "lib/*/libmunge.so.?", "lib/*/libhwloc.so.*"):
            for library in root.glob(pattern):
                shutil.copy(library, self.folder / "lib")
        for name in CLIENTS + SERVERS:
            shutil.copy(find(name), self.folder / "real" / name)
        exports = " ".join(shlex.quote(f"{name}={value}") for name, value in self.own_env.items())
        for name in CLIENTS:
            (self.bin / name).write_text(
                f"#!/bin/sh\nexport {exports}\n"
                f'echo "$(date +%s.%N) {name} $*" >>"${{SLURMTEST_CALLS:-/dev/null}}"\n'
                f'exec {shlex.quote(str(self.folder / "real" / name))} "$@"\n'
            )
            (self.bin / name).chmod(0o755)
        key = self.folder / "munge.key"
        key.touch(0o600)
        key.write_bytes(os.urandom(128))
        host = socket.gethostname().split(".")[0]
        values = {"folder": self.folder, "host": host, "user": getpass.getuser()}
        (self.folder / "slurm.conf").write_text(CONFIGURATION.format(ports=free_ports(6), **values))

    def start(self, name, program, *words):
        with (self.folder / f"{name}.out").open("ab") as log:
            self.servers[name] = subprocess.Popen(
                [self.folder / "real" / program, *map(str, words)],
                env=self.server_env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start_all(self):
        files = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        paths = [f"--{flag}={self.folder}/munge.{ending}" for flag, ending in files.items()]
        self.start("munged", "munged", "--foreground", *paths)
        self.await_servers((self.folder / "munge.socket").exists)
        self.start("slurmctld", "slurmctld", "-D", "-i")
        for node in NODES:
            self.start(node, "slurmd", "-D", "-N", node, "-d", self.folder / "real/slurmstepd")
        states = ["sinfo", "--noheader", "--nodes", ",".join(NODES), "--format=%T"]
        self.await_servers(lambda: self(*states, check=False) == "idle")

    def await_servers(self, condition):
        def holds():
            for name, server in self.servers.items():
                assert server.poll() is None, (self.folder / f"{name}.out").read_text()
            return condition()

        until(holds)

    def __call__(self, program, *words, check=True):
        done = subprocess.run(
            [self.bin / program, *map(str, words)], capture_output=True, text=True, cwd=self.folder
        )
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()

    def field(self, job, name):
        return self("squeue", "-h", "-t", "all", "-j", job, "-O", f"{name}:")

    @contextlib.contextmanager
    def frozen(self):
        """The controller takes connections, and answers none."""
        self.servers["slurmctld"].send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.servers["slurmctld"].send_signal(signal.SIGCONT)


def processes_with(variable):
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if variable in (entry / "environ").read_bytes():
                yield int(entry.name)


if __name__ == "__main__":
    with Cluster() as cluster:
        status = subprocess.run(sys.argv[1:], env=os.environ | cluster.env).returncode
    sys.exit(status)
