import os
import select
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from retold.documents.reader import Reader
from retold.errors import UnreadableError
from tests.documents.builders import PROSE, docx, page_picture, run, saved

SCAN = saved(page_picture(), "PNG")


@pytest.fixture
def faulty_tesseract(tmp_path, monkeypatch):
    """No small file is known to hang or crash a parser, so a stand-in for Tesseract does it."""

    def install(commands):
        script = tmp_path / "tesseract"
        script.write_text(f"#!/bin/sh\n{commands}\n")
        script.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


def test_a_file_that_crashes_the_extractor_fails_alone(faulty_tesseract):
    faulty_tesseract("kill -SEGV $PPID")
    with Reader() as reader:
        with pytest.raises(UnreadableError, match="crashed"):
            reader.read(SCAN, ".png")
        assert reader.read(PROSE.encode(), ".md").text == PROSE


def test_a_file_that_hangs_the_extractor_fails_alone(faulty_tesseract):
    faulty_tesseract("exec sleep 600")
    with Reader(seconds=5) as reader:
        with pytest.raises(UnreadableError, match="time limit of 5 seconds"):
            reader.read(SCAN, ".png")
        assert reader.read(b'"Still reading"', ".json").text == "Still reading"


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the process ends only after its file.")
def test_a_hung_extraction_dies_with_its_killed_parent(faulty_tesseract, tmp_path):
    pipe = tmp_path / "alive"
    os.mkfifo(pipe)
    faulty_tesseract(f"exec sleep 60 > {pipe}")
    (tmp_path / "scan.png").write_bytes(SCAN)
    script = "from retold.documents.reader import Reader; Reader().read(open('scan.png', 'rb').read(), '.png')"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as parent, pipe.open() as alive:
        parent.kill()
        # The pipe becomes readable when the last process that holds it has gone.
        assert select.select([alive], [], [], 30)[0]


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from retold.documents.reader import Reader\n"
        "with open('runs', 'a') as runs: runs.write('x')\n"
        "with Reader() as reader: print(reader.read(b'# Dams', '.md').text)"
    )
    assert subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True).stdout == b"Dams\n"
    assert (tmp_path / "runs").read_text() == "x"


def test_threads_each_get_their_own_text(reader):
    texts = [f"Essay number {number}" for number in range(8)]
    with ThreadPoolExecutor(2) as threads:
        documents = threads.map(lambda text: reader.read(docx(f"<w:p>{run(text)}</w:p>"), ".docx"), texts)
    assert [document.text for document in documents] == texts
