"""How a sound player bids and whists: what the computer expects of the others."""

from functools import cache
from math import exp

from engine.analysis.hand_strength import TRUMPS, defence_tricks, estimator
from engine.cards import Suit
from engine.contracts import GAMES, Bid, Contract
from engine.deal.whisting import Whisting
from engine.moves import Verb

# How far a hand may fall short of its bid, counting on the talon.
_TALON_ALLOWANCE = {6: 1.45, 7: 1.15, 8: 1.05, 9: 0.9, 10: 0.6}
OPENING_LEEWAY = 0.5  # how much further it may fall short of the first bid, which is also a way out of an all-pass

_Habit = tuple[float, float]  # the count with which a defender whists as often as not, and how sharply that changes
# As `strong` whists among its like: by the style and the partner's call so far, against a six, a seven, and higher.
_WHIST_HABITS: dict[tuple[str, Verb | None], tuple[_Habit, _Habit, _Habit]] = {
    ("greedy", None): ((2.4, 2.4), (0.9, 2.0), (-4.0, 0.25)),
    ("greedy", Verb.PASS): ((3.0, 1.4), (-1.4, 0.6), (-0.2, 0.5)),
    ("greedy", Verb.WHIST): ((2.2, 2.2), (0.7, 1.6), (2.5, 1.0)),
    ("gentleman", None): ((2.9, 0.7), (-0.5, 0.8), (-3.1, 0.3)),
    ("gentleman", Verb.PASS): ((1.7, 0.8), (-4.0, 0.5), (-0.8, 0.6)),
    ("gentleman", Verb.WHIST): ((2.1, 2.2), (0.4, 1.6), (1.7, 1.0)),
}
_RETURN_HABITS = {"greedy": (2.6, 1.0), "gentleman": (0.6, 1.0)}  # of a passer who is offered a half-whist


@cache
def lowest_games(step: int) -> tuple[Contract, ...]:
    """For each trump, the lowest contract at or above a step of the ladder."""
    lowest = {game.trump: game for game in reversed(GAMES) if Bid(game).step >= step}
    return tuple(lowest[trump] for trump in TRUMPS if trump in lowest)


@cache
def needs_for(step: int) -> tuple[float, ...]:
    """The count that a sound player needs, in each of `TRUMPS`, to bid that far."""
    needs = {game.trump: game.level - _TALON_ALLOWANCE[game.level] for game in lowest_games(step)}
    return tuple(needs.get(trump, 15) for trump in TRUMPS)


def margin(hand: int, leads: bool, step: int) -> float:
    """By how many tricks ten cards exceed what a sound player needs to bid that far."""
    return estimator(leads).surplus(hand, needs_for(step))


def whist_habit(whisting: Whisting, seat: int) -> _Habit:
    """For a defender's first call."""
    first = whisting.terms.defenders(whisting.declarer)[0]
    before = None if seat == first else Verb.WHIST
    if seat != first and (whisting.calls[first] is Verb.PASS or whisting.calls[seat] is Verb.HALF):
        before = Verb.PASS
    return _WHIST_HABITS[whisting.terms.rules.whist_style, before][min(whisting.contract.level, 8) - 6]


def return_habit(whisting: Whisting) -> _Habit:
    return _RETURN_HABITS[whisting.terms.rules.whist_style]


def whist_chance(hand: int, trump: Suit | None, habit: _Habit) -> float:
    count, sharpness = habit
    return 1 / (1 + exp((count - defence_tricks(hand, trump)) * sharpness))
