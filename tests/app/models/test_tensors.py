"""Listing, measuring and comparing safetensors files, against PyTorch."""

import json
import os
import resource
import struct

import pytest
import torch
from safetensors.torch import save_file

TYPES = "float32 float64 bfloat16 float16 float8_e4m3fn float8_e5m2 bool uint8 int8 int16 int64"


def write_raw(path, header, size):
    text = header.encode() if isinstance(header, str) else json.dumps(header).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text)
    os.truncate(path, 8 + len(text) + size)
    return path


def entry(begin, end, shape=None, dtype="F32"):
    return {"dtype": dtype, "shape": shape or [(end - begin) // 4], "data_offsets": [begin, end]}


def test_statistics_are_those_of_pytorch(lathe):
    torch.manual_seed(0)
    tensors = {name: (torch.randn(300, 211) * 9).to(getattr(torch, name)) for name in TYPES.split()}
    every = torch.arange(2**16, dtype=torch.int32)
    tensors["every half"] = every.to(torch.int16).view(torch.float16)
    for name in ("float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float8_e5m2fnuz"):
        tensors[f"every {name}"] = every[:256].to(torch.uint8).view(getattr(torch, name))
    tensors["narrow"] = 1e6 + torch.randn(999, dtype=torch.float64) * 1e-3
    save_file(
        tensors | {"scalar": torch.tensor(2.0), "empty": torch.zeros(0, 3)},
        lathe.folder / "t.safetensors",
    )
    listed = {
        each["name"]: each for each in lathe("inspect", "t.safetensors", "--statistics")["tensors"]
    }
    assert (listed["scalar"]["mean"], listed["empty"]["shape"]) == (2, [0, 3])
    for name, tensor in tensors.items():
        values = tensor.double()
        finite = values[values.isfinite()]
        expected = {
            "least": finite.min(),
            "most": finite.max(),
            "mean": finite.mean(),
            "deviation": finite.std(correction=0),
            "zeros": (finite == 0).sum(),
            "nans": values.isnan().sum(),
            "infinities": values.isinf().sum(),
        }
        for key, value in expected.items():
            assert listed[name][key] == pytest.approx(value.item(), rel=1e-6, abs=1e-7), (name, key)
    problems = lathe("verify", "t.safetensors", status=1)["problems"]
    assert len(problems) == 5 and "2046 NaN and 2 infinite values" in problems[4]


def test_every_fnuz_number_is_that_of_pytorch(lathe):
    tensors = {
        f"{name} {byte}": torch.tensor([byte], dtype=torch.uint8).view(getattr(torch, name))
        for name in ("float8_e4m3fnuz", "float8_e5m2fnuz")
        for byte in set(range(256)) - {128}
    }
    save_file(tensors, lathe.folder / "t.safetensors")
    listed = lathe("inspect", "t.safetensors", "--statistics")["tensors"]
    assert {each["type"] for each in listed} == {"F8_E4M3FNUZ", "F8_E5M2FNUZ"}
    assert {each["name"]: each["mean"] for each in listed} == {
        name: tensor.double().item() for name, tensor in tensors.items()
    }


@pytest.mark.parametrize(
    ("dtype", "bits", "numbers"),
    [
        ("F4", 4, {0b0001: 0.5, 0b0111: 6, 0b1011: -1.5, 0b1000: 0}),
        ("F6_E2M3", 6, {0b000001: 0.125, 0b011111: 7.5, 0b101000: -1, 0: 0}),
        ("F6_E3M2", 6, {0b000001: 0.0625, 0b011111: 28, 0b100100: -0.25, 0: 0}),
    ],
)
def test_numbers_of_less_than_a_byte(lathe, dtype, bits, numbers):
    """The expected values are the limits of the OCP Microscaling formats."""
    packed = sum(code << bits * i for i, code in enumerate(numbers)).to_bytes(bits // 2, "little")
    packed *= 10_000
    path = lathe.folder / "t.safetensors"
    write_raw(path, {"t": entry(0, len(packed), [4, 10_000], dtype)}, 0)
    path.write_bytes(path.read_bytes() + packed)
    found = lathe("inspect", path, "--statistics")
    own, values = found["tensors"][0], numbers.values()
    assert (found["values"], own["zeros"]) == (40_000, 10_000)
    assert (own["least"], own["most"]) == (min(values), max(values))
    assert own["mean"] == pytest.approx(sum(values) / 4)
    write_raw(path, {"t": entry(0, 2, [3], dtype)}, 2)
    assert "impossible shape" in lathe.refusal("inspect", path)


def test_complex_values_are_measured_by_their_parts(lathe):
    values = torch.tensor([1 + 2j, -3 + 8j])
    save_file({"t": values}, lathe.folder / "t.safetensors")
    found = lathe("inspect", "t.safetensors", "--statistics")
    own = found["tensors"][0]
    assert (found["values"], own["type"], own["shape"]) == (2, "C64", [2])
    assert (own["least"], own["most"], own["mean"]) == (-3, 8, 2)


def test_a_comparison_says_what_moved_and_how_far(lathe):
    torch.manual_seed(0)
    first = {name: torch.randn(200, 200) for name in ["same", "far", "near", "nan", "shape", "old"]}
    second = {name: first[name].clone() for name in ["same", "near", "nan"]}
    second |= {"far": first["far"].bfloat16() * 2, "shape": torch.ones(2), "new": torch.ones(2)}
    second["near"][199, 7] += 0.25
    second["nan"][0, 0] = torch.nan
    save_file(first, lathe.folder / "a.safetensors")
    save_file(second, lathe.folder / "b.safetensors")
    changes = lathe("inspect", "a.safetensors", "--against", "b.safetensors")["tensors"]
    kinds = ["removed", "added", "reshaped", "moved", "moved", "moved", "same"]
    assert [each["change"] for each in changes] == kinds
    assert (changes[3]["name"], changes[3]["distance"]) == ("nan", "nan")
    for change, name in zip(changes[4:6], ["far", "near"], strict=True):
        step = second[name].double() - first[name].double()
        theirs = [
            step.norm(),
            step.norm() / first[name].norm(),
            step.abs().max(),
            (step != 0).sum(),
        ]
        ours = [change[key] for key in ("distance", "relative", "largest", "changed")]
        assert ours == pytest.approx([value.item() for value in theirs], rel=1e-5)


def test_two_gigabytes_are_listed_and_measured_under_a_memory_cap(lathe):
    write_raw(lathe.folder / "big.safetensors", {"w": entry(0, 2**31, [2**14, 2**15])}, 2**31)

    def cap():
        if "ASAN_OPTIONS" not in os.environ:
            resource.setrlimit(resource.RLIMIT_DATA, (100 * 2**20,) * 2)

    for flags, zeros in [([], None), (["--statistics"], 2**29)]:
        process = lathe.start("inspect", "big.safetensors", "--json", *flags, preexec_fn=cap)
        [tensor] = json.loads(process.communicate()[0])["tensors"]
        assert (tensor["shape"], tensor.get("zeros")) == ([2**14, 2**15], zeros)


@pytest.mark.parametrize(
    "header, size, cause",
    [
        ({"a": entry(0, 2**31)}, 2**30, "ends before the tensor 'a'"),
        ({"a": entry(0, 8, [3])}, 8, "does not fit its shape"),
        ({"a": entry(0, 8), "b": entry(4, 12)}, 12, "overlaps"),
        ({"a": entry(0, 8)}, 12, "behind its last tensor"),
        ({"a": entry(0, 8, [2**62, 2**62])}, 8, "impossible shape"),
        ({"a": entry(0, 8, dtype="F7")}, 8, "unknown type 'F7'"),
        (f'{{"a": {json.dumps(entry(0, 4))}, "a": {json.dumps(entry(4, 8))}}}', 8, "two tensors"),
        pytest.param("[" * 10**5 + "]" * 10**5, 0, "not a whole", id="deep"),
    ],
)
def test_an_inconsistent_file_is_refused(lathe, header, size, cause):
    path = write_raw(lathe.folder / "bad.safetensors", header, size)
    refusal = lathe.refusal("inspect", path)
    assert str(path) in refusal and cause in refusal
    assert lathe("verify", path, status=1)["problems"] == [refusal]
