import contextlib
import os
import shutil
import signal
from pathlib import Path

import pytest
from peers.harness import Lathe, processes, serve
from peers.texts import made_up_sentences, output, text_job


@pytest.fixture
def lathe(tmp_path):
    yield Lathe(tmp_path)
    shutil.rmtree(tmp_path / "workspace/queue", ignore_errors=True)
    for supervisor in processes("lathe", tmp_path):
        with contextlib.suppress(ProcessLookupError):
            os.kill(supervisor, signal.SIGKILL)


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """The default job, never interrupted, and the command line that ran it."""
    lathe = Lathe(tmp_path_factory.mktemp("trained"))
    return lathe, lathe("run", lathe.job())


@pytest.fixture(scope="session")
def unbroken(trained):
    lathe, run = trained
    return lathe.outcome(run)


@pytest.fixture(scope="session")
def model(trained):
    return Path(trained[1]["folder"]) / "output"


@pytest.fixture(scope="session", params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and (problem := serve({"command": "devices"})[0]["cuda_problem"]):
        (pytest.fail if os.environ.get("LATHE_NEEDS_GPU") else pytest.skip)(problem)
    return request.param


@pytest.fixture(scope="session")
def shared():
    folder = os.environ.get("LATHE_SHARED")
    if not folder or not Path(folder, "data").is_dir():
        pytest.skip("LATHE_SHARED does not name the public data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """The output folder of a corpus run on generated sentences from two sources."""
    lathe = Lathe(tmp_path_factory.mktemp("corpus"))
    for seed, name in enumerate(["zoo.txt", "äpfel.txt"]):
        (lathe.folder / name).write_text("\n".join(made_up_sentences(1500, seed)))
    return output(lathe("run", text_job(lathe, "corpus", data__sources=["äpfel.txt", "zoo.txt"])))


@pytest.fixture(scope="session")
def tokenizer(tmp_path_factory, corpus):
    lathe = Lathe(tmp_path_factory.mktemp("tokenizer"))
    job = text_job(lathe, "tokenizer", data__corpus=corpus, model__vocab_size=600)
    return output(lathe("run", job))


@pytest.fixture(scope="session")
def translations(tmp_path_factory):
    """The example's folder with fewer rows, and a tokenizer.model that was trained on them."""
    lathe = Lathe(tmp_path_factory.mktemp("translations"))
    job = Path(lathe("example", "translations", "data")["job"])
    for name, rows in [("train.tsv", 1500), ("test.tsv", 200)]:
        lines = (job.parent / name).read_text().splitlines(keepends=True)
        (job.parent / name).write_text("".join(lines[: rows + 1]))
    trained = output(lathe("run", job, "--set", "training.max_steps=1"))
    shutil.copy(trained / "tokenizer.model", job.parent)
    return job.parent
