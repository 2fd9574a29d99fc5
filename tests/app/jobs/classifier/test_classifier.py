"""Training, resuming and using a classifier."""

import json
from pathlib import Path

import numpy as np
import pytest
import yaml
from peers.examples import (
    ARCHITECTURES,
    make_rows,
    make_series,
    predictions_of,
    write_csv,
    write_rows,
    write_splits,
    write_ts,
)
from peers.harness import serve

SHOP = ["id", "size", "Colour", "member", "kind"]
KINDS = ["=cmd()", "a, b", "-1"]


def shop_rows(count):
    """Generates shop rows whose kind depends on the colour alone."""
    colours = ["red", "green", "blue"]
    return [
        [i, i * 7 % 11 if i % 9 else "", colours[i % 3], ["no", "YES"][i % 2], KINDS[i % 3]]
        for i in range(count)
    ]


def output_of(run):
    return Path(run["folder"], "output")


def answers(table):
    return [(row["row"], row["prediction"], round(float(row["score"]), 4)) for row in table]


@pytest.fixture
def shop_model(lathe):
    train = write_csv(lathe.folder / "shop.csv", SHOP, shop_rows(90))
    return output_of(lathe("run", lathe.classifier_job(data__train=train, data__label="kind")))


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_stopped_and_a_killed_run_end_like_an_unbroken_one(lathe, architecture, device):
    keys, _ = write_splits(lathe.folder, architecture)
    job = lathe.classifier_job(**keys, compute__device=device, compute__deterministic=True)
    unbroken = lathe("run", job)
    run = lathe("run", job, "--stop-at=7")
    killed = lathe("resume", run["id"], fault="kill rename checkpoint.json 1", status=1)
    assert killed["state"] == "crashed"
    assert lathe.outcome(lathe("resume", run["id"])) == lathe.outcome(unbroken)

    scored = lathe("run", lathe.predict_job(output_of(run), keys["data__test"], data__part_rows=10))
    again, before = predictions_of(scored), predictions_of(run, "predictions/test.csv")
    assert [row["row"] for row in again] == [row["row"] for row in before]
    assert [float(row["score"]) for row in again] == pytest.approx(
        [float(row["score"]) for row in before], abs=1e-5 if device == "cpu" else 0.05
    )


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_mixed_precision_follows_fp32(lathe, architecture, precision, device):
    keys, _ = write_splits(lathe.folder, architecture)
    job = lathe.classifier_job(
        **keys, model__dropout=0, training__max_steps=2, compute__device=device
    )
    full, mixed = (lathe("run", job, f"--set=compute.precision={p}") for p in ("fp32", precision))
    first, other = (lathe.series(run, "train/loss")[1] for run in (full, mixed))
    assert other != first
    assert other == pytest.approx(first, abs=0.02)


def test_patience_waits_for_the_warm_up_and_survives_resumes(lathe):
    keys, _ = write_splits(lathe.folder, "mlp")
    job = lathe.classifier_job(
        **keys,
        training__epochs=20,
        training__batch_size=75,
        training__warmup=0.25,
        training__patience=2,
        training__learning_rate=0,
    )
    run = lathe("run", job, "--stop-at=2")
    while run["state"] == "stopped":
        run = lathe("resume", run["id"], f"--stop-at={run['step'] + 4}")
    assert (run["step"], run["result"]["best_step"]) == (14, 2)


def test_a_ruined_model_is_never_returned(lathe):
    rows, labels = make_rows(40, 1)
    train = write_rows(lathe.folder / "train.csv", rows * 5e37, labels)
    run = lathe("run", lathe.classifier_job(data__train=train, model__scaling="none"), status=1)
    assert "not finite" in run["cause"]
    assert not output_of(run).exists()


def test_defaults_fit_the_size_of_the_data(lathe):
    for count, batch, patience in [(9200, 512, 8), (1200, 64, 20), (40, 8, 20)]:
        train = write_rows(lathe.folder / "train.csv", *make_rows(count, 1))
        run = lathe(
            "run", lathe.write_job({"job": "classifier", "data.train": str(train)}), "--stop-at=1"
        )
        training = yaml.safe_load(Path(run["folder"], "config.yaml").read_text())["training"]
        assert (training["batch_size"], training["patience"]) == (batch, patience)


def test_categories_and_text_labels_stay_text(lathe, shop_model):
    sidecar = yaml.safe_load((shop_model / "lathe_meta.yaml").read_text())
    assert sidecar["input"]["fields"] == ["size", "Colour", "member"]
    assert sidecar["classes"] == ["-1", "=cmd()", "a, b"]
    rows = [["no", "red", 3], [1, "green", "NA"], ["FALSE", "blue", 3], ["no", "mauve", 3]]
    job = lathe.predict_job(
        shop_model, write_csv(lathe.folder / "new.csv", ["Member ", "colour", "SIZE"], rows)
    )
    assert "'mauve'" in " ".join(lathe("check", job)["warnings"])
    said = predictions_of(lathe("run", job))
    assert [row["prediction"] for row in said[:3]] == ["'=cmd()", "a, b", "-1"]

    ask = {"command": "classify", "model": str(shop_model)}
    good, bad = serve(ask | {"values": ["3", "red", "no"]}, ask | {"values": ["x", "red", "no"]})
    assert good["probabilities"][1] == pytest.approx(float(said[0]["score"]), abs=1e-6)
    assert "'x' in column 'size'" in bad["error"]


