import retold
from retold import Settings
from retold.detection.dlpdm import prepare
from retold.documents.document import Document
from tests.detection.writing import AFTER, BEFORE, LIGHTHOUSE, REWORDED


def compare(text, **settings):
    return retold.compare(text, LIGHTHOUSE, Settings(method="dlpdm", **settings))


def test_text_is_lemmatised_and_lower_cased_and_keeps_the_rest():
    assert prepare(Document(text="The 3 keepers were climbing, and they counted the steps."))[1][1] == (
        "the 3 keeper be climb, and they count the step."
    )


def test_each_paraphrased_sentence_is_a_match_of_its_own():
    report = compare(f"{REWORDED} {AFTER}")
    assert len(report.matches) >= 3
    assert all(match.end <= len(REWORDED) and match.strength > 0.655 for match in report.matches)


def test_sentences_are_compared_only_in_documents_that_are_alike():
    text = f"{BEFORE} {AFTER} {LIGHTHOUSE.split('. ')[1]}."
    assert compare(text, document_threshold=0.95).matches == []
    assert [match.kind for match in compare(text, document_threshold=0).matches] == ["copied"]


def test_a_higher_sentence_threshold_flags_less():
    assert compare(REWORDED, sentence_threshold=0.95).score < compare(REWORDED).score
