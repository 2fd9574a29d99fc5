"""Images, text and histograms in event files, against TensorBoard's own reader."""

import numpy
import pytest
from PIL import Image
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.plugins.histogram.summary_v2 import histogram_pb
from tensorboard.plugins.text.summary_v2 import text_pb
from torch.utils.tensorboard import SummaryWriter

VALUES = numpy.random.default_rng(1).normal(size=500)


@pytest.fixture
def run(lathe):
    with SummaryWriter(lathe.folder / "logs") as writer:
        for step in [1, 5, 9]:
            writer.add_image("a/image", numpy.full((3, 4, 6), step, "uint8"), step)
            writer.add_text("text", f"<b>größer</b> {step}", step)
            writer.add_histogram("weights", VALUES * step, step)
        for summary in [histogram_pb("tf/weights", VALUES, 7), text_pb("tf/text", ["a", "b"])]:
            writer.file_writer.add_event(Event(summary=summary), 3)
    return lathe("import", "logs")[0]["id"]


def test_each_step_is_what_was_logged(lathe, run):
    assert [tuple(tag.values()) for tag in lathe("media", run)] == [
        ("a/image", "image", [1, 5, 9]),
        ("text", "text", [1, 5, 9]),
        ("tf/text", "text", [3]),
        ("tf/weights", "histogram", [3]),
        ("weights", "histogram", [1, 5, 9]),
    ]
    [file] = lathe("media", run, "a/image", "--step=5", "--to=seen")["images"]
    assert numpy.array_equal(Image.open(file), numpy.full((4, 6, 3), 5))
    assert lathe.text("media", run, "text") == "<b>größer</b> 9\n"
    assert lathe("media", run, "tf/text")["text"] == "a\nb"
    assert "nothing under 'text'" in lathe.refusal("media", run, "text", "--step=4")
    assert lathe("metrics", run) == []


def test_histograms_count_the_values_between_their_edges(lathe, run):
    board = EventAccumulator(str(lathe.folder / "logs"), {"histograms": 0}).Reload()
    ours = lathe("media", run, "weights", "--step=5")
    assert ours["counts"] == board.Histograms("weights")[1].histogram_value.bucket
    for shown, values in [(ours, VALUES * 5), (lathe("media", run, "tf/weights"), VALUES)]:
        edges = numpy.array(shown["edges"])
        assert (edges[0], edges[-1]) == pytest.approx((values.min(), values.max()))
        inside = numpy.searchsorted(numpy.sort(values), edges[2:-1])
        assert inside.tolist() == numpy.cumsum(shown["counts"])[1:-1].tolist()


def test_a_restart_marker_drops_the_abandoned_steps(lathe, run):
    with SummaryWriter(lathe.folder / "later", purge_step=5) as writer:
        writer.add_text("text", "again", 6)
    next((lathe.folder / "later").iterdir()).rename(lathe.folder / "logs/later.tfevents")
    assert {tag["tag"]: tag["steps"] for tag in lathe("media", run)}["text"] == [1, 6]
