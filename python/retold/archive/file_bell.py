"""A bell for one machine. Looking at a file costs an idle worker far less than asking the database."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from retold.archive.bell import SILENCE_SECONDS, Bell


class FileBell(Bell):
    """It rings by setting the file's time, which works on a full disk too."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._heard = threading.local()

    def ring(self) -> None:
        with suppress(OSError):
            os.utime(self._file, ns=(time.time_ns(),) * 2)

    def wait(self) -> None:
        deadline = time.monotonic() + SILENCE_SECONDS
        while True:
            super().wait()
            rung = self._file.stat().st_mtime_ns
            if rung != getattr(self._heard, "last", None) or time.monotonic() >= deadline:
                self._heard.last = rung
                return
