"""An extraction process: reads one file after another for its parent, within limits."""

import fcntl
import json
import os
import resource
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from retold.documents import limits
from retold.documents.extraction.dispatch import extract
from retold.documents.extraction.ocr import Scanner
from retold.documents.refusals import refusal
from retold.errors import UnreadableError


def main() -> None:
    _die_with_parent()
    # A core dump would hold the text.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Tika reserves far more address space than it uses, so the limit is on data. A stricter one stays.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (limits.EXTRACTION_MEMORY_BYTES,) * 2)
    connection = Connection(int(sys.argv[1]))
    while True:
        connection.send_bytes(_answer(connection).encode())


def _answer(connection: Connection) -> str:
    data, format, scan_languages = connection.recv()
    try:
        scanner = Scanner(scan_languages, on_page=lambda: connection.send_bytes(b""))
        return extract(data, format, scanner).model_dump_json()
    except UnreadableError as error:
        failure = error
    except MemoryError:
        failure = refusal("out_of_memory")
    except ImportError as error:
        failure = refusal("reader_missing", error.name)
    except Exception:
        # Each parser has its own ways to fail on a broken file, and their messages may quote it.
        failure = refusal("damaged")
    return json.dumps({"code": failure.code, "message": failure.message})


def _die_with_parent() -> None:
    """Has the kernel signal this process group when the parent's end of standard input closes.

    A watching thread could not run while a parser hangs with the interpreter's lock, and the
    parent-death signal would come when the parent's starting thread ends.
    """
    signal.signal(signal.SIGIO, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGIO])
    fcntl.fcntl(0, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
    with suppress(BlockingIOError):
        os.read(0, 1)
        sys.exit("The parent has already gone.")


if __name__ == "__main__":
    main()
