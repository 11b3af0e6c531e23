"""Sends files to a service under ids that give away no name, and that are the same on every run."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from retold.checking.batch import gather_roles
from retold.cli.authors_table import Row
from retold.client import Client, ServiceError
from retold.detection.entry import Role
from retold.documents.intake import Item
from retold.errors import RetoldError, UnreadableError
from retold.report.report import Report


@dataclass(frozen=True)
class Parcel:
    id: str
    path: str
    """Below the folder or zip that was named."""
    item: Item
    role: Role
    row: Row


def pack(paths: Mapping[Role, Sequence[Path]], collection: str, by_folder: bool) -> list[Parcel]:
    roles = gather_roles(paths, by_folder)
    inner = {item: _inner_path(item, paths[role]) for item, role in roles.items()}
    uses = Counter((role, inner[item]) for item, role in roles.items())
    parcels = []
    for item, role in roles.items():
        path = inner[item] if uses[role, inner[item]] == 1 else item.name
        work = _opaque(collection, "work", item.work.rpartition("/")[2]) if item.work else None
        parcels.append(Parcel(_opaque(collection, role, path), path, item, role, Row(work=work)))
    return parcels


def describe(parcels: Sequence[Parcel], table: Mapping[str, Row]) -> list[Parcel]:
    """A submission without its author could be neither exported nor erased for them, so each needs a row."""
    described, unused = [], dict.fromkeys(table)
    for parcel in parcels:
        name = next((name for name in (parcel.path, parcel.item.name) if name in table), None)
        if name is not None:
            unused.pop(name, None)
            parcel = replace(parcel, row=replace(table[name], work=table[name].work or parcel.row.work))
        elif parcel.role == "submission":
            raise RetoldError("bad_table", f"The table has no row for {parcel.path}.")
        described.append(parcel)
    if unused:
        raise RetoldError("bad_table", f"The table names '{next(iter(unused))}', which is not among the files.")
    return described


def send(client: Client, collection: str, parcel: Parcel, *, bulk: bool, overwrite: bool) -> None:
    """Sends nothing if the service has it already. Raises UnreadableError if this one file cannot go."""
    data, row = parcel.item.load(), parcel.row
    try:
        stored = client.document(parcel.id)
    except ServiceError as error:
        if error.code != "document_not_found":
            raise
    else:
        # What an earlier table said of it still holds.
        row = Row(row.authors or tuple(stored.authors), row.handed_in or stored.handed_in, row.work or stored.work)
        if stored.sha256 != hashlib.sha256(data).hexdigest():
            if not overwrite:
                message = "The collection has another file of this name. Add --replace to erase that one."
                raise UnreadableError("name_taken", message)
        elif row == Row(tuple(stored.authors), stored.handed_in, stored.work):
            if stored.state == "failed":
                client.check(parcel.id)
            return
    client.put_document(
        parcel.id,
        collection,
        data,
        suffix=parcel.item.suffix,
        role=parcel.role,
        authors=row.authors,
        work=row.work,
        handed_in=row.handed_in,
        bulk=bulk,
    )


def with_names(report: Report, names: Mapping[str, str]) -> Report:
    """The report with the files' names in place of their ids."""
    named = report.model_dump()
    named["document"] = names[report.document]
    for part in (*named["matches"], *named["sources"], *named["dismissals"]):
        part["source"] = names.get(part["source"], part["source"])
    return Report.model_validate(named)


def _inner_path(item: Item, roots: Sequence[Path]) -> str:
    """Unlike the item's name, this does not depend on which other files there are."""
    file, member = item.origin
    root = next((root for root in map(Path.resolve, roots) if file.is_relative_to(root)), None)
    if root is None:
        return item.name
    parts = [*file.relative_to(root).parts, *([member.partition(":")[2]] if member else [])]
    return "/".join(parts) or file.name


def _opaque(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]
