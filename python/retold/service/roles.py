"""The service's processes, and what they and their supervisor agree on."""

from typing import Literal

Role = Literal["web", "clerk", "quick", "slow"]

WORKER_ROLES: tuple[Role, ...] = ("clerk", "quick", "slow")

NO_MODEL = 78
"""The exit status of a process that it is no use to start again."""

# How long requests that have begun may take to end. Docker waits 10 seconds before it kills.
STOP_SECONDS = 8
