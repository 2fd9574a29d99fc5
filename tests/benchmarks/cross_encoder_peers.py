"""One peer of cross_encoder_speed.py or gpu_speed.py, in a process of its own.

Usage: cross_encoder_peers.py PEER FOLDER

The folder has case.json, train.txt and score.txt. The peer's answer goes to answer.json. Each
imports only what it needs, since scoring is timed as a whole process.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

FOLDER = Path(sys.argv[2])
CASE = json.loads((FOLDER / "case.json").read_text())
MODEL = FOLDER / "model"
SCORING_BATCH, PADDING = (256, 8) if CASE["device"] == "cuda" else (16, 1)
# Keeps OpenVINO models alive until exit: freeing one that has a Python callback can deadlock.
NEVER_FREED: list[Any] = []


def columns(name: str) -> list[list[str]]:
    rows = [line.split("\t") for line in (FOLDER / name).read_text().splitlines()]
    return [list(column) for column in zip(*rows, strict=True)]


def train_reference() -> float:
    from cross_encoder import train_cross_encoder
    from torch.optim.optimizer import register_optimizer_step_post_hook

    left, right, labels = columns("train.txt")
    settings = {"model": CASE["model"], "lr": 3e-5, "epochs": 1, "batch": CASE["batch"]}
    settings |= {"max_len": CASE["length"], "weight_decay": 0.01, "warmup": 0.06}
    settings |= {"num_workers": 0, "ckpt_steps": 0}
    ends: list[float] = []
    register_optimizer_step_post_hook(lambda *_: ends.append(time.perf_counter()))
    config = {f"ce_{key}": value for key, value in settings.items()}
    train_cross_encoder(left, right, [float(y) for y in labels], config, str(FOLDER / "scratch"))
    return float(CASE["batch"] * (len(ends) - 1) / (ends[-1] - ends[0]))


def mixed_precision() -> Any:
    import torch

    kind = torch.bfloat16 if CASE["bf16"] else torch.float16
    return torch.autocast(CASE["device"], kind, enabled=CASE["bf16"] or CASE["device"] == "cuda")


def train_tuned(compiled: bool = False) -> float:
    """A tuned training loop: bf16 where supported, fused AdamW, and batches sorted by length."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    device = CASE["device"]
    tokenizer = AutoTokenizer.from_pretrained(CASE["model"])
    model = AutoModelForSequenceClassification.from_pretrained(
        CASE["model"], num_labels=1, ignore_mismatched_sizes=True
    )
    optimizer = torch.optim.AdamW(model.to(device).train().parameters(), lr=3e-5, fused=True)
    left, right, labels = columns("train.txt")
    encoded = tokenizer(left, right, truncation=True, max_length=CASE["length"])
    order = sorted(range(len(left)), key=lambda row: len(encoded["input_ids"][row]))
    batches = []
    for first in range(0, len(order), CASE["batch"]):
        rows = order[first : first + CASE["batch"]]
        inputs = {key: [values[row] for row in rows] for key, values in encoded.items()}
        truth = torch.tensor([float(labels[row]) for row in rows], device=device)
        padded = tokenizer.pad(inputs, return_tensors="pt", pad_to_multiple_of=PADDING)
        batches.append((padded.to(device), truth))
    forward = torch.compile(model, dynamic=True) if compiled else model

    def step(inputs: Any, truth: Any) -> None:
        with mixed_precision():
            logits = forward(**inputs).logits[:, 0]
        torch.nn.functional.binary_cross_entropy_with_logits(logits.float(), truth).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0).item()
        optimizer.step()
        optimizer.zero_grad()

    for batch in batches if compiled or device == "cuda" else batches[:1]:  # not timed
        step(*batch)
    started = time.perf_counter()
    for batch in batches:
        step(*batch)
    return len(left) / (time.perf_counter() - started)


def score_reference() -> Any:
    from cross_encoder import predict_cross_encoder

    config = {"ce_eval_batch": SCORING_BATCH, "ce_max_len": CASE["length"]}
    return predict_cross_encoder(*columns("score.txt")[:2], str(MODEL), config).tolist()


def score_tuned(compiled: bool = False) -> float:
    """Pairs a second from text to scores, with 16-bit weights and batches sorted by length."""
    import torch
    from transformers import AutoModelForSequenceClassification

    device = CASE["device"]
    kind = torch.bfloat16 if CASE["bf16"] else torch.float16 if device == "cuda" else torch.float32
    model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval().to(device, kind)
    forward = torch.compile(model, dynamic=True) if compiled else model

    def run(batches: Iterator[dict[str, Any]]) -> list[Any]:
        logits = []
        with torch.inference_mode():
            for batch in batches:
                own = {name: torch.from_numpy(values).to(device) for name, values in batch.items()}
                logits.append(forward(own["ids"], own["attention_mask"], own["type_ids"]).logits)
        return [each.float().cpu().numpy() for each in logits]

    scored_by(run)  # compiles, and is not timed
    started = time.perf_counter()
    return len(scored_by(run)) / (time.perf_counter() - started)


