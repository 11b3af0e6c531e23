"""Times the reports: how long each takes to make, and how soon its page can be used.

Run it from the repository's root: python -m tests.benchmarks.pages
"""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from retold.report.rendering import render_overview, render_report
from retold.report.view import View
from tests.report import examples
from tests.report.browsing import launch

LOADS = 3
# From the start of navigation until a frame has been drawn, with the first match beside its source if there is one.
USABLE = """async () => {
  document.getElementById("next")?.click();
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() / 1000;
}"""


def seconds_to_usable(browser, path):
    page = browser.new_page()
    page.goto(path.as_uri())
    seconds = page.evaluate(USABLE)
    page.close()
    return seconds


def main():
    cases = [
        ("2 pages, 6 matches", render_report, examples.thesis(1000, 6)),
        ("300 pages, 1,000 matches", render_report, examples.thesis()),
        ("overview of 500", render_overview, examples.large_class()),
    ]
    render_report(examples.essay(), "html", View())  # The templates load once for each process.
    print(f"{'':26}{'format':8}{'size':>10}{'render':>10}{'usable':>10}")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser, path = launch(playwright), Path(folder, "page.html")
        for name, render, subject in cases:
            for format in ("html", "pdf"):
                start = time.perf_counter()
                rendered = render(subject, format, View())
                line = f"{name:26}{format:8}{len(rendered) / 1000:>7,.0f} kB{time.perf_counter() - start:>8.2f} s"
                if format == "html":
                    path.write_bytes(rendered)
                    line += f"{statistics.median(seconds_to_usable(browser, path) for _ in range(LOADS)):>8.2f} s"
                print(line, flush=True)
        browser.close()


if __name__ == "__main__":
    main()
