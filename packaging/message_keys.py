"""Finds, in C++ source, the keys of messages, and prose that is not a key and so stays English."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# Calls whose string arguments are not prose: they are compared, or name a font or an object.
CALLS_WITHOUT_PROSE = {"contains", "font", "setStyle", "Stepper", "TokenizerColumn"}
QT_TRANSLATING_CALLS = {"tr", "translate", "QT_TRANSLATE_NOOP3"}
# For each function of base/message.h and base/error.h: which argument makes keys, and how.
KEY_MAKERS = {
    "msg": (0, ["{}"]),
    "joinedBy": (0, ["{}"]),
    "countOf": (-1, ["%1 {}", "%1 {}s"]),
    "systemError": (0, ["{} %1: %2."]),
}
PROSE = re.compile(r"[A-Z][a-z]+(-[a-z]+)?$|(?=.*[ ]).*\b[A-Za-z][a-z]+\b", re.DOTALL)
TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|^\#[^\n]*|R"(\w*)\(.*?\)\1"|\d[\w'.]*|'(?:\\.|[^'\\])+'"""
    r"""|(?P<text>"(?:\\.|[^"\\])*")|\w+|[=!]=|\S""",
    re.DOTALL | re.MULTILINE,
)


@dataclass
class Node:
    """A token, a string literal (`"`), or a bracket with what is inside."""

    kind: str
    text: str = ""
    inside: list["Node"] = field(default_factory=list)


def parse(file: Path) -> list[Node]:
    open_lists: list[list[Node]] = [[]]
    for match in TOKEN.finditer(file.read_text(encoding="utf-8")):
        token, nodes = match[0], open_lists[-1]
        if match["text"]:
            if not nodes or nodes[-1].kind != '"':
                nodes.append(Node('"'))
            nodes[-1].text += re.sub(r"\\([\"'\\])", r"\1", token[1:-1].replace("\\n", "\n"))
        elif token in ("(", "[", "{"):
            nodes.append(Node(token))
            open_lists.append(nodes[-1].inside)
        elif token in (")", "]", "}"):
            open_lists.pop()
        elif not token.startswith(("//", "/*", "#")):
            nodes.append(Node(token))
    return open_lists[0]


def literals(nodes: list[Node]) -> Iterator[tuple[str, bool]]:
    """Yields message keys with True, and other literals that a user may see with False."""
    for before, node in zip([Node(""), *nodes], nodes, strict=False):
        inside = node.inside
        if node.kind == '"' and before.kind not in ("==", "!="):
            yield node.text, False
        elif before.kind in KEY_MAKERS and inside:
            place, shapes = KEY_MAKERS[before.kind]
            if (key := inside[place]).kind == '"':
                yield from ((shape.format(key.text), True) for shape in shapes)
                inside = [each for each in inside if each is not key]
        is_prose = before.kind not in CALLS_WITHOUT_PROSE | QT_TRANSLATING_CALLS
        yield from (found for found in literals(inside) if is_prose or found[1])


def sources(folder: Path) -> list[Path]:
    return sorted([*folder.rglob("*.cpp"), *folder.rglob("*.h")])


def keys_in(folder: Path) -> list[str]:
    return [text for file in sources(folder) for text, is_key in literals(parse(file)) if is_key]


def stray_prose(folder: Path) -> Iterator[tuple[Path, str]]:
    for file in sources(folder):
        for text, is_key in literals(parse(file)):
            if not is_key and PROSE.match(text.strip()):
                yield file, text
