"""Runs a command with its memory capped, to show that it refuses bad input early."""

import resource

from peers.harness import BUILD

CAP = 500_000_000
# Sanitizers need more memory than the cap, so their builds run without it.
SANITIZED = "LATHE_SANITIZERS:STRING=\n" not in (BUILD / "CMakeCache.txt").read_text()


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    # A CPU limit, so that a missing input limit fails the test and does not hang it.
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def capped(lathe, *words, status=2, stdin=""):
    """Runs a lathe command under the memory cap, and returns its stdout and stderr."""
    process = lathe.start(*words, preexec_fn=None if SANITIZED else cap_memory)
    printed = b"".join(process.communicate(stdin.encode())).decode()
    assert process.returncode == status, printed[:1000]
    return printed
