"""Which machine a path is on, and what is sent from one to the other."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from peers.harness import MODELS

LISTING = {"job": "command", "command": ["sh", "-c", "find . ! -type d | sort"]}


# Where a project can be, and the .gitignore of the folder above it.
PLACES = {"repository": "*.pem\n", "ignored by a repository": "*.pem\nmy*/\n", "no repository": ""}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def listed_by(remote, **options):
    run = remote("run", remote.write_job(LISTING | options))
    return [line[2:] for line in remote.log(run).splitlines() if line.startswith("./")]


def uploaded_bytes(remote):
    return b"".join(f.read_bytes() for f in remote.workspace.glob("uploads/contents-*/*"))


def test_local_files_train_the_same_model_as_at_home(remote, unbroken, tmp_path):
    stopped = remote("run", remote.job(), "--stop-at", 7)
    assert stopped["state"] == "stopped" and stopped["name"] == "models"
    moved = shutil.copy(MODELS / "train.csv", tmp_path / "moved.csv")
    run = remote("resume", stopped["id"], "--set", f"data.train={moved.name}")
    assert remote.outcome(run) == unbroken

    output = Path(run["folder"]) / "output"
    remote("get", run["id"], "copy")
    remote("export", run["id"], "exported")
    remote("export", run["id"], f"remote:{remote.workspace.name}-model")
    for folder in (tmp_path / "copy", tmp_path / "exported", Path(f"{remote.workspace}-model")):
        assert (folder / "model.safetensors").read_bytes() == (
            output / "model.safetensors"
        ).read_bytes()
    assert not list(remote.workspace.glob("uploads/work-*"))
    for subject in ("exported", run["id"]):
        assert "No problem was found" in remote.text("verify", subject)
    assert remote("inspect", "copy", "--against", run["id"]) == remote(
        "inspect", "copy", "--against", "copy"
    )
    ids = [remote.text("tokenize", path, stdin="a b\n") for path in ("copy", f"remote:{output}")]
    assert ids[0] == ids[1] != ""

    scored = remote("run", remote.predict_job(f"remote:{output}", MODELS / "test.csv"))
    fork = remote("fork", run["id"], "--set", "training.max_steps=1")
    assert scored["state"] == fork["state"] == "finished"
    assert remote("compare", run["id"], fork["id"])["verdict"]


def test_a_plain_path_is_never_looked_up_on_the_server(remote, server):
    there = server.write("only-there/lines.txt", "One line.\nAnother line.\n")
    job = remote.write_job({"job": "corpus", "data.sources": "only-there/lines.txt"})
    error = remote("check", job, status=2)
    assert "does not exist on this machine" in error["error"] and error["key"] == "data.sources"
    assert "no run" in remote.refusal("inspect", "only-there")
    for path in (there, "only-there/lines.txt", "~/only-there/lines.txt"):
        assert remote("check", job, "--set", f"data.sources=remote:{path}")["rows"] == {"input": 2}
    server.write("only-there/job.yaml", "{job: corpus, data: {sources: lines.txt}}")
    assert remote("run", "remote:only-there/job.yaml")["state"] == "finished"
    assert not (remote.workspace / "uploads").exists()


def test_remote_paths_also_work_in_a_local_workspace(lathe):
    (lathe.folder / "rows.csv").write_text("text\nOne line.\n")
    lathe.env["HOME"] = str(lathe.folder)
    job = lathe.write_job({"job": "corpus", "data.sources": "remote:rows.csv"})
    run = lathe("run", job)
    assert run["state"] == "finished" and lathe("inspect", "remote:~/rows.csv")["rows"] == 1
    assert "remote:" not in (Path(run["folder"]) / "config.yaml").read_text()


def test_a_refusal_names_the_users_file_and_keeps_its_choices(remote, tmp_path):
    (tmp_path / "pairs.csv").write_text("left,right,label\na,b,1\nc,d,0\ne,f,maybe\n")
    error = remote.refusal("run", remote.job(data__train=tmp_path / "pairs.csv"))
    assert f"{tmp_path}/pairs.csv" in error and "'maybe'" in error and "uploads" not in error
    (tmp_path / "old.txt").write_bytes(b"caf\xe9 au lait\n")
    question = remote(
        "check", remote.write_job({"job": "corpus", "data.sources": "old.txt"}), status=2
    )
    assert "old.txt:windows-1252" in question["choices"] and remote("list") == []


def test_a_file_is_sent_once(remote, server, tmp_path):
    content = random.Random(19).randbytes(1_500_000).hex(" ", 4).replace("0 ", "\n")
    write_files(tmp_path, {"a/lines.txt": content, "b/same.txt": content})
    job = remote.write_job({"job": "corpus", "data.sources": "a/lines.txt"})
    remote("list")
    sent = [server.relay.counts()[0]]
    for setting in ("data.sources=a/lines.txt", "data.sources=b/same.txt"):
        remote("check", job, "--set", setting)
        sent.append(server.relay.counts()[0])
    assert sent[1] - sent[0] > 1_400_000 and sent[2] - sent[1] < 30_000


def test_a_sweep_sends_each_varied_file(remote, tmp_path):
    write_files(tmp_path, {"one.txt": "A line.\n", "it's two.txt": "A line.\nAnother one.\n"})
    job = remote.write_job({"job": "corpus", "name": "c", "data.sources": "unused.txt"})
    runs = remote("sweep", job, "--vary", "data.sources=one.txt,it's two.txt", "--wait")
    assert [run["name"] for run in runs] == ["c sources=one.txt", "c sources=it's two.txt"]
    texts = [b"".join(f.read_bytes() for f in Path(r["folder"]).glob("output/*.txt")) for r in runs]
    assert [text.count(b"\n") for text in texts] == [1, 2]


def test_a_models_other_formats_and_a_folder_that_is_no_model_stay_here(remote, tmp_path):
    model = shutil.copytree(MODELS / "bert", tmp_path / "bert")
    write_files(
        model, {"pytorch_model.bin": "SECRET", ".git/config": "SECRET", "a/b.json": "SECRET"}
    )
    assert remote("check", remote.job(model__source=model))["steps"] == 30
    papers = write_files(tmp_path / "papers", {"taxes.txt": "SECRET"})
    assert str(papers) in remote.refusal("check", remote.job(model__source=papers))
    assert b"SECRET" not in uploaded_bytes(remote)


@pytest.mark.parametrize("place", PLACES)
def test_a_command_gets_its_folder_less_what_git_ignores(remote, tmp_path, place):
    project = write_files(
        tmp_path / "outer/my $project",
        {
            ".gitignore": ".env\ndata/\n",
            ".env": "SECRET",
            "data/big": "SECRET",
            "lib/a b.py": "",
            "nested/.gitignore": "key\n",
            "nested/key": "SECRET",
            "nested/code.py": "",
        },
    )
    (tmp_path / "private").write_text("SECRET")
    (project / "link").symlink_to(tmp_path / "private")
    subprocess.run(["git", "init", "-q", project / "nested"], check=True)
    if place != "no repository":
        subprocess.run(["git", "init", "-q", project.parent], check=True)
        (project.parent / ".gitignore").write_text(PLACES[place])
        (project / "key.pem").write_text("SECRET")
    assert listed_by(remote, directory=str(project)) == [
        ".gitignore",
        "lib/a b.py",
        "link",
        "nested/.gitignore",
        "nested/code.py",
    ]
    assert b"SECRET" not in uploaded_bytes(remote)


def test_each_launch_has_its_own_copy_with_the_files_modes(remote, tmp_path):
    script = "#!/bin/sh\necho more >> state; cat state; stat -c %a token\n"
    write_files(tmp_path, {"p/run": script, "p/state": "start\n", "p/token": "UNNAMED"})
    (tmp_path / "p/run").chmod(0o755)
    (tmp_path / "p/token").chmod(0o600)
    job = remote.write_job({"job": "command", "command": "./run", "directory": "p"})
    remote("check", job)
    assert b"UNNAMED" not in uploaded_bytes(remote)
    for _ in range(2):
        assert "start\nmore\n600\n" in remote.log(remote("run", job))
    assert "no program" in remote.refusal("run", job, "--set", "command=./missing")
    assert len(list(remote.workspace.glob("uploads/work-*"))) == 2


def test_what_passes_the_check_at_home_passes_it_on_the_server(remote, tmp_path):
    project = write_files(tmp_path / "p", {"scripts/real.sh": "#!/bin/sh\ntouch out/x\n"})
    (project / "scripts/real.sh").chmod(0o755)
    (project / "run.sh").symlink_to("scripts/real.sh")
    (project / "data").symlink_to("../elsewhere")
    (project / "out").mkdir()
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (tmp_path / ".gitignore").write_text("*\n")
    for options in ({"command": "./run.sh"}, {"command": "scripts/{w}.sh", "parameters.w": "real"}):
        job = remote.write_job({"job": "command", "directory": "p"} | options)
        (warning,) = remote("check", job)["warnings"]
        assert warning.startswith(f"{project}/data is a link that leads out")
    assert remote("run", job)["state"] == "finished"


def test_a_commands_sidecar_is_the_local_one(remote, server, tmp_path):
    write_files(tmp_path, {"p/.gitignore": "", "side/nla_meta.yaml": "kind: nla_dataset\n"})
    job = remote.write_job({"job": "command", "command": "true", "directory": "p"})
    for path in ("../side", tmp_path / "side"):
        error = remote.refusal("check", job, "--set", f"sidecar.source={path}")
        assert f"The sidecar of {tmp_path}/side does not pass" in error


def test_a_file_in_a_closed_folder_stays_closed(remote, tmp_path):
    write_files(tmp_path, {"closed/lines.txt": "A line.\n"})
    (tmp_path / "closed").chmod(0o750)
    remote("check", remote.write_job({"job": "corpus", "data.sources": "closed/lines.txt"}))
    folders = [path for path in (remote.workspace / "uploads").iterdir() if path.is_dir()]
    assert [folder.stat().st_mode & 0o77 for folder in folders] == [0, 0]


def test_a_local_runs_model_brings_the_record_of_its_rows(remote, lathe, trained):
    start = Path(trained[1]["folder"]) / "output"
    job = remote.job(training__start_from=start, data__validation=None, data__test=None)
    assert "trained on too many rows" in lathe.refusal("check", job)
    assert remote.refusal("check", job) == lathe.refusal("check", job)


def test_a_remote_directory_is_used_in_place_and_the_home_folder_is_never_sent(remote, server):
    server.write("checkout/train.py", "")
    assert listed_by(remote, directory="remote:checkout") == ["train.py"]
    remote.env["HOME"] = str(remote.folder)
    assert "all of your home folder" in remote.refusal("run", remote.write_job(LISTING))
    assert not (remote.workspace / "uploads").exists()


def test_too_large_a_folder_is_refused_before_it_is_sent(remote, tmp_path):
    (tmp_path / "dump.bin").touch()
    os.truncate(tmp_path / "dump.bin", 5_000_000_000)
    assert "Its largest file is dump.bin" in remote.refusal("run", remote.write_job(LISTING))


def test_local_logs_are_imported_and_brought_up_to_date(remote, server, tmp_path):
    write_files(tmp_path, {"logs/a/metrics.csv": "step,loss\n1,2\n", "logs/a/data.csv": "SECRET"})
    (first,) = remote("import", "logs")
    (tmp_path / "logs/a/metrics.csv").write_text("step,loss\n1,2\n2,1\n")
    (again,) = remote("import", "logs")
    assert (again["id"], again["name"]) == (first["id"], "logs/a")
    assert remote.series(again, "loss") == {1: 2, 2: 1} and b"SECRET" not in uploaded_bytes(remote)
    server.write("theirs/b/metrics.csv", "step,loss\n1,3\n")
    assert remote.series(remote("import", "remote:theirs")[0], "loss") == {1: 3}


def test_a_full_disk_names_the_fix_and_the_upload_goes_on_later(remote, server, tmp_path):
    remote.workspace.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m,mode=777", "tmpfs", remote.workspace]
    if subprocess.run(mount, capture_output=True).returncode != 0:
        pytest.skip("needs to mount a small file system")
    try:
        (tmp_path / "lines.txt").write_text("".join(f"Line {i}.\n" for i in range(200_000)))
        job = remote.write_job({"job": "corpus", "data.sources": "lines.txt"})
        error = remote.refusal("run", job)
        assert f"the disk of {remote.workspace} is full" in error and "Free some room" in error
        subprocess.run(["mount", "-o", "remount,size=50m", remote.workspace], check=True)
        assert remote("check", job)["rows"] == {"input": 200_000}
    finally:
        subprocess.run(["umount", "--lazy", remote.workspace], check=True)


def test_scored_rows_are_exported_to_either_machine(remote, server):
    remote("example", "two-tables", ".")
    run = remote("run", "job.yaml")
    assert remote("export", run["id"], "here.csv")["rows"] == run["result"]["matches"]
    remote("export", run["id"], "remote:there.csv")
    assert (remote.folder / "here.csv").read_text() == (server.home / "there.csv").read_text()
    assert "exists already" in remote.refusal("export", run["id"], "remote:there.csv")
    assert list(remote.workspace.rglob("here.csv")) == []
