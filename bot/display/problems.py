"""A problem's seats, game, hands and tricks in words."""

from collections.abc import Mapping, Sequence

from bot.display import terms
from bot.display.i18n import _, pgettext
from bot.display.pictures import Hand
from bot.display.results import trick_cards
from bot.telegram.page import lines
from engine.cards import Card, Cards
from engine.problems import Compass, GameKind, Problem, SolvedTrick

_TALON = 3  # as the winner of a trick: none of the three seats


def seat_names() -> tuple[str, str, str]:
    return _("West"), _("East"), _("South")


def about(template: str, seat: Compass, **details: object) -> str:
    """`{seat}` is the seat's name, and `{of_seat}` its genitive in a language that has one."""
    genitives = pgettext("whose", "West"), pgettext("whose", "East"), pgettext("whose", "South")
    return template.format(seat=seat_names()[seat], of_seat=genitives[seat], **details)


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
    return f"{game_name(problem)}, {about(_('{of_seat} leads'), problem.leader)}"


def tricks_for(seat: Compass, count: int) -> str:
    return about(_("Tricks for {of_seat}: {count}"), seat, count=count)


def hands_text(names: Sequence[str], hands: Sequence[Cards]) -> str:
    return lines(*(f"{name}: {terms.hand(hand)}" for name, hand in zip(names, hands, strict=True)))


def drawn_hands(hands: Sequence[Cards]) -> tuple[Hand, Hand, Hand]:
    west, east, south = (Hand(name, name, hand) for name, hand in zip(seat_names(), hands, strict=True))
    return west, east, south


def pile_text(label: str, cards: Cards) -> str | None:
    return f"{label}: {terms.card_names(cards)}" if cards else None


def plays(leader: int, cards: Cards) -> tuple[tuple[int, Card], ...]:
    return tuple(((leader + step) % 3, card) for step, card in enumerate(cards))


def trick_text(trick: SolvedTrick) -> str:
    winner = _TALON if trick.taker is None else trick.taker
    return trick_cards(seat_names(), trick.talon, plays(trick.leader, trick.cards), winner)


def line_text(tricks: Sequence[SolvedTrick]) -> str:
    return lines(*(f"{number}. {trick_text(trick)}" for number, trick in enumerate(tricks, 1)))


def values_text(values: Mapping[Card, int], more_is_better: bool) -> str:
    """The cards grouped by the declarer's tricks after them, the best group first."""
    groups = (
        f"<b>{terms.tricks(count)}</b> — {terms.hand(card for card in values if values[card] == count)}"
        for count in sorted(set(values.values()), reverse=more_is_better)
    )
    return lines(*groups)
