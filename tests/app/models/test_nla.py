"""NLA sidecars, against the reference and PyYAML."""

import datetime
import importlib
import json
import math

import pyarrow
import pyarrow.parquet
import pytest
import transformers
import yaml
from peers.harness import MODELS
from peers.nla import ACTOR, CRITIC, as_data_set, changed, load_with, save, true_sidecar

TINY = MODELS / "roberta"
SCALE, MARKER = "extraction.injection_scale", "tokens.injection_char"

# Changes to a sidecar that both the reference and Lathe accept.
TRUE = [
    {},
    {"schema_version": 1, "critic": {"num_hidden_layers": 20}},
    {"schema_version": ..., "critic": None, "extraction": ...},
    {"critic": {"extraction_layer_index": 0, "num_hidden_layers": 5}},
    {"kind": "nla_dataset", "d_model": ..., "extraction": {"d_model": 1024, "mse_scale": "raw"}},
    *({SCALE: scale} for scale in [None, "raw", "none", "sqrt_d_model", 80000, "8e4", 2e-5, ...]),
    *({"extraction.mse_scale": scale} for scale in [None, "none", "sqrt_d_model", 1]),
    {"prompt_templates.critic": ..., "tokens.critic_suffix_ids": None},
    {"prompt_templates.av": "", "prompt_templates.ar": "x " + CRITIC},
    {"prompt_templates.actor": lambda text: "日本語 " + text.replace("char}", "char!s}")},
    {"anything": {"else": [1, "NO"]}},
]
FAULTY = [
    ({"kind": "nla"}, "kind"),
    ({"kind": ...}, "kind"),
    ({"kind": "nla_dataset"}, "extraction.d_model"),
    ({"d_model": ...}, "d_model"),
    ({"extraction": None}, "extraction"),
    ({"tokens": None}, "tokens"),
    ({"prompt_templates": {}}, "prompt_templates.actor"),
    ({SCALE: "large"}, SCALE),
    ({MARKER: ...}, MARKER),
    ({MARKER: "\u320e\u320f"}, "marker"),
    ({MARKER: "Q"}, "marker"),
    ({"tokens.injection_token_id": lambda id: id + 1}, "marker"),
    ({"tokens.injection_token_id": str}, "tokens.injection_token_id"),
    ({"tokens.injection_left_neighbor_id": lambda id: id + 1}, "left neighbour"),
    ({"tokens.injection_right_neighbor_id": lambda id: id + 1}, "right neighbour"),
    ({"prompt_templates.av": "<b>{{injection_char}}</b>"}, "marker in the prompt"),
    ({"prompt_templates.actor": lambda text: text + text}, "marker in the prompt"),
    ({"prompt_templates.actor": lambda text: text + "{other}"}, "marker in the prompt"),
    ({"prompt_templates.actor": lambda text: text + "}"}, "marker in the prompt"),
    ({"prompt_templates.actor": lambda text: text[text.index("{inj") :]}, "left neighbour"),
    ({"prompt_templates.actor": lambda text: text[: text.index("</con")]}, "right neighbour"),
]
# Changes to a sidecar that the reference accepts and Lathe refuses.
ONLY_LATHE_REFUSES = [
    *(({SCALE: scale}, SCALE) for scale in [0, -1, math.nan, math.inf, True]),
    ({"extraction.mse_scale": 0.0}, "extraction.mse_scale"),
    ({"tokens.critic_suffix_ids": []}, "tokens.critic_suffix_ids"),
    ({"tokens.critic_suffix_ids": lambda ids: ids[::-1]}, "critic suffix"),
]


@pytest.fixture
def config(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "reference")
    return importlib.import_module("nla.config")


@pytest.fixture(scope="module", params=["openai-community/gpt2", "FacebookAI/xlm-roberta-base"])
def published(request):
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(request.param)
    except OSError as error:
        pytest.skip(f"the hub cannot be reached: {error}")
    # XLM-R starts every word with a space, so there the marker has to be a word.
    spaced = ACTOR.replace("{injection_char}", " {injection_char} ")
    sidecar = true_sidecar(tokenizer, "§", ACTOR if "gpt2" in request.param else spaced)
    return request.param, tokenizer, sidecar


