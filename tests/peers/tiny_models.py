"""Makes a tiny random model of each family with Transformers, and some data, in a folder."""

import shutil
import sys
from pathlib import Path

import sentencepiece
import tokenizers
import torch
import transformers
from peers.pairs import HARD_TEXTS, make_pairs, write_table

CORPUS = [text for row in make_pairs(300, 0) for text in row[:2]] + HARD_TEXTS[:9] * 3


def word_piece(folder):
    trained = tokenizers.BertWordPieceTokenizer()
    trained.train_from_iterator(CORPUS, vocab_size=400, show_progress=False)
    # Sorts the vocabulary: the trainer numbers equally frequent pieces differently each time.
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces = special + sorted(set(trained.get_vocab()) - set(special))
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    return transformers.BertTokenizer.from_pretrained(folder)


def byte_pairs(folder):
    trained = tokenizers.ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    trained.train_from_iterator(CORPUS, vocab_size=400, special_tokens=special, show_progress=False)
    trained.save_model(str(folder))
    return transformers.RobertaTokenizer.from_pretrained(folder)


def unigram(folder):
    with open(folder / "sentencepiece.bpe.model", "wb") as model:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(CORPUS),
            model_writer=model,
            vocab_size=200,
            hard_vocab_limit=False,
            minloglevel=2,
        )
    return transformers.XLMRobertaTokenizer.from_pretrained(folder)


def main(root):
    shutil.rmtree(root, ignore_errors=True)
    transformers.logging.disable_progress_bar()
    for family, train in {
        "bert": word_piece,
        "roberta": byte_pairs,
        "xlm-roberta": unigram,
    }.items():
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
            type_vocab_size=2 if family == "bert" else 1,
            initializer_range=0.2,
            num_labels=1,
        )
        torch.manual_seed(0)
        model = transformers.AutoModelForSequenceClassification.from_config(config)
        for weight in model.parameters():  # non-default weights expose a lost bias or norm
            weight.data += torch.randn_like(weight) * 0.05
        model.save_pretrained(folder)
    for seed, (split, rows) in enumerate({"train": 160, "validation": 60, "test": 50}.items()):
        write_table(root / f"{split}.csv", make_pairs(rows, seed + 1))
    (root / "done").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
