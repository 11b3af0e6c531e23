"""Recognises a heading by its words."""

import regex


def heading(names: str) -> regex.Pattern[str]:
    """A pattern for one of these names, on a line of its own or run in before a capital, as extraction leaves it.

    The names are a verbose, lower-case pattern.
    """
    return regex.compile(
        rf"""(?: ^ [ \t\#*_]{{0,12}} (?: [\dIVX]{{1,4}} [.)]? [ \t]{{1,4}} )? | (?<=[.!?]\ ) ) (?!\p{{Ll}})
        (?i: {names} ) (?!(?<=\p{{Lu}})\p{{L}}) [*_:：.]{{0,4}}
        (?= [ \t\r]{{0,80}} $ | [ \t]{{0,4}} [\p{{Lu}}\[\d] )""",
        regex.VERBOSE | regex.MULTILINE,
    )