@pytest.fixture(scope="module")
def tiny():
    tokenizer = transformers.AutoTokenizer.from_pretrained(TINY)
    return tokenizer, true_sidecar(tokenizer, "<mask>")


def resolve(lathe, *words, tokenizer=TINY, **how):
    return lathe("sidecar", "resolve", *words, "--tokenizer", tokenizer, **how)


def test_verdicts_and_values_are_those_of_the_reference(lathe, config, published):
    name, tokenizer, sidecar = published
    for changes in TRUE:
        folder = save(lathe.folder / "model", changed(sidecar, changes))
        theirs = load_with(config, tokenizer, nla_sidecar_source=folder)
        ours = resolve(lathe, folder, tokenizer=name)
        assert theirs and {key: ours[key] for key in theirs} == theirs, changes
    for row in FAULTY + ONLY_LATHE_REFUSES:
        folder = save(lathe.folder / "model", changed(sidecar, row[0]))
        passes = load_with(config, tokenizer, nla_sidecar_source=folder) is not None
        assert passes == any(row is other for other in ONLY_LATHE_REFUSES), row
        assert lathe("verify", folder, "--tokenizer", name, status=1)["stage"] == row[1], row


def test_the_unknown_token_is_no_marker(lathe, config, published):
    name, tokenizer, _ = published
    folder = save(lathe.folder / "model", true_sidecar(tokenizer, tokenizer.unk_token))
    assert load_with(config, tokenizer, nla_sidecar_source=folder) is None
    assert resolve(lathe, folder, tokenizer=name, status=1)["stage"] == "unknown token"


def test_the_documented_example_resolves(lathe, shared):
    found = lathe("sidecar", "resolve", shared / "data/nla-sidecar/nla_meta.doc-example.yaml")
    assert (found["injection_char"], found["injection_token_id"]) == ("\u320e", 149705)
    assert (found["injection_scale"], found["mse_scale"]) == (150, math.sqrt(3584))
    assert "were not checked" in found["notes"][0]


def test_all_problems_come_at_once_with_both_values(lathe, tiny):
    tokens = tiny[1]["tokens"]
    faults = {f"tokens.injection_{side}_neighbor_id": 7 for side in ("left", "right")}
    text = yaml.safe_dump(changed(tiny[1], faults | {SCALE: "ODD"})).replace("ODD", "yes")
    found = resolve(lathe, save(lathe.folder / "model", text), status=1)
    failed = [(c["name"], c["stored"], c["live"]) for c in found["checks"] if c["message"]]
    assert failed == [
        (SCALE, True, None),
        ("left neighbour", 7, tokens["injection_left_neighbor_id"]),
        ("right neighbour", 7, tokens["injection_right_neighbor_id"]),
    ]
    line = text.split("\n").index("  injection_scale: yes") + 1
    assert f"nla_meta.yaml, line {line}: {SCALE} is yes" in found["problems"][0]
    assert f"stored 7, live {tokens['injection_left_neighbor_id']}" in found["problems"][1]


@pytest.mark.parametrize("spelling", ["010", "0x10", "1_000", "+5", "1.5e+2", "1e3", "'12'", "2."])
def test_numbers_are_read_as_pyyaml_reads_them(lathe, tiny, spelling):
    text = yaml.safe_dump(changed(tiny[1], {SCALE: "ODD"})).replace("ODD", spelling)
    found = resolve(lathe, save(lathe.folder / "model", text))
    assert found["injection_scale"] == float(yaml.safe_load(spelling))


