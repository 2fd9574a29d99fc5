"""NLA sidecars that are true for a tokenizer, and what the reference makes of them."""

import dataclasses
import types

import yaml

ACTOR = "Say what this vector means, in {{braces}}.\n\n<concept>{injection_char}</concept>\nGo on."
CRITIC = "Sum up: <text>{explanation}</text> <summary>"


def true_sidecar(tokenizer, marker, actor=ACTOR):
    def ids(text):
        return tokenizer.encode(text, add_special_tokens=False)

    [marker_id] = ids(marker)
    prompt = ids(actor.format(injection_char=marker))
    site = prompt.index(marker_id)
    return {
        "kind": "nla_model",
        "schema_version": 2,
        "d_model": 768,
        "extraction": {"injection_scale": 150.0},
        "tokens": {
            "injection_char": marker,
            "injection_token_id": marker_id,
            "injection_left_neighbor_id": prompt[site - 1],
            "injection_right_neighbor_id": prompt[site + 1],
            "critic_suffix_ids": ids(CRITIC.rpartition("{explanation}")[2])[1:],
        },
        "prompt_templates": {"actor": actor, "critic": CRITIC},
        "critic": {"extraction_layer_index": 8},
    }


def changed(sidecar, changes):
    """Returns `sidecar` with the dotted keys of `changes` set. The value `...` removes a key."""
    sidecar = yaml.safe_load(yaml.safe_dump(sidecar))
    for key, value in changes.items():
        *blocks, last = key.split(".")
        block = sidecar
        for name in blocks:
            block = block[name]
        if value is ...:
            del block[last]
        else:
            block[last] = value(block[last]) if callable(value) else value
    return sidecar


def as_data_set(sidecar):
    return changed(sidecar, {"kind": "nla_dataset", "d_model": ..., "extraction": {"d_model": 768}})


def save(path, sidecar):
    """Writes a sidecar beside a data set's file, or into a model's folder."""
    file = path.with_name(f"{path.name}.nla_meta.yaml") if path.suffix else path / "nla_meta.yaml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(sidecar if isinstance(sidecar, str) else yaml.safe_dump(sidecar), "utf-8")
    return path


def load_with(config, tokenizer, **given):
    """Loads a sidecar with the reference. Returns its values and source, or None if it refuses."""
    defaults = dict.fromkeys(["nla_sidecar_source", "hf_checkpoint", "prompt_data"])
    arguments = defaults | {"nla_injection_scale": None, "debug_train_only": True}
    arguments |= {key: str(value) for key, value in given.items()}
    try:
        loaded, source = config.load_nla_config_from_args(
            types.SimpleNamespace(**arguments), tokenizer
        )
    except (AssertionError, AttributeError, IndexError, KeyError, TypeError, ValueError):
        return None
    return dataclasses.asdict(loaded) | {"source": str(source)}
