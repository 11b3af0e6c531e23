"""Runs a program to its end, and says what that took."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

RETOLD = Path(sys.executable).with_name("retold")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: bytes


def measure(*command, **variables):
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(errors.read().decode())
        return Cost(seconds, usage.ru_maxrss / 1024, output.read())
