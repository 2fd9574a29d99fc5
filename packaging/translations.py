"""Keeps translations/*.ts in step with the source.

"update" adds new strings for Qt Linguist and drops those that are gone. "check" fails on a string
that is missing, untranslated or has lost a place, and on prose in the window that bypasses tr().
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from message_keys import keys_in, stray_prose

ROOT = Path(__file__).resolve().parents[1]
NOT_PROSE = re.compile(
    r"(Lathe|English|Markdown|xlsx csv parquet|png svg pdf)$"
    r"|<(t[rd]|table|span|b) ?| run --workspace"
)
PLACE = re.compile(r"%L?(\d+|n)")


def update(catalogue: Path, root: Path) -> Iterator[str]:
    """Runs lupdate and yields its warnings. Each means that a tr() looks in the wrong context."""
    with tempfile.TemporaryDirectory() as scratch:
        core = Path(scratch, "core.cpp")
        keys = keys_in(root / "core") + keys_in(root / "widgets")
        literals = (json.dumps(text, ensure_ascii=False) for text in keys)
        core.write_text("".join(f'QT_TRANSLATE_NOOP("core", {x});\n' for x in literals), "utf-8")
        command = [shutil.which("lupdate", path="/usr/lib/qt6/bin") or "lupdate", "-silent"]
        command += ["-locations", "none", "-no-obsolete", "-I", str(root)]
        command += ["-disable-heuristic", "similartext", "-disable-heuristic", "number"]
        command += [str(root / "widgets"), str(core), "-ts", str(catalogue)]
        yield from (
            subprocess.run(command, check=True, capture_output=True).stderr.decode().splitlines()
        )


def faults_of(catalogue: Path) -> Iterator[str]:
    for message in ElementTree.parse(catalogue).iter("message"):
        source = message.findtext("source", "")
        for translation in message.iter("translation"):
            forms = [form.text or "" for form in list(translation) or [translation]]
            if translation.get("type") == "unfinished" or not all(forms):
                yield f"{source!r} is not translated"
            elif any(set(PLACE.findall(form)) != set(PLACE.findall(source)) for form in forms):
                yield f"the translation of {source!r} has other places"


def check(root: Path) -> Iterator[str]:
    for catalogue in sorted(root.glob("translations/*.ts")):
        with tempfile.TemporaryDirectory() as scratch:
            fresh = Path(shutil.copy(catalogue, scratch))
            yield from update(fresh, root)
            yield from (f"{catalogue.name}: {fault}" for fault in faults_of(fresh))
            if fresh.read_bytes() != catalogue.read_bytes():
                yield f"{catalogue.name} is stale: run packaging/translations.py update"
    for file, text in stray_prose(root / "widgets"):
        if not NOT_PROSE.match(text):
            yield f"{file.name}: {text!r} does not go through tr()"


if __name__ == "__main__":
    if sys.argv[1:] == ["update"]:
        problems = [line for file in ROOT.glob("translations/*.ts") for line in update(file, ROOT)]
    elif sys.argv[1:] == ["check"]:
        problems = list(check(ROOT))
    else:
        problems = ["Usage: translations.py update|check"]
    sys.exit("\n".join(problems) or None)
