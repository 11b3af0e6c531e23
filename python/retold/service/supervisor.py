"""Runs the service's processes, holds their leases, and starts again any that die."""

import logging
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from retold.archive.database import Database
from retold.archive.leases import LEASE_SECONDS, end_lease, renew, sweep
from retold.archive.refusals import DiskFullError
from retold.errors import RetoldError
from retold.service.configuration import Configuration
from retold.service.roles import NO_MODEL, STOP_SECONDS, Role

# A process that dies at once is not started again faster than this.
RESTART_SECONDS = 1
TICK_SECONDS = 0.1

log = logging.getLogger(__name__)


class _Child:
    def __init__(self, role: Role, configuration: Configuration, listener: socket.socket | None) -> None:
        self.role = role
        self.holder = secrets.token_hex(8)
        self.started = time.monotonic()
        sockets = [listener.fileno()] if listener and role == "web" else []
        # Its input stays open for as long as this process lives, and it stops when that closes.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "retold.service.child", role, self.holder, *map(str, sockets)],
            stdin=subprocess.PIPE,
            bufsize=0,
            pass_fds=sockets,
            process_group=0,
            # numpy's threads wait for each other by spinning, which is slow when the lanes share the cores.
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        )
        self._configuration = configuration
        log.info("started %s as process %d", role, self.process.pid)

    def begin(self) -> None:
        assert self.process.stdin
        with suppress(BrokenPipeError):
            self.process.stdin.write(self._configuration.model_dump_json().encode() + b"\n")

    def end(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(max(0, deadline - time.monotonic()))
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()


class Supervisor:
    def __init__(self, configuration: Configuration, database: Database, listener: socket.socket | None = None) -> None:
        self._configuration = configuration
        self._database = database
        self._listener = listener
        self._children: dict[Role, _Child] = {}
        self._stopping = False

    def run(self, roles: Sequence[Role]) -> None:
        """Returns after SIGTERM or Ctrl-C. Unfinished work goes back to the queue."""
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._stop)
        try:
            for role in roles:
                self._start(role)
            renewed = 0.0
            while not self._stopping:
                self._restart_dead()
                if time.monotonic() - renewed > LEASE_SECONDS / 5:
                    renewed = time.monotonic()
                    self._renew()
                time.sleep(TICK_SECONDS)
        finally:
            self._end_all()

    def _stop(self, *_: object) -> None:
        self._stopping = True

    def _start(self, role: Role) -> None:
        self._children[role] = child = _Child(role, self._configuration, self._listener)
        self._renew()
        child.begin()

    def _restart_dead(self) -> None:
        for role, child in list(self._children.items()):
            status = child.process.poll()
            if status == NO_MODEL:
                raise RetoldError("no_model", "The service stopped because its model could not be loaded.")
            if status is None or time.monotonic() - child.started < RESTART_SECONDS:
                continue
            log.warning("%s ended with status %d", role, status)
            child.end(deadline=0)
            del self._children[role]
            self._renew(ended=[child], crashed=status != -signal.SIGTERM)
            self._start(role)

    def _end_all(self) -> None:
        children, self._children = list(self._children.values()), {}
        for child in children:
            child.process.terminate()
        deadline = time.monotonic() + STOP_SECONDS + 1
        for child in children:
            child.end(deadline)
        self._renew(ended=children)
        log.info("stopped")

    def _renew(self, ended: Sequence[_Child] = (), *, crashed: bool = False) -> None:
        try:
            with self._database.write(ring=bool(ended)) as session:
                for child in ended:
                    end_lease(session, child.holder, crashed=crashed)
                renew(session, {child.holder: role for role, child in self._children.items() if role != "web"})
                sweep(session)
        except (DiskFullError, OperationalError):
            log.error("the leases could not be renewed: the disk is full, or the database is busy or out of reach")
