"""Writes the public translations as the tables that a merges job reads."""

import gzip
from pathlib import Path


def write_table(target: Path, columns: list[Path]) -> str:
    texts = [
        (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
        for path in columns
    ]
    rows = zip(*(text.replace("\t", " ").split("\n")[:-1] for text in texts), strict=True)
    target.write_text("".join("\t".join(row) + "\n" for row in rows))
    return str(target)


def japanese(shared: Path, folder: Path) -> dict[str, object]:
    test = [shared / f"data/tatoeba-test/tatoeba.jpn-eng.{code}" for code in ("eng", "jpn")]
    return {
        "train": str(shared / "data/tatoeba-pairs/jpn.txt"),
        "test": write_table(folder / "test.tsv", test),
        "languages": ["en", "ja"],
    }


def multi30k(shared: Path, folder: Path) -> dict[str, object]:
    languages = ["en", "de", "fr", "cs"]
    data: dict[str, object] = {"languages": languages, "quotes": False}
    for split, stem in [("train", "train"), ("validation", "val"), ("test", "test_2016_flickr")]:
        columns = [shared / f"data/multi30k/{stem}.{code}.gz" for code in languages]
        data[split] = write_table(folder / f"{split}.tsv", columns)
    return data
