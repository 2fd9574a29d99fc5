"""Learned merges against the reference's table, on the same weights."""

from pathlib import Path

import numpy as np
import pytest
import torch
from peers.merges import Reference, checkpoint, contrastive_loss, merges_job, pairs_of
from peers.texts import output
from safetensors.torch import load_file

# With beta1 at 0 and no clipping, the optimiser's mean is the last step's gradient.
OPEN = {
    "model__min_count": 1,
    "training__beta1": 0,
    "training__clip_norm": 0,
    "training__shuffle": False,
    "training__merged_rate": 1,
    "data__drop_shared": False,
}


def open_job(lathe, data, **changes):
    return merges_job(lathe, data, data__validation=data / "test.tsv", **OPEN | changes)


def flat(pairs):
    return [text for pair in pairs for text in pair], [0, 1] * len(pairs)


@pytest.mark.parametrize("micro_batch", [0, 7])
@pytest.mark.parametrize(
    ("residual", "soft"), [(False, False), (True, False), (False, True), (True, True)]
)
def test_the_loss_and_every_gradient(
    lathe, shared, translations, device, residual, soft, micro_batch
):
    job = open_job(
        lathe,
        translations,
        model__residual=residual,
        training__soft_warmup=int(soft),
        training__telemetry_window=1,
        compute__micro_batch=micro_batch,
        compute__device=device,
    )
    run = lathe("run", job, "--stop-at", 12)
    reference = Reference(shared, checkpoint(run, 12))
    lathe("resume", run["id"], "--stop-at", 13)
    batch = flat(pairs_of(translations / "train.tsv")[12 * 32 : 13 * 32])
    pooled, chosen = reference.pool(*batch)
    loss = contrastive_loss(reference.plain_pool(*batch, soft) if residual or soft else pooled)
    loss.backward()
    assert lathe.series(run, "train/loss")[13] == pytest.approx(loss.item(), rel=1e-5)
    ours = load_file(checkpoint(run, 13) / "optimizer.safetensors")
    for name, expected in reference.gradients().items():
        if expected is None:
            assert soft and not ours[f"{name}.mean"].any()
            continue
        # Rows of unused merges are not updated.
        used = expected.any(1) if name == "merged" else slice(None)
        assert expected.abs().max() > 1e-7
        torch.testing.assert_close(
            ours[f"{name}.mean"][used], expected[used], rtol=0, atol=2e-4 * expected.abs().max()
        )
    norms = [each.norm() for each in reference.gradients().values() if each is not None]
    norm = lathe.series(run, "train/gradient_norm")[13]
    assert norm == pytest.approx(torch.stack(norms).norm().item(), rel=1e-4)
    if not soft:
        merges, edges = sum(map(sum, chosen)), sum(map(len, chosen))
        assert 0 < merges < edges
        assert lathe.series(run, "merges/rate")[13] == pytest.approx(merges / (edges + 64))
        assert lathe.series(run, "merges/eligible_edges")[13] == edges


def embed(lathe, model, texts, **options):
    (path := lathe.folder / "input.txt").write_text("\n".join(texts) + "\n")
    run = lathe("run", lathe.predict_job(model, path, **options))
    return torch.from_numpy(np.load(output(run) / "embeddings.npy"))


@pytest.mark.parametrize("compiled", [False, True])
def test_embeddings_and_chosen_edges(lathe, shared, translations, compiled):
    model = output(lathe("run", open_job(lathe, translations, model__residual=False)))
    reference = Reference(shared, model, compiled)
    reference.table.eval()
    # The trained table also scores pairs that it never saw, which a compiled one forbids.
    pairs = pairs_of(translations / ("test.tsv" if compiled else "train.tsv"))[:200]
    for side, language in enumerate(["en", "ja"]):
        texts = [pair[side] for pair in pairs]
        with torch.no_grad():
            pooled, chosen = reference.pool(texts, [side] * len(texts))
        torch.testing.assert_close(embed(lathe, model, texts, data__language=language), pooled)
        answers = lathe("tokenize", model, "--explain", stdin="\n".join(texts))
        assert {answer["language"] for answer in answers} == {language}
        assert [[e["outcome"] == "chosen" for e in a["edges"]] for a in answers] == chosen
        keys = load_file(model / "compiled.safetensors")["compiled_pair_keys"].tolist()
        size = reference.config["vocab_size"]
        for answer, edges in zip(answers, chosen, strict=True):
            halves = [divmod(keys[i - size], size) if i >= size else (i,) for i in answer["ids"]]
            assert [token for each in halves for token in each] == answer["base_ids"]
            assert len(answer["base_ids"]) - len(answer["ids"]) == sum(edges)


def test_the_parts_of_each_score_and_who_beat_it(lathe, shared, translations):
    from_run = lathe("run", open_job(lathe, translations))
    reference = Reference(shared, output(from_run))
    from starse.structured_tokenizer import batched_matching

    texts = [pair[1] for pair in pairs_of(translations / "train.tsv")[:40]]
    answers = lathe("tokenize", from_run["folder"], "--explain", stdin="\n".join(texts))
    assert any(edge["outcome"] == "beaten" for answer in answers for edge in answer["edges"])
    table = reference.table
    for answer in answers:
        ids, edges = torch.tensor(answer["base_ids"]), answer["edges"]
        scores = table.edge_scores(ids[:-1], ids[1:], torch.ones_like(ids[1:]), reference.embedding)
        found = batched_matching(scores[None], torch.ones(1, len(edges), dtype=torch.bool))
        hashed = table.score_hash[table._hash(ids[:-1], ids[1:])]
        bias = table.language_bias[1].expand(len(edges))
        expected = [scores, hashed, bias, scores - hashed - bias, found.marginals[0]]
        for key, values in zip(
            ["score", "hashed", "language", "low_rank", "marginal"], expected, strict=True
        ):
            assert [edge[key] for edge in edges] == pytest.approx(values.tolist(), abs=1e-5)
        won = [False, *found.map_edges[0].tolist(), False]
        for i, edge in enumerate(edges):
            lost = edge["score"] > 0 and not won[i + 1]
            assert (edge["outcome"] == "beaten") == lost
            assert (edge["beaten_by_left"], edge["beaten_by_right"]) == (
                lost and won[i],
                lost and won[i + 2],
            )


def test_residual_rows_and_the_metrics_of_a_run(lathe, shared, translations):
    run = lathe("run", open_job(lathe, translations, model__residual=True))
    reference = Reference(shared, output(run))
    texts, languages = flat(pairs_of(translations / "train.tsv")[:50])
    expected = reference.plain_pool(texts, languages, soft=False).detach()
    torch.testing.assert_close(embed(lathe, output(run), texts), expected)

    pairs = pairs_of(translations / "test.tsv")
    vectors = embed(lathe, output(run), flat(pairs)[0])
    found = (vectors[1::2] @ vectors[0::2].T).argmax(1).tolist()
    right = [pairs[j][0] == pairs[i][0] for i, j in enumerate(found)]
    assert run["result"]["test"]["accuracy"] == pytest.approx(np.mean(right))
    assert run["result"]["test"]["loss"] == pytest.approx(contrastive_loss(vectors).item())
    rows = np.loadtxt(Path(run["folder"]) / "predictions/test.csv", delimiter=",", skiprows=1)
    assert (rows[:, 1] == rows[:, 2]).tolist() == right
