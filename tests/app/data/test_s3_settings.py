"""Which servers Lathe contacts for s3://. The store, the proxy and the metadata service are all
servers on loopback, and every run is pointed at them."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

SOURCE = "s3://bucket/model/nla_meta.yaml"
SIDECAR = b"kind: nla_model\nd_model: 8\n"
ROLE = {"Code": "Success", "AccessKeyId": "instance", "SecretAccessKey": "made-up", "Token": "t"}
METADATA = {
    "/latest/api/token": b"token",
    "/latest/meta-data/placement/availability-zone": b"eu-west-1a",
    "/latest/meta-data/iam/security-credentials": b"role",
    "/latest/meta-data/iam/security-credentials/role": json.dumps(
        ROLE | {"Expiration": "2100-01-01T00:00:00Z"}
    ).encode(),
}
KEYS = {"AWS_ACCESS_KEY_ID": "tester", "AWS_SECRET_ACCESS_KEY": "made-up"}


class Recorder(BaseHTTPRequestHandler):
    """Answers as a store, a proxy or a metadata service would, and forwards nothing."""

    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.server.requests.append((self.command, self.path, self.headers["Authorization"]))
        content = METADATA.get(self.path.rstrip("/"), SIDECAR)
        self.send_response(403 if self.command == "CONNECT" else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    do_PUT = do_CONNECT = do_GET


@pytest.fixture
def cloud(lathe):
    servers = {}
    for name in ("store", "proxy", "metadata"):
        server = servers[name] = ThreadingHTTPServer(("127.0.0.1", 0), Recorder)
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    lathe.env = {
        key: value
        for key, value in lathe.env.items()
        if not key.startswith("AWS_") and not key.lower().endswith("_proxy")
    }
    lathe.env |= {
        "AWS_ENDPOINT_URL": servers["store"].url,
        "AWS_EC2_METADATA_SERVICE_ENDPOINT": servers["metadata"].url,
        "AWS_CONFIG_FILE": str(lathe.folder / "config"),
        "AWS_SHARED_CREDENTIALS_FILE": str(lathe.folder / "credentials"),
    }
    yield SimpleNamespace(**servers)
    for server in servers.values():
        server.shutdown()
        server.server_close()


def signers(server):
    """The access key and region that signed each request to `server`; None if it was unsigned."""
    scopes = [auth and auth.split("Credential=")[1].split("/") for *_, auth in server.requests]
    return {scope and (scope[0], scope[2]) for scope in scopes}


def fetch(lathe):
    assert lathe("inspect", SOURCE)["sidecar"]["d_model"] == 8


@pytest.mark.parametrize(
    ("variables", "signer"),
    [
        ({}, None),
        (KEYS, ("tester", "us-east-1")),
        (KEYS | {"AWS_REGION": "eu-north-1"}, ("tester", "eu-north-1")),
        ({"AWS_PROFILE": "on-ec2", "AWS_EC2_METADATA_DISABLED": "true"}, None),
    ],
)
def test_the_metadata_service_is_not_asked_unbidden(lathe, cloud, variables, signer):
    (lathe.folder / "config").write_text("[profile on-ec2]\ncredential_source=Ec2InstanceMetadata")
    lathe.env |= variables
    fetch(lathe)
    assert cloud.metadata.requests == []
    assert signers(cloud.store) == {signer}


@pytest.mark.parametrize(
    "variables", [{"AWS_PROFILE": "on-ec2"}, {"AWS_EC2_METADATA_DISABLED": "false"}]
)
def test_the_metadata_service_is_asked_where_the_settings_say_so(lathe, cloud, variables):
    profile = "[default]\r\n[profile on-ec2]\r\ncredential_source = Ec2InstanceMetadata # role\r\n"
    (lathe.folder / "config").write_text(profile)
    lathe.env |= variables
    fetch(lathe)
    assert {key for key, _ in signers(cloud.store)} == {"instance"}


@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
def test_the_proxy_is_used_unless_the_host_is_exempt(lathe, cloud, variable):
    lathe.env |= KEYS | {variable: cloud.proxy.url.removeprefix("http://")}
    fetch(lathe)
    assert cloud.store.requests == [] and cloud.proxy.requests
    cloud.proxy.requests.clear()
    lathe.env["no_proxy"] = "localhost, 127.0.0.1"
    fetch(lathe)
    assert cloud.proxy.requests == [] and cloud.store.requests


def test_https_goes_through_its_proxy(lathe, cloud):
    address = cloud.store.url.removeprefix("http://")
    lathe.env |= KEYS | {"AWS_ENDPOINT_URL": f"https://{address}", "https_proxy": cloud.proxy.url}
    assert f"Cannot fetch {SOURCE}" in lathe.refusal("inspect", SOURCE)
    assert {request[:2] for request in cloud.proxy.requests} == {("CONNECT", address)}
