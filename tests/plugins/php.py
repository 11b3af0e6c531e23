"""Runs PHP against the plugins' client."""

import json
import subprocess
from pathlib import Path

from tests.service.running import PATIENCE


def php(code, **given):
    """With no php.ini, and so with no extension that a host might lack."""
    command = ["php", "-n", str(Path(__file__).with_name("driver.php"))]
    run = subprocess.run(command, input=json.dumps([code, given]), capture_output=True, text=True, timeout=PATIENCE)
    assert run.returncode == 0, run.stdout + run.stderr
    return json.loads(run.stdout)
