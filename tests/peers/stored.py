"""What is read from a stored workspace: when it is made, and by every later version."""

from pathlib import Path

from peers.examples import predictions_of

HOME = Path("/srv/lathe-fixture")  # where the stored workspaces were made
MODELS_AND_INPUTS = {"pairs": "pairs-test.csv", "classes": "rows-test.csv"}


def read_workspace(lathe):
    """Reads what needs no model arithmetic from a workspace, and so is the same on every CPU."""
    runs = lathe("list", "--all")
    return {
        "list": runs,
        "trash": lathe("restore"),
        "queue": lathe("queue"),
        "found": [run["name"] for run in lathe("list", "tag:baseline", "training.max_steps=8")],
        "show": {run["name"]: lathe("show", run["id"]) for run in runs},
        "points": {run["name"]: [list(point) for point in lathe.points(run)] for run in runs},
        "compare": {
            key: value
            for key, value in lathe("compare", "pairs", "pairs-fork").items()
            if key in ("metric", "difference", "fixed", "broken")
        },
    }


def score_with_models(lathe):
    """Scores data with each stored model, in a separate workspace."""
    scores = {}
    for name, data in MODELS_AND_INPUTS.items():
        model = Path(lathe("show", name)["folder"], "output")
        job = lathe.predict_job(model, lathe.folder / "data" / data, compute__precision="fp32")
        run = lathe("run", job, "--workspace", lathe.folder / "scoring")
        scores[name] = [float(row["score"]) for row in predictions_of(run)]
    return scores
