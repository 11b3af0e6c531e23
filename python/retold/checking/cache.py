"""Keeps what is costly to work out again, on disk and for this user alone: texts, sentence vectors and verdicts."""

import hashlib
import logging
import os
import sqlite3
import threading
import time
from pathlib import Path

from platformdirs import user_cache_path

log = logging.getLogger(__name__)

# The cache holds people's writing, so it must not hold it for ever.
KEEP_DAYS = 30


def cache_path() -> Path:
    return Path(os.environ.get("RETOLD_CACHE_DIR") or user_cache_path("retold")) / "checks.sqlite"


class Cache:
    """A cache that cannot be used is no reason to fail a check: it says so once, and keeps nothing from then on."""

    def __init__(self, enabled: bool = True) -> None:
        self._database: sqlite3.Connection | None = None
        self._lock = threading.RLock()
        self._today = int(time.time() // 86400)
        if enabled:
            try:
                self._open(cache_path())
            except (OSError, sqlite3.Error) as error:
                self._give_up(error)

    def get(self, key: tuple[object, ...]) -> bytes | None:
        row = self._run("SELECT value, used FROM entries WHERE key = ?", _digest(key))
        if row and row[1] != self._today:
            self._run("UPDATE entries SET used = ? WHERE key = ?", self._today, _digest(key))
        return bytes(row[0]) if row else None

    def put(self, key: tuple[object, ...], value: bytes) -> None:
        self._run("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", _digest(key), self._today, value)

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
            self._database = None

    def _open(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        self._database = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        self._database.executescript(
            """
            PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
            CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, used INTEGER NOT NULL, value BLOB NOT NULL);
            CREATE INDEX IF NOT EXISTS entries_used ON entries (used);
            """
        )
        self._run("DELETE FROM entries WHERE used < ?", self._today - KEEP_DAYS)

    def _run(self, statement: str, *values: object) -> sqlite3.Row | None:
        try:
            with self._lock:
                return self._database.execute(statement, values).fetchone() if self._database else None
        except sqlite3.Error as error:
            self._give_up(error)
            return None

    def _give_up(self, error: Exception) -> None:
        log.warning("Going on without the cache at %s, which can safely be deleted: %s.", cache_path(), error)
        self.close()


def _digest(key: tuple[object, ...]) -> bytes:
    return hashlib.sha256(repr(key).encode()).digest()
