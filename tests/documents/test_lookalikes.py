import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retold.documents.lookalikes import repair
from retold.documents.reader import read_text
from tests.documents.builders import PROSE, codes

RUSSIAN = "Бобры меняют долину сильнее, чем любое другое животное, а их плотины с годами замедляют реку."
GREEK = "Οι κάστορες αλλάζουν το τοπίο περισσότερο από κάθε άλλο ζώο του ποταμού."


@pytest.mark.parametrize(
    ("text", "letters", "twins"),
    [(PROSE, "aeopcB", "аеорсВ"), (PROSE, "oTB", "οΤΒ"), (RUSSIAN, "аеорс", "aeopc"), (GREEK, "οΟ", "oO")],
)
def test_disguised_text_is_mended_towards_its_own_script(text, letters, twins):
    disguised = text.translate(str.maketrans(letters, twins))
    assert repair(disguised) == text
    assert "look_alikes" in codes(read_text(disguised))


@pytest.mark.parametrize(
    "text",
    [
        RUSSIAN,
        GREEK,
        "Бобри змінюють долину, і їхні греблі сповільнюють річку. Це описано в PDF та на сайті BBC.",
        "The Russian words а, с, о and сор look Latin, as does the Greek ο.",
        "TNFα binds IκB, E = hν, p = ρgh, 5 μm, 10 kΩ, ΔT, and weights λx, θj, ηjk and βij for λM.",
        "Hy\xadphen\xadation is in\xadvis\xadible. Auf\u200clage, Schilf\u200cinsel, Kauf\u200cleute.",
        "می\u200cخواهم کتاب\u200cها را نمی\u200cدانم क्\u200dष 👩\u200d🔬 ภาษา\u200bไทย\u200bง่าย\u200bมาก",
    ],
)
def test_honest_text_is_left_alone(text):
    assert repair(text) == text
    assert "look_alikes" not in codes(read_text(text))


def test_a_russian_quotation_beside_a_disguise_is_left_alone():
    assert repair(f"{PROSE.replace('a', 'а')} {RUSSIAN}") == f"{PROSE} {RUSSIAN}"


def test_invisible_characters_in_words_stay_but_raise_the_notice():
    text = PROSE.replace("er", "e\u200br")
    assert repair(text) == text
    assert codes(read_text(text)) == ["look_alikes"]


@settings(derandomize=True, deadline=None)
@given(st.text("aeodgаеождοαλİß \u200b\u0301.\n𐌲"))
def test_repair_changes_only_letters_and_keeps_the_length(text):
    assert all(a == b or (a.isalpha() and b.isalpha()) for a, b in zip(text, repair(text), strict=True))
