"""Training scripts that know nothing of Lathe, and the real clients of MLflow and W&B, offline."""

import json
import os
import subprocess
import sys
import zipfile

OFFLINE = {
    "MLFLOW_ALLOW_FILE_STORE": "true",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "WANDB_MODE": "offline",
    "WANDB_ERROR_REPORTING": "false",
    "WANDB_SILENT": "true",
    "HF_HUB_OFFLINE": "1",
}

PYTORCH = """
import sys, torch
from torch.utils.tensorboard import SummaryWriter

rate, writer = float(sys.argv[1]), SummaryWriter()
for step in range(1, 6):
    writer.add_scalar("loss", rate / step, step)
    writer.add_scalars("pair", {"a": rate, "b": -rate}, step)
    writer.add_image("sample", torch.full((3, 4, 6), step / 5), step)
    writer.add_text("note", f"step {step}", step)
writer.close()
"""

LIGHTNING = """
import sys, lightning, torch
from lightning.pytorch.loggers import CSVLogger, TensorBoardLogger

class Model(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.ones(1))

    def training_step(self, batch, index):
        self.log("loss", float(sys.argv[1]) / (self.global_step + 1))
        return self.weight.square().sum()

    def validation_step(self, batch, index):
        self.log("val_loss", float(sys.argv[1]))

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1)

rows = torch.utils.data.DataLoader(torch.zeros(5))
logger = {"csv": [CSVLogger(".")], "both": [TensorBoardLogger("."), CSVLogger("csv")]}[sys.argv[2]]
trainer = lightning.Trainer(max_epochs=1, log_every_n_steps=1, logger=logger, accelerator="cpu")
trainer.fit(Model(), rows, rows)
"""

TRAINER = """
import sys, torch, transformers

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(1))

    def forward(self, labels):
        return {"loss": 0 * self.weight.sum() + float(sys.argv[1])}

arguments = transformers.TrainingArguments(
    "out", max_steps=6, logging_steps=1, save_steps=2, use_cpu=True, report_to=sys.argv[2]
)
transformers.Trainer(Model(), arguments, train_dataset=[{"labels": 0}] * 8).train()
"""

MLFLOW = """
import sys, mlflow, numpy

mlflow.set_tracking_uri(sys.argv[2])
with mlflow.start_run():
    mlflow.log_param("password", "hunter2-and-more")
    for step in range(1, 6):
        mlflow.log_metric("loss", float(sys.argv[1]) / step, step)
    mlflow.log_image(numpy.zeros((4, 6, 3), "uint8"), key="sample", step=5, synchronous=True)
"""

WANDB = """
import sys, numpy, wandb

with wandb.init(config={"password": "hunter2-and-more"}) as run:
    for step in range(1, 6):
        run.log({"loss": float(sys.argv[1]) / step}, step=step)
    image = wandb.Image(numpy.zeros((4, 6, 3), "uint8"), caption="dark")
    run.log({"sample": image, "spread": wandb.Histogram([1, 2, 2, 4], num_bins=3)}, step=5)
"""


def client_environment(folder):
    caches = {name: str(folder / ".cache") for name in ["WANDB_CACHE_DIR", "WANDB_DATA_DIR"]}
    return os.environ | OFFLINE | caches


def run_client(folder, code, *words):
    """Runs Python code in `folder`, and returns what it prints last, as JSON."""
    command = [sys.executable, "-c", code, *map(str, words)]
    done = subprocess.run(
        command, cwd=folder, env=client_environment(folder), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1]) if done.stdout else None


def script_job(lathe, code, *words, **more):
    """A job that runs `code` as project/train.py, on one thread."""
    project = lathe.folder / "project"
    project.mkdir(exist_ok=True)
    (project / "train.py").write_text(code)
    lathe.env = client_environment(lathe.folder) | lathe.env
    job = {"job": "command", "command": [sys.executable, "train.py", *words]}
    return lathe.write_job(job | {"directory": "project", "compute.threads": 1} | more)


def holders_of(secret, folder):
    """The files below `folder` with `secret` in them, also inside a zip."""

    def content(file):
        if not zipfile.is_zipfile(file):
            return file.read_bytes()
        with zipfile.ZipFile(file) as archive:
            return b"".join(archive.read(name) for name in archive.namelist())

    files = [file for file in folder.rglob("*") if file.is_file()]
    return [file.name for file in files if secret.encode() in content(file)]
