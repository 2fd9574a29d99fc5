"""Gives a command line GPUs that only NVML knows of."""

from peers.harness import BUILD


def stand_in_gpus(lathe, *gpus, driver="580.65"):
    """Each GPU is a line as tests/faults/fake_nvml.cpp describes it, such as "24 0 86"."""
    file = lathe.folder / "gpus"
    file.with_suffix(".new").write_text("".join(f"{gpu}\n" for gpu in gpus))
    file.with_suffix(".new").rename(file)
    lathe.env.pop("CUDA_VISIBLE_DEVICES", None)
    lathe.env |= {"LD_LIBRARY_PATH": str(BUILD / "tests/nvml"), "FAKE_GPUS": str(file)}
    lathe.env["FAKE_DRIVER"] = driver
