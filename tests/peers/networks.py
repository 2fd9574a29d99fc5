"""Lathe's five classifiers, made of PyTorch's own modules. Sequences go through one at a time."""

import json
import math

import torch
from safetensors.torch import load_file
from torch import nn

torch.set_num_threads(1)


class Network(nn.Module):
    def __init__(self, config, inputs):
        super().__init__()
        self.kind, self.patch = config["architecture"], config["patch"]
        self.layers = nn.ModuleList()
        width = inputs * self.patch
        if self.kind == "transformer":
            self.embed = nn.Linear(width, config["hidden"][0])
            self.norm = nn.LayerNorm(config["hidden"][0])
        if self.kind == "cnn":
            width = config["hidden"][0]
            self.stem = nn.Linear(10 * inputs, width)
        for i, out in enumerate(config["hidden"]):
            self.layers.append(self.layer(config, i, width, out))
            width = 2 * out if self.kind in ("gru", "lstm") else out
        self.head = nn.Linear(width if self.kind == "mlp" else 2 * width, len(config["classes"]))

    def layer(self, config, index, width, out):
        if self.kind == "mlp":
            return nn.Linear(width, out)
        if self.kind == "cnn":
            layer = nn.Conv1d(width, out, config["kernel_size"], padding="same", dilation=2**index)
            layer.norm = nn.LayerNorm(out)
            return layer
        if self.kind == "transformer":
            return nn.TransformerEncoderLayer(out, config["heads"], 2 * out, 0, norm_first=True)
        return {"gru": nn.GRU, "lstm": nn.LSTM}[self.kind](width, out, bidirectional=True)

    def forward(self, batch):
        if self.kind != "mlp":
            return self.head(torch.stack([self.pooled(series) for series in batch]))
        for layer in self.layers:
            batch = layer(batch).relu()
        return self.head(batch)

    def pooled(self, series):
        """Pools one series, given as channels x time with NaN after its end."""
        steps = series.T[~series[0].isnan()]
        steps = torch.cat([steps, steps[-1:].expand(-len(steps) % self.patch, -1)])
        if self.kind == "cnn":
            steps = nn.functional.avg_pool1d(
                self.stem(neighbourhoods(steps)).relu().T, self.patch
            ).T
        else:
            steps = steps.reshape(len(steps) // self.patch, -1)
        if self.kind == "transformer":
            steps = self.embed(steps) + positions(len(steps), self.embed.out_features)
        for index, layer in enumerate(self.layers):
            if self.kind == "cnn":
                steps = layer.norm(layer(steps.T).T).relu() + (steps if index else 0)
            else:
                steps = layer(steps) if self.kind == "transformer" else layer(steps)[0]
        steps = self.norm(steps) if self.kind == "transformer" else steps
        return torch.cat([steps.mean(0), steps.max(0).values])


def neighbourhoods(steps):
    around = nn.functional.pad(steps.T, (4, 4), "replicate").unfold(1, 9, 1).permute(1, 2, 0)
    changes = around[:, [0, 1, 2, 3, 5, 6, 7, 8]] - around[:, 4:5]
    size = torch.log(changes.abs().mean(1) + 1e-4) / 3 + 1
    return torch.cat([changes.sign().flatten(1), size, steps], 1)


def positions(steps, width):
    wave = [math.sin, math.cos]
    return torch.tensor(
        [[wave[i % 2](t / 1e4 ** (i // 2 * 2 / width)) for i in range(width)] for t in range(steps)]
    )


def load(folder, inputs):
    network = Network(json.loads((folder / "config.json").read_text()), inputs)
    network.load_state_dict(load_file(folder / "model.safetensors"))
    return network


def train(network, rows, labels, weights, batch, epochs, rate, decay, smoothing):
    """Trains on batches in row order, and returns the loss of each step."""
    starts = list(range(0, len(rows), batch)) * epochs
    warm = max(1, int(len(starts) * 0.05))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=decay)
    losses = []
    for step, start in enumerate(starts):
        fallen = 0.5 + 0.5 * math.cos(math.pi * (step - warm) / (len(starts) - warm))
        optimizer.param_groups[0]["lr"] = rate * ((step + 1) / warm if step < warm else fallen)
        part = slice(start, start + batch)
        each = nn.functional.cross_entropy(
            network(rows[part]), labels[part], reduction="none", label_smoothing=smoothing
        )
        loss = each @ weights[labels[part]] / weights[labels[part]].sum()
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.item())
    return losses
