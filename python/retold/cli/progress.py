"""Progress bars and notes, on standard error."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.highlighter import NullHighlighter
from rich.logging import RichHandler
from rich.progress import Progress


@contextmanager
def show_progress() -> Iterator[Callable[[str, int], Callable[[int], None]]]:
    console = Console(stderr=True)
    handler = (
        RichHandler(console=console, show_time=False, show_level=False, show_path=False, highlighter=NullHighlighter())
        if console.is_terminal
        else logging.StreamHandler()
    )
    log = logging.getLogger("retold")
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        with Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal) as bars:
            yield lambda stage, size: partial(bars.advance, bars.add_task(stage, total=size))
    finally:
        log.removeHandler(handler)
