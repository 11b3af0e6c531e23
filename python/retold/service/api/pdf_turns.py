"""Lets each web process make one PDF at a time: that of a thesis takes a gigabyte."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from retold.archive.refusals import BusyError

# Each call that waits takes one of the process's threads, and uploads need the rest.
MOST_CALLS = 8
# Longer turns fewer away, and keeps a teacher looking at an empty page.
WAIT_SECONDS = 30

_calls, _turn = threading.Semaphore(MOST_CALLS), threading.Semaphore()


@contextmanager
def pdf_turn() -> Iterator[None]:
    with ExitStack() as stack:
        for places, seconds in ((_calls, 0), (_turn, WAIT_SECONDS)):
            if not places.acquire(timeout=seconds):
                raise BusyError("busy", "The service is making many other PDFs. Try again in a moment.")
            stack.callback(places.release)
        yield
