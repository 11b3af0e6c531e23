"""Two workers and a web process that share no disk, while PostgreSQL crashes and Redis is flushed."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from retold.archive.leases import live_roles
from retold.client import Client
from retold.service.roles import WORKER_ROLES
from tests.service.essays import jumble
from tests.service.running import Service, eventually

CLIENTS = 4


def outage(servers, scratch, *, essays, classes, patience):
    """Asserts that nothing was lost or missed by the feed, and returns what happened."""
    store = servers.new_store()
    with ExitStack() as stack:
        workers = [stack.enter_context(Service(scratch / f"worker{n}", command="worker", **store)) for n in range(2)]
        web = stack.enter_context(Service(scratch / "web", "--no-worker", RETOLD_WEB_PROCESSES="1", **store))
        key = web.key("night")
        eventually(lambda: _live(web.database) == 2 * len(WORKER_ROLES), patience)
        client = stack.enter_context(Client(web.url, key, retries=8))
        for number in range(classes):
            client.put_collection(f"class{number}")
        seen, sequences = {}, []

        def follow():
            for change in client.changes(sequences[-1] if sequences else 0):
                seen[change.id] = change.document
                sequences.append(change.sequence)
            return sum(document.state == "done" for document in seen.values())

        def hand_in(number):
            # Twins are sent at the same instant, to two collections: only the index can bring them together.
            with Client(web.url, key, retries=8) as sender:
                sender.put_document(f"essay{number}", f"class{number % classes}", jumble(number // 2, 16))

        threads = stack.enter_context(ThreadPoolExecutor(CLIENTS))
        pairs = random.Random(0).sample(range(0, essays, 2), essays // 2)
        numbers = [number for first in pairs for number in (first, first + 1)]
        sent = [threads.submit(hand_in, number) for number in numbers[: essays // 2]]
        eventually(lambda: follow() >= essays // 8, patience)
        servers.flush_valkey()
        sent += [threads.submit(hand_in, number) for number in numbers[essays // 2 :]]
        eventually(lambda: follow() >= essays // 4, patience)
        unfinished = essays - follow()
        servers.crash_postgres()
        servers.start_postgres()
        for upload in sent:
            upload.result()
        eventually(lambda: follow() == essays, patience)
        eventually(lambda: all(client.collection(f"class{n}").settled for n in [*range(classes)] * 2), patience)
        follow()

        final = {f"essay{number}": client.document(f"essay{number}") for number in range(essays)}
        assert Counter((document.state, document.level) for document in final.values()) == {("done", "high"): essays}
        for number in range(essays):
            assert f"essay{number ^ 1}" in {match.source for match in client.report(f"essay{number}").matches}
        assert seen == final
        assert sequences == sorted(set(sequences))
        assert not any("ended with status" in service.log for service in (web, *workers))
        assert not any(service.folder.exists() for service in (web, *workers))
        checks = [worker.log.count("quick check ") for worker in workers]
    assert unfinished
    assert all(checks)
    return f"{essays} essays done, {unfinished} of them after the crash. The workers made {checks} checks."


def _live(database):
    with database.read() as session:
        return len(live_roles(session))
