"""Runs real PostgreSQL and Valkey servers on loopback. `make servers` installs them."""

import itertools
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.service.running import PATIENCE, eventually

PROGRAMS = Path(os.environ.get("TEST_SERVERS") or Path(__file__).parents[2] / ".servers").resolve() / "bin"


class Servers:
    def __init__(self, *, durable=False):
        """Unless they are durable, commits outlive a crash of PostgreSQL but not one of the machine."""
        assert (PROGRAMS / "postgres").exists(), f"PostgreSQL is not in {PROGRAMS}. Run: make servers"
        self._folder = Path(tempfile.mkdtemp(prefix="retold-servers-"))
        self._password, self._names, self._durable = secrets.token_hex(12), itertools.count(), durable
        self._postgres_port, self._valkey_port = _free_ports(2)
        self._processes = {}
        (self._folder / "password").write_text(self._password)
        self._as = {}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self._folder, self._folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)

    def __enter__(self):
        try:
            self._start("initdb", "-D", "pg", "-U", "retold", "--pwfile=password", "-A", "password", "-N", "-E", "UTF8")
            assert self._processes["initdb"].wait(PATIENCE) == 0, self.log
            self.start_postgres()
            self.start_valkey()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for program, process in self._processes.items():
            process.send_signal(signal.SIGQUIT if program == "postgres" else signal.SIGKILL)
            process.wait(PATIENCE)
        shutil.rmtree(self._folder)

    @property
    def log(self):
        return (self._folder / "log").read_text()

    @property
    def redis_url(self):
        return f"redis://:{self._password}@127.0.0.1:{self._valkey_port}/0"

    def database_url(self, name):
        return f"postgresql://retold:{self._password}@127.0.0.1:{self._postgres_port}/{name}"

    def new_store(self):
        """The variables that name an empty database, and Valkey."""
        name = f"archive{next(self._names)}"
        with psycopg.connect(self.database_url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return {"RETOLD_DATABASE_URL": self.database_url(name), "RETOLD_REDIS_URL": self.redis_url}

    def start_postgres(self):
        options = ["-h", "127.0.0.1", "-k", "", "-p", self._postgres_port, *([] if self._durable else ["-F"])]
        self._start("postgres", "-D", "pg", *options)
        self._await("postgres", lambda: psycopg.connect(self.database_url("postgres")).close())

    def crash_postgres(self):
        """Every connection breaks, nothing more is written, and the next start must recover from the log."""
        self._processes["postgres"].send_signal(signal.SIGQUIT)
        self._processes["postgres"].wait(PATIENCE)

    def start_valkey(self):
        options = ["--bind", "127.0.0.1", "--port", self._valkey_port, "--requirepass", self._password, "--save", ""]
        self._start("valkey-server", *options)
        self._await("valkey-server", self.flush_valkey)

    def stop_valkey(self):
        self._processes["valkey-server"].kill()
        self._processes["valkey-server"].wait(PATIENCE)

    def flush_valkey(self):
        with redis.Redis.from_url(self.redis_url) as connection:
            connection.flushall()

    def _start(self, program, *arguments):
        with (self._folder / "log").open("a") as log:
            command = [PROGRAMS / program, *map(str, arguments)]
            self._processes[program] = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log, **self._as)

    def _await(self, program, call):
        def answers():
            assert self._processes[program].poll() is None, self.log
            try:
                call()
            except (psycopg.OperationalError, redis.ConnectionError):
                return False
            return True

        eventually(answers)


def _free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports
