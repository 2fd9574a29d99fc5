"""Logging in with the real ssh: what is refused, what is asked, and what is not forwarded."""

import fcntl
import os
import pty
import shlex
import subprocess
import termios
from pathlib import Path

import pytest
from peers import sshd
from peers.harness import until


def script_job(lathe, text):
    (lathe.folder / "script.sh").write_text(text)
    return lathe.write_job({"job": "command", "command": ["sh", "script.sh"]})


def test_a_refused_key_names_the_fix(remote, server):
    remote.env["LATHE_WORKSPACE"] = f"ssh://stranger@{sshd.HOST}/~/runs"
    error = remote.refusal("list")
    assert "gpubox refused the login" in error and "ssh-copy-id stranger@gpubox" in error


def test_a_changed_host_key_is_never_accepted(remote, server, tmp_path):
    known = tmp_path / "known_hosts"
    known.write_text(before := f"{sshd.HOST} {sshd.make_key(tmp_path / 'other')}")
    remote.env |= server.configure(f"UserKnownHostsFile {known}")
    error = remote.refusal("list")
    assert "host key of gpubox has changed" in error and "ssh-keygen -R gpubox" in error
    assert known.read_text() == before


def test_an_unknown_host_key_is_not_accepted_unasked(remote, server, tmp_path):
    remote.env |= server.configure(f"UserKnownHostsFile {tmp_path / 'none'}", "BatchMode yes")
    assert "check the fingerprint" in remote.refusal("list")
    assert not (tmp_path / "none").exists()


def test_an_unknown_host_and_a_closed_port_name_their_cause(remote, server):
    # The resolver refuses a name with an empty label itself, so no query leaves this machine.
    remote.env |= {"LATHE_SSH": "ssh -F /dev/null", "LATHE_WORKSPACE": "ssh://no..such/runs"}
    assert "The host no..such is unknown. Check its name" in remote.refusal("list")
    remote.env["LATHE_WORKSPACE"] = f"ssh://127.0.0.1:{sshd.free_port()}/runs"
    error = remote.refusal("list")
    assert "cannot be reached" in error and "Connection refused" in error
    remote.env["LATHE_SSH"] = "no-such-ssh -v"
    assert "correct LATHE_SSH" in remote.refusal("list")


@pytest.mark.parametrize("login", ["-oProxyCommand=touch x", "-V", "me@-V", "$(touch x)", "a;b"])
def test_a_host_that_is_no_name_never_reaches_ssh(lathe, login):
    lathe.env |= {"LATHE_SSH": "touch started; false", "LATHE_WORKSPACE": f"ssh://{login}/runs"}
    assert "is not the name of a host" in lathe.refusal("list")
    assert not (lathe.folder / "started").exists()


def test_the_address_overrides_the_user_and_the_port(remote, server):
    remote.env |= server.configure("User stranger", "Port 1")
    address = f"ssh://{sshd.USER}@127.0.0.1:{server.port}{server.home}/a 'b' $HOME \"c\""
    run = remote("run", script_job(remote, "true"), "--workspace", address)
    assert Path(run["folder"]).parents[1] == server.home / "a 'b' $HOME \"c\""


def test_an_unwritable_folder_names_the_fix(remote, server):
    if not server.is_another_user:
        pytest.skip("needs a server's user who is not root")
    remote.env["LATHE_WORKSPACE"] = f"ssh://{sshd.HOST}/usr/lathe-runs"
    assert remote("list") == []
    error = remote("run", script_job(remote, "true"), status=1)["error"]
    assert "/usr/lathe-runs: Permission denied. Choose a folder that this user may" in error


def test_nothing_is_forwarded_and_nothing_listens(remote, server, tmp_path):
    agent = subprocess.Popen(["ssh-agent", "-D", "-a", tmp_path / "agent"], stdout=subprocess.PIPE)
    try:
        until((tmp_path / "agent").exists)
        remote.env |= {"HF_TOKEN": "hf_secret", "SSH_AUTH_SOCK": str(tmp_path / "agent")}
        remote.env |= server.configure(
            "IdentityAgent SSH_AUTH_SOCK",
            "ForwardAgent yes",
            "SendEnv HF_*",
            "RequestTTY force",
            "RemoteCommand tmux attach",
            f"LocalForward 127.0.0.1:{sshd.free_port()} 127.0.0.1:{server.port}",
            f"RemoteForward 127.0.0.1:{(back := sshd.free_port())} 127.0.0.1:{server.port}",
        )
        run = remote("run", script_job(remote, "env; cat /proc/net/tcp"))
    finally:
        agent.kill()
        agent.communicate()
    log = remote.log(run)
    assert "SSH_CONNECTION" in log and f":{server.port:04X} " in log
    assert "SSH_AUTH_SOCK" not in log and "HF_TOKEN" not in log and f":{back:04X} " not in log


class Terminal:
    """A command whose controlling terminal the test reads and types on."""

    def __init__(self, lathe, *words):
        self.ours, theirs = pty.openpty()
        self.process = lathe.start(
            *words,
            start_new_session=True,
            pass_fds=[theirs],
            preexec_fn=lambda: fcntl.ioctl(theirs, termios.TIOCSCTTY, 0),
        )
        self.theirs = theirs
        self.shown = ""

    def answer(self, prompt, keys):
        start = len(self.shown)
        while prompt not in self.shown[start:]:
            self.shown += os.read(self.ours, 4096).decode()
        os.write(self.ours, keys.encode())

    def end(self):
        out, err = self.process.communicate(timeout=120)
        os.write(self.theirs, b".")
        self.shown += os.read(self.ours, 4096).decode()
        assert termios.tcgetattr(self.theirs)[3] & termios.ECHO
        return self.process.returncode, (out + err).decode()


@pytest.fixture
def locked_key(remote, server, tmp_path):
    """The client has only a key with a passphrase, and has never seen the host."""
    with (server.root / "authorized_keys").open("a") as keys:
        keys.write(sshd.make_key(tmp_path / "locked", "open sesame"))
    config = (server.client / "config").read_text()
    config = config.replace(f"{server.client}/key", f"{tmp_path}/locked")
    (tmp_path / "config").write_text(config.replace(f"{server.client}/known", f"{tmp_path}/known"))
    remote.env["LATHE_SSH"] = shlex.join(["ssh", "-F", str(tmp_path / "config")])


def test_prompts_are_asked_on_the_terminal(remote, locked_key):
    terminal = Terminal(remote, "list")
    terminal.answer("(yes/no", "yes\n")
    terminal.answer("passphrase", "wrong\n")
    terminal.answer("passphrase", "open sesame\n")
    status, output = terminal.end()
    assert status == 0 and "no runs yet" in output
    assert "SHA256:" in terminal.shown and "sesame" not in terminal.shown


def test_ctrl_c_at_a_prompt_cancels_the_login(remote, locked_key):
    terminal = Terminal(remote, "list")
    terminal.answer("(yes/no", "yes\n")
    terminal.answer("passphrase", "open\x03")
    assert terminal.end() == (2, "lathe: The login to gpubox was cancelled.\n")


def test_the_users_own_askpass_is_used(remote, locked_key, tmp_path):
    helper = tmp_path / "askpass"
    helper.write_text('#!/bin/sh\ncase "$1" in *yes/no*) echo yes;; *) echo open sesame;; esac\n')
    helper.chmod(0o700)
    remote.env |= {"SSH_ASKPASS": str(helper), "SSH_ASKPASS_REQUIRE": "force"}
    assert remote("list") == []
