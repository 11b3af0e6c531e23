"""Times the command line as whole processes, and the library in a warm one.

Run it from the repository's root: python -m tests.benchmarks.commands
"""

import os
import tempfile
import time
from pathlib import Path

import retold
from tests.benchmarks.processes import RETOLD, measure
from tests.detection.writing import GERMAN, REWORDED, SOURCE, essay

SAMPLES = Path(__file__).parents[1] / "samples"


def timed(name, action):
    began = time.perf_counter()
    action()
    print(f"  {name:<44} {time.perf_counter() - began:6.2f} s")


def command(*arguments):
    return lambda: measure(RETOLD, *arguments)


def main():
    print("The command line and the library")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RETOLD_CACHE_DIR"] = folder
        sources = "--against", SAMPLES / "sources", "--template", SAMPLES / "prompt.txt"
        check = command("check", SAMPLES / "class", *sources, "--out", Path(folder, "pages"))
        pair = SAMPLES / "class" / "ben-carter.docx", SAMPLES / "sources" / "the-quiet-high-street.txt"
        timed("retold --help", command("--help"))
        timed("retold check, the sample class", check)
        timed("the same again", check)
        timed("retold compare, a Word file and a source", command("compare", *pair, "--no-cache"))
        essay_file = SAMPLES / "class" / "amara-nwosu.txt"
        timed("retold compare, a text file and a source", command("compare", essay_file, pair[1], "--no-cache"))
        retold.compare(GERMAN, GERMAN[:200], cache=False)
        timed("retold.compare(), 100 words each, warm", lambda: retold.compare(essay(REWORDED), SOURCE, cache=False))


if __name__ == "__main__":
    main()
