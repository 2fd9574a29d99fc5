"""Makes a tiny random model of each family with Transformers, and some data, in a folder."""

import shutil
import sys
from pathlib import Path

import sentencepiece
import tokenizers
import torch
import transformers
from peers.pairs import HARD_TEXTS, WORDS, make_pairs, write_table

CORPUS = [text for row in make_pairs(300, 0) for text in row[:2]] + HARD_TEXTS[:9] * 3


def word_piece(folder):
    # The vocabulary is listed, not trained: the WordPiece trainer breaks ties differently each
    # time, so every build would test other models.
    bert = tokenizers.BertWordPieceTokenizer()
    text = bert.normalizer.normalize_str(" ".join(CORPUS))
    found = set(WORDS)
    for word, _ in bert.pre_tokenizer.pre_tokenize_str(text):
        found |= {*word, word[:2], *(f"##{tail}" for tail in [*word[1:], word[2:4]] if tail)}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(found)]
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    return transformers.BertTokenizer.from_pretrained(folder)


def byte_pairs(folder):
    trained = tokenizers.ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    trained.train_from_iterator(CORPUS, vocab_size=400, special_tokens=special, show_progress=False)
    trained.save_model(str(folder))
    return transformers.RobertaTokenizer.from_pretrained(folder)


def train_unigram(path, **settings):
    with open(path, "wb") as model:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(CORPUS),
            model_writer=model,
            vocab_size=200,
            hard_vocab_limit=False,
            minloglevel=2,
            **settings,
        )


def unigram(folder):
    train_unigram(folder / "sentencepiece.bpe.model")
    return transformers.XLMRobertaTokenizer.from_pretrained(folder)


def distilbert_pieces(folder):
    word_piece(folder)
    return transformers.DistilBertTokenizer.from_pretrained(folder)


def mpnet_pieces(folder):
    word_piece(folder)
    pieces = (folder / "vocab.txt").read_text(encoding="utf-8")
    (folder / "vocab.txt").write_text(
        f"<s>\n<pad>\n</s>\n<unk>\n{pieces}<mask>\n", encoding="utf-8"
    )
    return transformers.MPNetTokenizer.from_pretrained(folder)


def modernbert_pairs(_):
    trained = tokenizers.ByteLevelBPETokenizer(unicode_normalizer="nfc")
    special = {
        f"{name.lower()}_token": f"[{name}]" for name in ["PAD", "UNK", "CLS", "SEP", "MASK"]
    }
    tokens = list(special.values())
    trained.train_from_iterator(CORPUS, vocab_size=400, special_tokens=tokens, show_progress=False)
    trained.post_processor = tokenizers.processors.TemplateProcessing(
        "[CLS] $A [SEP]", "[CLS] $A [SEP] $B:0 [SEP]:0", [("[CLS]", 2), ("[SEP]", 3)]
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizers.Tokenizer.from_str(trained.to_str()),
        model_input_names=["input_ids", "attention_mask"],
        **special,
    )


def deberta_unigram(folder):
    ids = {"pad": ("[PAD]", 0), "bos": ("[CLS]", 1), "eos": ("[SEP]", 2), "unk": ("[UNK]", 3)}
    train_unigram(
        folder / "spm.model",
        **{f"{key}_piece": piece for key, (piece, _) in ids.items()},
        **{f"{key}_id": number for key, (_, number) in ids.items()},
    )
    return transformers.DebertaV2Tokenizer.from_pretrained(folder)


# Each family's tokenizer, and its settings beside the sizes that all share.
RECIPES = {
    "bert": (word_piece, {}),
    "roberta": (byte_pairs, {"type_vocab_size": 1}),
    "xlm-roberta": (unigram, {"type_vocab_size": 1}),
    "distilbert": (distilbert_pieces, {"hidden_dim": 64}),
    "mpnet": (mpnet_pieces, {}),
    "modernbert": (
        modernbert_pairs,
        {"local_attention": 8, "classifier_pooling": "mean", "pad_token_id": 0}
        | dict.fromkeys(["bos_token_id", "cls_token_id"], 2)
        | dict.fromkeys(["eos_token_id", "sep_token_id"], 3),
    ),
    "deberta-v2": (
        deberta_unigram,
        {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "position_buckets": 16}
        | {"share_att_key": True, "norm_rel_ebd": "layer_norm", "position_biased_input": False},
    ),
}


def save_model(folder, config):
    torch.manual_seed(0)
    model = transformers.AutoModelForSequenceClassification.from_config(config)
    for weight in model.parameters():  # non-default weights expose a lost bias or norm
        weight.data += torch.randn_like(weight) * 0.05
    model.save_pretrained(folder)


def main(root):
    shutil.rmtree(root, ignore_errors=True)
    transformers.logging.disable_progress_bar()
    for family, (train, settings) in RECIPES.items():
        folder = root / family
        folder.mkdir(parents=True)
        tokenizer = train(folder)
        tokenizer.save_pretrained(folder)
        config = transformers.AutoConfig.for_model(
            family,
            vocab_size=len(tokenizer),
            hidden_size=32,
            num_hidden_layers=2,
            num_attention_heads=4,
            intermediate_size=64,
            max_position_embeddings=130,
            initializer_range=0.2,
            num_labels=1,
            **settings,
        )
        save_model(folder, config)
    for seed, (split, rows) in enumerate({"train": 160, "validation": 60, "test": 50}.items()):
        write_table(root / f"{split}.csv", make_pairs(rows, seed + 1))
    (root / "done").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
