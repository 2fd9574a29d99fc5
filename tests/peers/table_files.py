"""Writes tables as other programs do, and asks Lathe how it reads them."""

import io
import zipfile

import pyarrow as pa


def saved_by(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def zipped(files):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)

    return saved_by(write)


def zstd(content):
    return pa.compress(content, "zstd", asbytes=True)


def put(lathe, name, content):
    """Writes a file, or for a mapping a folder of them, and gives its name."""
    path = lathe.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        for inner, each in content.items():
            put(lathe, f"{name}/{inner}", each)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def flags(settings):
    return [f"--set=data.{key}={value}" for key, value in settings.items()]


def table(lathe, name, **settings):
    """The columns and the first twenty rows that Lathe reads from a table."""
    shown = lathe("inspect", name, *flags(settings))
    return [shown["columns"], *shown["head"]]


def question(lathe, name, key, **settings):
    """What inspect asks about data.KEY, once every choice has been seen to settle it."""
    asked = lathe("inspect", name, *flags(settings), status=2)
    assert asked["key"] == f"data.{key}" and asked["key"] in asked["error"], asked
    for choice in asked["choices"]:
        assert lathe("inspect", name, *flags(settings | {key: choice}))["columns"], choice
    return asked


def refusal(lathe, name, **settings):
    answer = lathe("inspect", name, *flags(settings), status=2)
    assert not answer.get("choices"), answer
    return answer["error"]
