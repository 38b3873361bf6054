"""A problem's tricks and card values in HTML, and its hands for a picture."""

from collections.abc import Mapping, Sequence

from bot.display import terms
from bot.display.pictures import Hand
from bot.display.problems import plays, seat_names
from bot.display.results import trick_cards
from engine.cards import Card, Cards
from engine.problems import SolvedTrick

_TALON = 3  # as the winner of a trick: none of the three seats


def drawn_hands(hands: Sequence[Cards]) -> tuple[Hand, Hand, Hand]:
    west, east, south = (Hand(name, name, hand) for name, hand in zip(seat_names(), hands, strict=True))
    return west, east, south


def trick_text(trick: SolvedTrick) -> str:
    winner = _TALON if trick.taker is None else trick.taker
    return trick_cards(seat_names(), trick.talon, plays(trick.leader, trick.cards), winner)


def line_text(tricks: Sequence[SolvedTrick]) -> str:
    return "\n".join(f"{number}. {trick_text(trick)}" for number, trick in enumerate(tricks, 1))


def values_text(values: Mapping[Card, int], more_is_better: bool) -> str:
    """The cards grouped by the declarer's tricks after them, the best group first."""
    groups = (
        f"<b>{terms.tricks(count)}</b> — {terms.hand(card for card in values if values[card] == count)}"
        for count in sorted(set(values.values()), reverse=more_is_better)
    )
    return "\n".join(groups)
