"""The caller's side of the extraction processes: starts them, keeps them warm, and ends those that hang."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Pipe

from retold.documents.document import Document
from retold.documents.formats import Format
from retold.documents.refusals import refusal
from retold.errors import UnreadableError


class Processes:
    """One process for each thread that is reading at the moment, started when it is first needed."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._all: set[_Process] = set()
        self._idle: list[_Process] = []

    def extract(self, data: bytes, format: Format, scan_languages: str) -> Document:
        process = self._take()
        reusable = False
        try:
            reply = json.loads(process.ask(data, format, scan_languages, self._seconds))
            reusable = reply.get("code") != "out_of_memory"
        finally:
            self._give_back(process, reusable)
        if "code" in reply:
            raise UnreadableError(reply["code"], reply["message"])
        return Document.model_validate(reply)

    def close(self) -> None:
        with self._lock:
            for process in self._all:
                process.kill()
            # The thread that is using a process releases it, when it sees that it died.
            for process in self._idle:
                process.release()
            self._all, self._idle = set(), []

    def _take(self) -> "_Process":
        with self._lock:
            while self._idle:
                process = self._idle.pop()
                if process.is_waiting():
                    return process
                self._discard(process)
            process = _Process()
            self._all.add(process)
            return process

    def _give_back(self, process: "_Process", reusable: bool) -> None:
        with self._lock:
            if reusable and process in self._all:
                self._idle.append(process)
            else:
                self._discard(process)

    def _discard(self, process: "_Process") -> None:
        if process in self._all:
            self._all.remove(process)
            process.kill()
        process.release()


class _Process:
    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            # multiprocessing would import the caller's __main__ again. A library's warnings may quote the file.
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "retold.documents.extraction.child", str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,
            )

    def is_waiting(self) -> bool:
        """An idle process has nothing to say, unless it died."""
        return not self._connection.poll()

    def ask(self, data: bytes, format: Format, scan_languages: str, seconds: float) -> bytes:
        try:
            self._connection.send((data, format, scan_languages))
            while self._connection.poll(seconds):
                # An empty message says that a scanned page is done, which starts the clock again.
                if reply := self._connection.recv_bytes():
                    return reply
        except (EOFError, OSError) as error:
            raise refusal("crashed") from error
        raise refusal("timeout", seconds)

    def kill(self) -> None:
        """Ends Tesseract too, which is in the same process group."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)

    def release(self) -> None:
        self._child.communicate()
        self._connection.close()
