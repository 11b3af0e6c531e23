"""DLPDM, as Vrbanec's thesis (2025) defines it: whole documents first, then every pair of their sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from retold.detection.entry import Entry
from retold.detection.finding import Finding, Kind, Link
from retold.documents.document import Document
from retold.documents.plain import plain
from retold.documents.words import Span
from retold.encoder.vectors import Vectors, unit
from retold.settings import Settings

_WORD = re.compile(r"\w+")
_LEMMA_LANGUAGES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}


def prepare(document: Document) -> tuple[list[Span], list[str]]:
    """What to embed: the whole document, then each sentence. Stop words, numbers and punctuation stay."""
    language = document.language or ""
    language = _LEMMA_LANGUAGES.get(language, language)

    def lemma(word: re.Match[str]) -> str:
        return simplemma.lemmatize(word[0], language).lower() if language in SUPPORTED_LANGUAGES else word[0].lower()

    sentences = [_WORD.sub(lemma, plain(document.mended[start:end])) for start, end in document.sentences]
    if not sentences:
        return [], []
    return [(0, len(document.text)), *document.sentences], [" ".join(sentences), *sentences]


def word_tiling(words: Counter[str], source_words: Counter[str]) -> float:
    """With a shortest match of one, greedy word tiling covers the words that both sentences hold."""
    return 2 * (words & source_words).total() / max(1, words.total() + source_words.total())


def dlcpm(cosine: float, words: Counter[str], source_words: Counter[str]) -> float:
    """Equation 43."""
    size, source_size = words.total(), source_words.total()
    tiling = word_tiling(words, source_words)
    length = max(0, 1 - 2 * abs(size - source_size) / max(1, size + source_size))
    return float(np.sqrt((2 * cosine**2 + tiling**4 + length**2) / 4))


def find_sentences(
    checked: Sequence[Entry], pool: Sequence[Entry], vectors: Mapping[str, Vectors], settings: Settings
) -> Iterator[list[Finding]]:
    """The findings of each checked document in turn: for each sentence, its best paraphrase in each source."""

    @cache
    def words(entry: Entry) -> list[Counter[str]]:
        return [Counter(_WORD.findall(sentence)) for sentence in prepare(entry.document)[1]]

    def compare(entry: Entry, source: Entry) -> Iterator[Finding]:
        # The thesis does not know templates. They skip its first step, or a prompt in an essay would never be seen.
        if source.role != "template" and rows[entry.id][0] @ rows[source.id][0] <= settings.document_threshold:
            return
        # Below this cosine not even two equal sentences would pass.
        hopeless = np.sqrt(max(0, 2 * settings.sentence_threshold**2 - 1))
        for i in range(1, len(rows[entry.id])):
            cosines = (rows[source.id] @ rows[entry.id][i]).clip(min=0)
            best, j = 0.0, 0
            for other in 1 + np.argsort(-cosines[1:], kind="stable"):
                if cosines[other] < hopeless or (cosines[other] ** 2 + 1) / 2 <= best**2:
                    break
                best, j = max((best, j), (dlcpm(cosines[other], words(entry)[i], words(source)[other]), int(other)))
            if best > settings.sentence_threshold:
                (start, end), (first, last) = vectors[entry.id].spans[i], vectors[source.id].spans[j]
                link = Link(start=start, end=end, source_start=first, source_end=last)
                kind: Kind = "reworded" if entry.document.language == source.document.language else "translated"
                if _WORD.findall(entry.document.mended[start:end].lower()) == _WORD.findall(
                    source.document.mended[first:last].lower()
                ):
                    kind = "copied"
                yield Finding(**dict(link), source=source.id, kind=kind, strength=round(best, 3), sentences=(link,))

    rows = {entry.id: unit(vectors[entry.id].rows.astype(np.float32)) for entry in pool}
    sources = sorted((entry for entry in pool if len(rows[entry.id])), key=lambda entry: entry.id)
    for entry in checked:
        others = [source for source in sources if len(rows[entry.id]) and not entry.same_work(source)]
        yield [finding for source in others for finding in compare(entry, source)]
