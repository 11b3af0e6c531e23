"""The language of a page: its catalogue, and its way with numbers and dates."""

import io
import re
from datetime import UTC, datetime
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_time
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent, get_decimal_symbol

LOCALES = Path(__file__).with_name("locales")


class Language:
    """Messages are plain text with {named} fields. Escaping is left to whatever shows them."""

    def __init__(self, locale: Locale, catalogue: NullTranslations) -> None:
        self.locale = locale
        self.tag = str(locale).replace("_", "-")
        self.direction = locale.text_direction
        self.decimal_mark = get_decimal_symbol(locale)
        self.percents = [format_percent(points / 100, locale=locale) for points in range(101)]
        self._catalogue = catalogue

    def gettext(self, message: str, **fields: object) -> str:
        return self._catalogue.gettext(message).format(**fields)

    def ngettext(self, singular: str, plural: str, count: int, **fields: object) -> str:
        return self._catalogue.ngettext(singular, plural, count).format(count=self.number(count), **fields)

    def number(self, number: float) -> str:
        return format_decimal(number, locale=self.locale)

    def percent(self, share: float) -> str:
        """Whole points, but a little is never shown as nothing."""
        points = min(100, int(share * 100 + 0.5))
        return "<" + self.percents[1] if share and not points else self.percents[points]

    def time(self, moment: datetime) -> str:
        """In UTC, and saying so: the reader's zone is unknown, and two times must be comparable."""
        moment = in_utc(moment)
        day, hour = format_date(moment, "medium", self.locale), format_time(moment, "short", locale=self.locale)
        return f"{day}, {hour}\u00a0UTC"


def in_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def choose_language(code: str) -> Language:
    """The closest language that has a catalogue, for a code such as de, de-AT or Moodle's de_du."""
    parts = re.split(r"[-_@.]", code.lower())
    catalogues: dict[str, Path | None] = {"en": None} | {path.stem.lower(): path for path in LOCALES.glob("*.po")}
    for length in range(len(parts), 0, -1):
        if (name := "_".join(parts[:length])) in catalogues:
            try:
                return _load("_".join(parts), catalogues[name])
            except (UnknownLocaleError, ValueError):
                return _load(name, catalogues[name])
    return _load("en", None)


@lru_cache(maxsize=64)
def _load(locale: str, catalogue: Path | None) -> Language:
    return Language(Locale.parse(locale), _compile(catalogue) if catalogue else NullTranslations())


@cache
def _compile(path: Path) -> GNUTranslations:
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(path.read_bytes())))
    compiled.seek(0)
    return GNUTranslations(compiled)
