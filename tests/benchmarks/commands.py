"""Times the command line as whole processes, and the library in a warm one.

Run it from the repository's root: python -m tests.benchmarks.commands
"""

import os
import statistics
import tempfile
import timeit
from pathlib import Path

import retold
from tests.benchmarks.processes import RETOLD, measure
from tests.detection.writing import GERMAN, REWORDED, SOURCE, essay
from tests.service.essays import jumble

SAMPLES = Path(__file__).parents[1] / "samples"


def timed(name, action, runs=5):
    print(f"  {name:<44} {statistics.median(timeit.repeat(action, number=1, repeat=runs)):6.2f} s")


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
        timed("retold check, the sample class", check, runs=1)
        timed("the same again", check)
        timed("retold compare, a Word file and a source", command("compare", *pair, "--no-cache"))
        essay_file = SAMPLES / "class" / "amara-nwosu.txt"
        timed("retold compare, a text file and a source", command("compare", essay_file, pair[1], "--no-cache"))
        longer = [Path(folder, f"{seed}.txt") for seed in range(2)]
        for file in longer:
            file.write_text(jumble(file.name, 1000))
        timed("retold compare, 1,000 words each", command("compare", *longer, "--no-cache"), runs=3)
        retold.compare(GERMAN, GERMAN[:200], cache=False)
        # Once, as a second call would find the sentences in memory.
        timed("retold.compare(), 100 words each", lambda: retold.compare(essay(REWORDED), SOURCE, cache=False), runs=1)


if __name__ == "__main__":
    main()
