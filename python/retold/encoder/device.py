"""Chooses where the model runs, and in what precision."""

import ctypes
import platform
from typing import Literal, get_args

from retold.encoder.choice import DeviceChoice
from retold.encoder.exported import Precision
from retold.errors import ModelError

Device = Literal["cpu", "cuda"]


def choose_device(choice: DeviceChoice) -> Device:
    if choice not in get_args(DeviceChoice):
        raise ModelError("unknown_device", f"The device must be auto, cpu or cuda, not {choice}.")
    if choice == "cuda" and not _has_gpu():
        raise ModelError("no_gpu", "CUDA was asked for, but there is no NVIDIA GPU with a working driver.")
    return choice if choice != "auto" else "cuda" if _has_gpu() else "cpu"


def precision_for(device: Device) -> Precision:
    if device == "cuda":
        return "fp16"
    from numpy._core._multiarray_umath import __cpu_features__ as features  # type: ignore[import-not-found]

    x86 = platform.machine().lower() in ("x86_64", "amd64")
    return "int8-narrow" if x86 and not features["AVX512VNNI"] else "int8"


def _has_gpu() -> bool:
    """Asks the driver: onnxruntime lists CUDA whether or not there is a card."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    count = ctypes.c_int()
    return driver.cuInit(0) == 0 and driver.cuDeviceGetCount(ctypes.byref(count)) == 0 and count.value > 0
