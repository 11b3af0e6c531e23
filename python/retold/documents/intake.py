"""Finds the files to check in files, folders and zips, and names them."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZipInfo

from retold.documents import limits
from retold.documents.decoding import decode
from retold.documents.refusals import refusal
from retold.documents.zips import is_locked, open_zip, refuse_bomb, unpack
from retold.errors import RetoldError, UnreadableError

_LITTER = re.compile(r"\..*|~\$.*|~.*\.tmp|__MACOSX|(eh)?thumbs\.db|desktop\.ini|Icon\r", re.IGNORECASE | re.DOTALL)
# Moodle starts the name of a student's folder, or of each of their files, with "Full Name_123_assignsubmission_".
_MOODLE = re.compile(r"(.*?_\d+)_assignsubmission_")
_UTF8_NAME = 0x800
_NAME_ENCODINGS = ("cp437", "cp850", "cp852", "cp866", "cp1252", "cp932", "cp949", "gb18030", "big5")


@dataclass(frozen=True)
class Item:
    name: str
    """Unique, and ends in the file's name."""
    work: str | None
    """The same for the files of one student."""
    origin: tuple[Path, str | None]
    """The resolved path, and the member if that is a zip: equal however the file was reached."""
    load: Callable[[], bytes] = field(compare=False, repr=False)
    """Gives the file's bytes, or raises UnreadableError."""

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def gather(
    paths: Iterable[str | os.PathLike[str]], by_folder: bool = False, *, taken: Collection[str] = ()
) -> list[Item]:
    """Every file under the paths, once. With by_folder, each subfolder of a path is one work."""
    items: dict[tuple[Path, str | None], Item] = {}
    for path in map(Path, paths):
        if not os.path.lexists(path):
            raise RetoldError("not_found", f"There is no file or folder at {_printable(str(path))}.")
        for item in _items(Path(os.path.abspath(path)), by_folder):  # noqa: PTH100 (a link keeps its own name)
            if item.origin not in items or (item.work and not items[item.origin].work):
                items[item.origin] = item
    return _shortened(list(items.values()), taken)


def _items(root: Path, by_folder: bool) -> Iterator[Item]:
    """Items whose names are still whole paths."""
    for path in _files(root, set()):
        inside = path.relative_to(root).parts
        work = _moodle_work(path.parts) or (str(root / inside[0]) if by_folder and len(inside) > 1 else None)
        item = Item(path.as_posix(), work, (Path(os.path.realpath(path)), None), partial(_load_file, path))
        if item.suffix != ".zip":
            yield item
            continue
        try:
            yield from _members(item, by_folder)
        except UnreadableError as error:
            yield replace(item, load=partial(_fail, error.code, error.message))


def _files(path: Path, seen: set[Path]) -> Iterator[Path]:
    try:
        children = sorted(path.iterdir())
    except OSError:
        # A file, or a folder that cannot be listed: loading it will say why.
        yield path
        return
    if path.resolve() not in seen:
        seen.add(path.resolve())
        for child in children:
            if not _LITTER.fullmatch(child.name):
                yield from _files(child, seen)


def _members(whole: Item, by_folder: bool) -> list[Item]:
    path = whole.origin[0]
    with _opening(path), open_zip(path) as archive:
        members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
        refuse_bomb(members, path.stat().st_size)
    named = sorted(zip(_member_paths(members), members, strict=True), key=lambda pair: pair[0])
    named = [(parts, member) for parts, member in named if parts and not any(map(_LITTER.fullmatch, parts))]
    if len(named) > limits.MAX_ZIP_FILES:
        raise refusal("too_many_files")
    if not named:
        raise refusal("empty")
    if all(is_locked(member) for _, member in named):
        raise refusal("locked")
    # Zipping a folder of students' folders wraps them all in one more.
    wrapped = len({parts[0] for parts, _ in named}) == 1 and any(len(parts) > 2 for parts, _ in named)
    depth = 2 if wrapped else 1
    items = []
    for parts, member in named:
        folder = "/".join([whole.name, *parts[:depth]]) if by_folder and len(parts) > depth else None
        items.append(
            Item(
                name="/".join([whole.name, *parts]),
                work=whole.work or _moodle_work(parts) or folder,
                origin=(path, f"{member.header_offset}:{member.filename}"),
                load=partial(_load_member, path, member),
            )
        )
    return items


def _member_paths(members: list[ZipInfo]) -> list[list[str]]:
    """Names not marked as UTF-8 are in the code page of whoever made the zip, which shows best in all together."""
    legacy = [member.filename for member in members if not member.flag_bits & _UTF8_NAME]
    names = iter(decode("\n".join(map(_printable, legacy)).encode("cp437", "replace"), _NAME_ENCODINGS).split("\n"))
    paths = [member.filename if member.flag_bits & _UTF8_NAME else next(names) for member in members]
    return [[part for part in re.split(r"[/\\]", path) if part not in ("", ".", "..")] for path in paths]


def _moodle_work(parts: Iterable[str]) -> str | None:
    return next((student[1] for part in parts if (student := _MOODLE.match(part))), None)


def _shortened(items: list[Item], taken: Collection[str]) -> list[Item]:
    """Each item under the shortest end of its path that tells it from the rest, and shows whose work it is."""
    endings = [_endings(item) for item in items]
    uses = Counter(name for names in endings for name in names)
    used = set(taken)
    copies: Counter[str] = Counter()
    named = []
    for item, names in zip(items, endings, strict=True):
        name = next((name for name in names if uses[name] == 1 and name not in used), None)
        while name is None or name in used:
            copies[names[0]] += 1
            name = f"{copies[names[0]]}/{names[0]}"
        used.add(name)
        named.append(replace(item, name=name))
    return named


def _endings(item: Item) -> list[str]:
    parts = _printable(item.name).strip("/").split("/")
    endings = ["/".join(parts[start:]) for start in reversed(range(len(parts)))]
    owner = _printable(item.work or "").rpartition("/")[2]
    first = next((i for i, name in enumerate(endings) if name.startswith((f"{owner}/", f"{owner}_assignsub"))), 0)
    return endings[first:]


def _printable(name: str) -> str:
    """A name that is safe to store and to print, whatever bytes the file system allowed in it."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "\ufffd", name)


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        if path.is_fifo() or path.is_char_device():
            raise refusal("unsupported")
        yield
    except OSError as error:
        raise refusal("inaccessible", error.strerror) from error


def _load_file(path: Path) -> bytes:
    with _opening(path):
        if path.stat().st_size > limits.MAX_BYTES:
            raise refusal("too_large")
        return path.read_bytes()


def _load_member(path: Path, member: ZipInfo) -> bytes:
    if member.file_size > limits.MAX_BYTES:
        raise refusal("too_large")
    with _opening(path), open_zip(path) as archive:
        return unpack(archive, member)


def _fail(code: str, message: str) -> bytes:
    raise UnreadableError(code, message)