def scored_by(run: Callable[[Iterator[dict[str, Any]]], list[Any]]) -> Any:
    """Scores the pairs with `run`, which takes length-sorted batches and returns their logits."""
    import numpy as np
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(MODEL / "tokenizer.json"))
    tokenizer.enable_truncation(CASE["length"])
    tokenizer.no_padding()
    pairs = tokenizer.encode_batch(list(zip(*columns("score.txt")[:2], strict=True)))
    order = np.argsort([-len(pair) for pair in pairs], kind="stable")
    padding = json.loads((MODEL / "config.json").read_text())["pad_token_id"]

    def batches() -> Iterator[dict[str, Any]]:
        for first in range(0, len(order), SCORING_BATCH):
            own = [pairs[row] for row in order[first : first + SCORING_BATCH]]
            for pair in own:
                pair.pad(-(-len(own[0]) // PADDING) * PADDING, pad_id=padding)
            names = ("ids", "attention_mask", "type_ids")
            yield {name: np.array([getattr(pair, name) for pair in own]) for name in names}

    scores = np.empty(len(order))
    scores[order] = 1 / (1 + np.exp(-np.concatenate(run(batches()))[:, 0]))
    return scores.tolist()


def score_onnx(name: str) -> Any:
    import onnxruntime

    session = onnxruntime.InferenceSession(FOLDER / name, providers=["CPUExecutionProvider"])
    return scored_by(lambda batches: [session.run(None, batch)[0] for batch in batches])


def score_openvino(precision: str) -> Any:
    import openvino

    settings = {"INFERENCE_PRECISION_HINT": precision, "PERFORMANCE_HINT": "THROUGHPUT"}
    model = openvino.Core().compile_model(FOLDER / "model.xml", "CPU", settings)

    def run(batches: Iterator[dict[str, Any]]) -> list[Any]:
        logits: dict[int, Any] = {}
        queue = openvino.AsyncInferQueue(model)
        NEVER_FREED.extend([model, queue])
        queue.set_callback(lambda done, at: logits.update({at: done.output_tensors[0].data.copy()}))
        for index, batch in enumerate(batches):
            queue.start_async(batch, index)
        queue.wait_all()
        return [logits[index] for index in sorted(logits)]

    return scored_by(run)


def convert() -> None:
    """Converts the model to the other runtimes' formats. This is not timed."""
    import onnx
    import openvino
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModelForSequenceClassification

    model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()
    inputs = {n: torch.ones(2, 9, dtype=torch.long) for n in ("input_ids", "attention_mask")}
    inputs["token_type_ids"] = torch.zeros(2, 9, dtype=torch.long)
    inputs["attention_mask"][1, 7:] = 0
    axes = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
    torch.onnx.export(
        model,
        kwargs=inputs,
        f=FOLDER / "fp32.onnx",
        input_names=["ids", "attention_mask", "type_ids"],
        dynamic_shapes=dict.fromkeys(inputs, axes),
    )
    openvino.save_model(
        openvino.Core().read_model(FOLDER / "fp32.onnx"), FOLDER / "model.xml", False
    )
    graph = onnx.load(FOLDER / "fp32.onnx")
    del graph.graph.value_info[:]  # the quantiser works the shapes out again, and refuses these
    quantize_dynamic(graph, FOLDER / "int8.onnx", ["MatMul"], per_channel=True)


def product_limit() -> dict[str, float]:
    """The upper bound on pairs per second for each file, timing only the matrix multiplications."""
    import torch
    from transformers import AutoConfig, AutoTokenizer

    config, tokenizer = AutoConfig.from_pretrained(MODEL), AutoTokenizer.from_pretrained(MODEL)
    width, inner = config.hidden_size, config.intermediate_size
    rows, kind = 2048, {"dtype": torch.bfloat16 if CASE["bf16"] else torch.float32}
    seconds = 0.0
    for into, out in [(width, 3 * width), (width, width), (width, inner), (inner, width)]:
        values, weight = torch.randn(rows, into, **kind), torch.randn(out, into, **kind)
        result, times = torch.empty(rows, out, **kind), []
        for _ in range(20):
            started = time.perf_counter()
            torch.mm(values, weight.T, out=result)[0, 0].item()
            times.append(time.perf_counter() - started)
        seconds += min(times) / rows * config.num_hidden_layers

    def tokens(name: str) -> float:
        pairs = tokenizer(*columns(name)[:2], truncation=True, max_length=CASE["length"])
        return float(sum(map(len, pairs["input_ids"])) / len(pairs["input_ids"]))

    limits = {"training": 1 / (3 * seconds * tokens("train.txt")), "tokens": tokens("score.txt")}
    return limits | {"scoring": 1 / (seconds * tokens("score.txt"))}


PEERS: dict[str, Callable[[], Any]] = {
    "training reference": train_reference,
    "training Transformers, tuned": train_tuned,
    "training Transformers, compiled": lambda: train_tuned(compiled=True),
    "scoring Transformers, tuned": score_tuned,
    "scoring Transformers, compiled": lambda: score_tuned(compiled=True),
    "scoring reference": score_reference,
    "scoring ONNX Runtime": lambda: score_onnx("fp32.onnx"),
    "scoring ONNX Runtime int8": lambda: score_onnx("int8.onnx"),
    "scoring OpenVINO": lambda: score_openvino("f32"),
    "scoring OpenVINO bf16": lambda: score_openvino("bf16"),
    "convert": convert,
    "limit": product_limit,
}

if __name__ == "__main__":
    sys.path.insert(0, CASE.get("reference", ""))
    (FOLDER / "answer.json").write_text(json.dumps(PEERS[sys.argv[1]]()))
    os._exit(0)