def test_predict_names_the_columns_that_differ(lathe, shop_model):
    def job(header, row, **more):
        table = write_csv(lathe.folder / "new.csv", header, [row, row])
        return lathe.predict_job(shop_model, table, **more)

    refusal = lathe.refusal("run", job(["size", "shade", "member"], [1, "red", 0]))
    assert "lacks 'Colour'" in refusal
    assert "has 'shade'" in refusal
    extra = ["size", "colour", "member", "note"], [1, "red", 0, "x"]
    assert "'note'" in lathe.refusal("run", job(*extra))
    assert lathe("run", job(*extra, data__ignore="note"))["result"]["rows"] == 2
    assert "has 2 columns" in lathe.refusal("run", job(None, [1, 2]))
    assert "by position" in " ".join(lathe("check", job(None, [5, 1, "red", 0]))["warnings"])


def test_no_column_stands_in_for_one_that_is_spelled_like_it(lathe):
    rows = [[i % 5, i % 7, i % 2] for i in range(30)]
    train = write_csv(lathe.folder / "t.csv", ["t-1", "t1", "label"], rows)
    model = output_of(lathe("run", lathe.classifier_job(data__train=train)))
    table = write_csv(lathe.folder / "new.csv", ["t1"], [[1], [2]])
    assert "lacks 't-1'" in lathe.refusal("run", lathe.predict_job(model, table))


def test_a_damaged_model_is_refused(lathe, shop_model):
    job = lathe.predict_job(shop_model, lathe.folder / "shop.csv", compute__verify=False)
    config = json.loads((shop_model / "config.json").read_text())
    for change, named in [
        ({"hidden": [8]}, "model.safetensors"),
        ({"classes": None}, "config.json"),
        ({"data": config["data"] | {"columns": ["id"]}}, "config.json"),
        ({"version": 99}, "99"),
    ]:
        (shop_model / "config.json").write_text(json.dumps(config | change))
        assert named in lathe.refusal("run", job)


def test_changed_data_is_named_on_resume_and_a_resaved_file_is_not(lathe):
    keys, splits = write_splits(lathe.folder, "mlp")
    run = lathe("run", lathe.classifier_job(**keys), "--stop-at=3")
    text = keys["data__train"].read_text()
    write_rows(keys["data__train"], splits["train"][0] + 1, splits["train"][1])
    assert "data.train" in lathe.refusal("resume", run["id"])
    keys["data__train"].write_text(text.replace(",", ";").replace(".", ",").upper(), "utf-16")
    assert lathe("resume", run["id"])["state"] == "finished"


@pytest.mark.parametrize("architecture", ["mlp", "cnn"])
def test_series_give_one_model_from_any_format(lathe, architecture):
    keys, splits = write_splits(lathe.folder, "cnn")
    series, labels = splits["train"]
    np.save(lathe.folder / "x.npy", series)
    np.save(lathe.folder / "y.npy", labels)
    long = [
        [f"s{i}", f"2031-01-01 10:00:{step:02}", *each[:, step], labels[i]]
        for i, each in enumerate(series)
        for step in reversed(range((~np.isnan(each[0])).sum()))
    ]
    write_csv(lathe.folder / "long.csv", ["name", "at", "dim_0", "dim_1", "label"], long)
    weights = set()
    for train, more in [
        (keys["data__train"], {}),
        ("x.npy", {"data__train_labels": "y.npy", "data__validation_labels": "y.npy"}),
        ("long.csv", {"data__group": "name", "data__time": "at"}),
    ]:
        job = lathe.classifier_job(
            data__train=train, data__validation=train, model__architecture=architecture, **more
        )
        weights.add((output_of(lathe("run", job)) / "model.safetensors").read_bytes())
    assert len(weights) == 1


def test_shapes_tell_series_of_very_different_amplitudes_apart(lathe):
    series, labels = make_series(270, 1)
    series *= 10 ** np.random.default_rng(1).uniform(-4, 4, (270, 1, 1)).astype(np.float32)
    train = write_ts(lathe.folder / "train.ts", series, labels)
    job = lathe.classifier_job(
        data__train=train, data__test_fraction=0.3, model__architecture="gru"
    )
    auto, without = (lathe("run", job, f"--set=model.shapes={how}") for how in ("auto", "no"))
    assert auto["result"]["test"]["macro_f1"] > without["result"]["test"]["macro_f1"] + 0.1
    scored = answers(predictions_of(lathe("run", lathe.predict_job(output_of(auto), train))))
    tested = predictions_of(auto, "predictions/test.csv")
    assert all(scored[int(row["row"])][1] == row["prediction"] for row in tested)


