"""A class at a glance: its documents by score, its failures, and who shares text with whom."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from retold.report.summary import Summary
from retold.report.view import View

# The most documents in one drawing. More shows weaker links, in a tangle.
LARGEST_GROUP = 8


class Member(NamedTuple):
    document: str
    partner: str | None
    """The one in the group that holds most of this one's text."""
    share: float


class Tie(NamedTuple):
    """Two members, by their place in the group, and the larger share that either has in the other."""

    upper: int
    lower: int
    share: float

    @property
    def reach(self) -> float:
        """How far its arc swings out, where members are ten units apart."""
        return round(5 * math.sqrt(self.lower - self.upper) + 1.5, 2)

    @property
    def weight(self) -> float:
        return round(0.2 + 1.6 * self.share, 2)


@dataclass(frozen=True)
class Group:
    members: list[Member]
    ties: list[Tie]
    outside: bool = False
    """Whether the first member is a source from outside the class."""


class Overview:
    def __init__(self, summaries: Iterable[Summary], view: View) -> None:
        everyone = sorted(summaries, key=lambda s: (not s.scored, -s.score, view.label(s.document).casefold()))
        self.everyone = everyone
        self.scored = [summary for summary in everyone if summary.scored]
        self.unscored = [summary for summary in everyone if not summary.scored]
        self.levels = Counter(summary.level for summary in self.scored)
        self.methods = list({(s.model, s.settings): s for s in everyone if s.checked}.values())
        """One document for each way of checking: there are several while a change of settings takes effect."""
        self.uses_dlpdm = any(summary.settings.method == "dlpdm" for summary in self.methods)
        self._shares = {s.document: {t.source: t.overlap for t in s.matched_sources} for s in everyone}

    def groups(self) -> tuple[list[Group], int]:
        """The drawings, strongest link first, and how many links none of them has room for."""
        inside: dict[tuple[str, str], float] = {}
        users: dict[str, list[Member]] = defaultdict(list)
        for document, shares in self._shares.items():
            for source, share in shares.items():
                if source in self._shares:
                    pair = min(document, source), max(document, source)
                    inside[pair] = max(share, inside.get(pair, 0))
                else:
                    users[source].append(Member(document, source, share))
        groups = self._among_classmates(inside) + [_around(source, members) for source, members in users.items()]
        groups.sort(key=lambda group: -max(tie.share for tie in group.ties))
        links = len(inside) + sum(map(len, users.values()))
        return groups, links - sum(len(group.ties) for group in groups)

    def _among_classmates(self, links: dict[tuple[str, str], float]) -> list[Group]:
        """Joins the strongest links first, so that weak ones cannot bury them and their ends are drawn side by side."""
        joined: dict[str, tuple[str, ...]] = {document: (document,) for document in self._shares}
        for one, other in sorted(links, key=lambda pair: (-links[pair], pair)):
            both = joined[one] + joined[other]
            if other not in joined[one] and len(both) <= LARGEST_GROUP:
                joined.update(dict.fromkeys(both, both))
        groups = []
        for circle in dict.fromkeys(circle for circle in joined.values() if len(circle) > 1):
            members = [self._member(document, circle) for document in circle]
            ties = [
                Tie(upper, lower, links[pair])
                for lower, b in enumerate(members)
                for upper, a in enumerate(members[:lower])
                if (pair := (min(a.document, b.document), max(a.document, b.document))) in links
            ]
            groups.append(Group(members, ties))
        return groups

    def _member(self, document: str, circle: tuple[str, ...]) -> Member:
        share, partner = max((self._shares[document].get(other, 0), other) for other in circle)
        return Member(document, partner if share else None, share)


def _around(source: str, users: list[Member]) -> Group:
    shown = sorted(users, key=lambda member: -member.share)[: LARGEST_GROUP - 1]
    ties = [Tie(0, place, member.share) for place, member in enumerate(shown, 1)]
    return Group([Member(source, None, 0), *shown], ties, outside=True)
