"""The feed of changed documents. Each tenant has its own, in which a document stands at its latest change."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.orm import Session, selectinload

from retold.archive.columns import now
from retold.archive.tables import ChangeRow, DocumentRow, TenantRow


def record_change(session: Session, document: DocumentRow) -> None:
    record_changes(session, [document])


def record_changes(session: Session, documents: Iterable[DocumentRow]) -> None:
    ids: dict[int, list[str]] = defaultdict(list)
    for document in documents:
        ids[document.tenant_key].append(document.id)
    for tenant, changed in ids.items():
        # The tenant's row stays locked until the commit, so a later number never shows before an earlier one.
        counting = update(TenantRow).filter_by(key=tenant).values(last_change=TenantRow.last_change + len(changed))
        last = session.execute(counting.returning(TenantRow.last_change)).scalar_one()
        session.execute(delete(ChangeRow).where(ChangeRow.tenant_key == tenant, ChangeRow.id.in_(changed)))
        numbered = enumerate(changed, last - len(changed) + 1)
        session.execute(insert(ChangeRow), [{"tenant_key": tenant, "id": id, "sequence": n} for n, id in numbered])


def changes_after(session: Session, tenant: int, after: int, limit: int) -> list[tuple[ChangeRow, DocumentRow | None]]:
    rows = session.execute(
        select(ChangeRow, DocumentRow)
        .outerjoin(DocumentRow, (DocumentRow.tenant_key == ChangeRow.tenant_key) & (DocumentRow.id == ChangeRow.id))
        .where(ChangeRow.tenant_key == tenant, ChangeRow.sequence > after)
        .order_by(ChangeRow.sequence)
        .limit(limit)
        .options(selectinload(DocumentRow.authors))
    )
    return [(change, document) for change, document in rows]


def repeat_feed(session: Session) -> None:
    """Moves every change past any number that a client can hold, even from a time after this copy was made."""
    start = int(now().timestamp() * 1_000_000)
    for tenant in session.scalars(select(TenantRow)).all():
        first = session.scalar(select(func.min(ChangeRow.sequence)).filter_by(tenant_key=tenant.key))
        shift = max(start, tenant.last_change + 1) - (first or tenant.last_change)
        session.execute(update(ChangeRow).filter_by(tenant_key=tenant.key).values(sequence=ChangeRow.sequence + shift))
        tenant.last_change += shift
