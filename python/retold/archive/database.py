"""The database that holds an archive, and its transactions. sqlite.py and postgres.py each fill in their part."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from sqlalchemy import Engine
from sqlalchemy.orm import Session

from retold.archive.bell import Bell

# How long a write waits for its turn before the caller is told to try again.
BUSY_SECONDS = 30


class Database(ABC):
    def __init__(self, name: str, engine: Engine, writing_engine: Engine) -> None:
        self.name = name
        """For messages. It holds no password."""
        self.engine = engine
        self.writing_engine = writing_engine
        self.bell = Bell()
        # Threads queue here. In the database, each would take a connection, and SQLite's would sleep and poll.
        self._turn = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.bell.close()
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One snapshot. Keep it short: erased text stays for as long as an older snapshot is open."""
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self, *, ring: bool = True) -> Iterator[Session]:
        """One transaction, on disk when the block ends. No two run at once, on any machine: the archive relies on it.

        A write that cannot leave work for anyone need not ring.
        """
        with self._turn, Session(self.writing_engine, expire_on_commit=False) as session, session.begin():
            yield session
        if ring:
            self.bell.ring()

    @abstractmethod
    def scrub(self) -> bool:
        """Clears away what erasures have left behind. False if it must be tried again."""

    @abstractmethod
    def size(self) -> int:
        """In bytes."""

    @abstractmethod
    def room(self) -> int | None:
        """How many more bytes there is space for, if that can be known."""
