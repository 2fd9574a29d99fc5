"""What a failing disk or a slip of the hand does to the files of a workspace."""

import os
import random
from pathlib import Path

# Glob patterns, relative to the run's folder, for each kind of file of an unfinished run.
WHILE_UNFINISHED = {
    "checkpoint": ["checkpoints/step-*[0-9]/*"],
    "part": ["parts/*"],
    "merge inputs": ["merges/*"],
}
AT_ANY_TIME = {
    "event log": ["events.out.tfevents.*"],
    "run.json": ["run.json"],
    "labels": ["labels.json"],
    "registry": ["../../registry.sqlite"],
    "other record": ["config.yaml", ".config.yaml", "progress.json", "result.json", "log.txt"],
    "spare copy": [".spare/*"],
}


def files_of(kind: str, run: Path) -> list[Path]:
    patterns = (WHILE_UNFINISHED | AT_ANY_TIME)[kind]
    found = [path for pattern in patterns for path in sorted(run.glob(pattern))]
    return [path for path in found if path.is_file() and path.stat().st_size > 0]


def damage(file: Path, draw: random.Random) -> str:
    """Damages `file` in a random way, and returns a description of the damage."""
    content = bytearray(file.read_bytes())
    ways = ["emptied", "cut", "deleted"]
    if not file.name.endswith("config.yaml"):  # a flipped byte there is refused as an edit
        ways += ["flipped"] * 2
    way = draw.choice(ways)
    if way == "deleted":
        file.unlink()
    elif way == "emptied":
        os.truncate(file, 0)
    elif way == "cut":
        os.truncate(file, size := draw.randrange(len(content)))
        way += f" to {size} bytes"
    else:
        # Most of a small database is zeros that nothing reads.
        place = draw.choice([i for i, byte in enumerate(content) if byte] or [0])
        content[place] ^= 1 << draw.randrange(8)
        file.write_bytes(content)
        way += f" at byte {place}"
    return way
