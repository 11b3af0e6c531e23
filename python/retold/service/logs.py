"""The service's log, which holds no text of a document and no key."""

import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """Where it happened and of what kind it was. An exception's message may quote a document."""
        kind, _, trace = ei
        return "".join(traceback.format_tb(trace)) + f"{kind.__module__}.{kind.__qualname__}"


def start_logging(role: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(f"%(asctime)s %(levelname)s {role} %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("retold").setLevel(level.upper())
