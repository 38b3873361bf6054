"""How a sound player plays an all-pass: the fitted policy, and the moments of a deal as it takes them."""

from array import array
from functools import cache
from operator import mul

from engine.analysis import fitted_allpass, fitted_allpass_two
from engine.analysis.allpass_features import CARDS, STAGES, VOIDS, features, first_rows
from engine.analysis.bits import EVERY_CARD, holdings
from engine.analysis.rollouts import Moment, Policy
from engine.deal.play import TRICKS, Play

_DEALER = 3
_FITTED = {2: fitted_allpass_two, 3: fitted_allpass}  # by the number of hands in play


@cache
def policy(hands: int) -> Policy:
    fitted = _FITTED[hands]
    by_card = [
        sum(map(mul, unit, figures)) for figures in (features(*card) for card in CARDS) for unit in fitted.INPUTS
    ]
    by_situation = [
        base + voids * by_void + phase / 3 * by_phase
        for turn in fitted.BY_TURN
        for voids in range(VOIDS)
        for phase in range(STAGES)
        for base, by_void, by_phase in zip(*turn, strict=True)
    ]
    return Policy(first_rows(), by_card, by_situation, [output for turn in fitted.OUTPUTS for output in turn])


def expected_tricks(hand: int, turn: int, hands: int) -> float:
    """For the hand that is that far from the first, among that many."""
    fitted, (spades, clubs, diamonds, hearts) = _FITTED[hands], holdings(hand)
    table = fitted.BY_HOLDING
    return float(fitted.BY_PLACE[turn] + table[spades] + table[clubs] + table[diamonds] + table[hearts])


def moments(play: Play) -> list[Moment]:
    """One before each card that has been played, and one before the card that is due."""
    found, hands, live, voids = [], len(play.order), EVERY_CARD, 0
    for number, trick in enumerate((*play.done, play.trick)):
        turn, led, best, holder = play.order.index(trick.leader), -1, -1, -1
        if trick.talon:
            led, live = trick.talon >> 3, live ^ 1 << trick.talon
            if play.talon_owner is not None:
                best, holder = trick.talon, _DEALER
        for order in range(min(hands, len(trick.plays) + 1)):
            found.append(Moment(hands, turn, hands - 1 - order, TRICKS - number, led, best, holder, live, voids))
            if order < len(trick.plays):
                card = trick.plays[order][1]
                led = card >> 3 if led < 0 else led
                if card >> 3 != led:
                    voids |= 1 << 4 * turn + led
                elif card > best:
                    best, holder = card, turn
                turn, live = (turn + 1) % hands, live ^ 1 << card
    return found


def likings(play: Play, seat: int, hidden: int) -> "array[float]":
    """`Policy.likings` of each card that a closed hand has played, end to end."""
    tables, kept = array("f"), 0
    for now, (player, card) in reversed(list(zip(moments(play), play.played, strict=False))):
        if player == seat:
            tables.extend(policy(now.hands).likings(now, card, kept, hidden))
            kept |= 1 << card
    return tables
