"""A problem's seats, game and hands in words. `preferans solve` loads this, so it imports no pictures and no tables."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from bot.display import terms
from bot.display.i18n import _, pgettext
from engine.cards import Card, Cards
from engine.problems import Compass, GameKind, Problem
from engine.problems.problem import USUAL_POINTS, Points

_points = ContextVar("points", default=USUAL_POINTS)


@contextmanager
def naming_seats(points: Points) -> Iterator[None]:
    """Wrap whatever shows a typed problem in this, with its `points`, so that one with a North keeps its names."""
    token = _points.set(points)
    try:
        yield
    finally:
        _points.reset(token)


def seat_names() -> tuple[str, str, str]:
    names, (first, second, third) = (_("West"), _("North"), _("East"), _("South")), _points.get()
    return names[first], names[second], names[third]


def about(template: str, seat: Compass, **details: object) -> str:
    """`{seat}` is the seat's name, and `{of_seat}` its genitive in a language that has one."""
    genitives = (
        pgettext("whose", "West"),
        pgettext("whose", "North"),
        pgettext("whose", "East"),
        pgettext("whose", "South"),
    )
    return template.format(seat=seat_names()[seat], of_seat=genitives[_points.get()[seat]], **details)


def game_name(problem: Problem) -> str:
    if problem.contract:
        return about(_("{seat} plays {contract}"), problem.declarer, contract=terms.contract_name(problem.contract))
    if problem.game is GameKind.ALL_PASS:
        template = _("All-pass for {of_seat}, four players") if problem.talon_wins else _("All-pass for {of_seat}")
        return about(template, problem.declarer)
    if problem.trump is None:
        return about(_("{seat} plays no trump"), problem.declarer)
    return about(_("{seat} plays, trump {suit}"), problem.declarer, suit=terms.SIGNS[problem.trump])


def conditions(problem: Problem) -> str:
    first_card = "" if problem.first_card is None else f" {typed_cards([problem.first_card])}"
    return f"{game_name(problem)}, {about(_('{of_seat} leads'), problem.leader)}{first_card}"


def tricks_for(seat: Compass, count: int) -> str:
    return about(_("Tricks for {of_seat}: {count}"), seat, count=count)


def headline(problem: Problem, tricks: int) -> str:
    return f"{conditions(problem)}. {tricks_for(problem.declarer, tricks)}"


def typed_cards(cards: Iterable[Card]) -> str:
    """As a problem is typed: the suit first, and no emoji."""
    return " ".join(card.suit.sign + terms.ranks()[card.rank] for card in cards)


def printable(text: str) -> str:
    """A person's words must not steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def hands_text(names: Sequence[str], hands: Sequence[Cards]) -> str:
    return "\n".join(f"{name}: {terms.hand(hand)}" for name, hand in zip(names, hands, strict=True))


def pile_text(label: str, cards: Cards) -> str | None:
    return f"{label}: {terms.card_names(cards)}" if cards else None


def plays(leader: int, cards: Cards) -> tuple[tuple[int, Card], ...]:
    return tuple(((leader + step) % 3, card) for step, card in enumerate(cards))