def test_sources_win_in_the_order_of_the_reference(lathe, config, tiny):
    tokenizer, sidecar = tiny
    chosen = save(lathe.folder / "chosen", changed(sidecar, {SCALE: 1}))
    model, base = save(lathe.folder / "model", sidecar), lathe.folder / "base"
    data = f"{save(lathe.folder / 'rows.parquet', as_data_set(sidecar))}@[0:10]"
    base.mkdir()
    flags = {
        "nla_sidecar_source": "--source",
        "hf_checkpoint": "--checkpoint",
        "prompt_data": "--prompt-data",
        "nla_injection_scale": "--injection-scale",
    }
    for given in [
        (chosen, model, data, None),
        (None, model, data, None),
        (None, base, data, None),
        (None, None, data, "sqrt_d_model"),
        (None, model, None, "raw"),
        (None, model, None, "30"),
    ]:
        named = {key: value for key, value in zip(flags, given, strict=True) if value}
        theirs = load_with(config, tokenizer, **named)
        ours = resolve(lathe, *(f"{flags[key]}={value}" for key, value in named.items()))
        assert {key: ours[key] for key in theirs} == theirs
    assert ours["warnings"][0].endswith("was trained with: stored 150.0, live 30.0.")


def test_what_a_trainer_needs(lathe, tiny):
    data = save(lathe.folder / "rows.parquet", as_data_set(tiny[1]))
    typo = ["sidecar", "resolve", "--checkpoint", "runs/stpe-3", "--prompt-data", data]
    assert "no checkpoint at runs/stpe-3" in lathe.refusal(*typo)
    assert resolve(lathe, data, "--role=actor", status=1)["stage"] == "injection scale"
    assert resolve(lathe, data, "--role=actor", "--injection-scale=150")["warnings"] == []
    assert "above 0" in lathe.refusal("sidecar", "resolve", data, "--injection-scale=0")
    assert resolve(lathe, data, "--rollouts", status=1)["stage"] == "prefix cache"
    assert resolve(lathe, data, "--rollouts", "--no-prefix-cache")["ok"]
    released = changed(tiny[1], {"critic": ..., "extraction_layer_index": 20})
    assert resolve(lathe, save(lathe.folder / "released", released))["critic_num_layers"] == 20


def test_real_prompts_must_end_with_the_suffix(lathe, config, published):
    name, tokenizer, sidecar = published
    prompts = [CRITIC.format(explanation=text) for text in ["A dog.", "猫", 'So "it" is', ""]]
    prompts += [prompts[0] + " ", prompts[1].replace("summary", "sum"), "x"]
    wrong = []
    for row, prompt in enumerate(prompts):
        try:
            ids = tokenizer.encode(prompt, add_special_tokens=False)
            config.verify_critic_suffix(ids, sidecar["tokens"]["critic_suffix_ids"])
        except AssertionError:
            wrong.append(row)
    data = save(lathe.folder / "rows.parquet", as_data_set(sidecar))
    columns = {"activation_vector": [[0.5] * 8] * len(prompts), "prompt": prompts}
    pyarrow.parquet.write_table(pyarrow.table(columns), data, row_group_size=3)
    [problem] = lathe("verify", data, "--tokenizer", name, status=1)["problems"]
    assert f"row {wrong[0]}:" in problem and f"{len(wrong)} of 7 prompts" in problem
    assert "first 2 rows" in lathe("verify", data, "--tokenizer", name, "--rows=2")["notes"][0]
    chats = pyarrow.table({"prompt": [[{"role": "user", "content": "<INJECT>"}]]})
    pyarrow.parquet.write_table(chats, data)
    assert "no critic prompts" in lathe("verify", data, "--tokenizer", name)["notes"][0]


