"""A model hub on loopback, which serves the tiny BERT as tests/tiny."""

import contextlib
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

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
        hub, name = self.server, self.path.partition("/resolve/")[2].partition("/")[2]
        hub.requests.append((self.command, self.path, self.headers))
        if trouble := hub.trouble(self.command, name):
            status, headers = trouble
            self.send_response(status)
            for key, value in (headers | {"Content-Length": "0"}).items():
                self.send_header(key, value)
            self.end_headers()
            return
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
        if hub.gives_sizes:
            self.send_header("Content-Length", str(len(content) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.end_headers()
        if with_body:
            with contextlib.suppress(ConnectionError):  # Lathe may want the headers alone
                self.wfile.write((hub.spoil(content) if name == WEIGHTS else content)[start:])


@contextlib.contextmanager
def serving(lathe):
    """Gives that command line the hub, an empty cache, and no token or proxy."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.files = {path.name: path.read_bytes() for path in (MODELS / "bert").iterdir()}
    server.requests, server.token, server.spoil = [], None, lambda content: content
    server.trouble, server.gives_sizes = lambda verb, name: None, True
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    lathe.env = {
        key: value
        for key, value in lathe.env.items()
        if not key.startswith(("HF_", "HUGGING", "TRANSFORMERS_"))
        and not key.lower().endswith("_proxy")
    }
    lathe.env |= {"HF_HOME": str(lathe.folder / "hf"), "HF_ENDPOINT": server.url}
    yield server
    server.shutdown()
    server.server_close()
