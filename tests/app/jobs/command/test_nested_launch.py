"""A launch from inside a command job."""

import pytest


@pytest.mark.parametrize("words", [["run"], ["sweep", "--vary", "seed=1,2"]])
def test_it_is_refused_before_any_data_is_read(lathe, words):
    inner = lathe.job(data__train="missing.csv")
    job = lathe.write_job({"job": "command", "command": [str(lathe.program), *words, str(inner)]})
    run = lathe("run", job, status=1)
    assert "lathe: The program of a command job cannot launch runs" in lathe.log(run)
    assert len(lathe("list")) == 1
