"""Generated and public tables for the match job, and an independent reader of its results."""

import itertools
import random
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

HISTORICAL_COLUMNS = [
    "first_name",
    "surname",
    "dob",
    "birth_place",
    "postcode_fake",
    "gender",
    "occupation",
]


def read(path, **how):
    return pd.read_csv(path, dtype=str, keep_default_na=False, **how)


def pairs_within(ids, clusters):
    groups = pd.Series(list(ids)).groupby(list(clusters))
    return {frozenset(pair) for _, ids in groups for pair in itertools.combinations(ids, 2)}


@dataclass
class Tables:
    """One table or two, each with a column `id`, and which of their records are one entity."""

    left: pd.DataFrame
    right: pd.DataFrame | None
    truth: pd.DataFrame  # pairs of ids, or for one table each id and its cluster

    def renumbered(self, seed=1):
        """Shuffled, and with new ids, so that neither gives the answer away."""
        truth = self.truth.copy()
        tables = []
        for side, table in enumerate([self.left, self.right]):
            if table is not None:
                table = table.sample(frac=1, random_state=seed + side).reset_index(drop=True)
                new = {old: f"{'ab'[side]}{row}" for row, old in enumerate(table["id"])}
                table["id"] = table["id"].map(new)
                truth.isetitem(side, truth.iloc[:, side].map(new))
            tables.append(table)
        return Tables(tables[0], tables[1], truth.dropna())

    def true_pairs(self):
        if self.right is None:
            return pairs_within(self.truth.iloc[:, 0], self.truth.iloc[:, 1])
        return {frozenset(pair) for pair in self.truth.itertuples(index=False)}

    def write(self, folder):
        """Writes the files, and returns the job's options."""
        folder.mkdir(exist_ok=True, parents=True)
        options = {"job": "match"}
        files = {"left_table": self.left, "right_table": self.right, "truth": self.truth}
        for key, table in files.items():
            if table is not None:
                table.to_csv(folder / f"{key}.csv", index=False)
                options[f"data.{key}"] = str(folder / f"{key}.csv")
        return options


def output_of(run):
    return Path(run["folder"]) / "output"


def pairs_of(table):
    return {frozenset(pair) for pair in zip(table["left_id"], table["right_id"], strict=True)}


def matches_of(run):
    return pairs_of(read(output_of(run) / "matches.csv", usecols=["left_id", "right_id"]))


def candidates_of(run):
    return pd.read_parquet(output_of(run) / "candidates.parquet")


def f1_of(found, true):
    return 2 * len(found & true) / (len(found) + len(true))


