"""Drives the real programs."""

import csv
import io
import json
import os
import subprocess
import time
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LATHE_BUILD", ROOT / "build"))
MODELS = BUILD / "tests/models"
FAMILIES = ["bert", "roberta", "xlm-roberta", "distilbert", "mpnet", "modernbert", "deberta-v2"]
SLOWDOWN = int(os.environ.get("LATHE_SLOWDOWN", "1"))  # timeout factor for sanitizer builds


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds * SLOWDOWN
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.03)
    return value


def processes(program, folder, command=None):
    """The live processes of that name that work on a path under `folder`."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            words = (entry / "cmdline").read_bytes().split(b"\0")
        except OSError:
            continue
        if command and words[1:2] != [command.encode()]:
            continue
        if words[0].endswith(f"/{program}".encode()) and any(
            word.startswith(os.fsencode(folder)) for word in words[1:]
        ):
            found.append(int(entry.name))
    return found


def serve(*requests):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    command = [BUILD / "bin/lathe-worker", "serve"]
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def flip_byte(path, share=0.5):
    content = bytearray(path.read_bytes())
    content[int(len(content) * share)] ^= 1
    path.write_bytes(content)


class Lathe:
    """The command line, in a folder and a workspace of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.program = BUILD / "bin/lathe"
        self.workspace = folder / "workspace"
        self.env = {**os.environ, "LATHE_WORKSPACE": str(self.workspace)}

    def start(self, *words, fault=None, **popen):
        env = dict(self.env)
        if fault:
            env |= {"FAULT": fault, "LD_PRELOAD": str(BUILD / "tests/libfaults.so")}
            env["ASAN_OPTIONS"] = "verify_asan_link_order=0:" + env.get("ASAN_OPTIONS", "")
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [self.program, *map(str, words)]
        return subprocess.Popen(command, env=env, cwd=self.folder, **pipes, **popen)

    def text(self, *words, status=0, stdin="", fault=None):
        process = self.start(*words, fault=fault)
        out, err = process.communicate(stdin.encode(), timeout=900 * SLOWDOWN)
        assert process.returncode == status, (out + err).decode()
        return out.decode()

    def __call__(self, *words, **how):
        return json.loads(self.text(*words, "--json", **how))

    def refusal(self, *words):
        answer = self(*words, status=2)
        assert set(answer) <= {"error", "key", "choices"}
        return answer["error"]

    def write_job(self, options):
        path = self.folder / f"job-{len(list(self.folder.glob('job-*')))}.yaml"
        path.write_text(yaml.safe_dump({k: v for k, v in options.items() if v is not None}))
        return path

    def job(self, **changes):
        """A job that trains the tiny BERT for 3 epochs of 10 steps. `a__b=v` sets the key a.b."""
        options = {
            "job": "cross-encoder",
            **{f"data.{s}": str(MODELS / f"{s}.csv") for s in ("train", "validation", "test")},
            "model.source": str(MODELS / "bert"),
            "training.epochs": 3,
            "training.batch_size": 16,
            "training.learning_rate": 0.003,
            "compute.device": "cpu",
            "compute.threads": 1,
        }
        return self.write_job(options | dotted(changes))

    def classifier_job(self, **changes):
        """A classifier job of 4 epochs, whose learning rate fits the generated data by then."""
        options = {
            "job": "classifier",
            "training.epochs": 4,
            "training.learning_rate": 0.01,
            "compute.device": "cpu",
            "compute.threads": 1,
        }
        return self.write_job(options | dotted(changes))

    def predict_job(self, model, data, **changes):
        options = {"job": "predict", "compute.device": "cpu", "compute.threads": 1}
        return self.write_job(
            options | dotted(changes | {"model.source": model, "data.input": data})
        )

    def points(self, run):
        """A run's logged points as (metric, step, value), without the speed metrics."""
        rows = csv.reader(io.StringIO(self.text("metrics", run["id"])))
        assert next(rows) == ["metric", "step", "value"]
        return [(m, int(s), float(v)) for m, s, v in rows if not m.startswith("speed/")]

    def series(self, run, metric):
        return {step: value for name, step, value in self.points(run) if name == metric}

    def outcome(self, run):
        """Everything about a run that an exact resume must reproduce."""
        assert run["state"] == "finished", run
        folder = Path(run["folder"])
        files = [folder / "output/model.safetensors", *sorted(folder.glob("predictions/*"))]
        files.append(max(folder.glob("checkpoints/step-*[0-9]/model.safetensors")))
        result = {k: v for k, v in run["result"].items() if k != "examples_per_second"}
        return {
            "files": [hash(file.read_bytes()) for file in files],
            "points": self.points(run),
            "result": result,
        }

    def log(self, run):
        return self.text("logs", run["id"])


def dotted(changes):
    return {k.replace("__", "."): str(v) if isinstance(v, Path) else v for k, v in changes.items()}
