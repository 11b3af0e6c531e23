"""Finds the parts of a document that are not its author's own prose."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from retold.documents.document import Document
from retold.documents.words import Span
from retold.documents.zones.bibliography import find_bibliography
from retold.documents.zones.boilerplate import find_boilerplate
from retold.documents.zones.citations import find_citations
from retold.documents.zones.not_prose import find_not_prose
from retold.documents.zones.quotations import credible_quotations, find_quotations


@dataclass(frozen=True)
class Zones:
    """Each list is in order, and its spans are apart. Those of different lists may overlap."""

    marked: list[Span]
    """All that is set off as a quotation."""
    quoted: list[Span]
    """The part of that which is quoted as an honest writer quotes."""
    bibliography: list[Span]
    boilerplate: list[Span]
    not_prose: list[Span]
    citations: list[Span]


# Weak, so that the cache never keeps an erased document's text alive.
_FOUND: WeakKeyDictionary[Document, Zones] = WeakKeyDictionary()


def find_zones(document: Document) -> Zones:
    zones = _FOUND.get(document)
    if zones is None:
        citations, marked = find_citations(document.text), find_quotations(document)
        zones = _FOUND[document] = Zones(
            marked=marked,
            quoted=credible_quotations(document, marked, citations),
            bibliography=find_bibliography(document),
            boilerplate=find_boilerplate(document),
            not_prose=find_not_prose(document.text, citations),
            citations=citations,
        )
    return zones
