"""Times retold check on papers that it has not seen, beside the thesis's pipeline, and on a thesis against them.

Run it from the repository's root: python -m tests.benchmarks.papers [FOLDER [THESIS]]
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.processes import RETOLD, measure

SAMPLES = Path(__file__).parents[1] / "samples"
ENCODE = """
import sys, time
from pathlib import Path
from retold.checking.checker import Checker
from retold.documents.reader import read_text
document, checker = read_text(Path(sys.argv[1]).read_text()), Checker()
checker.warm()
began = time.perf_counter()
checker.encode(document, "passages")
print(time.perf_counter() - began)
"""


def check(cache, *arguments):
    cost = measure(RETOLD, "check", *arguments, "--format", "json", RETOLD_CACHE_DIR=cache)
    return cost, json.loads(cost.output)["reports"]


def show(name, cost, remark=""):
    print(f"  {name:<44} {cost.seconds:7.1f} s {cost.megabytes:6,.0f} MB  {remark}", flush=True)


def time_papers(cache, papers):
    ours, reports = check(cache, papers)
    print(f"{len(reports)} papers, {sum(report['words'] for report in reports):,} words")
    show("retold check", ours)
    theirs = measure(sys.executable, "-m", "tests.benchmarks.thesis_pipeline", papers)
    show("the thesis's pipeline", theirs, theirs.output.decode().strip())
    print(f"  Retold has {theirs.seconds / ours.seconds:.2f} times the throughput")


def time_thesis(cache, papers, thesis):
    """The cache holds the papers by now."""
    whole, (report,) = check(cache, thesis, "--against", papers)
    print(f"A thesis of {report['words']:,} words")
    show("against the stored papers", whole)
    text = Path(cache, "thesis.txt")
    text.write_text(report["text"])
    encoding = float(measure(sys.executable, "-c", ENCODE, text).output)
    print(f"  encoding it alone takes {encoding:.1f} s, so the check takes {whole.seconds / encoding:.2f} times that")
    text.write_text(report["text"][: len(report["text"]) // 10])
    tenth, _ = check(cache, text, "--against", papers)
    growth = f"{whole.seconds / tenth.seconds:.1f} times the time, {whole.megabytes / tenth.megabytes:.1f} the memory"
    show("its first tenth", tenth, f"the whole takes {growth}")


def main(papers=SAMPLES / "class", thesis=SAMPLES / "sources" / "the-quiet-high-street.txt"):
    with tempfile.TemporaryDirectory() as cache:
        time_papers(cache, papers)
        time_thesis(cache, papers, thesis)


if __name__ == "__main__":
    main(*sys.argv[1:])
