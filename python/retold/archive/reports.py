"""Builds reports from stored findings. None is stored whole, so no copy of a source's words can outlive it."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from retold.archive.database import Database
from retold.archive.dismissals import load_dismissals
from retold.archive.entries import Entries
from retold.archive.feed import record_changes
from retold.archive.needs import COMPARABLE, SUBMISSION
from retold.archive.refusals import MissingError, NotReadyError
from retold.archive.tables import DocumentRow, FindingsRow
from retold.detection.finding import Finding
from retold.report.assembly import build_report
from retold.report.report import Failure, Report
from retold.settings import Level, Settings

FINDING_SETTINGS = {"method", "sensitivity", "document_threshold", "sentence_threshold"}
"""A change of these needs new findings. Any other needs only a new report."""

Draft = Callable[[], Report]
"""A report whose parts are loaded. Building it needs no transaction."""

# In one transaction. More is fewer commits; fewer shows the first scores sooner.
PUBLISHED_AT_ONCE = 50


class _Result(NamedTuple):
    edits: int
    settings: Settings
    class_size: int
    sha256: str
    score: float
    level: Level | None


def require_submission(row: DocumentRow) -> None:
    if row.role != "submission":
        raise MissingError("no_report", f"This document is a {row.role}. Only submissions have reports.")


def draft_report(session: Session, row: DocumentRow, entries: Entries) -> Draft:
    """The report that the document's state describes."""
    require_submission(row)
    if row.error_code and row.error_message:
        error = Failure(code=row.error_code, message=row.error_message)
        return partial(Report, document=row.id, handed_in=row.handed_in, error=error, settings=row.collection.settings)
    if row.report_settings is None:
        raise NotReadyError("not_checked_yet", "This document has not been checked yet. Try again in a moment.")
    return _draft(session, row, entries, Settings.model_validate(row.report_settings), row.class_size)


def publish(database: Database, keys: Sequence[int], entries: Entries) -> None:
    """Brings outdated reports' scores up to date. A version and the feed move only if the report did."""
    for start in range(0, len(keys), PUBLISHED_AT_ONCE):
        sizes: dict[int, int] = {}
        some = keys[start : start + PUBLISHED_AT_ONCE]
        if results := {key: result for key in some if (result := _build(database, key, entries, sizes))}:
            with database.write() as session:
                outdated = select(DocumentRow).where(DocumentRow.key.in_(results), DocumentRow.outdated)
                changed = [row for row in session.scalars(outdated).all() if _apply(row, results[row.key])]
                record_changes(session, changed)


def _build(database: Database, key: int, entries: Entries, sizes: dict[int, int]) -> _Result | None:
    with database.read() as session:
        row = session.get(DocumentRow, key)
        if row is None or not row.outdated or row.report_settings is None:
            return None
        settings = row.collection.settings.model_copy(update=_found_with(row))
        if row.collection_key not in sizes:
            sizes[row.collection_key] = class_size(session, row.collection_key)
        size, edits = sizes[row.collection_key], row.edits
        draft = _draft(session, row, entries, settings, size)
    report = draft()
    sha256 = hashlib.sha256(report.model_dump_json().encode()).hexdigest()
    return _Result(edits, settings, size, sha256, report.score, report.level)


def _apply(row: DocumentRow, result: _Result) -> bool:
    """Whether the report has changed."""
    row.outdated = row.edits != result.edits
    row.report_settings, row.class_size = {**result.settings.model_dump(), **_found_with(row)}, result.class_size
    if row.report_sha256 == result.sha256:
        return False
    row.report_sha256, row.score, row.level = result.sha256, result.score, result.level
    row.report_version += 1
    return True


def class_size(session: Session, collection: int) -> int:
    counts = select(func.count(DocumentRow.work.distinct()) + func.count().filter(DocumentRow.work.is_(None)))
    return session.execute(counts.where(DocumentRow.collection_key == collection, SUBMISSION, COMPARABLE)).scalar_one()


def _found_with(row: DocumentRow) -> dict[str, object]:
    return {name: value for name, value in (row.report_settings or {}).items() if name in FINDING_SETTINGS}


def _draft(session: Session, row: DocumentRow, entries: Entries, settings: Settings, size: int) -> Draft:
    stored = select(DocumentRow, FindingsRow.findings).join(FindingsRow, FindingsRow.source_key == DocumentRow.key)
    sources, findings = {}, list[Finding]()
    for source_row, found in session.execute(stored.where(FindingsRow.document_key == row.key)).all():
        source = entries.load(session, source_row, row.collection)
        sources[source.id] = source
        findings += (Finding(source=source.id, **fields) for fields in found)
    findings.sort(key=lambda finding: (finding.start, finding.end, finding.source, finding.source_start))
    entry, dismissals = entries.load(session, row, row.collection), load_dismissals(session, row.key)
    return partial(
        build_report, entry, findings, sources, settings, model=row.model, class_size=size, dismissals=dismissals
    )
