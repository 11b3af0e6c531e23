"""How long an essay waits for its report, and how quickly the API answers while the worker is busy.

python -m tests.benchmarks.service [--classmates N] [--essays N] [--calls N]
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from tests.service.essays import jumble
from tests.service.running import Service, eventually

WORDS = 1_000
PATIENCE = 3600


def seconds(call, *arguments, **options):
    began = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - began


def report_on(client, seed):
    client.put_document(f"essay{seed}", "class", jumble(seed, WORDS).encode(), suffix=".txt")
    eventually(lambda: client.document(f"essay{seed}").state == "done", PATIENCE)
    client.report(f"essay{seed}")


def main(classmates, essays, calls):
    with tempfile.TemporaryDirectory() as scratch, Service(Path(scratch, "data")) as service:
        client = service.client()
        client.put_collection("class")
        for seed in range(classmates):
            client.put_document(f"essay{seed}", "class", jumble(seed, WORDS))
        waits = []
        for seed in range(classmates, classmates + essays):
            client.wait("class", PATIENCE)
            waits.append(seconds(report_on, client, seed))
        print(
            f"{WORDS:,}-word essay among {classmates} classmates, from upload to report:"
            f" median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s of {essays} (target 2 s)"
        )

        client.put_collection("theses")
        client.put_document("thesis", "theses", jumble("thesis", 100 * WORDS))
        eventually(lambda: client.document("thesis").state == "checking")
        uploads, reads = [], []
        for number in range(calls):
            essay = jumble(f"busy{number}", WORDS).encode()
            uploads.append(seconds(client.put_document, f"busy{number}", "class", essay, suffix=".txt"))
            reads.append(seconds(client.document, f"busy{number}"))
        assert not client.collection("class").settled, "the worker was not busy throughout"
        for name, times in (("Upload", uploads), ("State read", reads)):
            slow = 1000 * statistics.quantiles(times, n=20)[-1]
            print(f"{name} while the worker is busy: 95th percentile {slow:.0f} ms of {calls} (target 100 ms)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classmates", type=int, default=20)
    parser.add_argument("--essays", type=int, default=5)
    parser.add_argument("--calls", type=int, default=200)
    main(**vars(parser.parse_args()))
