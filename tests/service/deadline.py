"""A deadline night: many clients hand in at once while the service's processes are killed."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from retold.client import Client
from retold.service.roles import WORKER_ROLES
from tests.service.essays import jumble
from tests.service.running import eventually


def deadline_night(service, *, essays, clients, kills, classes, patience):
    """Asserts that nothing was lost, done twice or missed by the feed, and returns what happened."""
    key = service.key("night")
    # Each text comes twice, so that reports change after they were first made.
    texts = {f"essay{n}": (f"class{n // 2 % classes}", jumble(n // 2, 32)) for n in range(essays)}
    order = random.Random(0).sample(list(texts), essays)
    seen, sequences, accepted, over = {}, [], [], threading.Event()
    # Uploads are let through in waves, so that each kill of the web process falls among them.
    waves = [threading.Event() for _ in range(kills)]

    def connect():
        return Client(service.url, key, retries=8)

    def hand_in(number):
        with connect() as client:
            for place in range(number, essays, clients):
                waves[place * kills // essays].wait()
                client.put_document(order[place], *texts[order[place]])
                accepted.append(order[place])

    def follow():
        with connect() as client:
            while True:
                last = over.wait(0.2)
                for change in client.changes(sequences[-1] if sequences else 0):
                    before = seen.get(change.id)
                    assert not (before and before.state == "done" and change.document.state != "done")
                    assert not (before and before.report_version > change.document.report_version)
                    seen[change.id] = change.document
                    sequences.append(change.sequence)
                if last:
                    return

    def done():
        return sum(document.state == "done" for document in list(seen.values()))

    with connect() as client, ThreadPoolExecutor(clients + 1) as threads:
        for number in range(classes):
            client.put_collection(f"class{number}")
        tasks = [threads.submit(follow), *(threads.submit(hand_in, number) for number in range(clients))]
        try:
            for wave in waves:
                so_far, finished = len(accepted), done()
                wave.set()
                eventually(lambda so_far=so_far: len(accepted) > so_far, patience)
                service.kill("web")
                eventually(lambda finished=finished: done() > finished + essays // (4 * kills), patience)
                service.kill(*WORKER_ROLES)
            for task in tasks[1:]:
                task.result()
            for number in [*range(classes)] * 2:
                client.wait(f"class{number}", patience)
        finally:
            for event in (*waves, over):
                event.set()
        tasks[0].result()
        final = {name: client.document(name) for name in texts}

    assert sorted(accepted) == sorted(texts)
    assert Counter((document.state, document.level) for document in final.values()) == {("done", "high"): essays}
    assert seen == final
    assert sequences == sorted(set(sequences))
    return f"{essays} essays done, {len(sequences)} changes followed, {kills} kills each of the web and the worker"
