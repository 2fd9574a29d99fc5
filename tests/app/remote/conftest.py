import pytest
from peers import sshd
from peers.harness import Lathe


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One server for many tests, so that Lathe and LibTorch are sent to it once."""
    if not sshd.is_available():
        pytest.skip("./check has not unpacked an sshd")
    with sshd.Server(tmp_path_factory.mktemp("client")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    yield shared_server
    shared_server.relay.reset()


@pytest.fixture
def remote(server, tmp_path):
    """The command line, with a new workspace on the server."""
    lathe = Lathe(tmp_path)
    lathe.workspace = server.home / tmp_path.name
    lathe.env |= server.env | {"LATHE_WORKSPACE": server.address(tmp_path.name)}
    return lathe
