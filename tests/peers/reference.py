"""What Transformers makes of the same model and data."""

import torch
import transformers

torch.set_num_threads(1)


def load(source):
    return transformers.AutoModelForSequenceClassification.from_pretrained(
        source, num_labels=1, dtype=torch.float32, attn_implementation="eager"
    ).eval()


def encode(tokenizer, pairs, length):
    left, right = ([pair[side] for pair in pairs] for side in (0, 1))
    return tokenizer(
        left,
        right,
        truncation="longest_first",
        max_length=length,
        padding=True,
        return_tensors="pt",
    )


@torch.no_grad()
def logits(model, tokenizer, pairs, length=128):
    return model(**encode(tokenizer, pairs, length)).logits[:, 0].tolist()


def train(model, tokenizer, batches, rate, warmup, decay=0.01, length=128):
    """Trains with Transformers and returns each step's loss. Eval mode keeps dropout off."""
    groups = [{"params": [], "weight_decay": decay}, {"params": [], "weight_decay": 0.0}]
    for weight in model.parameters():
        groups[weight.dim() == 1]["params"].append(weight)
    optimizer = torch.optim.AdamW(groups, lr=rate, fused=True)
    steps = len(batches)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, int(warmup * steps), steps)
    losses = []
    for batch in batches:
        labels = torch.tensor([float(pair[2]) for pair in batch])
        scores = model(**encode(tokenizer, batch, length)).logits[:, 0]
        loss = torch.nn.functional.binary_cross_entropy_with_logits(scores, labels)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
    return losses
