"""Makes a workspace of match runs on generated people: one reviewed, and its stopped twin.

    PYTHONPATH=tests python tests/formats/make_matches.py ARCHIVE

It works in /srv/lathe-matches under another host name, so that nothing of this machine is stored.
"""

import json
import shutil
import sys
from pathlib import Path

from archiving import recording
from peers.linkage import generated_people

HOME = Path("/srv/lathe-matches")


def main(archive: Path) -> None:
    with recording(HOME, archive, "workspace", "expected.json") as lathe:
        options = generated_people(60).write(lathe.workspace / "people")
        options["data.left"] = ["first", "last"]
        lathe("run", lathe.write_job(options | {"name": "stopped"}), "--stop-at", 2)
        lathe("run", lathe.write_job(options | {"name": "reviewed"}))
        asked = lathe("review", "reviewed", "--next", 8)
        for pair, answer in zip(asked, ["yes", "no", "unsure"], strict=False):
            lathe("review", "reviewed", "--answer", pair["left_id"], pair["right_id"], answer)
        (HOME / "expected.json").write_text(json.dumps(asked[3:]))
        shutil.rmtree(lathe.workspace / "queue")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
