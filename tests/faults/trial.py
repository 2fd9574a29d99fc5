"""One run that meets a fault, is resumed as a user would, and is compared with the unbroken one."""

import contextlib
import os
import random
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

from damage import AT_ANY_TIME, WHILE_UNFINISHED, damage, files_of
from observed import Observed, stage_of
from peers.harness import processes, until
from subjects import Subject

LABELS: dict[str, Any] = {"tags": ["kept", "näher"], "note": "It must outlive every fault."}


class Differs(Exception):
    """The run finished, but not as the unbroken one did; or Lathe said something untrue of it."""


class Trial:
    def __init__(self, subject: Subject, folder: Path, seed: str) -> None:
        self.subject = subject
        self.draw = random.Random(seed)
        self.place = Observed(folder)
        self.story: list[str] = []  # what was done, for the report of a failure
        self.landed: list[tuple[str, str]] = []  # what each fault struck, and where
        self.labels: dict[str, Any] = {"tags": [], "note": ""}

    def carry_out(self, kind: str, turn: int) -> tuple[str, str]:
        """Runs the trial.

        Returns a verdict ("same", "different" or "lost") and the reason for it.
        """
        try:
            if kind == "damage":
                self.damage_a_file(turn)
            else:
                self.interrupt(kind)
                if self.draw.random() < 0.2 and not self.has_finished():
                    self.interrupt(kind)  # interrupts the resume too, perhaps during its cleanup
            self.recover()
            return "same", ""
        except Differs as error:
            return "different", str(error)
        except (AssertionError, subprocess.TimeoutExpired) as error:
            return "lost", str(error)
        finally:
            for pid in self.processes():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)

    def processes(self) -> list[int]:
        workspace = f"{self.place.lathe.workspace}/"
        return [pid for name in ("lathe", "lathe-worker") for pid in processes(name, workspace)]

    def run(self) -> Any:
        runs = self.place.lathe("list")
        assert len(runs) <= 1, runs
        return runs[0] if runs else None

    def has_finished(self) -> bool:
        return bool((run := self.run()) and run["state"] == "finished")

    def going_on(self) -> list[object]:
        """The command that continues the run: resume, or the launch again if no run was created."""
        return ["resume", run["id"]] if (run := self.run()) else ["run", self.subject.job]

    def plan(self, kind: str, resumes: bool) -> str:
        """Draws a fault, stage first: a save is hundreds of operations, and a step only two."""
        draw = self.draw
        role = draw.choices(["launcher", "worker", "supervisor"], [12, 82, 6])[0]
        stages = self.subject.unbroken.stages(role)
        if resumes:
            count = draw.randint(1, min(len(stages), 20))
        else:
            stage = draw.choice(sorted(set(stages)))
            count = draw.choice([n for n, each in enumerate(stages, 1) if each == stage])
        when = draw.choice(["before", "during", "after", str(draw.randrange(3000))])
        worker = draw.choice(self.subject.parties)
        everyone = "+".join(["launcher", "supervisor", *self.subject.parties])
        victims = {
            "launcher": ["launcher"],
            "supervisor": ["supervisor", everyone],
            "worker": [worker] * 4
            + ["supervisor", f"supervisor+{worker}", everyone] * 2
            + ["launcher"],
        }
        return f"{role} {count} {when} {'full' if kind == 'full' else draw.choice(victims[role])}"

    def interrupt(self, kind: str) -> None:
        words = self.going_on()
        strike = self.plan(kind, resumes=words[0] == "resume")
        self.story.append(f"lathe {words[0]}, with '{strike}'")
        status, said = self.place.launch(words, strike)
        trace = self.place.trace
        struck = [line[1] for line in trace if line[0] == "struck"]
        self.story[-1] += f", struck {' and '.join(struck) or 'nothing'}"
        if not struck:
            return
        first = next(i for i, line in enumerate(trace) if line[0] == "struck")
        role, call, path = trace[first - 1]
        self.story[-1] += f" at {call} {path}"
        what = "+".join(sorted({"worker" if name.startswith("rank") else name for name in struck}))
        self.landed.append((what, stage_of(role, path)))

        run = self.run()
        assert run or role == "launcher", "the run is gone"
        if kind == "full" and not self.has_finished():
            cause = run["cause"] if run and run["state"] == "failed" else said
            if status == 0 or "No space left on device" not in cause:
                raise Differs(f"the full disk is not named: {cause}")

    def damage_a_file(self, turn: int) -> None:
        unbroken = Path(self.subject.run["folder"])
        trains = (unbroken / "checkpoints").exists()
        is_command = "program" in self.subject.parties
        kinds = list(AT_ANY_TIME)
        if is_command:
            # The user's program writes those logs, so Lathe cannot rebuild them.
            kinds.remove("event log")
        else:
            own = "checkpoint" if trains else "part"
            kinds = [own, *kinds[:3], own, *kinds[3:], own]
            kinds += ["merge inputs"] if (unbroken / "merges").exists() else []
        kind = kinds[turn % len(kinds)]

        before = self.draw.choice(["stop", "kill"] + ([] if kind in WHILE_UNFINISHED else ["end"]))
        if before == "end":
            shutil.copytree(self.subject.unbroken.lathe.workspace, self.place.lathe.workspace)
            self.story.append("a finished run")
        elif before == "kill" or is_command:
            self.interrupt("kill")
            self.landed.clear()  # only the damage counts here
        else:
            step = self.draw.randint(1, self.subject.run["step"] - 1)
            self.place.launch(["run", self.subject.job, "--stop-at", step])
            self.story.append(f"lathe run --stop-at {step}")
        if not (run := self.run()) or (kind in WHILE_UNFINISHED and self.has_finished()):
            return
        self.labels = LABELS
        tags = ",".join(LABELS["tags"])
        self.place.lathe("label", run["id"], "--tag", tags, "--note", LABELS["note"])
        run = self.run()
        if not (files := files_of(kind, Path(run["folder"]))):
            return
        file = self.draw.choice(files)
        whole = file.read_bytes()
        way = damage(file, self.draw)
        self.story.append(f"{file.relative_to(run['folder'])} {way}")
        # A record that still parses counts as an edit. Lathe must name it, and its user undoes it.
        if way.startswith("flipped") and file.name in self.edited_records(run):
            file.write_bytes(whole)
            self.story.append("lathe show names it as edited, and the bit is flipped back")
            way = "edited"
        self.landed.append((kind, way.split()[0]))

        now = self.run()
        assert now, "the run is gone"
        keys = list(run) if kind == "registry" else ["id", "name", "job", "state", "tags", "note"]
        if changed := [key for key in keys if now[key] != run[key]]:
            raise Differs(f"lathe list gives another {', '.join(changed)}: {now}")

    def edited_records(self, run: dict[str, Any]) -> Any:
        return self.place.lathe("show", run["id"])["edited"]

    def recover(self) -> None:
        finished = self.has_finished()
        words = self.going_on()
        status, said = self.place.say(*words)
        self.story.append(f"lathe {words[0]}")
        assert status == 0 or (finished and "has finished" in said), said
        run = self.run()
        expected = self.subject.outcome | self.labels
        found = self.place.outcome(run) | {key: run[key] for key in self.labels}
        if changed := sorted(
            key for key in found | expected if found.get(key) != expected.get(key)
        ):
            raise Differs(", ".join(changed))
        until(lambda: not self.processes())
