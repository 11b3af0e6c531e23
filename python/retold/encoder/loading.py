"""Opens a model by name or folder, and exports it first if that was never done."""

import json
import logging
import shutil
import subprocess
import sys
from pathlib import Path

from retold.encoder.device import Device, precision_for
from retold.encoder.exported import MANIFEST, export_folder
from retold.errors import ModelError

log = logging.getLogger(__name__)

REFUSED = 3
"""The exit status of an export that has printed its error."""


def ensure_exported(model: str, device: Device) -> Path:
    precision = precision_for(device)
    folder = export_folder(model, precision)
    if (folder / MANIFEST).exists():
        return folder
    from filelock import FileLock

    draft = folder.with_name(f".{folder.name}")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{draft}.lock"):
            if not (folder / MANIFEST).exists():
                log.info("Exporting %s to ONNX. This happens once, and takes a minute or two.", model)
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                try:
                    _export_apart(model, precision, draft)
                    for file in draft.iterdir():
                        file.chmod(0o644)  # onnx writes its weights for their owner alone
                    shutil.rmtree(folder, ignore_errors=True)
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise ModelError("model_unwritable", f"The model cannot be stored in {folder.parent}: {error}") from error
    return folder


def _export_apart(model: str, precision: str, folder: Path) -> None:
    """In a process of its own, so that torch and its gigabytes leave when it is done."""
    command = [sys.executable, "-P", "-m", "retold.encoder.export_process", model, precision, str(folder)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    if done.returncode == REFUSED:
        raise ModelError(*json.loads(done.stdout.splitlines()[-1]))
    if done.returncode:
        raise ModelError(
            "model_unsupported",
            f"The export of {model} stopped with status {done.returncode}. It needs 6 GB of memory.",
        )
