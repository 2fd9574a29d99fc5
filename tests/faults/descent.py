"""A user's script for the command job. It logs and saves each step, and finds its own save."""

import os
import time
from pathlib import Path

from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

folder = Path(os.environ["LATHE_RUN_DIR"])
saved = folder / "step.txt"
done = int(saved.read_text()) if saved.exists() else 0
with open(folder / f"events.out.tfevents.{time.time_ns()}", "wb") as file:
    log = RecordWriter(file)
    for step in range(done + 1, 13):
        point = {"value": [{"tag": "train/loss", "simple_value": 0.8**step}]}
        log.write(Event(wall_time=time.time(), step=step, summary=point).SerializeToString())
        log.flush()
        saved.with_suffix(".new").write_text(str(step))
        saved.with_suffix(".new").replace(saved)
        time.sleep(0.005)
Path(os.environ["LATHE_OUTPUT_DIR"], "weight.txt").write_text(str(0.8**12))
