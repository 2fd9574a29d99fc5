"""Downloads, from a hub that the test serves on loopback."""

import email.utils
import json
import shutil
import signal
import time
from pathlib import Path

import pytest
import yaml
from peers.harness import MODELS, until
from peers.hub import COMMIT, WEIGHTS, serving


@pytest.fixture
def hub(lathe):
    with serving(lathe) as server:
        yield server


@pytest.fixture
def job(lathe):
    return lathe.job(model__source="tests/tiny")


def downloads(hub, name):
    return [head for verb, path, head in hub.requests if verb == "GET" and path.endswith(name)]


def test_a_download_lands_in_the_usual_cache_and_is_pinned(lathe, hub, job, unbroken):
    from huggingface_hub import try_to_load_from_cache

    assert "not on this machine" in lathe("check", job)["warnings"][0]
    assert hub.requests == []
    run = lathe("run", job, "--stop-at", 3)
    assert (
        yaml.safe_load(Path(run["folder"], "config.yaml").read_text())["model"]["revision"]
        == COMMIT
    )
    cached = try_to_load_from_cache("tests/tiny", WEIGHTS, cache_dir=lathe.folder / "hf/hub")
    assert Path(cached).read_bytes() == hub.files[WEIGHTS]
    hub.requests.clear()
    assert lathe.outcome(lathe("resume", run["id"])) == unbroken
    assert hub.requests == []


def test_a_cut_download_goes_on_where_it_broke(lathe, hub, job):
    hub.spoil = lambda content: content[:50_000]
    assert WEIGHTS in lathe.refusal("run", job)
    hub.spoil = lambda content: content
    hub.requests.clear()
    assert lathe("run", job)["state"] == "finished"
    assert [head["Range"] for head in downloads(hub, WEIGHTS)] == ["bytes=50000-"]


def test_a_spoiled_download_is_never_used(lathe, hub, job):
    hub.spoil = lambda content: content[:-1] + bytes([content[-1] ^ 1])
    assert "checksum" in lathe.refusal("run", job)
    hub.spoil = lambda content: content
    assert lathe("run", job)["state"] == "finished"


def test_a_private_model_needs_the_token(lathe, hub, job):
    hub.token = "made-up"
    assert "HF_TOKEN" in lathe.refusal("run", job)
    lathe.env["HF_TOKEN"] = hub.token
    run = lathe("run", job)
    stored = [path.read_bytes() for path in Path(run["folder"]).rglob("*") if path.is_file()]
    assert not any(hub.token.encode() in content for content in stored)


def test_offline_uses_the_cache_alone(lathe, hub, job):
    lathe("run", job, "--stop-at", 1)
    hub.requests.clear()
    lathe.env["HF_HUB_OFFLINE"] = "1"
    assert lathe("run", job, "--stop-at", 1)["state"] == "stopped"
    shutil.rmtree(lathe.folder / "hf")
    assert "HF_HUB_OFFLINE" in lathe.refusal("run", job)
    assert hub.requests == []


def test_the_proxy_is_used(lathe, hub):
    lathe.env["http_proxy"] = hub.url
    assert lathe("tokenize", "tests/tiny", stdin="red\n") == lathe(
        "tokenize", MODELS / "bert", stdin="red\n"
    )
    assert all(path.startswith(hub.url) for _, path, _ in hub.requests)
    assert downloads(hub, WEIGHTS) == []


def test_an_unsupported_model_is_refused_before_its_weights(lathe, hub, job):
    hub.files["config.json"] = b'{"model_type": "gpt2"}'
    assert "'gpt2'" in lathe.refusal("run", job)
    assert downloads(hub, WEIGHTS) == []


def ids(lathe, source="tests/tiny"):
    return lathe("tokenize", source, stdin="Red mill <new>\n")


def served_ids(lathe, hub):
    """The token ids that Lathe gives for a local folder with all of the files that `hub` serves."""
    (folder := lathe.folder / "whole").mkdir(exist_ok=True)
    for name, content in hub.files.items():
        (folder / name).write_bytes(content)
    return ids(lathe, folder)


def fetch_with_their_library(lathe, hub, *names):
    from huggingface_hub import hf_hub_download

    for name in names:
        cache = lathe.folder / "hf/hub"
        hf_hub_download("tests/tiny", name, cache_dir=cache, endpoint=hub.url, token=False)


@pytest.mark.parametrize(
    ("cached", "missing"),
    [
        (["tokenizer.json", "config.json", WEIGHTS], "tokenizer_config.json"),
        (["vocab.txt", "config.json"], "tokenizer_config.json"),
        (["vocab.txt", "tokenizer_config.json"], "added_tokens.json"),
    ],
)
def test_a_cache_that_another_library_filled_in_part(lathe, hub, cached, missing):
    hub.files["tokenizer_config.json"] = b'{"do_lower_case": false}'
    hub.files["added_tokens.json"] = b'{"<new>": 400}'
    fetch_with_their_library(lathe, hub, *cached)
    lathe.env["HF_HUB_OFFLINE"] = "1"
    assert missing in lathe.refusal("tokenize", "tests/tiny")
    del lathe.env["HF_HUB_OFFLINE"]
    hub.trouble = lambda *_: (503, {"Retry-After": "0"})
    assert missing in lathe.refusal("tokenize", "tests/tiny")
    hub.trouble = lambda *_: None
    assert ids(lathe) == served_ids(lathe, hub)
    lathe.env["HF_HUB_OFFLINE"] = "1"
    assert ids(lathe) == served_ids(lathe, hub)


