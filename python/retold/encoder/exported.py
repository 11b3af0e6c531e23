"""Where exported models are kept, and what is known of each."""

import hashlib
import os
import re
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path
from pydantic import BaseModel

Precision = Literal["int8", "int8-narrow", "fp16"]
"""int8-narrow leaves a bit unused, as the sums overflow on an x86 processor without VNNI. fp16 is for CUDA."""

LOWER, UPPER, TOKENIZER, MANIFEST = "lower.onnx", "upper.onnx", "tokenizer.json", "manifest.json"
# Part of each folder's name, so raising it makes every model be exported again.
EXPORT_VERSION = 1


class Manifest(BaseModel):
    model: str
    precision: Precision
    dimensions: int
    window: int
    prompt: str
    pad_id: int
    cosine: float
    """The mean cosine to the reference model, as the export measured it."""


def model_dir() -> Path:
    return Path(os.environ.get("RETOLD_MODEL_DIR") or user_cache_path("retold") / "models")


def identity(model: str) -> str:
    """A name for a model's weights. A folder's changes with its files, since it can be trained again in place."""
    folder = Path(model)
    if folder.is_dir():
        files = (file for file in folder.rglob("*") if file.is_file() and ".git" not in file.parts)
        state = sorted((str(f.relative_to(folder)), f.stat().st_size, int(f.stat().st_mtime)) for f in files)
        name, unique = folder.resolve().name, repr(state)
    else:
        name, unique = model.rpartition("/")[2], model
    readable = re.sub(r"[^\w.-]", "_", name)[:80]
    return f"{readable}-{hashlib.sha256(f'{EXPORT_VERSION} {unique}'.encode()).hexdigest()[:12]}"


def export_folder(model: str, precision: Precision) -> Path:
    return model_dir() / f"{identity(model)}.{precision}"


def read_manifest(folder: Path) -> Manifest:
    return Manifest.model_validate_json((folder / MANIFEST).read_bytes())


def list_exports() -> list[Path]:
    return sorted(path.parent for path in model_dir().glob(f"[!.]*/{MANIFEST}"))
