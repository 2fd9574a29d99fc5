"""Corpus folders, and the reference encoder."""

import hashlib
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import sentencepiece
from peers.harness import dotted

SPLITS = ["train", "validation", "test"]
SPECIAL = ["pad", "unk", "bos", "eos"]
BINS = [f"{s}.{kind}.bin" for s in SPLITS for kind in ["tokens", "offsets", "rows", "sources"]]


def sha(content):
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def lines_of(path):
    return path.read_bytes().decode("utf-8", "surrogateescape").split("\n")[:-1]


def load(path):
    return json.loads(path.read_text())


def edit_json(path, change):
    value = load(path)
    change(value)
    path.write_text(json.dumps(value))


def output(run):
    assert run["state"] == "finished", run
    return Path(run["folder"]) / "output"


def contents(folder, names=None):
    return {name: sha((folder / name).read_bytes()) for name in names or names_in(folder)}


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def text_job(lathe, job, **options):
    return lathe.write_job({"job": job, **dotted(options)})


def made_up_sentences(count, seed):
    """Generates sentences with repeated characters, whose segmentations tie, and unknown ones."""
    draw = random.Random(seed)
    syllables = ["ka", "to", "mi", "ran", "se", "は", "の", "山", "é", "1", "22"]
    words = ["".join(draw.choices(syllables, k=draw.randint(1, 4))) for _ in range(300)]

    def word():
        if draw.random() < 0.15:
            return draw.choice(".-=ー ") * draw.randint(1, 11)
        return chr(draw.randrange(0x1F600, 0x1F640)) if draw.random() < 0.01 else draw.choice(words)

    return [" ".join(word() for _ in range(draw.randint(1, 12))) + "!" for _ in range(count)]


def real_sources(shared):
    data = shared / "data"
    pairs = str(data / "tatoeba-pairs/jpn.txt")
    return {
        "wagahai": str(data / "text-corpora/wagahaiwa_nekodearu.txt"),
        "botchan": str(data / "text-corpora/botchan.txt"),
        "tatoeba-ja": {"path": pairs, "text": 1, "doc_id": 0},
        "tatoeba-en": {"path": pairs, "text": 0},
    }


def processor(tokenizer):
    return sentencepiece.SentencePieceProcessor(model_file=str(tokenizer / "tokenizer.model"))


def write_tokenizer_folder(folder, model, corpus):
    """Writes a tokenizer folder as another tool would, with counts from Python's sentencepiece."""
    folder.mkdir()
    (folder / "tokenizer.model").write_bytes(model)
    pieces, splits = processor(folder), {}
    for split in SPLITS:
        lines = lines_of(corpus / f"{split}.txt")
        tokens = sum(map(len, pieces.encode(lines)))
        splits[split] = {
            "sentences": len(lines),
            "characters": sum(map(len, lines)),
            "tokens_without_special_tokens": tokens,
            "tokens_with_bos_eos_per_sentence": tokens + 2 * len(lines),
            "unknown_tokens": 0,
            "roundtrip_mismatches": 0,
        }
    stats = {"actual_vocab_size": len(pieces), "splits": splits}
    (folder / "stats.json").write_text(json.dumps(stats))
    manifest = {
        "status": "complete",
        "sentencepiece_version": sentencepiece.__version__,
        "model_sha256": sha(model),
        "special_ids": {name: getattr(pieces, f"{name}_id")() for name in SPECIAL},
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))
    record_inputs(folder, corpus)
    return folder


def record_inputs(tokenizer, corpus):
    names = [*(f"{split}.txt" for split in SPLITS), "manifest.json", "stats.json"]
    hashes = {f"C:\\corpus\\{name}": value for name, value in contents(corpus, names).items()}
    edit_json(tokenizer / "manifest.json", lambda value: value.update(input_sha256=hashes))


def run_reference(shared, corpus, tokenizer, folder):
    """Runs the reference encoder, on a copy of the tokenizer that names the version it demands."""
    copy = shutil.copytree(tokenizer, folder / "reference-tokenizer")
    version = sentencepiece.__version__
    edit_json(copy / "manifest.json", lambda value: value.update(sentencepiece_version=version))
    paths = ["--corpus", corpus, "--tokenizer", copy, "--output", folder / "reference"]
    command = [sys.executable, "-B", "-m", "vimeml.tokenizer.encode_parallel", "--workers", "2"]
    subprocess.run([*command, *paths], cwd=shared / "reference", check=True, capture_output=True)
    return folder / "reference"


def question(lathe, job):
    """What the check of a job asks: its error, key and choices."""
    asked = lathe("check", job, status=2)
    assert asked.keys() == {"error", "key", "choices"}, asked
    return asked
