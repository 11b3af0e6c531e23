"""Checks documents that are all at hand: files in, reports out."""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from retold.checking.cache import Cache
from retold.checking.checker import Checker
from retold.cores import core_count
from retold.detection.entry import Entry, Role
from retold.documents.document import Document
from retold.documents.intake import Item, gather
from retold.documents.reader import READER_VERSION, Reader, read_text
from retold.encoder.choice import DEFAULT_MODEL, DeviceChoice
from retold.encoder.exported import identity
from retold.encoder.vectors import Vectors
from retold.errors import RetoldError, UnreadableError
from retold.report.assembly import build_report
from retold.report.report import Failure, Report
from retold.settings import Settings

File = str | os.PathLike[str]
Paths = File | Iterable[File]
Progress = Callable[[str, int], Callable[[int], None]]
"""Is told a stage's name and size, and gives back what to call with each amount that is done."""

_DEFAULTS = Settings()


def _silent(stage: str, size: int) -> Callable[[int], None]:
    return lambda done: None


def check(
    paths: Paths,
    against: Paths = (),
    templates: Paths = (),
    settings: Settings = _DEFAULTS,
    *,
    by_folder: bool = False,
    model: str | None = None,
    device: DeviceChoice | None = None,
    ensemble: File | None = None,
    cache: bool = True,
    progress: Progress = _silent,
) -> list[Report]:
    """Compares the submissions in paths with each other and with the sources. A path is a file, a folder or a zip.

    Each submission gets a report, and so does any file that cannot be read: there, `error` names the cause.
    """
    items = gather_roles({"template": templates, "submission": paths, "source": against}, by_folder)
    checker = _checker(settings, model, device, ensemble)
    with closing(Cache(cache)) as kept:
        results = _read(list(items), settings.scan_languages, kept, progress("Reading", len(items)))
        entries = [
            Entry(item.name, result, role, item.work)
            for (item, role), result in zip(items.items(), results, strict=True)
            if isinstance(result, Document)
        ]
        with checker.with_room():
            reports = _check_entries(entries, settings, checker, kept, progress)
    reports += [
        Report(document=item.name, error=result, settings=settings)
        for item, result in zip(items, results, strict=True)
        if isinstance(result, Failure)
    ]
    return sorted(reports, key=lambda report: report.document)


def compare(
    text: str,
    source: str,
    settings: Settings = _DEFAULTS,
    *,
    model: str | None = None,
    device: DeviceChoice | None = None,
    ensemble: File | None = None,
    cache: bool = True,
) -> Report:
    """The report on one text against one source. Raises UnreadableError if either is blank or too long."""
    entries = [Entry("document", read_text(text)), Entry("source", read_text(source), "source")]
    with closing(Cache(cache)) as kept:
        return _check_entries(entries, settings, _checker(settings, model, device, ensemble), kept, _silent)[0]


def gather_roles(paths: Mapping[Role, Paths], by_folder: bool) -> dict[Item, Role]:
    """A file that is named in two roles takes the first."""
    items: dict[Item, Role] = {}
    for role, roots in paths.items():
        roots = [roots] if isinstance(roots, str | os.PathLike) else list(roots)
        found = gather(roots, by_folder, taken={item.name for item in items})
        known = {item.origin for item in items}
        items |= {item: role for item in found if item.origin not in known}
        if (role == "submission" and role not in items.values()) or (roots and not found):
            raise RetoldError("no_files", f"There are no files in the paths given for {role}s.")
    return items


def _checker(settings: Settings, model: str | None, device: DeviceChoice | None, ensemble: File | None) -> Checker:
    model = model or os.environ.get("RETOLD_MODEL") or DEFAULT_MODEL
    file = (ensemble or os.environ.get("RETOLD_ENSEMBLE")) if settings.method == "ensemble" else None
    path = Path(file) if file else None
    versions = identity(model), path.stat().st_mtime_ns if path and path.exists() else None
    checker = _shared_checker(versions, model, device or os.environ.get("RETOLD_DEVICE") or "auto", path)
    if settings.method == "ensemble":
        _ = checker.second_opinion  # a bad file is refused before the encoding, not after it
    return checker


@lru_cache(maxsize=1)
def _shared_checker(_: object, model: str, device: DeviceChoice, ensemble: Path | None) -> Checker:
    """The model stays loaded from call to call, until its files change."""
    return Checker(model, device, ensemble)


def _read(items: list[Item], languages: str, cache: Cache, advance: Callable[[int], None]) -> list[Document | Failure]:
    def read(item: Item) -> Document | Failure:
        try:
            data = item.load()
            key = READER_VERSION, hashlib.sha256(data).hexdigest(), item.suffix, languages
            if stored := cache.get(key):
                return Document.model_validate_json(stored)
            document = reader.read(data, item.suffix, languages)
            cache.put(key, document.model_dump_json().encode())
            return document
        except UnreadableError as error:
            return Failure(code=error.code, message=error.message)
        finally:
            advance(1)

    threads = ThreadPoolExecutor(core_count())
    with Reader() as reader:
        try:
            return list(threads.map(read, items))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for the rest


def _check_entries(
    entries: Sequence[Entry], settings: Settings, checker: Checker, cache: Cache, progress: Progress
) -> list[Report]:
    checked = [entry for entry in entries if entry.role == "submission"]
    if not checked:
        return []
    vectors: dict[str, Vectors] = {}
    advance = progress("Encoding", sum(len(entry.document.text) for entry in entries))
    # The submissions come last, so that their token vectors are still in memory when they are compared.
    for entry in sorted(entries, key=lambda entry: entry.role == "submission"):
        key = checker.fingerprint(settings.encoded_for), entry.document.digest
        if stored := cache.get(key):
            vectors[entry.id] = Vectors.from_bytes(stored)
            advance(len(entry.document.text))
        else:
            vectors[entry.id] = checker.encode(entry.document, settings.encoded_for, advance)
            cache.put(key, vectors[entry.id].to_bytes())
    advance = progress("Comparing", sum(len(entry.document.text) for entry in checked))
    findings = checker.find(checked, entries, vectors, settings, cache, advance)
    sources = {entry.id: entry for entry in entries}
    class_size = len({entry.work or entry.id for entry in checked})
    return [
        build_report(entry, findings[entry.id], sources, settings, model=checker.name, class_size=class_size)
        for entry in checked
    ]
