"""Records runs in an archive that holds nothing of this machine."""

import shutil
import socket
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from peers.harness import BUILD, ROOT, Lathe


class NeutralLathe(Lathe):  # type: ignore[misc]
    def start(self, *words: object, fault: str | None = None) -> Any:
        return super().start(*words, fault=fault or "none")


def as_nobody(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def refuse_own_names(folder: Path) -> None:
    # The host name as it appears in JSON, and in the name of an event file.
    hosts = [f"{mark}{socket.gethostname()}{mark}" for mark in '".']
    for file in [folder, *folder.rglob("*")]:
        content = bytes(file) + (file.read_bytes() if file.is_file() else b"")
        for own in (*hosts, ROOT, BUILD, f"{Path.home()}/"):
            if str(own).encode() in content:
                sys.exit(f"{file} holds {own}.")


@contextmanager
def recording(home: Path, archive: Path, *kept: str) -> Iterator[Any]:
    """Yields a Lathe that works in `home` under another host name, then archives `kept` paths."""
    if archive.exists():
        sys.exit(f"{archive} exists. Stored runs are never made again; add another archive.")
    home.mkdir()  # fails if the folder exists, since it may be somebody's
    try:
        lathe = NeutralLathe(home)
        lathe.env = {"LATHE_WORKSPACE": str(lathe.workspace), "FAULT_HOST": "fixture"}
        lathe.env["PATH"] = "/usr/bin:/bin"
        yield lathe
        for name in kept:
            refuse_own_names(home / name)
        with tarfile.open(archive, "x:xz") as tar:
            for name in kept:
                tar.add(home / name, name, filter=as_nobody)
    finally:
        shutil.rmtree(home)
