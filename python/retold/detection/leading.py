"""Chooses, where several sources hold a passage, the match that stands for it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from retold.detection.entry import Entry
from retold.detection.match import Match
from retold.documents.zones.spans import words_in

# A match is listed under others once they hold this much of it. Lower hides matches that add words of their own.
LED_SHARE = 0.8
# A copy leads over a rewording, and a likely origin over a classmate, unless the other is this many times as long.
COPY_WEIGHT = 1.3
ORIGIN_WEIGHT = 1.2


def lead(entry: Entry, matches: Sequence[Match], sources: Mapping[str, Entry]) -> list[Match]:
    """The matches, with led_by set on each counted one that better ones cover."""
    leader_at: dict[int, str] = {}
    led = [match for match in matches if match.excluded]
    for match in best_first(entry, matches, sources):
        words = words_in(entry.document, match.start, match.end)
        above = Counter(leader_at[word] for word in words if word in leader_at)
        if above and above.total() >= LED_SHARE * len(words):
            led.append(match.model_copy(update={"led_by": above.most_common(1)[0][0]}))
        else:
            led.append(match)
            for word in words:
                leader_at.setdefault(word, match.id)
    return led


def credit(entry: Entry, matches: Sequence[Match], sources: Mapping[str, Entry]) -> dict[int, Match]:
    """For each word that counts, by its index, the one match that it counts for."""
    credited: dict[int, Match] = {}
    for match in best_first(entry, matches, sources):
        for word in words_in(entry.document, match.start, match.end):
            credited.setdefault(word, match)
    return credited


def best_first(entry: Entry, matches: Sequence[Match], sources: Mapping[str, Entry]) -> list[Match]:
    """The counted matches, in an order that owes nothing to the order that they came in."""

    def rank(match: Match) -> tuple[bool, float, float, float, str, int, str]:
        source = sources[match.source]
        origin = source.role == "source" or _time(source) < _time(entry) < math.inf
        weight = match.words * (COPY_WEIGHT if match.kind == "copied" else 1) * (ORIGIN_WEIGHT if origin else 1)
        return bool(match.led_by), -weight, _time(source), -match.strength, match.source, match.start, match.id

    return sorted((match for match in matches if not match.excluded), key=rank)


def _time(entry: Entry) -> float:
    return entry.handed_in.timestamp() if entry.handed_in else math.inf
