"""The names of a league's periods, and reading one as people type it, in either language."""

import re
from datetime import UTC, datetime
from functools import cache

from babel.dates import format_date, get_month_names

from bot.club.ledger import Ledger
from bot.club.periods import ALL_TIME, Period, period_at
from bot.display import terms
from bot.display.i18n import _, language
from bot.tables.refusals import RefusedError, Why

_FILLERS = {"за", "в", "г", "года", "этот", "текущий", "№", "for", "in", "of", "the", "this", "current"}
_ALL = {"", "all", "all time", "все", "все время"}
_SEASON, _YEAR, _MONTH = {"season", "сезон"}, {"year", "год"}, {"month", "месяц"}
_LAST = {"last", "previous", "прошлый", "предыдущий"}


def day_name(moment: float) -> str:
    return format_date(datetime.fromtimestamp(moment, UTC), locale=language())


def month_name(period: Period, pattern: str = "LLLL y") -> str:
    return terms.capital(format_date(datetime.fromtimestamp(period.start, UTC), pattern, locale=language()))


def period_name(period: Period, league: Ledger) -> str:
    """Plain text."""
    if period.kind != "season":
        return {"all": _("All time"), "year": period.word}.get(period.kind) or month_name(period)
    title, name = _("Season {number}").format(number=period.season), _season_names(league)[period.season - 1]
    return f"{title} · {name}" if name else title


def read_period(typed: str, league: Ledger, now: float) -> Period:
    """A season that is named like a year or a month is asked for with the word «season»."""
    today, words = datetime.fromtimestamp(now, UTC), _words(typed)
    meant = [each for each in words if each not in _FILLERS] or words
    word = _by_calendar(meant, today) or _season(words, league)
    if not (period := period_at(word, league)):
        raise RefusedError(Why.NO_SUCH_SEASON if word.startswith("s") else Why.UNREAD_PERIOD)
    return period


def _words(text: str) -> list[str]:
    words = (word.strip(".,«»\"'#") for word in text.casefold().replace("ё", "е").split())
    return [word for word in words if word] or text.split()


def _season_names(league: Ledger) -> list[str]:
    return [*(each.name for each in league.seasons), league.season_name]


def _season(words: list[str], league: Ledger) -> str:
    """By its name, where the latest to bear it is meant, or else by its number."""
    rest, open_one = [each for each in words if each not in _SEASON], len(league.seasons) + 1
    named = {tuple(_words(name)): number for number, name in enumerate(_season_names(league), 1) if name}
    if number := named.get(tuple(words)) or named.get(tuple(rest)):
        return f"s{number}"
    text, said = " ".join(each for each in rest if each not in _FILLERS), len(rest) < len(words)
    if re.fullmatch(r"[0-9]{1,3}", text):
        return f"s{int(text)}"
    return "" if not said else f"s{open_one - 1}" if text in _LAST else "s0" if text else f"s{open_one}"


def _by_calendar(words: list[str], today: datetime) -> str | None:
    """A month with no year is the latest that has begun."""
    text, back = " ".join(words), any(each in _LAST for each in words)
    match [each for each in words if each not in _LAST]:
        case [unit] if unit in _YEAR:
            return str(today.year - back)
        case [unit] if unit in _MONTH:
            months = 12 * today.year + today.month - 1 - back
            return f"{months // 12}-{months % 12 + 1:02}"
    match [each for each in words if each not in _YEAR]:
        case [year] if re.fullmatch(r"[0-9]{4}", year):
            return year
        case [name] if name in _months():
            return f"{today.year - (_months()[name] > today.month)}-{_months()[name]:02}"
        case [name, year] if name in _months() and year.isdigit():
            return f"{year}-{_months()[name]:02}"
        case [year, name] if name in _months() and year.isdigit():
            return f"{year}-{_months()[name]:02}"
    for pattern in (r"(?P<y>[0-9]{4})[-./ ](?P<m>[0-9]{1,2})", r"(?P<m>[0-9]{1,2})[-./ ](?P<y>[0-9]{4})"):
        if found := re.fullmatch(pattern, text):
            return f"{found['y']}-{int(found['m']):02}"
    return ALL_TIME.word if text in _ALL else None


@cache
def _months() -> dict[str, int]:
    forms = (
        get_month_names(width, context, locale)
        for locale in ("en", "ru")
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
    )
    names = {name.casefold().rstrip("."): number for form in forms for number, name in form.items()}
    return names | {name[:3]: number for name, number in names.items()}
