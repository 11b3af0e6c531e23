"""The program that each of the service's processes runs. Each imports only its own part."""

import logging
import os
import signal
import sys
import threading

from retold.errors import ModelError
from retold.service.configuration import Configuration
from retold.service.logs import start_logging
from retold.service.roles import NO_MODEL
from retold.service.store import connect

# The slow lane gives way to the quick one and to requests. Higher gives way more, and starves it on a busy machine.
SLOW_NICENESS = 5

log = logging.getLogger("retold.service")


def main(role: str, holder: str, listener: str = "") -> None:
    if not (line := sys.stdin.readline()):
        return
    configuration = Configuration.model_validate_json(line)
    start_logging(role, configuration.log_level)
    if role == "slow":
        os.nice(SLOW_NICENESS)
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    try:
        if role == "web":
            from retold.service.web import WebServer

            WebServer(configuration, int(listener)).run()
        elif role == "clerk":
            from retold.service.work.clerk import run_clerk

            run_clerk(connect(configuration), holder)
        else:
            from retold.service.work.comparing import run_lane

            run_lane(configuration, "quick" if role == "quick" else "slow", holder)
    except ModelError as error:
        log.error("%s", error)
        sys.exit(NO_MODEL)
    except Exception:
        log.exception("cannot go on")
        sys.exit(1)


def _stop_with_supervisor() -> None:
    # A worker just dies: all that it did is committed or undone. gunicorn lets its requests end first.
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main(*sys.argv[1:])
