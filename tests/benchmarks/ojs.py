"""Times the OJS plugin's pages, and an author's submission with the plugin off, and with a service that hangs.

Run it from the repository's root, after `make plugins`: OJS_SITE=/path/to/ojs python -m tests.benchmarks.ojs
"""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.ojs import papers
from tests.ojs.journal import Journal
from tests.ojs.site import ARCHIVE, Site
from tests.plugins.relay import HANG, Relay
from tests.service.running import Service

RUNS = 5


def show(name, calls):
    """The first call is not counted, as it fills OJS's caches."""
    seconds = []
    for call in calls:
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    print(f"{name:52}{statistics.median(seconds[1:]) * 1000:>7.0f} ms")


def submissions(journal):
    for _ in range(RUNS + 1):
        paper = journal.author.draft()
        paper.upload("A short manuscript.")
        yield paper.submit


def measure(site, service, relay):
    site.do("install", str(ARCHIVE))
    journal = Journal(site, "Timed", manager=("Maya Okafor", "Journal manager"), author=("Arun Mehta", "Author"))

    def page(name, path, **query):
        show(name, [partial(journal.manager.ask, "GET", path, params=query)] * (RUNS + 1))

    page("The editorial dashboard, plugin off", "dashboard/editorial")
    with site.configured("[queues]\njob_runner = On"):
        show("Submitting, plugin off", submissions(journal))
    site.do("enable", journal.id, True)
    journal.join(service, relay.url)
    journal.configure()
    journal.manager.submit("\n\n".join(papers.ARTICLE))
    paper = journal.author.submit(papers.docx(papers.MANUSCRIPT), name="manuscript.docx")
    journal.settle()
    page("The editorial dashboard, plugin on", "dashboard/editorial")
    page("A submission's scores", "retold/files", **paper.naming())
    page("The report", "retold/report", **paper.naming())
    page("The PDF", "retold/report", **paper.naming(), format="pdf")
    page("The settings form", "retoldSettings/form")
    relay.fault = HANG
    with site.configured("[queues]\njob_runner = On"):
        show("Submitting, plugin on, while the service hangs", submissions(journal))


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        Service(Path(scratch, "data")) as service,
        Site(Path(scratch)) as site,
        Relay(service.port) as relay,
    ):
        measure(site, service, relay)


if __name__ == "__main__":
    main()
