"""Types of column that behave the same in every database."""

from datetime import UTC, datetime

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, LargeBinary, TypeDecorator

PAGE_BYTES = 4096

# SQLite counts up only a column that is called INTEGER, which has 64 bits there.
Key = BigInteger().with_variant(Integer(), "sqlite")


def now() -> datetime:
    return datetime.now(UTC)


class Moment(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Erasable(TypeDecorator[bytes]):
    """Bytes of which no copy outlives their row.

    SQLite moves the first page's worth of a row about as its tree grows, and secure_delete does not reach the
    copies that this leaves behind. A page of zeros in front puts the content on overflow pages, which never move.
    """

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return bytes(PAGE_BYTES) + value if value is not None and dialect.name == "sqlite" else value

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return value[PAGE_BYTES:] if value is not None and dialect.name == "sqlite" else value
