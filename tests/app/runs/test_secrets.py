"""A command's secrets reach its program, and are shown and stored nowhere else."""

import json
import shutil
import stat
import tarfile
from pathlib import Path

import pytest
import yaml
from peers.harness import ROOT

# A script that records and prints its arguments, prints a secret, and fails on its first launch.
SCRIPT = """
printf '%s\\n' "$@" > "got-$(basename "$LATHE_RUN_DIR")"
echo "$@" "$SERVICE_API_KEY"
[ -e "$LATHE_OUTPUT_DIR/again" ] || { touch "$LATHE_OUTPUT_DIR/again"; echo "Error: $*"; exit 1; }
"""
WORDS = ["{token}", "--hf-token", "HUSH-b", "DB_PASSWORD=HUSH c'", "--api-key={k}", "{db}"]
PLAIN = {"max_tokens": "64", "pad_token": "[PAD]", "tokenizer": "gpt2"}
PARAMETERS = {"token": "HUSH-a", "k": "HUSH-d", "db": "postgres://me:HUSH-e@db/x"} | PLAIN
GIVEN = [word.format(**PARAMETERS) for word in WORDS] + list(PLAIN.values())


@pytest.fixture
def job(lathe):
    lathe.env["SERVICE_API_KEY"] = "HUSH-in-the-environment"
    (lathe.folder / "use.sh").write_text(SCRIPT)
    command = ["sh", "use.sh", *WORDS, *(f"{{{name}}}" for name in PLAIN)]
    return lathe.write_job({"job": "command", "command": command, "parameters": PARAMETERS})


def got(lathe, run):
    return (lathe.folder / f"got-{run['id']}").read_text().splitlines()


def said(lathe, *words):
    return b"".join(lathe.start(*words).communicate()).decode()


def all_that_is_shown(lathe):
    ids = [run["id"] for run in lathe("list")]
    commands = [["list"], ["list", "--csv"], ["queue"], ["compare", *ids, "--html", "report.html"]]
    commands += [[name, each] for name in ("show", "logs", "wait") for each in ids]
    shown = [said(lathe, *words, *form) for words in commands for form in ([], ["--json"])]
    return "".join(shown) + (lathe.folder / "report.html").read_text()


def files_with_secrets(lathe):
    files = [path for path in lathe.workspace.rglob("*") if path.is_file()]
    return sorted(path for path in files if b"HUSH" in path.read_bytes())


def test_a_sweep_and_a_resume_pass_them_on_and_show_none(lathe, job):
    text = said(lathe, "sweep", job, "--vary=parameters.token=HUSH-a,HUSH-f", "--wait")
    second, first = lathe("list")
    assert got(lathe, first) == GIVEN and got(lathe, second) == ["HUSH-f", *GIVEN[1:]]
    assert first["name"] == "use token=***" and "Error: *** --hf-token ***" in first["cause"]
    (lathe.folder / f"got-{first['id']}").unlink()
    text += said(lathe, "resume", first["id"])
    assert got(lathe, first) == GIVEN

    assert "HUSH" not in text + all_that_is_shown(lathe)
    options = lathe("show", first["id"])["options"]
    assert options["parameters.db"] == "postgres://me:***@db/x"
    assert {name: str(options[f"parameters.{name}"]) for name in PLAIN} == PLAIN
    holders = files_with_secrets(lathe)
    assert holders == sorted(Path(run["folder"], ".secrets.json") for run in (first, second))
    assert [stat.S_IMODE(file.stat().st_mode) for file in holders] == [0o600] * 2


def test_the_stored_job_runs_again_and_a_mask_never_reaches_the_program(lathe, job):
    first = lathe("run", job, status=1)
    stored = shutil.copy(Path(first["folder"], "config.yaml"), lathe.folder / "again.yaml")
    lathe("delete", first["id"])
    second = lathe("run", stored, status=1)
    assert got(lathe, second) == GIVEN

    shutil.rmtree(lathe.workspace / "trash")
    assert "Give command again" in lathe("run", stored, status=2)["error"]
    assert lathe("run", job, "--set=parameters.token=***", status=2)["key"] == "parameters.token"
    assert lathe("resume", second["id"])["state"] == "finished"
    assert got(lathe, second) == GIVEN


