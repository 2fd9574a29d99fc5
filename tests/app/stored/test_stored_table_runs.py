"""Runs that 6a3b128 began keep its reading of their tables, and are asked nothing."""

import tarfile
from pathlib import Path

import pandas as pd
from peers.harness import ROOT


def test_a_resume_gives_the_predictions_of_the_finished_twin(lathe):
    with tarfile.open(ROOT / "tests/formats/tables-1.tar.xz") as tar:
        tar.extractall(lathe.folder)
    for config in lathe.workspace.glob("runs/*/config.yaml"):
        config.write_text(config.read_text().replace("/srv/lathe-tables", str(lathe.folder)))
    runs = {run["name"]: run for run in lathe("list")}
    tables = [file.name for file in (lathe.folder / "data").iterdir()]
    assert len(tables) == 7
    for name in tables:
        twins = [lathe("resume", f"{name}-stopped"), runs[name]]
        predictions = [pd.read_csv(Path(r["folder"], "predictions/validation.csv")) for r in twins]
        pd.testing.assert_frame_equal(*predictions, atol=1e-4, obj=name)
