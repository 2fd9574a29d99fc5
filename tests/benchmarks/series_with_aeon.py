"""aeon's MiniRocket on a pair of .ts files. It runs in an environment of its own.

Usage: series_with_aeon.py TRAIN TEST SEED

Prints its test accuracy, and its seconds from the files to the predictions once it is compiled.
"""

import json
import sys
import time
from typing import Any

import numpy as np
from aeon.classification.convolution_based import MiniRocketClassifier
from aeon.datasets import load_from_ts_file


def padded(series: Any, length: int) -> Any:
    return np.stack([np.pad(each, ((0, 0), (0, length - each.shape[1]))) for each in series])


def accuracy() -> float:
    (train, labels), (test, truth) = (load_from_ts_file(path) for path in sys.argv[1:3])
    length = max(each.shape[1] for each in [*train, *test])
    model = MiniRocketClassifier(n_jobs=-1, random_state=int(sys.argv[3]))
    return float(model.fit(padded(train, length), labels).score(padded(test, length), truth))


if __name__ == "__main__":
    accuracy()  # compiles
    started = time.perf_counter()
    print(json.dumps([accuracy(), time.perf_counter() - started]))
