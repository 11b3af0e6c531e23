"""Finds passages that were copied, reworded or translated from other documents."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from retold.checking.batch import check, compare
    from retold.client import Client
    from retold.errors import RetoldError
    from retold.report.report import Report
    from retold.settings import Settings

__all__ = ["Client", "Report", "RetoldError", "Settings", "check", "compare"]

_HOMES = {
    "check": "checking.batch",
    "compare": "checking.batch",
    "Client": "client",
    "RetoldError": "errors",
    "Report": "report.report",
    "Settings": "settings",
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that `retold --help` and the extraction processes start quickly."""
    if name not in _HOMES:
        raise AttributeError(f"module 'retold' has no attribute '{name}'")
    return getattr(import_module(f"retold.{_HOMES[name]}"), name)
