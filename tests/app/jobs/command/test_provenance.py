"""What a script's run records of its code, and that a queued run executes that code."""

import importlib.metadata
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from peers.harness import flip_byte, until
from peers.trackers import holders_of, script_job

TOKEN = "hf_" + "Ab1" * 12


def git(lathe, *words):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", lathe.folder / "project", *who, *words]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def write(lathe, files):
    for name, text in files.items():
        (lathe.folder / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        (lathe.folder / "project" / name).write_text(text)


def commit(lathe, files):
    write(lathe, files)
    for words in [["init", "-b", "main"], ["add", "."], ["commit", "-m", "work"]]:
        git(lathe, *words)
    return git(lathe, "rev-parse", "HEAD").strip()


def provenance(lathe, run):
    return lathe("show", run["id"])["provenance"]


def snapshot(run):
    with zipfile.ZipFile(Path(run["folder"], ".provenance/code.zip")) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def run_after(lathe, job, edit, status=0):
    lathe("queue", "pause")
    run = lathe("run", job, "--detach")
    edit()
    lathe("queue", "resume")
    return lathe("wait", run["id"], status=status)


def test_the_commit_changes_packages_command_and_devices_are_recorded(lathe):
    job = script_job(lathe, "import model\n", "--rate={rate}", parameters={"rate": 0.1})
    head = commit(lathe, {"model.py": "size = 1\n", ".gitignore": "__pycache__\n"})
    write(lathe, {"job.yaml": "job: command\n"})
    clean = lathe("run", job)
    recorded = provenance(lathe, clean)
    assert recorded["git"] == {"commit": head, "branch": "main", "dirty": False, "diff": ""}
    installed = {each.name: each.version for each in importlib.metadata.distributions()}
    assert recorded["packages"] == installed
    assert recorded["command"] == [sys.executable, "train.py", "--rate=0.1"]
    assert recorded["devices"][0]["name"] == lathe("doctor")["processor"]["name"]

    edits = {"model.py": "size = 2\n", "new/extra.py": "more = 3\n", "new.yaml": "rate: 1\n"}
    write(lathe, edits | {"results.txt": "no code"})
    dirty = lathe("run", job)
    recorded = provenance(lathe, dirty)["git"]
    assert (recorded["commit"], recorded["dirty"]) == (head, True)
    compared = lathe("compare", clean["id"], dirty["id"])["code"]
    assert compared["changes"] == {"commit": [head, head + "-dirty"]}
    for patch in [recorded["diff"], compared["diff"]]:
        git(lathe, "stash", "--include-untracked")
        (lathe.folder / "patch").write_text(patch)
        git(lathe, "apply", "../patch")
        assert {name: (lathe.folder / "project" / name).read_text() for name in edits} == edits


def test_a_built_in_job_records_its_devices(trained):
    recorded = provenance(*trained)
    assert recorded["git"] is None and "lathe" in recorded["packages"]
    assert [device["kind"] for device in recorded["devices"]] == ["cpu"]


@pytest.mark.parametrize("in_git", [True, False])
def test_secrets_and_ignored_files_are_never_stored(lathe, in_git):
    lathe.env["SERVICE_API_KEY"] = "from-the-environment"
    job = script_job(lathe, "")
    files = {".gitignore": "private.py\n", ".env": "A=in-dot-env", "old.py": f"'{TOKEN}'\n"}
    (commit if in_git else write)(lathe, files)
    secrets = {
        "private.py": "ignored-by-git",
        "keys.py": "password = 'written-in-code'\nf(token=tokenizer)\n",
        "setup.sh": "export DB_PASSWORD=in-a-shell\n",
        "config.yaml": "api_key: in-the-yaml\n",
        "login.py": f"os.environ['HF_TOKEN'] = 'by-subscript'\nwandb.login(key='{'9f' * 20}')\n",
        "pasted.py": "x = 'from-the-environment'\n",
        ".env": "A=changed-dot-env",
        "old.py": "pass\n",
    }
    write(lathe, secrets)
    run = lathe("run", job)
    for secret in [
        *["ignored-by-git", "written-in-code", "in-a-shell", "in-the-yaml", "by-subscript"],
        *["9f" * 20, "from-the-environment", "dot-env", TOKEN],
    ]:
        assert holders_of(secret, lathe.workspace) == [], secret
    assert snapshot(run)["keys.py"] == "password = '***secret***'\nf(token=tokenizer)\n"
    assert "has changed since the launch" not in lathe.log(run)


REPORTING = """
import os, yaml
from lib import model
seen = [model.size, yaml.safe_load(open("config.yaml"))["rate"], open("data/rows").read()]
os.makedirs("new/folder")
for name in ["seen.txt", "data/seen.txt", "new/folder/seen.txt"]:
    open(name, "w").write(str(seen))
open("metrics.csv", "w").write(f"step,size\\n1,{model.size}\\n")
"""


@pytest.mark.parametrize("in_git", [True, False])
def test_a_queued_run_executes_the_code_of_its_launch_on_the_projects_data(lathe, in_git):
    job = script_job(lathe, REPORTING)
    files = {"lib/model.py": "size = 1", "config.yaml": "rate: 2", ".gitignore": "data"}
    (commit if in_git else write)(lathe, files | {"data/rows": "old"})
    project = lathe.folder / "project"

    def edit():
        write(lathe, {"train.py": "1 / 0", "config.yaml": "rate: 3", "data/rows": "new"})
        (project / "lib/model.py").unlink()

    run = run_after(lathe, job, edit)
    for name in ["seen.txt", "data/seen.txt", "new/folder/seen.txt"]:
        assert (project / name).read_text() == "[1, 2, 'new']"
    assert (project / "train.py").read_text() == "1 / 0" and not (project / "lib/model.py").exists()
    assert lathe.points(run) == [("size", 1, 1)]
    assert not Path(run["folder"], ".work").exists()


MOVING = """
import os, pathlib
found = [sorted(map(str, pathlib.Path(each).rglob("*.jpg"))) for each in ["data", "raw"]]
os.makedirs("../results")
open("../results/seen", "w").write(open("../beside.txt").read() + str(found))
os.rename("prev.pt", "oldest.pt")
os.rename("last.pt", "prev.pt")
open("last.pt", "w").write("new")
open("best.tmp", "w").write("better")
os.replace("best.tmp", "best.pt")
os.symlink(os.path.abspath("last.pt"), "latest.pt")
os.symlink(os.path.abspath("last.pt"), "raw/latest.pt")
os.mkdir("empty")
os.rename("best.pt", "raw/best.pt")
os.system("cp -a raw backup")
open("raw/best.pt", "w").write("newer")
os.remove("oldest.pt")
open("data/cat/cache", "w").write("made")
"""


def test_a_run_of_edited_code_leaves_the_files_that_any_other_would(lathe):
    def files_after(place, edited):
        project = lathe.folder / place / "project"
        files = {"train.py": MOVING, "notes.py": "", "data/prepare.py": "", "../beside.txt": "up"}
        files |= {name: name for name in ["last.pt", "prev.pt", "best.pt", "raw/a.yaml"]}
        for name, text in (files | {"data/cat/1.jpg": "", "raw/dog/2.jpg": ""}).items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_text(text)
        job = script_job(lathe, "", directory=str(project))
        run = run_after(lathe, job, lambda: (project / "notes.py").write_text(edited))
        assert ("has changed since the launch" in lathe.log(run)) == bool(edited)
        return {
            file.relative_to(project.parent): (file.is_symlink(), file.is_dir() or file.read_text())
            for file in project.parent.rglob("*")
            if file.name != "notes.py"
        }

    assert files_after("edited", "edited = 1") == files_after("plain", "")


def test_compiled_modules_mix_up_neither_version_of_the_code(lathe):
    project = lathe.folder / "project"
    code = "import sys; sys.dont_write_bytecode = False; import model; print('size', model.size)"
    job = script_job(lathe, code)
    write(lathe, {"model.py": "size = 1"})

    def by_hand():
        return subprocess.check_output([sys.executable, "train.py"], cwd=project, text=True)

    run = run_after(lathe, job, lambda: (write(lathe, {"model.py": "size = 2"}), by_hand()))
    assert "size 1\n" in lathe.log(run) and by_hand() == "size 2\n"


def test_a_shell_sees_edited_and_deleted_files_by_any_path(lathe):
    project = lathe.folder / "project"
    script = f"cd {project}/conf; . ../env.sh; test -f ../old/c.yaml && cat *.yaml ../old/*.yaml"
    script += " > ../seen; ls ../old >> ../seen; echo $X >> ../seen"
    job = script_job(lathe, "", command="bash run.sh")
    files = {"conf/a.yaml": "a\n", "conf/b.yaml": "b\n", "old/c.yaml": "c\n", "env.sh": "X=then"}
    write(lathe, files | {"run.sh": script})

    def edit():
        write(lathe, {"conf/a.yaml": "new", "env.sh": "X=now", "run.sh": "exit 1"})
        (project / "conf/b.yaml").unlink()
        shutil.rmtree(project / "old")

    run_after(lathe, job, edit)
    assert (project / "seen").read_text().split() == ["a", "b", "c", "c.yaml", "then"]


@pytest.mark.parametrize(
    ("script", "seen"),
    [
        ("sed s/1/2/ a.yaml > t; mv t a.yaml; cp a.yaml seen", "2"),
        ("rm a.yaml; ls a* > seen; echo 3 > a.yaml; cat a.yaml >> seen", "3"),
        ("mv a.yaml b; echo 4 > a.yaml; mv b a.yaml; ln a.yaml seen", "1"),
        ("git stash; git stash pop; cat a.yaml > seen", "1"),
        ("cp -a gone back && ls -l gone && cat back/* > seen", "5"),
        ("touch -d '1 hour ago' old; test a.yaml -nt old && echo 6 > seen", "6"),
    ],
)
def test_nothing_that_a_script_does_to_a_file_undoes_the_users_edit(lathe, script, seen):
    project = lathe.folder / "project"
    job = script_job(lathe, "", command=["bash", "-c", script])
    commit(lathe, {"a.yaml": "1", "gone/b.py": "5"})

    def edit():
        write(lathe, {"a.yaml": "edited"})
        shutil.rmtree(project / "gone")

    run_after(lathe, job, edit)
    assert [(project / name).read_text().strip() for name in ["a.yaml", "seen"]] == ["edited", seen]


def test_the_runs_of_a_sweep_all_add_to_a_table_that_git_tracks(lathe):
    code = "import os; open('rows.csv', 'a').write(os.environ['LATHE_SEED'] + '\\n')"
    job = script_job(lathe, code)
    commit(lathe, {"rows.csv": "seed\n"})
    lathe("sweep", job, "--vary=seed=1,2,3", "--wait")
    assert sorted((lathe.folder / "project/rows.csv").read_text().split()) == [*"123", "seed"]


def test_a_new_package_and_a_link_that_is_turned_do_not_change_a_queued_run(lathe):
    project = lathe.folder / "project"
    job = script_job(lathe, "import util, alias\nopen('seen', 'w').write(util.x + alias.x)")
    (project / "alias.py").symlink_to("v1.py")
    secret = {"test_login.py": "password = 'committed-1'"}
    commit(lathe, {"util.py": "x = 'a'", "v1.py": "x = 'b'", "v2.py": "x = 'new'"} | secret)

    def edit():
        for name in ["util.py", "alias.py", "test_login.py"]:
            (project / name).unlink()
        (project / "alias.py").symlink_to("v2.py")
        write(lathe, {"util/__init__.py": "x = 'new'"})

    run_after(lathe, job, edit)
    assert (project / "seen").read_text() == "ab"
    assert (project / "alias.py").readlink() == Path("v2.py")
    assert holders_of("committed-1", lathe.workspace) == []


def test_a_secret_in_the_code_does_not_reach_the_log_through_a_traceback(lathe):
    run = lathe("run", script_job(lathe, f"int(token='{TOKEN}')"), status=1)
    assert "int(token='***')" in lathe.log(run) and holders_of(TOKEN, lathe.workspace) == []


def test_code_above_the_directory_and_on_the_search_path_is_that_of_the_launch(lathe):
    project = lathe.folder / "project"
    code = "import pack; open('seen', 'w').write(pack.x)"
    commit(lathe, {"src/pack.py": "x = 'then'", "tools/train.py": code})
    lathe.env["PYTHONPATH"] = str(project / "src")
    command = [sys.executable, str(project / "tools/train.py")]
    job = lathe.write_job({"job": "command", "command": command, "directory": "project/tools"})
    run_after(lathe, job, lambda: write(lathe, {"src/pack.py": "x = 'now'", "tools/train.py": ""}))
    assert (project / "tools/seen").read_text() == "then"


def test_a_secret_comes_from_the_present_file_and_a_lost_one_is_named(lathe):
    code = "token = 'first-secret'\nopen('seen', 'w').write(token + ' then')\n"
    edited = "# moved down\n" + code.replace("then", "now")
    run_after(lathe, script_job(lathe, code), lambda: write(lathe, {"train.py": edited}))
    assert (lathe.folder / "project/seen").read_text() == "first-secret then"
    run = run_after(lathe, script_job(lathe, code), lambda: write(lathe, {"train.py": ""}), 1)
    assert "train.py had a secret at the launch" in run["cause"]
    assert holders_of("first-secret", lathe.workspace) == []


CHECKPOINTING = """
import os, time
for name in ["notes.yaml", "table.yaml"]:
    open(name, "a").write(" run")
if not os.path.exists("last.json"):
    open("last.json", "w").write("saved")
    print("waiting")
    time.sleep(600)
"""


def test_a_killed_run_keeps_what_it_wrote_and_spares_the_users_edits(lathe):
    job = script_job(lathe, CHECKPOINTING)
    commit(lathe, {"notes.yaml": "old", "table.yaml": "old"})
    lathe("queue", "pause")
    run = lathe("run", job, "--detach")
    write(lathe, {"train.py": "1 / 0", "notes.yaml": "edited"})
    lathe("queue", "resume")
    until(lambda: "waiting\n" in lathe.log(run))
    lathe("stop", run["id"], "--kill")
    names = ["notes.yaml", "table.yaml", "last.json"]
    texts = [(lathe.folder / "project" / name).read_text() for name in names]
    assert texts == ["edited", "old run", "saved"]
    assert Path(run["folder"], "output/notes.yaml").read_text() == "old run"
    assert lathe("resume", run["id"])["state"] == "finished"


def test_a_damaged_snapshot_is_named(lathe):
    def damage():
        flip_byte(next(lathe.workspace.glob("runs/*/.provenance/code.zip")), 0.25)

    run = run_after(lathe, script_job(lathe, f"print({list(range(200))})"), damage, 1)
    assert "code.zip is damaged" in run["cause"]


def test_the_home_folder_is_not_recorded(lathe):
    job = script_job(lathe, "")
    lathe.env["HOME"] = str(lathe.folder / "project")
    run = lathe("run", job)
    assert "holds your home folder" in run["result"]["warnings"][0]
    assert provenance(lathe, run)["code"] is None


def test_a_sweep_stores_its_code_once_and_for_its_owner_alone(lathe):
    runs = lathe("sweep", script_job(lathe, "pass"), "--vary=seed=1,2,3", "--wait")
    files = [os.stat(Path(run["folder"], ".provenance/code.zip")) for run in runs]
    assert {(file.st_ino, file.st_mode & 0o777) for file in files} == {(files[0].st_ino, 0o600)}


def test_a_python_environment_is_activated_and_is_no_code(lathe):
    job = script_job(lathe, "import only_here", command="python train.py", environment="env")
    assert "no Python environment" in lathe.refusal("run", job)
    environment = lathe.folder / "project/env"
    venv.create(environment, symlinks=True)
    packages = next(environment.glob("lib/*/site-packages"))
    (packages / "only_here.py").touch()
    (packages / "only_here-1.2.dist-info").mkdir()
    (packages / "only_here-1.2.dist-info/METADATA").write_text("Name: Only-Here\nVersion: 1.2\n")
    run = lathe("run", job)
    assert provenance(lathe, run)["packages"] == {"Only-Here": "1.2"}
    assert list(snapshot(run)) == ["train.py"]


def test_a_failed_run_resumes_with_the_fix_and_a_stopped_one_with_its_own_code(lathe):
    job = script_job(lathe, "1 / 0\n")
    head = commit(lathe, {})
    run = lathe("run", job, status=1)
    fixed = "import os, time\nprint('waiting')\nos.path.exists('go') or time.sleep(600)\n"
    write(lathe, {"train.py": fixed})
    lathe("resume", run["id"], "--detach")
    until(lambda: "waiting\n" in lathe.log(run))
    lathe("stop", run["id"])
    write(lathe, {"train.py": "2 / 0", "go": ""})
    assert lathe("resume", run["id"])["state"] == "finished"
    recorded = provenance(lathe, run)
    assert recorded["git"]["dirty"] and snapshot(run) == {"train.py": fixed}
    clean = {"commit": head, "branch": "main", "dirty": False}
    assert recorded["earlier"] == [{"until_step": 0, "git": clean}]
    assert (
        zipfile.ZipFile(Path(run["folder"], ".provenance/code.zip.1")).read("train.py")
        == b"1 / 0\n"
    )
