"""Files of any size in the formats that Lathe reads, for the tests of limits and of scaling."""

import io
import json
import struct
import zipfile
from collections.abc import Iterable
from typing import Any

import numpy as np


def masked_crcs(rows: Any) -> Any:
    """The checksum of an event file, for each row of a matrix of bytes."""
    table: Any = np.arange(256, dtype=np.uint32)
    for _ in range(8):
        table = (table >> 1) ^ ((table & 1) * np.uint32(0x82F63B78))
    crcs: Any = np.full(len(rows), 0xFFFFFFFF, dtype=np.uint32)
    for column in rows.T:
        crcs = table[(crcs ^ column) & 0xFF] ^ (crcs >> 8)
    masked = ((~crcs >> 15) | (~crcs << 17)) + np.uint32(0xA282EAD8)
    return masked.view(np.uint8).reshape(-1, 4)


def record_head(length: int) -> bytes:
    packed = struct.pack("<Q", length)
    return packed + bytes(masked_crcs(np.frombuffer(packed, np.uint8)[None]).tobytes())


def event_file(points: Iterable[tuple[int, int]]) -> bytes:
    """Builds an event file from (metric, step) points. Steps are padded to equal record lengths."""
    payloads = [
        bytes([16, step & 127 | 128, step >> 7 & 127 | 128, step >> 14 & 127 | 128, step >> 21])
        + b"\x2a\x11\x0a\x0f\x0a\x08m%07d\x15\0\0\0\x3f" % metric
        for metric, step in points
    ]
    rows = np.frombuffer(b"".join(payloads), np.uint8).reshape(len(payloads), -1)
    heads = np.tile(np.frombuffer(record_head(rows.shape[1]), np.uint8), (len(rows), 1))
    return bytes(np.hstack([heads, rows, masked_crcs(rows)]).tobytes())


def safetensors_file(tensors: int, shape: tuple[int, ...] = (1,)) -> bytes:
    """Builds a safetensors file in which each tensor has one value."""
    entries = {
        f"layer.{i}.weight": {"dtype": "F32", "shape": shape, "data_offsets": [4 * i, 4 * i + 4]}
        for i in range(tensors)
    }
    header = json.dumps(entries).encode()
    return struct.pack("<Q", len(header)) + header + bytes(4 * tensors)


def npy_header(shape: tuple[int, ...]) -> bytes:
    header = repr({"descr": "<f4", "fortran_order": False, "shape": shape}).encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header


def word_piece_json(pieces: dict[str, int] | None = None, **stages: Any) -> str:
    model = {
        "type": "WordPiece",
        "vocab": {"?": 0, "a": 1, "#a": 2} | (pieces or {}),
        "unk_token": "?",
        "continuing_subword_prefix": "#",
        "max_input_chars_per_word": 10**9,
    }
    return json.dumps({"model": model} | stages)


def zip_file(files: dict[str, str]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx_file(rows: str, strings: str = "") -> bytes:
    """Builds an .xlsx file from the XML inside a sheet's sheetData and its shared strings."""

    def related(**targets: str) -> str:
        each = (f'<Relationship Id="{k}" Type="r/{k}" Target="{v}"/>' for k, v in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    return zip_file(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": related(officeDocument="xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": related(worksheet="sheet.xml", sharedStrings="sst.xml"),
            "xl/workbook.xml": '<workbook><sheet name="Data" id="worksheet"/></workbook>',
            "xl/sheet.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
            "xl/sst.xml": f"<sst>{strings}</sst>",
        }
    )


def ods_file(rows: str, prolog: str = "") -> bytes:
    """Builds an .ods file from the XML inside a sheet, whose names need no prefixes."""
    sheet = f'<body><spreadsheet><table name="Data">{rows}</table></spreadsheet></body>'
    content = f"{prolog}<document-content>{sheet}</document-content>"
    return zip_file({"META-INF/manifest.xml": "<manifest/>", "content.xml": content})
