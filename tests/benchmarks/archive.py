"""How well and how quickly the index finds planted sources among 100,000 essays, and what the worker then takes.

python -m tests.benchmarks.archive fill FOLDER TEXTS [--essays N]
python -m tests.benchmarks.archive search FOLDER [--graph]
python -m tests.benchmarks.archive serve FOLDER

Each line of TEXTS is one theme in JSON: {"submissions": {name: text}, "sources": {name: text}, "cases": [{"document":
name, "start": offset, "end": offset, "source": name}]}. After `retold move`, set RETOLD_DATABASE_URL to search there.
--graph then has it search as it would in an archive too large for memory.
"""

import argparse
import json
import re
import statistics
import time
from pathlib import Path

from sqlalchemy import func, select, update

import retold.archive.graph
from retold.archive.codes import load_codes
from retold.archive.index import Index
from retold.archive.tables import CollectionRow, DocumentRow
from retold.checking.checker import Checker
from retold.service.configuration import configure
from retold.service.roles import WORKER_ROLES
from retold.service.store import open_store
from retold.service.work.encoding import index_fingerprint
from tests.benchmarks import filler
from tests.benchmarks.service import PATIENCE, report_on, seconds
from tests.service.running import Service, peak_bytes

# A document with this many windows has about 1,000 words.
ESSAY_WINDOWS = range(35, 60)


def fill(folder, texts, essays):
    with open_store(configure(data_dir=folder)) as database, texts.open(newline="\n") as lines:
        filler.fill(database, [json.loads(line) for line in lines], essays)


def search(folder, graph):
    if graph:
        retold.archive.graph.MOST_HELD = -1
    planted = json.loads((folder / filler.PLANTED).read_text())
    with open_store(configure(data_dir=folder), create=False) as database:
        with database.read() as session:
            fingerprint = session.get_one(DocumentRow, 1).indexed_with
            collections = set(session.scalars(select(CollectionRow.key).where(CollectionRow.id != "new")))
            codes = load_codes(session, {case["document"] for case in planted}, fingerprint)
            count = session.scalar(select(func.count(DocumentRow.key)))
        index, proposed, times = Index(database, fingerprint), {}, {}
        print(f"{count:,} documents. Reading the index at a start: {seconds(index.refresh):.1f} s")
        index.propose(planted[0]["document"], collections)
        for key in codes:
            began = time.perf_counter()
            index.refresh()
            proposed[key] = index.propose(key, collections)
            times[key] = time.perf_counter() - began
    hits = [case["source"] in proposed[case["document"]] for case in planted]
    reachable = [hit for hit, case in zip(hits, planted, strict=True) if case["exhaustive"]]
    print(
        f"Of {len(planted)} planted sources, an exhaustive search finds {len(reachable)}. The index finds"
        f" {sum(reachable)} of those, {statistics.mean(reachable):.1%} (target 98%), and {sum(hits)} in all"
    )
    essays = [times[key] for key, data in codes.items() if len(data) in ESSAY_WINDOWS]
    print(
        f"Candidates for about 1,000 words: median {statistics.median(essays):.2f} s, slowest {max(essays):.2f} s of"
        f" {len(essays)} (target 0.5 s). For the longest document: {max(times.values()):.2f} s"
    )


def serve(folder):
    # The filler has no text that could be encoded again, so it passes for the work of whatever model is installed.
    with open_store(configure(data_dir=folder), create=False) as database, database.write() as session:
        session.execute(update(DocumentRow).values(indexed_with=index_fingerprint(Checker())))
    with Service(folder) as service:
        client = service.client(filler.TENANT_ID)
        client.put_collection("class")
        service.await_model()
        for seed in range(2):
            client.wait("class", PATIENCE)
            wait = seconds(report_on, client, seed)
        client.wait("class", PATIENCE)
        memory = sum(peak_bytes(service.pid(role)) for role in WORKER_ROLES)
        print(f"From upload to report: {wait:.1f} s. The worker's processes: {memory / 1e9:.2f} GB (target 4 GB)")
        print(f"Erasing its class: {seconds(client.delete_collection, 'class'):.2f} s")
        assert not re.search("index .* took", service.log), "the index was built again"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for run in (search, serve, fill):
        command = commands.add_parser(run.__name__)
        command.set_defaults(run=run)
        command.add_argument("folder", type=Path)
        if run is search:
            command.add_argument("--graph", action="store_true")
    command.add_argument("texts", type=Path)
    command.add_argument("--essays", type=int, default=100_000)
    arguments = vars(parser.parse_args())
    arguments.pop("run")(**arguments)
