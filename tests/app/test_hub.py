"""Downloads, from a hub that the test serves on loopback."""

import hashlib
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from peers.harness import MODELS

COMMIT = "c" * 40
WEIGHTS = "model.safetensors"


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.answer(with_body=False)

    def do_GET(self):
        self.answer(with_body=True)

    def answer(self, with_body):
        hub, name = self.server, self.path.rsplit("/", 1)[1]
        hub.requests.append((self.command, self.path, self.headers))
        allowed = not hub.token or self.headers["Authorization"] == f"Bearer {hub.token}"
        if not allowed or "/tests/tiny/resolve/" not in self.path or name not in hub.files:
            self.send_error(404 if allowed else 401)
            return
        content = hub.files[name]
        blob = hashlib.sha1(b"blob %d\0" % len(content) + content)
        digest = hashlib.sha256(content) if name == WEIGHTS else blob
        start = int((self.headers["Range"] or "bytes=0-")[6:-1])
        self.send_response(206 if start else 200)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{digest.hexdigest()}"')
        self.send_header("Content-Length", str(len(content) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.end_headers()
        if with_body:
            self.wfile.write((hub.spoil(content) if name == WEIGHTS else content)[start:])


@pytest.fixture
def hub(lathe):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.files = {path.name: path.read_bytes() for path in (MODELS / "bert").iterdir()}
    server.requests, server.token, server.spoil = [], None, lambda content: content
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    lathe.env = {
        key: value
        for key, value in lathe.env.items()
        if not key.startswith("HF_") and not key.lower().endswith("_proxy")
    }
    lathe.env |= {"HF_HOME": str(lathe.folder / "hf"), "HF_ENDPOINT": server.url}
    yield server
    server.shutdown()
    server.server_close()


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
