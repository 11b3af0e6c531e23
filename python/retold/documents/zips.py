"""Opens zips without trusting them."""

import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from retold.documents import limits
from retold.documents.refusals import refusal

_ENCRYPTED = 0x1


@contextmanager
def open_zip(file: Path | IO[bytes]) -> Iterator[ZipFile]:
    try:
        with ZipFile(file) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise refusal("damaged") from error


def refuse_bomb(members: list[ZipInfo], packed_bytes: int, most_bytes: float = math.inf) -> None:
    allowed = min(most_bytes, max(limits.MAX_BYTES, limits.MAX_ZIP_RATIO * packed_bytes))
    if sum(member.file_size for member in members) > allowed:
        raise refusal("zip_bomb")


def is_locked(member: ZipInfo) -> bool:
    return bool(member.flag_bits & _ENCRYPTED)


def unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    """At most as many bytes as the member declares, so that a check of declared sizes holds."""
    if is_locked(member):
        raise refusal("locked")
    # zipfile unpacks the other methods with no bound on memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise refusal("zip_method")
    with archive.open(member) as stream:
        return stream.read(member.file_size)
