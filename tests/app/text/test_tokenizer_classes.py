"""A folder's ids are those of AutoTokenizer, whatever its class and settings, or it is refused."""

import json
import random
import re
import shutil

import pytest
import transformers
from peers.harness import MODELS, ROOT
from peers.pairs import HARD_TEXTS
from peers.texts import edit_json
from transformers.models.auto import tokenization_auto

CASES = ROOT / "tests/cases"
ADDED = ["<new>", "Mill", "red mill", "[X]", "é"]
SPECIAL = ["[MASK]", "[UNK]", "[PAD]", "<mask>", "<s>", "</s>", "<unk>", "<|endoftext|>"]
TEXTS = [
    *HARD_TEXTS,
    *(f"red  {token}  mill{token}x {token.lower()}" for token in ADDED + SPECIAL),
    *(f"{token} red" for token in ADDED),
    "``Red'' mill's  CAFÉ, cafe\u0301 12345 東京 <extra_id_3> <s>NOTUSED ",
]
CLASSES = {
    "bert": "Bert DistilBert Electra MobileBert SqueezeBert MPNet PreTrained",
    "roberta": "Roberta Bart Longformer Deberta GPT2 GPTNeoX Qwen2 Qwen3_5 PreTrained",
    "xlm-roberta": "XLMRoberta Camembert T5 Albert DebertaV2 PreTrained",
    "byte-fallback": "Llama Gemma PreTrained",
}
WITHOUT_JSON = "Bert DistilBert Electra MPNet Roberta Deberta GPT2 GPTNeoX Qwen2 XLMRoberta"
FLAGS = "do_lower_case strip_accents tokenize_chinese_chars add_prefix_space do_basic_tokenize"
FLAGS += " keep_accents split_by_punct legacy split_special_tokens"


def our_ids(lathe, folder, texts=TEXTS):
    return lathe("tokenize", folder, stdin="\n".join(texts) + "\n")


def their_ids(folder, texts=TEXTS):
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    return tokenizer(texts, add_special_tokens=False).input_ids


def write_json(path, value):
    path.write_text(json.dumps(value), encoding="utf-8")


def tokenizer_folder(family, folder):
    """The vocabulary files of a tiny model, without its settings."""
    if family != "byte-fallback":
        skipped = shutil.ignore_patterns("*config.json", "*.safetensors")
        return shutil.copytree(MODELS / family, folder, ignore=skipped)
    import tokenizers

    pieces = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    merges = [("r", "e"), ("re", "d"), ("▁", "red"), ("l", "l"), ("▁", "▁")]
    pieces += [*"▁redmil", *map("".join, merges)]
    model = tokenizers.models.BPE({p: i for i, p in enumerate(pieces)}, merges, byte_fallback=True)
    folder.mkdir()
    tokenizers.Tokenizer(model).save(str(folder / "tokenizer.json"))
    return folder


def draw_settings(draw, folder):
    """Returns a random tokenizer_config.json, and writes the older files of added tokens."""

    def token(text):
        flags = ["lstrip", "rstrip", "normalized", "single_word"]
        return {"content": text} | {key: draw.random() < 0.5 for key in draw.sample(flags, 3)}

    settings = {key: draw.random() < 0.5 for key in FLAGS.split() if draw.random() < 0.5}
    settings["never_split"] = ["mill's"]
    added = draw.sample(ADDED + SPECIAL, 3)
    if draw.random() < 0.5:
        settings["added_tokens_decoder"] = {
            str(900 - 3 * i): token(text) | {"special": draw.random() < 0.5}
            for i, text in enumerate(added)
        }
    if draw.random() < 0.5:
        write_json(folder / "added_tokens.json", {text: 900 - i for i, text in enumerate(added)})
    if draw.random() < 0.5:
        older = {"pad_token": token(draw.choice(SPECIAL)), "additional_special_tokens": ["[X]"]}
        write_json(folder / "special_tokens_map.json", dict(draw.sample(list(older.items()), 1)))
    choices = {
        "pad_token": token("<new>") | {"__type": "AddedToken"},
        "cls_token": "[X]",
        "image_token": "Mill",
        "additional_special_tokens": draw.sample(ADDED, 2),
        "extra_special_tokens": draw.choice([[], {}, ["red mill"], {"video_token": "é"}]),
    }
    return settings | {key: value for key, value in choices.items() if draw.random() < 0.3}


@pytest.mark.parametrize(
    ("family", "name"), [(f, name) for f, names in CLASSES.items() for name in names.split()]
)
def test_random_settings_give_the_ids_of_transformers(lathe, family, name):
    for seed in range(6):
        draw = random.Random(f"{family} {name} {seed}")
        folder = tokenizer_folder(family, lathe.folder / str(seed))
        if seed % 2 and name in WITHOUT_JSON.split():
            (folder / "tokenizer.json").unlink()
        settings = draw_settings(draw, folder) if seed > 1 else {}
        if name == "Albert":  # ALBERT needs its cls and sep tokens in the vocabulary
            settings |= {"cls_token": "<s>", "sep_token": "</s>"}
        fast = name == "PreTrained" or draw.random() < 0.3
        settings["tokenizer_class"] = name + "Tokenizer" + "Fast" * fast
        write_json(folder / "tokenizer_config.json", settings)
        assert our_ids(lathe, folder) == their_ids(folder), (seed, settings)


