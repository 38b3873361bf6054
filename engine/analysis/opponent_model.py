"""How a sound player bids and whists: what the computer expects of the others."""

from functools import cache
from math import exp

from engine.analysis.hand_strength import TRUMPS, defence_tricks, estimator
from engine.contracts import GAMES, Bid, Contract

# How far a hand may fall short of its bid, counting on the talon.
_TALON_ALLOWANCE = {6: 1.45, 7: 1.15, 8: 1.05, 9: 0.9, 10: 0.6}
# The count with which a defender whists as often as not.
_WHIST_COUNT = {6: 1.8, 7: 1.0, 8: 0.9, 9: 1.3, 10: 1.3}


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


def whist_habit(contract: Contract) -> tuple[float, float]:
    """The count with which a defender whists as often as not, and how sharply that changes with the count."""
    return _WHIST_COUNT[contract.level], 1 / 0.45


def whist_chance(hand: int, contract: Contract) -> float:
    count, sharpness = whist_habit(contract)
    return 1 / (1 + exp((count - defence_tricks(hand, contract.trump)) * sharpness))
