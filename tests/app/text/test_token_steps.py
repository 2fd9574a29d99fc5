"""Ids, merge trees and lattices against sentencepiece and Hugging Face's tokenizers."""

import json

import pytest
import sentencepiece
import tokenizers
import transformers
from peers.harness import MODELS
from peers.pairs import HARD_TEXTS
from peers.texts import made_up_sentences
from sentencepiece import sentencepiece_model_pb2
from tokenizers import pre_tokenizers


@pytest.fixture(scope="module")
def real_lines(shared):
    lines = []
    for name in ["botchan.txt", "wagahaiwa_nekodearu.txt"]:
        text = (shared / "data/text-corpora" / name).read_text(encoding="utf-8-sig")
        lines += text.split("\n")
    return lines


def trained(lathe, kind, lines, **options):
    """The file of a model that sentencepiece itself has trained."""
    prefix = lathe.folder / "a"
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines), model_prefix=prefix, model_type=kind, **options
    )
    return prefix.with_suffix(".model")


def explained(lathe, path, lines):
    text = lathe.text("tokenize", path, "--explain", stdin="\n".join(lines) + "\n")
    return map(json.loads, text.split("\n")[:-1])


def last_step(answer):
    """Replays BPE merges and returns the final ids. Each merge must join two current neighbours."""
    tokens = {symbol["begin"]: symbol for symbol in answer["symbols"]}
    for merge in answer["merges"]:
        left = tokens[merge["begin"]]
        right = tokens.pop(left["end"])
        assert (right["end"], left["piece"] + right["piece"]) == (merge["end"], merge["piece"])
        tokens[merge["begin"]] = merge
    return [tokens[begin]["id"] for begin in sorted(tokens)]


def winning_path(answer, unknown_ids):
    """The ids on the lattice's best path. `unknown_ids` encodes characters that have no piece."""
    text, ids, at, gap = answer["text"].encode(), [], 0, b""
    for edge in [edge for edge in answer["lattice"] if edge["chosen"]] + [None]:
        if edge:
            assert edge["begin"] == at
            at = edge["end"]
        if edge and edge["id"] is None:
            gap += text[edge["begin"] : at]
            continue
        ids += (unknown_ids(gap) if gap else []) + ([edge["id"]] if edge else [])
        gap = b""
    assert at == len(text)
    return ids


def assert_same(lathe, path, lines, expected, unknown_ids=None):
    for line, answer, ids in zip(lines, explained(lathe, path, lines), expected, strict=True):
        shown = last_step(answer) if "merges" in answer else winning_path(answer, unknown_ids)
        assert shown == [token["id"] for token in answer["tokens"]] == ids, line


def assert_same_as_sentencepiece(lathe, path, lines):
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(path))

    def unknown_ids(run):
        ids = [pieces.piece_to_id(f"<0x{byte:02X}>") for byte in run]
        return ids if pieces.is_byte(ids[0]) else [pieces.unk_id()]

    assert_same(lathe, path, lines, pieces.encode(lines), unknown_ids)


@pytest.mark.parametrize("name", ["mistral/tokenizer.model.v1", "google/test_ja_model.model"])
def test_published_sentencepiece_models_on_a_real_corpus(lathe, shared, real_lines, name):
    path = shared / "data/sentencepiece-models" / name
    assert_same_as_sentencepiece(lathe, path, real_lines + HARD_TEXTS)


def test_gpt2_on_a_real_corpus(lathe, real_lines):
    try:
        gpt2 = transformers.AutoTokenizer.from_pretrained("openai-community/gpt2")
    except OSError as error:
        pytest.skip(f"the hub cannot be reached: {error}")
    lines = [*real_lines, *HARD_TEXTS, "one<|endoftext|>two"]
    expected = [each.ids for each in gpt2.backend_tokenizer.encode_batch(lines)]
    assert_same(lathe, "openai-community/gpt2", lines, expected)


