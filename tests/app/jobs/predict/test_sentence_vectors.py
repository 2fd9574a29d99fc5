"""A sentence-transformers folder gives that library's vectors through predict."""

from pathlib import Path

import numpy as np
import pytest
import torch
from peers import hub
from peers.harness import MODELS
from peers.pairs import HARD_TEXTS, make_pairs, write_table
from peers.texts import edit_json
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

LINES = [*HARD_TEXTS, *(pair[0] for pair in make_pairs(20, 1)), "mill red " * 300]
ALL_MODES = ("lasttoken", "cls", "max", "mean", "mean_sqrt_len_tokens", "weightedmean")


def save_model(folder, family="bert", pooling="mean", after=(), **settings):
    torch.manual_seed(0)
    body = modules.Transformer(str(MODELS / family), max_seq_length=40)
    parts = [body, modules.Pooling(32, pooling), *after]
    SentenceTransformer(modules=parts, device="cpu", **settings).save(
        str(folder), create_model_card=False
    )
    return folder


def lines_in(lathe):
    (lathe.folder / "lines.txt").write_text("\n".join(LINES) + "\n", encoding="utf-8")
    return lathe.folder / "lines.txt"


def vectors_of(run):
    return np.load(Path(run["folder"], "output/embeddings.npy"))


def expected(model):
    return SentenceTransformer(str(model), device="cpu").encode(LINES)


@pytest.mark.parametrize(
    ("family", "pooling", "after", "settings"),
    [
        ("bert", "mean", lambda: [modules.Normalize()], {}),
        ("mpnet", ALL_MODES, list, {}),
        ("modernbert", "cls", list, {"prompts": {"q": "red: "}, "default_prompt_name": "q"}),
        ("xlm-roberta", "cls", lambda: [modules.Dense(32, 8), modules.Normalize()], {}),
        ("deberta-v2", "max", lambda: [modules.Dense(32, 8, False, torch.nn.Identity())], {}),
    ],
)
def test_the_vectors_are_the_library_s(lathe, device, family, pooling, after, settings):
    model = save_model(lathe.folder / "model", family, pooling, after(), **settings)
    run = lathe("run", lathe.predict_job(model, lines_in(lathe), compute__device=device))
    theirs = expected(model)
    np.testing.assert_allclose(vectors_of(run), theirs, atol=1e-4)
    assert (run["result"]["rows"], run["result"]["dim"]) == theirs.shape


def test_older_settings_and_a_column_of_a_table(lathe):
    model = save_model(lathe.folder / "model", "roberta")
    (model / "sentence_bert_config.json").write_text('{"max_seq_length": 9, "do_lower_case": true}')
    (model / "1_Pooling/config.json").write_text(
        '{"word_embedding_dimension": 32, "pooling_mode_mean_tokens": true,'
        ' "pooling_mode_cls_token": true}'
    )
    texts = [pair[0].title() for pair in make_pairs(20, 1)]
    table = write_table(lathe.folder / "t.csv", [(text, "x y") for text in texts], ("a", "b"))
    run = lathe("run", lathe.predict_job(model, table, data__text="a"))
    np.testing.assert_allclose(
        vectors_of(run), SentenceTransformer(str(model)).encode(texts), atol=1e-4
    )


def test_two_ranks_and_a_resume_give_the_same_vectors(lathe):
    job = lathe.predict_job(save_model(lathe.folder / "model"), lines_in(lathe), data__part_rows=8)
    whole = vectors_of(lathe("run", job))
    assert np.array_equal(
        vectors_of(lathe("resume", lathe("run", job, "--stop-at", 2)["id"])), whole
    )
    ranks = lathe("run", job, "--set=compute.ranks=2", "--set=compute.eval_batch=3")
    np.testing.assert_allclose(vectors_of(ranks), whole, atol=1e-5)


def test_a_hub_model_is_fetched_with_its_modules(lathe):
    model = save_model(lathe.folder / "model", after=[modules.Dense(32, 8), modules.Normalize()])
    with hub.serving(lathe) as server:
        files = [path for path in model.rglob("*") if path.is_file()]
        server.files = {str(path.relative_to(model)): path.read_bytes() for path in files}
        job = lathe.predict_job("tests/tiny", lines_in(lathe))
        for _ in ("not cached", "cached as Transformers leaves it"):
            assert "is not on this machine" in lathe.text("check", job)
            np.testing.assert_allclose(vectors_of(lathe("run", job)), expected(model), atol=1e-4)
            next(lathe.folder.glob("hf/hub/*/snapshots/*/modules.json")).unlink()


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        (
            "modules.json",
            lambda list_: list_[2].update(type="custom.Normalize"),
            "custom.Normalize",
        ),
        ("modules.json", lambda list_: list_[2].update(path="../model"), "../model"),
        ("1_Pooling/config.json", lambda config: config.update(pooling_mode="median"), "median"),
        ("2_Dense/config.json", lambda config: config.update(out_features=9), "shape"),
    ],
)
def test_a_module_that_lathe_lacks_is_refused_by_name(lathe, file, change, cause):
    model = save_model(lathe.folder / "model", after=[modules.Dense(32, 8)])
    edit_json(model / file, change)
    assert cause in lathe.refusal("run", lathe.predict_job(model, lines_in(lathe)))


@pytest.mark.parametrize("name", ["all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"])
def test_published_models(lathe, name):
    try:
        theirs = expected(f"sentence-transformers/{name}")
    except OSError as error:
        pytest.skip(f"the hub cannot be reached: {error}")
    run = lathe("run", lathe.predict_job(f"sentence-transformers/{name}", lines_in(lathe)))
    np.testing.assert_allclose(vectors_of(run), theirs, atol=1e-4)