@pytest.mark.parametrize(
    ("family", "config", "named"),
    [
        ("bert", {"model_type": "bert"}, None),
        ("bert", {"model_type": "distilbert"}, None),
        ("bert", {"model_type": "bert"}, "PreTrainedTokenizerFast"),
        ("bert", {"model_type": "roberta", "tokenizer_class": "BertTokenizer"}, None),
        ("bert", {"model_type": "bert", "tokenizer_class": "MPNetTokenizer"}, "BertTokenizer"),
        ("bert", {"model_type": "modernbert"}, "BertTokenizer"),
        ("bert", {"model_type": "made-up", "limit": [float("nan"), -float("inf")]}, None),
        ("bert", None, None),
        ("roberta", {"model_type": "qwen2"}, "GPT2Tokenizer"),
        ("roberta", {"model_type": "llama"}, "LlamaTokenizerFast"),
        ("roberta", {"model_type": "gpt2"}, None),
        ("xlm-roberta", {"model_type": "bert", "tokenizer_class": "XLMRobertaTokenizer"}, None),
        ("byte-fallback", {"model_type": "llama"}, "LlamaTokenizer"),
        ("byte-fallback", {"model_type": "phi3"}, "LlamaTokenizer"),
    ],
)
def test_the_class_is_chosen_as_transformers_chooses_it(lathe, family, config, named):
    folder = tokenizer_folder(family, lathe.folder / "model")
    settings = {"do_lower_case": False, "add_prefix_space": family != "xlm-roberta"}
    write_json(folder / "tokenizer_config.json", settings | {"tokenizer_class": named})
    if config:
        write_json(folder / "config.json", config)
    assert our_ids(lathe, folder) == their_ids(folder)


def test_the_classes_of_model_types_are_those_of_transformers():
    source = re.sub(r'"\s+"', "", (ROOT / "core/text/formats/model_types.cpp").read_text())
    ours = {t: c for c, types in re.findall(r'\{"(\w+)",\s*"(.*?)"', source) for t in types.split()}
    theirs = tokenization_auto.TOKENIZER_MAPPING_NAMES.items()
    assert ours == {model_type: c.removesuffix("Fast") for model_type, c in theirs if c}
    fixed = re.search(r'FixedClass =\s*"(.*?)"', source)[1].split()
    assert set(fixed) == tokenization_auto.MODELS_WITH_INCORRECT_HUB_TOKENIZER_CLASS


def test_settings_count_beside_a_tokenizer_json(lathe):
    case = CASES / "tokenizer-config-ignored"
    lines = (case / "lines.txt").read_text(encoding="utf-8")
    assert lathe("tokenize", case / "cased", stdin=lines) == [[6, 9, 11, 13]]
    assert lathe("tokenize", case / "accents", stdin=lines) == [[5, 8, 11, 13]]
    assert lathe("tokenize", case / "cased/tokenizer.json", stdin=lines) == [[5, 7, 11, 13]]


def test_a_japanese_bert_is_refused_by_its_class(lathe):
    folder = shutil.copytree(CASES / "japanese-bert-tokenizer", lathe.folder / "model")
    for path in (folder, folder / "vocab.txt"):
        assert "BertJapaneseTokenizer" in lathe.refusal("tokenize", path)
    edit_json(folder / "tokenizer_config.json", lambda s: s.update(tokenizer_class="BertTokenizer"))
    assert lathe("tokenize", folder, stdin=(folder / "lines.txt").read_text(encoding="utf-8")) == [
        [19, 20, 9, 10, 11, 26, 27, 18],
        [32, 33, 17, 28, 29, 14, 30, 31, 18],
    ]


@pytest.mark.parametrize(
    ("family", "file", "content", "cause"),
    [
        ("bert", "config.json", {"tokenizer_class": "BertweetTokenizer"}, "BertweetTokenizer"),
        ("bert", "config.json", {"model_type": "roformer"}, "RoFormerTokenizer"),
        ("roberta", "config.json", {"model_type": "bert"}, "BertTokenizer"),
        ("bert", "tokenizer_config.json", {"tokenizer_class": "OwnTokenizer"}, "OwnTokenizer"),
        ("bert", "tokenizer_config.json", {"tokenizer_class": 7}, "tokenizer_class"),
        ("bert", "tokenizer_config.json", {"split_special_tokens": "no"}, "split_special_tokens"),
        ("bert", "tokenizer_config.json", {"pad_token": 7}, "where a token must be"),
        ("bert", "tokenizer_config.json", [], "tokenizer_config.json"),
    ],
)
def test_what_lathe_cannot_follow_is_refused_by_name(lathe, family, file, content, cause):
    folder = tokenizer_folder(family, lathe.folder / "model")
    write_json(folder / file, content)
    assert cause in lathe.refusal("tokenize", folder)


@pytest.mark.parametrize("name", ["CamembertTokenizer", "MBartTokenizer"])
def test_a_sentencepiece_file_is_not_taken_for_that_of_xlm_roberta(lathe, name):
    folder = tokenizer_folder("xlm-roberta", lathe.folder / "model")
    (folder / "tokenizer.json").unlink()
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": name})
    assert name in lathe.refusal("tokenize", folder)
