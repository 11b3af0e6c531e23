"""Runs the real service on loopback, the way an administrator does."""

import itertools
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import requests
from sqlalchemy import text

from retold.archive.keys import add_key
from retold.archive.sqlite import Sqlite
from retold.archive.tables import Base
from retold.client import Client
from retold.service.configuration import Configuration
from retold.service.store import connect

RETOLD = str(Path(sys.executable).with_name("retold"))
# Only ends a test that would hang. Nothing is expected to take this long.
PATIENCE = 120

_numbers = itertools.count()


def retold(*arguments, **variables):
    command = [RETOLD, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=PATIENCE)


def eventually(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def bytes_in(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def peak_bytes(pid):
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def configured(folder, variables):
    urls = {name: variables.get(f"RETOLD_{name.upper()}") for name in ("database_url", "redis_url")}
    return Configuration(data_dir=folder, **urls)


def sql(database, statement):
    with database.write() as session:
        result = session.execute(text(statement))
        return result.all() if result.returns_rows else None


def stored(database):
    """Every byte of a data folder, or every value that PostgreSQL can give."""
    if isinstance(database, Sqlite):
        return bytes_in(database.folder)
    with database.read() as session:
        rows = [row for table in [*Base.metadata.tables, "graph"] for row in session.execute(text(f"TABLE {table}"))]
    return b"\n".join(value if isinstance(value, bytes) else str(value).encode() for row in rows for value in row)


class Service:
    def __init__(self, folder, *options, command="serve", port=0, **variables):
        self.folder = folder
        self.variables = {"RETOLD_DATA_DIR": str(folder), **variables}
        self.database = connect(configured(folder, variables))
        number = next(_numbers)
        self._output, self._log = (folder.with_name(f"{folder.name}-{number}.{kind}") for kind in ("out", "log"))
        self._clients = []
        listening = ["--port", str(port)] if command == "serve" else []
        with self._output.open("w") as output, self._log.open("w") as log:
            self.process = subprocess.Popen(
                [RETOLD, command, "--data-dir", str(folder), *listening, *options],
                env=os.environ | variables,
                stdout=output,
                stderr=log,
            )
        if listening:
            self.url = self._await(lambda: re.search(r"listens on (\S+) ", self.output))[1]
            self.port = int(self.url.rpartition(":")[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def output(self):
        return self._output.read_text()

    @property
    def log(self):
        return self._log.read_text()

    def await_model(self):
        self._await(lambda: requests.get(f"{self.url}/health").json()["worker"])

    def key(self, tenant):
        with self.database.write() as session:
            return add_key(session, tenant)

    def client(self, tenant=None, **options):
        """Of a new tenant, unless one is named."""
        self._clients.append(Client(self.url, self.key(tenant or f"tenant{next(_numbers)}"), **options))
        return self._clients[-1]

    def pid(self, role):
        return int(self._await(lambda: re.findall(rf"started {role} as process (\d+)", self.log))[-1])

    def kill(self, *roles):
        """Kills these processes, with any that they forked, and returns when they have been started again."""
        pids = {role: self.pid(role) for role in roles}
        for pid in pids.values():
            os.killpg(pid, signal.SIGKILL)
        self._await(lambda: all(self.pid(role) != pid for role, pid in pids.items()))

    def stop(self):
        for client in self._clients:
            client.close()
        self.database.__exit__()
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def _await(self, condition):
        def running():
            assert self.process.poll() is None, self.log
            return condition()

        return eventually(running)
