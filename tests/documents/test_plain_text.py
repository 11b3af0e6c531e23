import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retold.documents import limits
from retold.documents.reader import read_text
from tests.documents.builders import PROSE, codes

FRENCH = "L’été dernier, les élèves ont visité un château près de la rivière.\r\nLe billet coûtait 12 €.\r\n"
RUSSIAN = "Бобры меняют долину сильнее, чем любое другое животное. Их плотины замедляют реку."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "utf-16-be"),
        pytest.param(PROSE * 1000 + FRENCH, "utf-8", id="late-utf-8"),
        pytest.param(PROSE * 1000 + "She said “no”.", "cp1252", id="late-cp1252"),
        ("The marks ~{abcd~} and +AGE- and \x1b$B are not escapes.", "utf-8"),
    ],
)
def test_the_text_is_the_decoded_file_unchanged(reader, text, encoding):
    assert reader.read(text.encode(encoding), ".txt").text == text


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(1, 0xD7FF).map(chr) | st.sampled_from("\x01\x1b\r\n~{}+-\ufeff𐌲")).map("".join))
def test_valid_utf8_is_never_misread(reader, text):
    assert reader.read(f"x{text}".encode(), ".txt").text == f"x{text}"


def test_a_text_file_starts_no_process_and_loads_no_parser():
    script = """
import sys
from retold.documents.reader import Reader
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and sys.exit("started"))
Reader().read(b"caf\\xe9 au lait", ".txt")
print([name for name in ("lxml", "iscc_tika", "PIL", "pypdfium2") if name in sys.modules])
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_little_text_raises_a_notice():
    assert codes(read_text("Too short to judge.")) == ["little_text"]
    assert codes(read_text(PROSE)) == []


def test_half_a_surrogate_pair_is_replaced():
    assert read_text("a\ud800b").text == "a\ufffdb"


def test_the_limit_on_words_is_exact(reader, refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", 100)
    assert len(reader.read(b"a " * 100, ".txt").words) == 100
    assert refusal(b"a " * 101, ".txt").code == "too_long"