def reviewed(lathe, options, run, true, labels, rounds):
    """Lets the truth answer what Review asks, and learns after each round. Returns the last run."""
    rows = []
    file = lathe.folder / "answers.csv"
    for _ in range(rounds):
        for pair in lathe("review", run["id"], "--next", labels // rounds):
            ids = pair["left_id"], pair["right_id"]
            rows.append((*ids, int(frozenset(ids) in true)))
        pd.DataFrame(rows, columns=["left_id", "right_id", "label"]).to_csv(file, index=False)
        learning = {"data.labels": str(file), "data.previous": str(output_of(run))}
        run = lathe("run", lathe.write_job(options | learning))
    return run


def public_tables(data, name):
    """A public data set, renumbered. `data` is the folder data/ of LATHE_SHARED."""
    leipzig = {
        "Amazon-Google": (
            "Amazon-GoogleProducts",
            [
                "Amazon.csv.gz",
                "GoogleProducts.csv.gz",
                "Amzon_GoogleProducts_perfectMapping.csv.gz",
            ],
        ),
        "DBLP-ACM": ("DBLP-ACM", ["DBLP2.csv", "ACM.csv", "DBLP-ACM_perfectMapping.csv"]),
    }
    if name in leipzig:
        folder, files = leipzig[name]
        tables = Tables(
            *(read(data / "em-leipzig" / folder / f, encoding="latin-1") for f in files)
        )
    elif name == "Chicago":
        sites = read(data / "er-chicago/sites.csv").rename(columns={"Id": "id"})
        tables = Tables(sites, None, read(data / "er-chicago/truth.csv"))
    elif name == "Historical":
        (file,) = (data / "er-historical").glob("*.parquet")
        people = pd.read_parquet(file).rename(columns={"unique_id": "id"})
        tables = Tables(people[["id", *HISTORICAL_COLUMNS]], None, people[["id", "cluster"]])
    elif name == "Names":
        names = read(data / "er-names/wd_korean.tsv", sep="\t", header=None, quoting=3)
        sides = [pd.DataFrame({"id": names.index, "name": names[side]}) for side in (0, 1)]
        tables = Tables(*sides, pd.DataFrame({"left_id": names.index, "right_id": names.index}))
    else:  # only the labelled pairs of these are known, which are nearly all of their matches
        folder = data / "em-deepmatcher" / {"Abt-Buy": "abt_buy", "Dirty": "dirty_dblp_acm"}[name]
        labels = pd.concat(read(folder / f"{split}.csv") for split in ("train", "valid", "test"))
        truth = labels[labels["label"] == "1"].iloc[:, :2].drop_duplicates()
        tables = Tables(read(folder / "tableA.csv"), read(folder / "tableB.csv"), truth)
    return tables.renumbered()


class Inventor:
    """Generates names, and the errors that people make when they type them."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def word(self):
        pick = self.random.choice
        return "".join(
            pick("bdfghjklmnprstvwz") + pick("aeiou") + pick(["", "", "n", "r", "l", "s"])
            for _ in range(self.random.randint(2, 3))
        ).title()

    def common(self, words):
        """One of the words, the first ones far more often."""
        return words[int(len(words) * self.random.random() ** 3)]

    def typed(self, text, errors=0.15, gaps=0.1):
        chance = self.random.random()
        if chance < gaps:
            return ""
        if chance > gaps + errors:
            return text
        at = self.random.randrange(len(text))
        letter = self.random.choice("0123456789" if text[at].isdigit() else "aeinorst")
        return text[:at] + self.random.choice(["", letter, text[at] + letter]) + text[at + 1 :]


def generated_people(records, seed=0, most_copies=4):
    """One table, in which each person has up to `most_copies` records. Towns decide postcodes."""
    make = Inventor(seed)
    pick = make.random
    firsts = [make.word() for _ in range(2000)]
    lasts = [make.word() for _ in range(max(2000, records // 20))]
    towns = [(make.word(), str(pick.randint(10000, 99999))) for _ in range(max(50, records // 200))]
    streets = [make.word() for _ in range(3000)]
    rows = []
    while len(rows) < records:
        born = f"{pick.randint(1930, 2010)}-{pick.randint(1, 12):02}-{pick.randint(1, 28):02}"
        street = f"{pick.randint(1, 200)} {make.common(streets)} {pick.choice(['Road', 'Street'])}"
        person = [make.common(firsts), make.common(lasts), born, street, *make.common(towns)]
        entity = len(rows)
        for _ in range(pick.randint(1, most_copies)):
            rows.append([len(rows), entity, *map(make.typed, person)])
    names = ["id", "cluster", "first", "last", "born", "street", "town", "postcode"]
    table = pd.DataFrame(rows[:records], columns=names)
    return Tables(table.drop(columns="cluster"), None, table[["id", "cluster"]]).renumbered(seed)


def split_in_two(tables, left_copies=1, right_copies=1):
    """Two tables of one, with up to that many records of each entity on each side."""
    records = tables.left.merge(tables.truth, on="id")
    place = records.groupby("cluster").cumcount()
    left = records[(place % 2 == 0) & (place < 2 * left_copies)]
    right = records[(place % 2 == 1) & (place < 2 * right_copies)]
    truth = left.merge(right, on="cluster")[["id_x", "id_y"]]
    return Tables(left.drop(columns="cluster"), right.drop(columns="cluster"), truth).renumbered()


def generated_organisations(count, largest, seed=0):
    """One table, whose n-th organisation has `largest` / n records, at up to two sites."""
    make = Inventor(seed)
    pick = make.random
    towns, streets = [make.word() for _ in range(60)], [make.word() for _ in range(300)]
    trades = [
        "Electronics",
        "Chemical",
        "Industries",
        "Systems",
        "Motor",
        "Pharma",
        "Research",
        "Holding",
    ]
    rows = []
    for entity in range(count):
        name = " ".join([make.word(), *pick.sample(trades, pick.randint(0, 2))])
        town = pick.choice(towns)
        sites = [f"{pick.randint(1, 300)} {pick.choice(streets)} Road" for _ in range(2)]
        for _ in range(max(1, largest // (entity + 1))):
            legal = pick.choice(["", " Inc", " Ltd", " GmbH", " Corporation", " Co."])
            cells = make.typed(name + legal, 0.3, 0), make.typed(make.common(sites), 0.3, 0.3)
            rows.append([len(rows), entity, *cells, make.typed(town)])
    table = pd.DataFrame(rows, columns=["id", "cluster", "name", "address", "town"])
    return Tables(table.drop(columns="cluster"), None, table[["id", "cluster"]]).renumbered(seed)


def respelled_names(count, letters, seed=0):
    """Two tables of the same names. In the right one, each letter is replaced by `letters`."""
    make = Inventor(seed)
    names = [f"{make.word()} {make.word()}".lower() for _ in range(count)]
    spelling = str.maketrans("abdefghijklmnoprstuvwz", letters)
    left = pd.DataFrame({"id": range(count), "name": names})
    right = left.assign(name=[make.typed(name, 0.2, 0).translate(spelling) for name in names])
    return Tables(left, right, pd.DataFrame({"a": range(count), "b": range(count)})).renumbered()
