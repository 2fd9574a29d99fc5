"""Putting Lathe on a server that has none, over the real ssh."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from peers import sshd
from peers.harness import BUILD, Lathe, flip_byte, until
from peers.memory_cap import SANITIZED

pytestmark = pytest.mark.skipif(not sshd.is_available(), reason="./check has not unpacked an sshd")
MEGABYTE = 2**20


def client_of(server, folder, workspace="runs"):
    lathe = Lathe(folder)
    lathe.env |= server.env | {"LATHE_WORKSPACE": server.address(workspace)}
    return lathe


@pytest.fixture
def bare(tmp_path):
    """A server of the test's own."""
    with sshd.Server(tmp_path) as server:
        yield server


@pytest.fixture
def client(bare, tmp_path):
    return client_of(bare, tmp_path)


@pytest.fixture(scope="module")
def installation(shared_server, tmp_path_factory):
    """The folder of an installed Lathe."""
    facts = client_of(shared_server, tmp_path_factory.mktemp("first"))("doctor")
    return Path(facts["program"]).parent


def preinstall(server, installation):
    target = server.home / ".lathe-server" / installation.name
    shutil.copytree(installation, target)
    server.give(target.parent)
    return target


def versions(server):
    """The installed versions, and what an installation has left behind."""
    return sorted(entry.name for entry in server.home.glob(".lathe-server/[.0-9]*"))


def bytes_sent(server, action):
    before = server.relay.counts()[0]
    action()
    return server.relay.counts()[0] - before


def fake_program(server, name, script):
    server.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
    server.write(".bashrc", 'PATH="$HOME/bin:$PATH"\n')


def test_two_desktops_install_at_once_and_later_send_nothing(bare, client):
    both = [client.start("list") for _ in range(2)]
    assert [(each.communicate()[1], each.wait())[1] for each in both] == [0, 0]
    (name,) = versions(bare)
    assert re.fullmatch(client.text("--version").strip() + "-[0-9a-f]{12}", name)
    before = bare.relay.connections()
    assert bytes_sent(bare, lambda: client("list")) < 50_000
    assert bare.relay.connections() == before + 1


def test_the_programs_need_nothing_of_the_desktop(installation):
    for name in ["lathe", "lathe-worker", "lathe-arrow.so"]:
        headers = subprocess.check_output(["objdump", "-p", installation / name], text=True)
        (paths,) = re.findall(r"R(?:UN)?PATH +(.*)", headers)
        assert all(path.startswith("$ORIGIN") for path in paths.split(":"))
        listing = subprocess.check_output(["ldd", installation / name], text=True)
        foreign = re.findall(rf"(\S+) => (?!{re.escape(str(installation))}|not found)", listing)
        system = re.compile(r"lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|gomp)\.so")
        assert [library for library in foreign if not system.match(library)] == []


def test_a_job_gets_the_logins_variables_and_no_others(remote):
    (remote.folder / "script.sh").write_text("env")
    log = remote.log(remote("run", remote.write_job({"job": "command", "command": "sh script.sh"})))
    assert "LATHE_TEST_SSHD=" in log
    assert not re.search("LD_LIBRARY_PATH=|LC_ALL=C$|lathe_program=", log, re.M)


@pytest.mark.parametrize(
    ("shell", "file", "start_up"),
    [
        ("/bin/bash", ".bashrc", "printf 'Welcome'; PATH=/nowhere"),
        ("/bin/zsh", ".zshenv", "printf 'Welcome'; PATH=/nowhere"),
        ("/bin/fish", ".config/fish/config.fish", "printf 'Welcome'; set PATH /nowhere"),
        ("/bin/tcsh", ".tcshrc", "echo -n 'Welcome'; setenv PATH /nowhere"),
    ],
)
def test_any_login_shell_with_a_banner_and_a_bare_path(
    installation, tmp_path, shell, file, start_up
):
    with sshd.Server(tmp_path, shell, home="it's a $HOME") as server:
        server.write(file, start_up + "\n")
        (preinstall(server, installation) / "libtorch.txt").unlink()  # so that it installs
        name = "my \"runs\" $(id) `id` \\ !x 'y'"
        assert client_of(server, tmp_path, name)("doctor")["workspace"] == str(server.home / name)


def test_a_damaged_installation_gets_only_what_it_lacks(bare, client, installation):
    folder = preinstall(bare, installation)
    flip_byte(folder / "lathe-arrow.so")
    (folder / "fetch_libtorch.py").unlink()
    (folder / "lathe").chmod(0o644)
    most = (4 if SANITIZED else 1) * MEGABYTE  # sanitizers make lathe-arrow.so larger
    assert bytes_sent(bare, lambda: client("list")) < most
    subprocess.run(["sha256sum", "--check", "--quiet", ".manifest"], cwd=folder, check=True)
    assert versions(bare) == [folder.name]


