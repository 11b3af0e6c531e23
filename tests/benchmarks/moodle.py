"""Times the Moodle plugin's pages: the grading table with and without it, a report, and the overview.

make plugins; MOODLE_SITE=/path/to/a/test/site python -m tests.benchmarks.moodle [--students N]
"""

import argparse
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.moodle.school import COPY, ORIGINAL, School
from tests.moodle.site import Site
from tests.moodle.visitor import PLUGIN
from tests.service.essays import jumble
from tests.service.running import Service

LOADS = 5


def show(name, visitor, address, **query):
    """The median time for the server's whole answer, after one load that fills the caches."""
    seconds = []
    for _ in range(LOADS + 1):
        began = time.perf_counter()
        response = visitor.session.get(address, params=query)
        seconds.append(time.perf_counter() - began)
        response.raise_for_status()
    badges = response.content.count(b"plagiarism-retold-badge ")
    print(
        f"{name:40}{statistics.median(seconds[1:]):>7.2f} s{len(response.content) / 1000:>8,.0f} kB{badges:>5} badges"
    )


def main(students):
    with tempfile.TemporaryDirectory() as scratch, Service(Path(scratch, "data")) as service:
        site, key = Site(scratch), service.key("moodle")
        site.install()
        site.connect(service.url, key)
        with closing(School(site, service.client("moodle"), key)) as school:
            cmid = school.assignment()
            site.crowd(cmid, [ORIGINAL, COPY, *(jumble(seed, 50) for seed in range(students - 2))])
            while any(document.state != "done" for document in school.documents(cmid)):
                site.settle(school.client)
            copy = max(school.documents(cmid), key=lambda document: document.score or 0)
            teacher, plugin = school.tess, site.url + PLUGIN

            print(f"Moodle {site.about().release}, {students} students, each with a short text and a file")
            for on in (0, 1):
                site.config({"enabled": on})
                name = f"grading table, {'with' if on else 'without'} Retold"
                show(name, teacher, f"{site.url}/mod/assign/view.php", id=cmid, action="grading", perpage=-1)
            show("Moodle's page around a report", teacher, f"{plugin}/report.php", id=cmid, document=copy.id)
            show("the report in it", teacher, f"{plugin}/render.php", id=cmid, document=copy.id)
            show("the report as PDF", teacher, f"{plugin}/render.php", id=cmid, document=copy.id, format="pdf")
            show("the class overview", teacher, f"{plugin}/render.php", id=cmid)
            show("the table of documents", teacher, f"{plugin}/overview.php", id=cmid, tab="documents")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    main(parser.parse_args().students)