def test_a_secret_cannot_change_on_resume_but_a_lost_one_can_be_given_again(lathe):
    options = {"command": ["sh", "-c", 'echo "$0" >> got; exit 1', "{password}"]}
    job = lathe.write_job({"job": "command", "parameters": {"password": "HUSH-a"}} | options)
    run = lathe("run", job, status=1)
    refusal = lathe("resume", run["id"], "--set=parameters.password=HUSH-b", status=2)["error"]
    assert "changed" in refusal and "HUSH" not in refusal
    Path(run["folder"], ".secrets.json").unlink()
    assert lathe("resume", run["id"], status=2)["key"] == "parameters.password"
    lathe("resume", run["id"], "--set=parameters.password=HUSH-a", status=1)
    assert (lathe.folder / "got").read_text() == "HUSH-a\n" * 2


@pytest.mark.parametrize(
    "words",
    [
        ["check", "--set=command=HF_TOKEN=HUSH-a python train.py"],
        ["check", "--set=command=[x, --token, HUSH-a, [y]]"],
        ["check", "--set=sidecar.source=missing/{token}"],
        ["sweep", "--vary=parameters.token=HUSH-f,HUSH-f"],
        ["sweep", "--vary=parameters.k=HUSH-f,HUSH-g", "--set=directory=missing"],
    ],
)
def test_no_refusal_shows_one(lathe, job, words):
    assert "HUSH" not in lathe(words[0], job, *words[1:], status=2)["error"]


def test_much_output_arrives_whole_and_masked(lathe):
    script = 'yes "a $0 b" | head -n 50000; printf HUSH; sleep 0.2; printf -- "-long end"'
    options = {"command": ["sh", "-c", script, "{secret}"], "parameters": {"secret": "HUSH-long"}}
    run = lathe("run", lathe.write_job({"job": "command"} | options))
    assert "a *** b\n" * 50000 + "*** end\n" in Path(run["folder"], "log.txt").read_text()


def test_imported_hyperparameters_are_masked(lathe):
    for name in "ab":
        (lathe.folder / name).mkdir()
        (lathe.folder / name / "metrics.csv").write_text("step,loss\n1,2\n")
        secrets = {
            "hub_token": f"HUSH-{name}",
            "wandb": {"api_key": "HUSH"},
            "use_auth_token": True,
        }
        secrets |= {"uri": f"https://me:HUSH{name}@example.org", "stores": [{"password": "HUSH"}]}
        (lathe.folder / name / "hparams.yaml").write_text(yaml.safe_dump(secrets | PLAIN))
    run = lathe("import", ".")[0]
    assert "HUSH" not in all_that_is_shown(lathe)
    assert files_with_secrets(lathe) == []
    options = lathe("show", run["id"])["options"]
    assert (options["hub_token"], options["use_auth_token"]) == ("***", True)
    assert {name: options[name] for name in PLAIN} == PLAIN


def test_stored_runs_with_bare_secrets_are_masked_and_resume_where_they_now_are(lathe):
    with tarfile.open(ROOT / "tests/formats/commands-1.tar.xz") as tar:
        tar.extractall(lathe.folder)
    assert lathe.workspace / "registry.sqlite" in files_with_secrets(lathe)
    assert "HUSH" not in all_that_is_shown(lathe)
    assert lathe.workspace / "registry.sqlite" not in files_with_secrets(lathe)
    run = lathe("list", "state:failed")[0]
    assert lathe("resume", run["id"])["state"] == "finished"
    assert Path(run["folder"], "output/got").read_text().split() == ["HUSH-b", "HUSH-c", "input"]
    kept = [file.name for file in files_with_secrets(lathe) if run["id"] in file.parts]
    assert "config.yaml" not in kept and "run.json" not in kept
    assert "HUSH" not in json.dumps(lathe("list")) + lathe.log(run)