def test_another_build_goes_beside_the_old_one_and_shares_its_files(bare, client, installation):
    old = preinstall(bare, installation)
    programs = shutil.copytree(BUILD / "bin", client.folder / "my build", symlinks=True)
    with (programs / "checkout/fetch_libtorch.py").open("a") as script:
        script.write("# changed\n")
    client.program = programs / "lathe"
    assert bytes_sent(bare, lambda: client("list")) < MEGABYTE
    new = Path(client("doctor")["program"]).parent
    assert versions(bare) == sorted({old.name, new.name}) and old != new
    assert (new / "lathe").samefile(old / "lathe")
    assert "# changed" not in (old / "fetch_libtorch.py").read_text()


def test_a_cut_upload_leaves_nothing_and_abandoned_ones_are_removed(bare, client):
    abandoned = bare.write(".lathe-server/.partial.old/upload", "half").parent
    os.utime(abandoned, (0, 0))
    bare.relay.shape(0, 40e6)
    first = client.start("list")
    until(lambda: bare.relay.counts()[0] > 2 * MEGABYTE)
    bare.relay.cut()
    assert "connection to gpubox was closed" in first.communicate()[1].decode()
    until(lambda: versions(bare) == [] and bare.processes() == [])
    bare.relay.reset()
    assert client("list") == []


def test_an_upload_that_does_not_match_is_not_installed(bare, client, installation):
    folder = preinstall(bare, installation)
    (folder / "libtorch.txt").unlink()
    client.env["XDG_CACHE_HOME"] = str(client.folder / "cache")
    client("list")
    (folder / "libtorch.txt").unlink()
    flip_byte(*client.folder.glob("cache/lathe/server/libtorch.txt/*"), share=0.3)
    assert "arrived damaged" in client.refusal("list")
    assert not (folder / "libtorch.txt").exists()
    assert client("list") == []


def test_another_processor_says_what_to_install_and_then_uses_it(bare, client, installation):
    fake_program(bare, "uname", "echo Darwin arm64")
    assert "Lathe runs only on Linux" in client.refusal("list")
    fake_program(bare, "uname", "echo Linux riscv64")
    error = client.refusal("list")
    assert "runs Linux riscv64" in error and "unpack its .tar.gz in ~/.lathe-server" in error
    assert not (bare.home / ".lathe-server").exists()

    own = bare.home / f".lathe-server/lathe-{client.text('--version').strip()}-linux-riscv64"
    (own / "bin").mkdir(parents=True)
    programs = preinstall(bare, installation).rename(own / "programs")
    (own / "bin/lathe").symlink_to("../programs/lathe")
    assert client("doctor")["program"] == str(programs / "lathe")
    (own / "bin/lathe").unlink()
    (bare.home / "bin/lathe").symlink_to(programs / "lathe")
    assert client("doctor")["program"] == str(programs / "lathe")


@pytest.mark.parametrize(
    ("library", "version", "fix"),
    [
        ("libstdc++.so.6", "GLIBCXX_3.4", "libstdc++ on gpubox is older.*LD_LIBRARY_PATH"),
        ("libm.so.6", "GLIBC_2.0", "glibc on gpubox is older.*Build Lathe"),
    ],
)
def test_an_old_system_library_is_named(bare, client, installation, library, version, fix):
    preinstall(bare, installation)
    script = bare.write("old/versions", f"{version} {{ global: *; }};")
    command = ["cc", "-shared", "-xc", os.devnull, f"-Wl,--version-script={script}"]
    subprocess.run([*command, "-o", script.parent / library], check=True)
    bare.write(".bashrc", 'export LD_LIBRARY_PATH="$HOME/old"\n')
    assert re.search(fix.replace("++", r"\+\+"), client.refusal("list"))


def test_an_unwritable_home_and_a_login_without_a_shell_are_named(bare, client, tmp_path):
    bare.home.chmod(0o555)
    assert re.search("Permission denied.*Make that folder writable", client.refusal("list"))
    bare.home.chmod(0o755)
    bare.write(".bashrc", "yes\n")
    assert "prints more than a megabyte" in client.refusal("list")
    with sshd.Server(tmp_path / "other", "/usr/sbin/nologin") as closed:
        error = client_of(closed, tmp_path).refusal("list")
        assert "gives no shell" in error and "account is currently not available" in error


@pytest.mark.parametrize(
    ("options", "hidden", "cause"),
    [
        ("size=5m", "", "the disk or your quota is full"),
        ("noexec", "", "mounted noexec"),
        ("rw", "gzip", "which has no gzip"),
    ],
)
def test_a_server_that_cannot_take_it_is_named(lathe, options, hidden, cause):
    """In place of ssh, this starts a shell that has mounts of its own."""
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True, check=False).returncode:
        pytest.skip("a disk cannot be mounted here")
    (home := lathe.folder / "home").mkdir()
    script = f'mount -t tmpfs -o {options} none "$HOME"; '
    script += f'mount --bind /dev/null "$(command -v {hidden})"; ' if hidden else ""
    login = ["env", f"HOME={home}", "unshare", "-rm", "sh", "-c", script + "exec sh"]
    lathe.env |= {"LATHE_SSH": shlex.join(login), "LATHE_WORKSPACE": "ssh://gpubox/~/runs"}
    assert cause in lathe.refusal("list")
