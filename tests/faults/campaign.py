"""Kills runs of every job, fills their disk and damages their files; then counts the losses."""

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from subjects import Subject, make_subjects
from trial import Trial

KINDS = {"kill": "kills", "full": "full disks", "damage": "damaged files"}
MOST_DRAWS = 10


@dataclass
class Finding:
    """The outcome of one numbered fault."""

    kind: str
    job: str
    runs: int = 0
    landed: list[tuple[str, str]] = field(default_factory=list)
    verdict: str = "missed"


def examine(subjects: list[Subject], folder: Path, seed: int, kind: str, number: int) -> Finding:
    """Tries one numbered fault. If it misses, as when its target has just ended, draws another."""
    lap, place = divmod(number, len(subjects))
    subject = subjects[place]
    finding = Finding(kind, subject.name)
    while finding.verdict == "missed" and finding.runs < MOST_DRAWS:
        name = f"{kind}-{number}-{finding.runs}"
        trial = Trial(subject, folder / name, f"{seed}-{name}")
        verdict, reason = trial.carry_out(kind, seed + lap + place)
        finding.runs += 1
        finding.landed += trial.landed
        if verdict == "same":
            shutil.rmtree(folder / name)
            finding.verdict = verdict if trial.landed else "missed"
            continue
        finding.verdict = verdict
        lines = [f"{subject.name}: {verdict}: {reason.strip()}", *trial.story]
        lines += [
            f"its files: {folder / name}",
            f"again: ./faults --seed {seed} --only {kind}:{number}",
        ]
        print("\n    ".join(lines), flush=True)
    if finding.verdict == "missed":
        print(f"{subject.name}: no fault landed: ./faults --seed {seed} --only {kind}:{number}")
    return finding


def report(findings: list[Finding]) -> None:
    print(
        f"{'job':<15}" + "".join(f"{t:>14}" for t in ["runs", *KINDS.values(), "lost", "different"])
    )
    for job in [*dict.fromkeys(finding.job for finding in findings), "all"]:
        own = [finding for finding in findings if job in (finding.job, "all")]
        cells = [sum(finding.runs for finding in own)]
        cells += [sum(len(each.landed) for each in own if each.kind == kind) for kind in KINDS]
        cells += [sum(each.verdict == verdict for each in own) for verdict in ("lost", "different")]
        print(f"{job:<15}" + "".join(f"{cell:>14}" for cell in cells))
    for kind, side, title in [
        ("kill", 0, "Killed"),
        ("kill", 1, "Killed while"),
        ("full", 1, "The disk filled while"),
        ("damage", 0, "Damaged"),
        ("damage", 1, "Files were"),
    ]:
        tally = Counter(hit[side] for each in findings if each.kind == kind for hit in each.landed)
        if tally:
            print(f"{title}: " + ", ".join(f"{name} {n}" for name, n in tally.most_common()))


def numbered_fault(text: str) -> tuple[str, int]:
    kind, _, number = text.partition(":")
    if kind not in KINDS or not number.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not like kill:7, full:7 or damage:7")
    return kind, int(number)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="decides every moment; default 1")
    for kind, count in [("kill", 200), ("full", 60), ("damage", 100)]:
        text = f"runs with {KINDS[kind]}, over all jobs; default {count}"
        parser.add_argument(f"--{kind}", type=int, default=count, metavar="N", help=text)
    parser.add_argument(
        "--only", type=numbered_fault, action="append", metavar="KIND:NUMBER", help="replays one"
    )
    parser.add_argument("--at-once", type=int, default=2, metavar="N", help="runs; default 2")
    given = parser.parse_args()
    planned = given.only or [(kind, n) for kind in KINDS for n in range(getattr(given, kind))]

    folder = Path(tempfile.mkdtemp(prefix="lathe-faults-")).resolve()
    subjects = make_subjects(folder)
    findings = []
    pool = ThreadPoolExecutor(given.at_once)
    try:
        for finding in pool.map(lambda one: examine(subjects, folder, given.seed, *one), planned):
            findings.append(finding)
            if len(findings) % 20 == 0:
                print(f"{len(findings)} of {len(planned)}", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
    report(findings)
    if any(finding.verdict != "same" for finding in findings):
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
