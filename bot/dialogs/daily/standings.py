"""A day's screens that anyone may see. They give a player's total against the mean, and nothing of any one deal."""

from collections.abc import Sequence
from datetime import date, timedelta
from fractions import Fraction

from babel.dates import format_date

from bot.club.board_scores import against_mean
from bot.club.daily.model import DAYS_KEPT, SEAT, DailyTry, Day, seconds_left, today
from bot.club.games import Member, places
from bot.dialogs.frame import Choice, Screen
from bot.display import terms
from bot.display.boards import tenths
from bot.display.i18n import _, language
from bot.display.names import as_html, plain_names, shortened
from bot.display.text import lines, paragraphs
from bot.tables.board_model import BoardResult

_ROWS = 25


def title(when: date) -> str:
    return f"📅 {_('Deals of the day')} · {format_date(when, 'd MMMM', language())}"


def total(means: Sequence[Fraction], results: Sequence[BoardResult]) -> Fraction:
    return sum((against_mean(each, SEAT, mean) for each, mean in zip(results, means, strict=True)), Fraction())


def names_of(tries: Sequence[DailyTry]) -> list[str]:
    return plain_names([Member(user=own.user, name=shortened(own.name), surname=own.surname) for own in tries])


def computer_name() -> str:
    return "🤖 " + _("A computer")


def invitation() -> str:
    return _("Three deals of Sochi against two computers, with the same cards for everyone. One try, and no clock.")


def turning(when: date) -> str | None:
    text = _("New deals come in {time}, at 00:00 UTC.")
    return text.format(time=terms.duration(seconds_left(when))) if when == today() else None


def scoring(day: Day) -> str:
    text = _("A score is whists less the mean of all who have played (people: {count}, and a computer).")
    return "<i>" + text.format(count=day.people) + "</i>"


def other_days(when: date, suffix: str = "") -> list[Choice]:
    earlier = [Choice(_("‹ The day before"), go=f"daily_{when - timedelta(1)}{suffix}")]
    latest = Choice(_("Today") if when < today() else _("Refresh"), go=f"daily_today{suffix}")
    return [*earlier * ((today() - when).days < DAYS_KEPT), latest]


def group_screen(when: date, day: Day | None, tries: Sequence[DailyTry], group: int, play: Choice) -> Screen:
    named = list(zip(names_of(tries), tries, strict=True))
    finished = [(name, own.results) for name, own in named if own.results]
    playing = ", ".join([as_html(name) for name, own in named if not own.results][:_ROWS])
    text = [
        lines(*_ranked(day, finished)) if day and finished else _("Nobody here has finished these deals."),
        playing and _("Still playing: {names}").format(names=playing),
        scoring(day) if day and finished else invitation(),
        turning(when),
    ]
    return Screen(title(when), paragraphs(text), [[play], other_days(when, f"_{group}")])


def _ranked(day: Day, finished: Sequence[tuple[str, Sequence[BoardResult]]]) -> list[str]:
    """The computer is shown where it stands, but takes nobody's place."""
    means = day.means()
    scores = [total(means, results) for _name, results in finished]
    rows = [
        (score, f"{place}. {as_html(name)}: <b>{tenths(score)}</b>")
        for (name, _results), score, place in zip(finished, scores, places(scores), strict=True)
    ]
    if day.computers:
        rows.append((score := total(means, day.computers), f"{computer_name()}: {tenths(score)}"))
    rows.sort(key=lambda row: -row[0])
    more = [_("And {count} more.").format(count=len(rows) - _ROWS)] if len(rows) > _ROWS else []
    return [*(text for _score, text in rows[:_ROWS]), *more]
