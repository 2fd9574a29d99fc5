"""Generated text for the tests."""

import csv
import random

WORDS = [
    "red",
    "green",
    "blue",
    "amber",
    "stone",
    "river",
    "bridge",
    "mill",
    "bakery",
    "garage",
    "hotel",
    "clinic",
    "north",
    "south",
]

HARD_TEXTS = [
    "Caf\u00e9 cr\u00e8me and Cafe\u0301 cre\u0300me",
    "Ελληνικά ΟΔΟΣ Σοφοκλέους",
    "Привет, МИР! Ёжик й",
    "नमस्ते दुनिया क़िला",
    "മലയാളം കടയുടെ പേര് ന്‍",
    "ﾊﾝｶｸ ｶﾀｶﾅ ﾊﾟﾋﾟﾌﾟ と全角ＡＢＣ１２３",
    "東京都千代田区 한국어 ภาษาไทย",
    "emoji 👩‍👩‍👧 🙂🇯🇵 ❤️",
    "  runs   of \t spaces\u00a0and\u3000others  ",
    "null NA 00123 None",
    "it's they'LL 3.14 a-b_c (x) $5 #1 ^ `q`",
    "İstanbul ǅ ß ﬁ ½ ™ …",
    "zero\u200bwidth soft\u00adhyphen \ufffd \x07bell",
    "a [SEP] b [MASK] <s> c </s> <mask> <pad> [PAD] <unk>",
    "x" * 120,
    "",
    " ",
]


def make_pairs(rows, seed):
    """Rows of left, right and label. A match has the same first word on both sides."""
    draw = random.Random(seed)
    pairs = []
    for _ in range(rows):
        left, right = (draw.choices(WORDS, k=draw.randint(1, 9)) for _ in range(2))
        if draw.random() < 0.35:
            right[0] = left[0]
        pairs.append((" ".join(left), " ".join(right), int(left[0] == right[0])))
    return pairs


def write_table(path, rows, header=("left", "right", "label")):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def make_topics(rows, seed):
    """Rows of a text and its topic, which its first word gives. One topic is rare."""
    draw = random.Random(seed)
    topics = dict.fromkeys(WORDS[:4], "colour") | dict.fromkeys(WORDS[7:12], "=place")
    topics["north"] = "direction"
    firsts = draw.choices(list(topics), k=rows)
    return [
        (" ".join([w, *draw.choices(WORDS[4:7], k=draw.randint(3, 9))]), topics[w]) for w in firsts
    ]


def write_topics(path, rows, seed):
    return write_table(path, make_topics(rows, seed), ("message", "topic"))


def read_table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
