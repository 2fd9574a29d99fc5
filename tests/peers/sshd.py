"""A real OpenSSH server on loopback, with keys, a port and a configuration of its own.

Run as root, it serves the user nobody, who cannot read the client's files. Its sessions have no
Lathe, a bare PATH, and a closed loopback port in place of the network.
`python -m peers.sshd COMMAND...` runs a command with such a server.
"""

import contextlib
import os
import pwd
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from peers import relay
from peers.harness import until

SERVERS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lathe/servers"
LIBRARIES = Path("lib") / sysconfig.get_config_var("MULTIARCH")
HOST = "gpubox"
USER = "trainer"


def is_available():
    return (SERVERS / "usr/sbin/sshd").exists()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def make_key(path, passphrase=""):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", passphrase, "-f", path], check=True)
    return path.with_name(path.name + ".pub").read_text()


class Server:
    """`folder` takes the client's keys and settings. The server's files are in a folder of its own.

    `shell` is the login shell's path in the unpacked packages or the system. `variables` are set in
    every session.
    """

    def __init__(self, folder, shell="/bin/bash", variables=None, home="home"):
        self.client = folder / "ssh"
        self.client.mkdir(parents=True)
        self.account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self.is_another_user = self.account.pw_uid != os.geteuid()
        self.root = Path(tempfile.mkdtemp(prefix="lathe-server-"))
        self.home = self.root / home
        self.home.mkdir()
        self.port = free_port()
        self.relay = relay.Relay(self.client / "relay")
        self.env = {"LATHE_SSH": shlex.join(["ssh", "-F", str(self.client / "config")])}
        self._configure_client()
        self._configure_server(shell, variables or {})
        self.give(self.root)
        self._start()

    def address(self, name="workspace"):
        return f"ssh://{HOST}/~/{name}"

    def give(self, path):
        """Makes a file, or a folder with all in it, the server's user's own."""
        for each in [path, *path.rglob("*")]:
            os.chown(each, self.account.pw_uid, self.account.pw_gid, follow_symlinks=False)
        return path

    def write(self, name, content):
        """Writes a file in the server's home folder."""
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.give(self.home / Path(name).parts[0])
        return path

    def python_environment(self):
        """The tests' own Python environment, as hard links where the server's user can read it."""
        if not self.is_another_user:
            return Path(sys.prefix)
        linked = self.root / "python"
        if not linked.exists():
            is_same_disk = os.stat(sys.prefix).st_dev == self.root.stat().st_dev
            copy = os.link if is_same_disk else shutil.copy2
            shutil.copytree(sys.prefix, linked, symlinks=True, copy_function=copy)
        return linked

    def configure(self, *lines):
        """Returns variables for a client whose ssh configuration starts with these lines."""
        file = self.client / f"config-{len(list(self.client.glob('config*')))}"
        file.write_text("\n".join(lines) + "\n" + (self.client / "config").read_text())
        return {"LATHE_SSH": shlex.join(["ssh", "-F", str(file)])}

    def processes(self, command=None):
        """The live processes that were started through this server, or those of `lathe COMMAND`."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                mark = f"LATHE_TEST_SSHD={self.root}\0".encode()
                words = (entry / "cmdline").read_bytes().decode(errors="replace").split("\0")
                is_wanted = command is None or words[1:2] == [command]
                if is_wanted and mark in (entry / "environ").read_bytes():
                    found.append(int(entry.name))
        return found

    def close(self):
        self.relay.cut()
        os.killpg(self.sshd.pid, signal.SIGKILL)
        self.sshd.wait()
        while pids := self.processes():
            for pid in pids:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        shutil.rmtree(self.root, ignore_errors=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _configure_client(self):
        (self.root / "authorized_keys").write_text(make_key(self.client / "key"))
        (self.client / "known_hosts").write_text(f"{HOST} {make_key(self.root / 'host_key')}")
        proxy = [sys.executable, "-IS", relay.__file__, self.relay.folder, self.port]
        (self.client / "config").write_text(
            f"""Host {HOST}
                  ProxyCommand {shlex.join(map(str, proxy))}
                Host *
                  User {USER}
                  HostName 127.0.0.1
                  Port {self.port}
                  HostKeyAlias {HOST}
                  IdentityFile "{self.client}/key"
                  IdentitiesOnly yes
                  IdentityAgent none
                  UserKnownHostsFile "{self.client}/known_hosts"
                  GlobalKnownHostsFile /dev/null
            """
        )

    def _configure_server(self, shell, variables):
        # The cache may be closed to the server's user, so what that user runs is linked or copied.
        programs = self.root / "programs"
        shutil.copytree(SERVERS, programs, symlinks=True, ignore=self._unneeded)
        unpacked = [programs / shell[1:], programs / "usr" / shell[1:]]
        shell = next((path for path in unpacked if path.exists()), shell)
        ids = f"{self.account.pw_uid}:{self.account.pw_gid}"
        (self.root / "passwd").write_text(f"{USER}:x:{ids}::{self.home}:{shell}\n")
        (self.root / "group").write_text(f"{USER}:x:{self.account.pw_gid}:\n")
        self.libraries = f"{programs / 'usr' / LIBRARIES}:{programs / LIBRARIES}"
        nowhere = f"http://127.0.0.1:{free_port()}"
        session = {
            "LATHE_TEST_SSHD": self.root,
            "HF_ENDPOINT": nowhere,
            "PIP_INDEX_URL": nowhere,
            "PIP_CONFIG_FILE": os.devnull,
            "https_proxy": nowhere,
            **variables,
        }
        (self.root / "sshd_config").write_text(
            f"""ListenAddress 127.0.0.1:{self.port}
                HostKey {self.root}/host_key
                AuthorizedKeysFile {self.root}/authorized_keys
                PidFile none
                StrictModes no
                UsePAM no
                PasswordAuthentication no
                KbdInteractiveAuthentication no
                MaxStartups 200
                AcceptEnv *
                SetEnv {" ".join(f'"{name}={value}"' for name, value in session.items())}
            """
        )

    @staticmethod
    def _unneeded(_, names):
        return [
            name for name in names if name.startswith("slurm") or name in ("doc", "man", "share")
        ]

    def _start(self):
        # nss_wrapper gives the user a home and a shell without a change to /etc/passwd.
        environment = {
            "LD_LIBRARY_PATH": self.libraries,
            "LD_PRELOAD": "libnss_wrapper.so",
            "NSS_WRAPPER_PASSWD": str(self.root / "passwd"),
            "NSS_WRAPPER_GROUP": str(self.root / "group"),
        }
        ids = {"user": self.account.pw_uid, "group": self.account.pw_gid, "extra_groups": []}
        log = self.client / "sshd.log"
        with log.open("w") as output:
            self.sshd = subprocess.Popen(
                [self.root / "programs/usr/sbin/sshd", "-D", "-e", "-f", self.root / "sshd_config"],
                env=environment,
                cwd=self.root,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **(ids if self.is_another_user else {}),
            )
        until(lambda: "listening" in log.read_text() or self.sshd.poll() is not None)
        assert self.sshd.poll() is None, log.read_text()


def main():
    if not is_available():
        print(f"Skipped: there is no sshd in {SERVERS}. ./check unpacks it where there is apt.")
        return 77
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        variables = {
            "LATHE_TEST_SERVER": f"ssh://{HOST}/~",
            "LATHE_TEST_SERVER_HOME": str(server.home),
            "LATHE_TEST_SERVER_PYTHON": str(server.python_environment()),
            "LATHE_TEST_RELAY": str(server.relay.folder),
        }
        return subprocess.run(sys.argv[1:], env=os.environ | server.env | variables).returncode


if __name__ == "__main__":
    sys.exit(main())