@pytest.mark.parametrize("kind", ["unigram", "bpe"])
@pytest.mark.parametrize(
    "options",
    [
        {"byte_fallback": True, "normalization_rule_name": "identity"},
        {"user_defined_symbols": "ka=,<tag>,22", "control_symbols": "<ctl>"},
        {"treat_whitespace_as_suffix": True, "byte_fallback": True},
        {"remove_extra_whitespaces": False, "split_by_whitespace": False},
    ],
)
def test_sentencepiece_options_and_ties(lathe, kind, options):
    lines = made_up_sentences(1000, 1)
    path = trained(lathe, kind, lines, vocab_size=500, hard_vocab_limit=False, **options)
    lines = [*made_up_sentences(600, 2), *HARD_TEXTS, "ka<tag>ka=<ctl><s><0x41>", "", " "]
    # Long enough for path scores to be recentred.
    lines.append(" ".join(made_up_sentences(2500, 3)))
    assert_same_as_sentencepiece(lathe, path, lines)


@pytest.mark.parametrize("kind", ["word", "char"])
def test_models_of_words_and_characters(lathe, kind):
    lines = made_up_sentences(300, 1)
    path = trained(lathe, kind, lines, vocab_size=20)
    expected = sentencepiece.SentencePieceProcessor(model_file=str(path)).encode(lines)
    assert lathe("tokenize", path, stdin="\n".join(lines)) == expected


@pytest.mark.parametrize("kind", ["unigram", "bpe", "char"])
def test_an_unknown_piece_whose_name_another_has(lathe, kind):
    path = trained(lathe, kind, made_up_sentences(300, 1), vocab_size=300, hard_vocab_limit=False)
    model = sentencepiece_model_pb2.ModelProto.FromString(path.read_bytes())
    model.pieces[0].piece, model.pieces[1].piece = "[UNK]", "<unk>"
    path.write_bytes(model.SerializeToString())
    lines = ["ka \u2603 ka", "\u2603\u2603"]
    expected = sentencepiece.SentencePieceProcessor(model_file=str(path)).encode(lines)
    assert all(0 in ids for ids in expected)
    assert lathe("tokenize", path, stdin="\n".join(lines)) == expected


def test_a_lattice_has_every_piece_that_fits(lathe, tokenizer):
    path, lines = tokenizer / "tokenizer.model", made_up_sentences(20, 5)
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(path))
    spelled = {i: pieces.id_to_piece(i).replace("▁", " ").encode() for i in range(260, 600)}
    for line, answer in zip(lines, explained(lathe, path, lines), strict=True):
        text = line.encode()
        assert {(e["begin"], e["id"], e["score"]) for e in answer["lattice"] if e["id"]} == {
            (at, i, pieces.get_score(i))
            for i, piece in spelled.items()
            for at in range(len(text))
            if text.startswith(piece, at)
        }


@pytest.mark.parametrize("family", ["bert", "xlm-roberta"])
def test_word_pieces_and_json_unigrams(lathe, family):
    theirs = transformers.AutoTokenizer.from_pretrained(MODELS / family)
    expected = theirs(HARD_TEXTS, add_special_tokens=False).input_ids
    assert_same(lathe, MODELS / family, HARD_TEXTS, expected, lambda _: [theirs.unk_token_id])


BEHAVIOURS = ["removed", "isolated", "merged_with_previous", "merged_with_next", "contiguous"]


@pytest.mark.parametrize(
    "splitter",
    [
        *(pre_tokenizers.Split("-", each) for each in BEHAVIOURS),
        *(
            pre_tokenizers.Split(tokenizers.Regex(r"\p{L}{1,2}"), b, invert=True)
            for b in BEHAVIOURS
        ),
        pre_tokenizers.Digits(individual_digits=True),
        pre_tokenizers.Digits(individual_digits=False),
        pre_tokenizers.Punctuation("contiguous"),
    ],
)
def test_splitting_at_patterns(lathe, splitter):
    lines = made_up_sentences(300, 1) + HARD_TEXTS
    theirs = tokenizers.Tokenizer(tokenizers.models.BPE())
    theirs.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    theirs.train_from_iterator(lines, tokenizers.trainers.BpeTrainer(vocab_size=900))
    theirs.pre_tokenizer = pre_tokenizers.Sequence([splitter, theirs.pre_tokenizer])
    theirs.save(str(path := lathe.folder / "tokenizer.json"))
    assert_same(lathe, path, lines, [each.ids for each in theirs.encode_batch(lines)])
