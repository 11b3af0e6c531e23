"""Starts the system's Chromium."""

import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        raise RuntimeError("The page tests need Chromium. On Debian, run: apt install chromium")
    return playwright.chromium.launch(executable_path=path)
