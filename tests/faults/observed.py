"""A workspace whose runs have the library of moments.h preloaded."""

import hashlib
from pathlib import Path
from typing import Any

import yaml
from peers.harness import BUILD, Lathe

PATIENCE = 300  # seconds; only a run that hangs takes that long
TIMINGS = ("examples_per_second", "seconds")


def stage_of(role: str, path: str) -> str:
    """The stage that a run is in when the process `role` touches `path` in its workspace."""
    if role == "launcher":
        return "launching"
    if role == "supervisor" or any(s in path for s in ("output", "predictions", "result.json")):
        return "finishing"
    return "saving" if any(s in path for s in ("checkpoints", "/parts", ".spare")) else "working"


def digest_of(file: Path) -> str:
    content = file.read_bytes()
    if file.name == "lathe_meta.yaml":  # it names its run
        sidecar = yaml.safe_load(content)
        del sidecar["run"], sidecar["seal"]["run"]
        content = repr(sidecar).encode()
    return hashlib.sha256(content).hexdigest()


class Observed:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        self.lathe = Lathe(folder)
        self.trace: list[list[str]] = []  # the file operations of the last launch

    def say(self, *words: object) -> tuple[int, str]:
        """Runs a lathe command that may fail, and returns its exit status and output."""
        return self.finish(self.lathe.start(*words))

    def launch(self, words: list[object], strike: str = "") -> tuple[int, str]:
        """Runs a command like say(), then waits for its run, which outlives a killed command."""
        for name in ("tally", "trace"):
            (self.folder / name).unlink(missing_ok=True)
        (self.folder / "trace").touch()
        watched = Lathe(self.folder)
        watched.env |= {
            "LD_PRELOAD": str(BUILD / "tests/libfaults.so"),
            "ASAN_OPTIONS": "verify_asan_link_order=0:" + watched.env.get("ASAN_OPTIONS", ""),
            "MOMENTS_FOLDER": str(self.folder),
            "MOMENTS_STRIKE": strike,
        }
        ending = self.finish(watched.start(*words))
        for run in self.lathe("list"):
            self.say("wait", run["id"])
        lines = (self.folder / "trace").read_text().replace(str(self.folder), "").splitlines()
        self.trace = [line.split(" ", 2) for line in lines]
        return ending

    @staticmethod
    def finish(process: Any) -> tuple[int, str]:
        try:
            out, err = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
        return process.returncode, (out + err).decode()

    def stages(self, role: str) -> list[str]:
        """The stage of each file operation that `role` made in the last launch."""
        return [stage_of(role, line[2]) for line in self.trace if line[0] == role]

    def outcome(self, run: dict[str, Any]) -> dict[str, Any]:
        """Everything about a finished run that no fault may change, by name."""
        assert run["state"] == "finished", run
        folder = Path(run["folder"])
        files = [file for file in folder.glob("output/**/*") if file.is_file()]
        files += folder.glob("predictions/*")
        files += folder.glob("merges/scores/*")
        if saved := sorted(folder.glob("checkpoints/step-*[0-9]")):
            files += saved[-1].glob("*.safetensors")
        found: dict[str, Any] = {str(file.relative_to(folder)): digest_of(file) for file in files}
        found |= {key: run[key] for key in ("name", "step", "total_steps", "best", "cause")}
        found["result"] = {key: v for key, v in run["result"].items() if key not in TIMINGS}
        found["points"] = self.lathe.points(run)
        return found