def test_a_written_sidecar_is_the_one_that_the_reference_writes(lathe, config, tiny):
    tokenizer, sidecar = tiny
    data = save(lathe.folder / "rows.parquet", changed(as_data_set(sidecar), {SCALE: 2e-5}))
    ours, theirs = lathe.folder / "new/qwen2.5-7b", lathe.folder / "theirs"
    words = ["--role=actor", "--stage=NO", "--base-checkpoint=007", "--created-by=2026-01-01"]
    words += ["--parent=a: b", "--training=lr=2e-5", "--training=betas=[0.9, 1]"]
    lathe("sidecar", "write", ours, "--prompt-data", data, "--tokenizer", TINY, *words)
    loaded = config.load_nla_config(data, tokenizer)
    config.write_model_sidecar(
        theirs,
        loaded,
        role="actor",
        stage="NO",
        base_checkpoint="007",
        trained_on=[str(data)],
        parent_checkpoints=["a: b"],
        created_by="2026-01-01",
        training_args={"lr": 2e-5, "betas": [0.9, 1]},
    )
    written = [yaml.safe_load((each / "nla_meta.yaml").read_text()) for each in (ours, theirs)]
    times = [datetime.datetime.fromisoformat(each.pop("created_at")) for each in written]
    assert abs(times[0] - times[1]) < datetime.timedelta(hours=1)
    assert json.dumps(written[0], sort_keys=True) == json.dumps(written[1], sort_keys=True)
    assert config.load_nla_config(ours, tokenizer) == loaded


def test_writing_keeps_unknown_keys_and_extends_the_lineage(lathe, tiny):
    known = changed(tiny[1], {"prompt_templates": {"av": ACTOR, "ar": CRITIC}, "tokens.x": "é\n"})
    known |= {"role": "av", "stage": "sft", "base_checkpoint": "b", "parent_checkpoints": ["p"]}
    extra = "mine: {on: yes, day: 2025-01-02, 3: '3', lr: 2e-5, t: 1:30, l: [{a: ~}, {b: 0x1F}]}\n"
    parent = save(lathe.folder / "sft", yaml.safe_dump(known) + extra)
    for _ in range(2):
        source = [] if (lathe.folder / "rl").exists() else ["--checkpoint", parent]
        lathe("sidecar", "write", "rl", *source, "--stage=rl", "--injection-scale=sqrt_d_model")
        written = yaml.safe_load((lathe.folder / "rl/nla_meta.yaml").read_text())
        assert written["mine"] == yaml.safe_load(extra)["mine"]
        assert written["tokens"] == known["tokens"]
        assert written["parent_checkpoints"] == ["p", str(parent)]
        assert written["extraction"]["injection_scale"] == math.sqrt(768)
    lineage = [entry["name"] for entry in lathe("inspect", "rl")["lineage"]]
    assert lineage == [str(parent), "p", "b"]

    before = (lathe.folder / "rl/nla_meta.yaml").read_bytes()
    assert "marker" in lathe.refusal("sidecar", "write", "rl", "--tokenizer", MODELS / "bert")
    assert (lathe.folder / "rl/nla_meta.yaml").read_bytes() == before


BOMB = "".join(f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, 12))


@pytest.mark.parametrize(
    "text, cause",
    [
        pytest.param("", "is empty", id="empty"),
        pytest.param("- 1\n", "holds no keys", id="list"),
        pytest.param("kind: nla_model\nschema_version: 3\n", "line 2: schema_version", id="newer"),
        pytest.param("kind: [\n", "not valid YAML", id="cut"),
        pytest.param("a: &a {b: *a}\n", "aliases loop", id="loop"),
        pytest.param("a: &a {<<: *a}\n", "aliases loop", id="merge loop"),
        pytest.param("a0: &a0 x\n" + BOMB, "aliases loop", id="bomb"),
        pytest.param(f"a0: &a0 {'x' * 10**6}\n" + BOMB, "aliases loop", id="heavy bomb"),
        pytest.param("a: " + "[" * 5000, "deeply nested", id="deep"),
        pytest.param("a: " + "[" * 10**7, "deeply nested", id="very deep"),
        pytest.param("- " * 10**5 + "x", "deeply nested", id="deep block"),
    ],
)
def test_a_file_that_is_no_sidecar_is_refused(lathe, text, cause):
    refusal = lathe.refusal("verify", save(lathe.folder / "model", text))
    assert "model/nla_meta.yaml" in refusal and cause in refusal
