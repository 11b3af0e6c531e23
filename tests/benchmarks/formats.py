"""Times the reading of each format, for a text and for one ten times as long.

Run it from the repository's root: python -m tests.benchmarks.formats
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.processes import measure
from tests.documents import builders
from tests.documents.builders import PROSE

PARAGRAPHS = 200
SCANNED_PAGES = 1
READ = """
import sys, time
from pathlib import Path
from retold.documents.reader import Reader
file = Path(sys.argv[1])
with Reader() as reader:
    reader.read(b"<p>This starts the reading process.</p>", ".html")
    began = time.perf_counter()
    document = reader.read(file.read_bytes(), file.suffix)
    print(time.perf_counter() - began, len(document.words))
"""


def paragraphs(count):
    words, generator = PROSE.split(), random.Random(0)
    return [" ".join(generator.sample(words, len(words))).capitalize() + "." for _ in range(count)]


def each(template, texts):
    return "".join(template % text for text in texts)


def pdf(texts):
    pages = (texts[first : first + 8] for first in range(0, len(texts), 8))
    return builders.pdf(*("".join(builders.typeset(t, 760 - 85 * i) for i, t in enumerate(page)) for page in pages))


def scan(texts):
    first, *rest = (builders.page_picture(text) for text in texts[: len(texts) * SCANNED_PAGES // PARAGRAPHS])
    return builders.saved(first, "PDF", save_all=True, append_images=rest, resolution=150)


FORMATS = {
    "text.txt": lambda texts: each("%s\n\n", texts).encode(),
    "markdown.md": lambda texts: each("%s\n\n", texts).encode(),
    "latex.tex": lambda texts: each("\\emph{Note} %s\n\n", texts).encode(),
    "json.json": lambda texts: json.dumps(texts).encode(),
    "web.html": lambda texts: each("<p>%s</p>", texts).encode(),
    "rich.rtf": lambda texts: builders.rtf(each("%s\\par ", texts)),
    "word.docx": lambda texts: builders.docx(each("<w:p>%s</w:p>", map(builders.run, texts))),
    "writer.odt": lambda texts: builders.odt(each("<text:p>%s</text:p>", texts)),
    "slides.pptx": lambda texts: builders.pptx(*texts),
    "book.epub": lambda texts: builders.epub(each("<p>%s</p>", texts)),
    "print.pdf": pdf,
    "scan.pdf": scan,
}


def main():
    print(f"{'Reading':14}{'words':>8}{'seconds':>9}{'MB':>6}{'words':>9}{'seconds':>9}{'MB':>6}{'time':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for name, build in FORMATS.items():
            line, times = f"{name:14}", []
            for count in (PARAGRAPHS, 10 * PARAGRAPHS):
                Path(folder, name).write_bytes(build(paragraphs(count)))
                cost = measure(sys.executable, "-c", READ, Path(folder, name))
                seconds, words = map(float, cost.output.split())
                times.append(seconds)
                line += f"{words:8,.0f}{seconds:9.2f}{cost.megabytes:6.0f} "
            print(f"{line}{times[1] / times[0]:5.1f}x", flush=True)


if __name__ == "__main__":
    main()
