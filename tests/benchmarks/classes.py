"""What a large class costs the service: checking it, changing its settings, and erasing.

python -m tests.benchmarks.classes [--sizes N...] [--words N]
"""

import argparse
import tempfile
from pathlib import Path

from retold.service.roles import WORKER_ROLES
from retold.settings import Settings
from tests.benchmarks.service import PATIENCE, seconds
from tests.service.essays import jumble
from tests.service.running import Service, peak_bytes

# One essay in so many takes its first half from the one before.
COPYING = 10


def measure(size, words):
    with tempfile.TemporaryDirectory() as scratch, Service(Path(scratch, "data")) as service:
        client = service.client()
        client.put_collection("class")
        service.await_model()

        def settling(call, *arguments):
            return seconds(call, *arguments) + seconds(client.wait, "class", PATIENCE)

        def hand_in():
            for number in range(size):
                halves = jumble(number - (number % COPYING == 1), words // 2), jumble(f"own{number}", words // 2)
                client.put_document(f"essay{number}", "class", " ".join(halves))

        checking = settling(hand_in)
        memory = sum(peak_bytes(service.pid(role)) for role in WORKER_ROLES)
        print(f"A class of {size:,}, {words} words each: checked in {checking:.1f} s, worker {memory / 1e9:.2f} GB")
        steps = {
            "other levels": settling(client.put_collection, "class", Settings(high_from=0.6)),
            "another sensitivity": settling(client.put_collection, "class", Settings(sensitivity="keen")),
            "the overview": seconds(client.render_overview, "class"),
            "erasing an essay": seconds(client.delete_document, "essay0"),
            "settling after that": seconds(client.wait, "class", PATIENCE),
            "erasing the class": seconds(client.delete_collection, "class"),
        }
        print("  " + ", ".join(f"{step} {taken:.2f} s" for step, taken in steps.items()))
    return checking, memory


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 500, 1000])
    parser.add_argument("--words", type=int, default=64)
    options = parser.parse_args()
    costs = {size: measure(size, options.words) for size in options.sizes}
    if {100, 1000} <= costs.keys():
        time, memory = (large / small for large, small in zip(costs[1000], costs[100], strict=True))
        print(f"1,000 against 100: {time:.1f} times the time, {memory:.1f} times the memory (target 15 for each)")
