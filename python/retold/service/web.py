"""Serves the API with gunicorn, on a socket that outlives it: a restart turns no caller away."""

import logging
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from retold.service.api.app import create_app
from retold.service.configuration import Configuration
from retold.service.roles import STOP_SECONDS
from retold.service.store import connect

# For each process. Slow uploads and long PDFs each take one.
THREADS = 16


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.propagate = True

    def warning(self, msg: str, *args: Any, **kwargs: Any) -> None:
        # gunicorn quotes a malformed request's headers, and one of them is the key.
        super().warning(*(("Invalid request",) if msg.startswith("Invalid request") else (msg, *args)), **kwargs)


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, configuration: Configuration, listener: int) -> None:
        self._configuration = configuration
        self._listener = listener
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._listener}",
            "workers": self._configuration.web_processes,
            "worker_class": "gthread",
            "threads": THREADS,
            "graceful_timeout": STOP_SECONDS,
            "preload_app": True,
            "logger_class": _Logger,
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        # The database connects at its first use, which comes after the fork.
        return create_app(self._configuration, connect(self._configuration))
