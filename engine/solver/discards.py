"""The declarer's choices before the play: the discard and the contract."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations

from engine.cards import SUITS, Cards, Suit, to_bits
from engine.contracts import LADDER, MISERE, Bid, Contract
from engine.solver.position import Hands, Position, PositionError
from engine.solver.values import NO_GUESS, fresh_search, solve


@dataclass(frozen=True, slots=True)
class Plan:
    """A contract, the discard for it (empty if none is due) and the tricks that the declarer then takes."""

    contract: Contract
    discard: Cards
    tricks: int


def without(hands: Hands, cards: Iterable[int]) -> Hands:
    gone = set(cards)
    first, second, third = (tuple(card for card in hand if card not in gone) for hand in hands)
    return first, second, third


def _valuer(hands: Hands, declarer: int, leader: int, trump: Suit | None, misere: bool) -> Callable[..., int]:
    """Gives the tricks after a discard, from the pair and what follows `table` in `Search.tricks`."""
    if declarer not in (0, 1, 2) or len(hands[declarer]) != len(hands[declarer - 1]) + 2:
        raise PositionError("to discard, the declarer must hold two cards more than each defender")
    for spare in (hands[declarer][:2], hands[declarer][-2:]):
        Position(without(hands, spare), declarer, leader, trump, misere)
    own, left, right = (to_bits(hands[(declarer + step) % 3]) for step in range(3))
    search = fresh_search(trump, misere)
    return lambda pair, *window: search.tricks(own ^ to_bits(pair), left, right, (leader - declarer) % 3, 0, *window)


def discard_values(hands: Hands, declarer: int, leader: int, trump: Suit | None, misere: bool) -> dict[Cards, int]:
    """The declarer's tricks after each discard from a hand that is two cards longer than the others."""
    tricks = _valuer(hands, declarer, leader, trump, misere)
    values: dict[Cards, int] = {}
    guess = NO_GUESS
    for pair in combinations(sorted(hands[declarer]), 2):
        values[pair] = guess = tricks(pair, guess)
    return values


def clean_discards(hands: Hands, declarer: int, leader: int) -> list[Cards]:
    """The discards after which a misère cannot be caught."""
    tricks = _valuer(hands, declarer, leader, None, True)
    return [pair for pair in combinations(sorted(hands[declarer]), 2) if not tricks(pair, 1, 0, 1)]


def best_discard(hands: Hands, declarer: int, leader: int, trump: Suit | None, misere: bool) -> tuple[Cards, int]:
    """A best discard and the tricks after it. Of equals it is the most natural: low side cards, or high on misère."""
    tricks = _valuer(hands, declarer, leader, trump, misere)
    best, *others = sorted(
        combinations(sorted(hands[declarer]), 2),
        key=lambda pair: sum(card.rank + 8 * (card.suit == trump) for card in pair),
        reverse=misere,
    )
    record = tricks(best, NO_GUESS)
    for pair in others:
        # To show that a discard is no better costs far less than to find its value.
        value = tricks(pair, record, 0, record) if misere else tricks(pair, record + 1, record)
        if value != record:
            best, record = pair, value
    return best, record


def plans(hands: Hands, declarer: int, leader: int) -> tuple[Plan, ...]:
    """The highest game in each suit and in no trump (a six if none makes), and misère, the best first."""
    found = []
    for trump, misere in (*((suit, False) for suit in (*SUITS, None)), (None, True)):
        discard: Cards = ()
        if len(set(map(len, hands))) > 1:
            discard, tricks = best_discard(hands, declarer, leader, trump, misere)
        else:
            tricks = solve(Position(hands, declarer, leader, trump, misere))
        found.append(Plan(MISERE if misere else Contract(max(6, tricks), trump), discard, tricks))
    return tuple(sorted(found, key=_merit, reverse=True))


def best_contract(hands: Hands, declarer: int, leader: int) -> Plan:
    """The most valuable contract that makes, the highest of equals; if none does, the one that costs least."""
    return plans(hands, declarer, leader)[0]


def _merit(plan: Plan) -> tuple[int, int]:
    short = plan.contract.undertricks(plan.tricks)
    return plan.contract.value * (-short or 1), LADDER.index(Bid(plan.contract))