def test_bins_let_an_mlp_find_a_narrow_band(lathe):
    values = np.random.default_rng(1).uniform(0, 1, 600)
    rows = [[value, int(value * 8) % 2] for value in values]
    job = lathe.classifier_job(data__train=write_csv(lathe.folder / "t.csv", ["x", "y"], rows))
    binned, plain = (lathe("run", job, f"--set=model.bins={bins}") for bins in (32, 0))
    assert binned["best"]["value"] > 0.9 > plain["best"]["value"]


def test_select_keeps_some_channels(lathe):
    keys, _ = write_splits(lathe.folder, "cnn")
    run = lathe("run", lathe.classifier_job(**keys, data__select=[1]))
    series, _ = make_series(27, 27)
    series[:, 0] *= -3
    np.save(lathe.folder / "other.npy", series)
    scored = lathe("run", lathe.predict_job(output_of(run), lathe.folder / "other.npy"))
    assert answers(predictions_of(scored)) == answers(predictions_of(run, "predictions/test.csv"))


def test_the_example_holds_out_whole_hosts_and_predict_cuts_the_same_windows(lathe):
    lathe("example", "telemetry", ".")
    assert lathe("check", "job.yaml")["warnings"] == []
    run = lathe("run", "job.yaml", "--set=compute.threads=1", "--set=compute.device=cpu")
    assert run["result"]["test"]["macro_f1"] > 0.8
    splits = [predictions_of(run, f"predictions/{name}.csv") for name in ("validation", "test")]
    hosts = [{int(row["row"]) // 800 for row in split} for split in splits]
    assert not hosts[0] & hosts[1]
    assert [80 * len(each) for each in hosts] == [len(split) for split in splits]
    scored = lathe("run", lathe.predict_job(output_of(run), lathe.folder / "telemetry.csv"))
    said = {row["row"]: row["prediction"] for row in predictions_of(scored)}
    assert all(said[row["row"]] == row["prediction"] for row in splits[1])


@pytest.mark.parametrize(
    ("text", "changes", "named"),
    [
        ("a,y\n1,p\n2,q\n1x,p\n4,q\n", {}, "t.csv, line 4: '1x' in column 'a'"),
        ("a,y\n1,p\n2,\n3,p\n4,q\n", {}, "t.csv, line 3"),
        ("a\n1\n2\n", {"data__train_labels": "hot.csv"}, "one-hot"),
        ("a,y\n1,p\n2,p\n", {}, "two classes"),
        ("a,y\n" + "".join(f"{i} kg,{i % 2}\n" for i in range(30)), {}, "line 2: '0 kg'"),
        ("a,y\n1,p\n2,q\n", {}, "too few rows"),
        ("a,label\n", {}, "no rows"),
        ("a;y\n1,5;p\n2,5;q\n3.5;p\n4;q\n", {}, "line 4: '3.5' in column 'a' has another"),
        ("a,y\n" + "".join(f"{i % 3},{i}.5\n" for i in range(30)), {}, "measurements"),
        ("a,y\n1,p\n2,q\n", {"data__label": "yy"}, "nearest is 'y'"),
        ("a,y\n1,p\n2,q\n", {"data__select": ["y"]}, "label column"),
        ("a,y\n1,p\n2,q\n", {"data__window": 5}, "fill a window"),
        ("t,a,y\nsoon,1,p\n", {"data__window": 1, "data__time": "t"}, "line 2: the time"),
        ("g,a,y\nh,1,p\nh,2,q\nh,3,p\n", {"data__group": "g"}, "too few groups"),
        ("a,y\n1,p\n2,q\n", {"data__validation": "v.csv"}, "v.csv, line 2: the label 'r'"),
        ("a,y\n1,p\n2,q\n", {"data__validation": "empty.csv"}, "empty.csv has no rows"),
        ("a\n1\n2\n", {"data__train_labels": "v.csv"}, "v.csv has 1 label"),
        (
            "a,y\n1,p\n2,q\n3,p\n",
            {"model__architecture": "transformer", "model__heads": 5},
            "heads",
        ),
    ],
)
def test_bad_input_is_refused_before_the_run(lathe, text, changes, named):
    others = {"v.csv": "a,y\n1,r\n", "empty.csv": "a,y\n", "hot.csv": "1,0,0\n0,1,0\n"}
    for name, content in (others | {"t.csv": text}).items():
        (lathe.folder / name).write_text(content)
    assert named in lathe.refusal("run", lathe.classifier_job(data__train="t.csv", **changes))
    assert lathe("list") == []
