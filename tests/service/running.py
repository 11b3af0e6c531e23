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

from retold.archive.database import Database
from retold.archive.keys import add_key
from retold.client import Client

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


class Service:
    def __init__(self, folder, *options, command="serve", port=0, **variables):
        self.folder = folder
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
        with Database(self.folder) as database, database.write() as session:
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
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def _await(self, condition):
        def running():
            assert self.process.poll() is None, self.log
            return condition()

        return eventually(running)
