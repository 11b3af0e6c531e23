"""Writes the result of a long run: it fails before the work if it can, and never leaves half a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from retold.errors import RetoldError


def prepare(path: Path, *inputs: Path | None) -> None:
    if path.resolve() in {each.resolve() for each in inputs if each}:
        raise RetoldError("unwritable", f"Writing {path} would overwrite the labelled pairs. Choose another --out.")
    with _draft(path) as draft:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        draft.unlink()


def save(path: Path, content: bytes) -> None:
    with _draft(path) as draft:
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    try:
        yield path.with_name(f".{path.name}.{os.getpid()}")
    except OSError as error:
        raise RetoldError("unwritable", f"Cannot write to {path}: {error.strerror}.") from error