def test_a_check_names_the_weights_that_an_offline_cache_lacks(lathe, hub, job):
    ids(lathe)
    lathe.env["HF_HUB_OFFLINE"] = "1"
    assert f"It lacks {WEIGHTS}," in lathe.refusal("check", job)


def test_a_stored_listing_says_which_files_do_not_exist(lathe, hub):
    hub.files = {name: hub.files[name] for name in ("vocab.txt", "config.json")}
    fetch_with_their_library(lathe, hub, *hub.files)
    (trees := lathe.folder / "hf/hub/models--tests--tiny/trees").mkdir(exist_ok=True)
    files = {name: {"size": len(content), "blob_id": COMMIT} for name, content in hub.files.items()}
    (trees / f"{COMMIT}.json").write_text(json.dumps({"format_version": 1, "files": files}))
    lathe.env["HF_HUB_OFFLINE"] = "1"
    assert ids(lathe) == served_ids(lathe, hub)


def test_an_expired_token_does_not_block_the_cache(lathe, hub):
    hub.token, lathe.env["HF_TOKEN"] = "new", "expired"
    assert "expired" in lathe.refusal("tokenize", "tests/tiny")
    lathe.env["HF_TOKEN"] = "new"
    expected = ids(lathe)
    lathe.env["HF_TOKEN"] = "expired"
    assert ids(lathe) == expected


@pytest.mark.parametrize("verb", ["HEAD", "GET"])
def test_a_busy_hub_is_asked_again_but_not_for_ever(lathe, hub, verb):
    hub.trouble = lambda asked, _: (429, {"Retry-After": "0"}) if asked == verb else None
    assert "answered 429" in lathe.refusal("tokenize", "tests/tiny")
    assert sum(asked == verb for asked, *_ in hub.requests) == 6
    troubles = [(500, {}), (429, {"Retry-After": "0"}), (503, {"Retry-After": "0"})]
    hub.trouble = lambda asked, _: troubles.pop() if troubles and asked == verb else None
    assert ids(lathe) == served_ids(lathe, hub)
    hub.requests.clear()
    hub.trouble = lambda *_: (503, {"Retry-After": "60"})
    assert ids(lathe) == served_ids(lathe, hub)
    assert len(hub.requests) == 1


@pytest.mark.parametrize("form", ["seconds", "date", "rate limit"])
def test_no_retry_comes_before_the_time_that_the_hub_names(lathe, hub, form):
    times = []

    def trouble(*_):
        times.append(time.time())
        headers = {
            "seconds": {"Retry-After": "1"},
            "date": {"Retry-After": email.utils.formatdate(times[0] + 2, usegmt=True)},
            "rate limit": {"RateLimit": '"resolvers";r=0;t=0'},
        }
        return (429, headers[form]) if len(times) == 1 else None

    hub.trouble = trouble
    ids(lathe)
    assert times[1] - times[0] >= 1


def test_a_long_wait_is_refused_or_can_be_cancelled(lathe, hub, job):
    hub.trouble = lambda *_: (429, {"Retry-After": "86400"})
    assert "Try again later" in lathe.refusal("run", job)
    assert len(hub.requests) == 1
    hub.trouble = lambda *_: (429, {"Retry-After": "300"})
    waiting = lathe.start("run", job)
    until(lambda: len(hub.requests) == 2)
    waiting.send_signal(signal.SIGINT)
    waiting.communicate(timeout=60)
    assert waiting.returncode != 0 and len(hub.requests) == 2


@pytest.mark.parametrize("status", [200, 403, 404, 405, 501])
def test_a_mirror_that_answers_only_get(lathe, hub, status):
    hub.trouble = lambda verb, _: (status, {}) if verb == "HEAD" else None
    hub.gives_sizes = status != 405
    assert ids(lathe) == served_ids(lathe, hub)


def test_a_repository_with_a_tokenizer_and_no_model(lathe, hub, job):
    hub.files = {name: hub.files[name] for name in ("tokenizer.json", "tokenizer_config.json")}
    assert ids(lathe) == served_ids(lathe, hub)
    assert "holds no model" in lathe.refusal("run", job)


def test_the_variables_of_huggingface_hub(lathe, hub):
    lathe.env |= {"HF_TOKEN": "made-up", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
    lathe.env["TRANSFORMERS_OFFLINE"] = "yes"
    assert "TRANSFORMERS_OFFLINE" in lathe.refusal("tokenize", "tests/tiny")
    assert hub.requests == []
    lathe.env["HF_HUB_OFFLINE"] = "0"
    ids(lathe)
    assert {headers["Authorization"] for *_, headers in hub.requests} == {None}
