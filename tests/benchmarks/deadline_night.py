"""500 essays while things break.

python -m tests.benchmarks.deadline_night           20 clients; the web process and the worker are killed five times
python -m tests.benchmarks.deadline_night outage    two workers; PostgreSQL crashes and Redis is flushed
"""

import argparse
import tempfile
from pathlib import Path

from tests.service.deadline import deadline_night
from tests.service.outage import outage
from tests.service.running import Service
from tests.service.servers import Servers

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trouble", nargs="?", choices=["kills", "outage"], default="kills")
    with tempfile.TemporaryDirectory() as scratch:
        if parser.parse_args().trouble == "outage":
            with Servers(durable=True) as servers:
                print(outage(servers, Path(scratch), essays=500, classes=10, patience=3600))
        else:
            with Service(Path(scratch, "data")) as service:
                print(deadline_night(service, essays=500, clients=20, kills=5, classes=10, patience=3600))
