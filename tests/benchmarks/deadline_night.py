"""500 essays from 20 clients, while the web process and the worker are each killed five times.

python -m tests.benchmarks.deadline_night
"""

import tempfile
from pathlib import Path

from tests.service.deadline import deadline_night
from tests.service.running import Service

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Service(Path(scratch, "data")) as service:
        print(deadline_night(service, essays=500, clients=20, kills=5, classes=10, patience=3600))
