"""Sidecars from servers that the test starts on loopback."""

import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import transformers
import yaml
from peers.harness import MODELS
from peers.nla import as_data_set, changed, true_sidecar


class Store(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        content = self.server.files.get(self.path.partition("?")[0])
        self.send_response(403 if "secret" in self.path else 404 if content is None else 200)
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()
        return content or b""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())


@pytest.fixture(params=["https", "s3"])
def store(request, lathe):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Store)
    server.requests, server.files = [], {}
    address = f"127.0.0.1:{server.server_port}"
    lathe.env = {
        key: value
        for key, value in lathe.env.items()
        if not key.startswith("AWS_") and not key.lower().endswith(("_proxy", "_ca_bundle"))
    }
    if request.param == "https":
        certificate, key = lathe.folder / "certificate.pem", lathe.folder / "key.pem"
        command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
        command += " -addext subjectAltName=IP:127.0.0.1"
        files = ["-out", certificate, "-keyout", key]
        subprocess.run([*command.split(), *files], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.root = f"https://{address}/bucket"
        lathe.env["SSL_CERT_FILE"] = str(certificate)
    else:
        server.root = "s3://bucket"
        lathe.env |= {
            "AWS_ENDPOINT_URL": f"http://{address}",
            "AWS_ACCESS_KEY_ID": "tester",
            "AWS_SECRET_ACCESS_KEY": "made-up",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_EC2_METADATA_SERVICE_ENDPOINT": f"http://{address}",
        }
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield server
    server.shutdown()


def test_only_the_sidecar_is_fetched_and_never_cached(lathe, store):
    sidecar = true_sidecar(transformers.AutoTokenizer.from_pretrained(MODELS / "roberta"), "<mask>")
    name = "/bucket/rows.parquet.nla_meta.yaml"
    store.files[name] = yaml.safe_dump(as_data_set(sidecar)).encode()
    words = ["--prompt-data", f"{store.root}/rows.parquet@[0:5]", "--tokenizer", MODELS / "roberta"]
    assert lathe("sidecar", "resolve", *words)["d_model"] == 768
    assert {path for path, _ in store.requests} == {name}
    signed = [(auth or "").startswith("AWS4-HMAC-SHA256 Cred") for _, auth in store.requests]
    assert set(signed) == {store.root.startswith("s3")}

    drifted = changed(as_data_set(sidecar), {"tokens.injection_token_id": 9})
    store.files[name] = yaml.safe_dump(drifted).encode()
    assert lathe("sidecar", "resolve", *words, status=1)["stage"] == "marker"

    store.files["/bucket/qwen2.5-7b/nla_meta.yaml"] = yaml.safe_dump(sidecar).encode()
    assert lathe("verify", f"{store.root}/qwen2.5-7b", *words[2:])["ok"]
    assert lathe("inspect", f"{store.root}/qwen2.5-7b/")["sidecar"] == sidecar
    typo = ["sidecar", "resolve", "--checkpoint", f"{store.root}/qwne", *words]
    assert f"no sidecar at {store.root}/qwne" in lathe.refusal(*typo)
    assert f"Cannot fetch {store.root}/secret" in lathe.refusal("verify", f"{store.root}/secret")


def test_other_schemes_are_refused(lathe):
    assert "reads https://" in lathe.refusal("verify", "file:///model")
