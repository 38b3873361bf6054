"""Drawing layouts that fit a view."""

from collections import Counter
from itertools import combinations
from math import comb, exp, sqrt
from random import Random
from typing import Protocol

from engine.analysis.bits import members
from engine.analysis.evidence import low_discarder, tell
from engine.analysis.hand_strength import estimator
from engine.analysis.knowledge import ASIDE, Knowledge, Piles, fits
from engine.analysis.weighing import COMPILED, Scales
from engine.deal.view import View

Layouts = list[tuple[Piles, float]]  # with chances that sum to one

_FEW = 100  # layouts, which are then all weighed
_STEPS = 6000  # that a compiled walk can afford, to keep its layouts unlike each other
_WARM_UP = 120  # steps of the walk before the first layout is taken


class Sampler(Protocol):
    def __call__(self, view: View, random: Random, count: int) -> Layouts:
        """At most `count` layouts that fit the view."""


def by_voids(view: View, random: Random, count: int) -> Layouts:
    """Every layout that the rules allow is as likely as any other."""
    knowledge = Knowledge.of(view)
    return _sample(knowledge, _scales(knowledge, random), None, random, count)


def by_evidence(view: View, random: Random, count: int) -> Layouts:
    """Layouts are as likely as the calls and the cards played make them."""
    knowledge = Knowledge.of(view)
    scales = _scales(knowledge, random)
    tell(scales, view, knowledge)
    return _sample(knowledge, scales, low_discarder(view), random, count)


def _scales(knowledge: Knowledge, random: Random) -> Scales:
    return Scales(estimator(True), estimator(False), knowledge.played, random.getrandbits(64))


def _sample(knowledge: Knowledge, scales: Scales, discarder: int | None, random: Random, count: int) -> Layouts:
    unseen = [pile for pile, places in enumerate(knowledge.room) if places]
    if not unseen:
        return [(knowledge.known, 1.0)]
    if len(unseen) == 1 or (len(unseen) == 2 and comb(knowledge.hidden.bit_count(), knowledge.room[unseen[0]]) <= _FEW):
        every = _every_layout(knowledge, unseen[0], unseen[-1])
        weights = list(map(scales.weight, every))
        top = max(weights)
        chances = _thinned({piles: exp(own - top) for piles, own in zip(every, weights, strict=True)}, count, random)
        total = sum(chances.values())
        return random.sample([(piles, chance / total) for piles, chance in chances.items()], len(chances))
    start, possible = _any_layout(knowledge, random), list(knowledge.possible)
    if discarder is not None and knowledge.room[discarder]:
        # Few discards suit a hand, so a walk that carried one along would hardly move.
        start[discarder], start[ASIDE] = start[discarder] | start[ASIDE], 0
        possible[discarder], possible[ASIDE] = knowledge.hidden, 0
    trades = [
        figure
        for one, other in combinations(range(4), 2)
        if (shared := possible[one] & possible[other])
        for figure in (one, other, shared)
    ]
    if not trades:
        return [(tuple(start), 1.0)]
    spacing = max(10, min(30, _STEPS // count)) if COMPILED else 7
    drawn = [
        (piles, times / count) for piles, times in Counter(scales.walk(start, trades, count, spacing, _WARM_UP)).items()
    ]
    # Whoever takes only the first quarter or half still gets layouts from all along the walk.
    return drawn[::4] + drawn[2::4] + drawn[1::4] + drawn[3::4]


def _every_layout(knowledge: Knowledge, one: int, other: int) -> list[Piles]:
    found = []
    for cards in combinations([1 << card for card in members(knowledge.possible[one])], knowledge.room[one]):
        rest = knowledge.hidden - sum(cards)
        if not rest & ~knowledge.possible[other]:
            piles = list(knowledge.known)
            piles[one] |= sum(cards)
            piles[other] |= rest
            found.append(tuple(piles))
    return found


def _thinned(chances: dict[Piles, float], count: int, random: Random) -> dict[Piles, float]:
    """A systematic sample. Drawing by the root of the chance keeps unlikely layouts in sight, at a lower weight."""
    if len(chances) <= count:
        return chances
    stride = sum(map(sqrt, chances.values())) / count
    kept, reached = {}, random.random()
    for piles, chance in sorted(chances.items(), key=lambda item: -item[1]):
        hits, reached = divmod(reached + sqrt(chance) / stride, 1)
        if hits:
            kept[piles] = hits * sqrt(chance)
    return kept


def _any_layout(knowledge: Knowledge, random: Random) -> list[int]:
    piles, room, possible = list(knowledge.known), list(knowledge.room), list(knowledge.possible)
    for card in random.sample(list(members(knowledge.hidden)), knowledge.hidden.bit_count()):
        takers = [pile for pile in range(4) if room[pile] and possible[pile] >> card & 1]
        possible = [cards & ~(1 << card) for cards in possible]
        for pile in sorted(takers, key=lambda pile: -(random.random() ** (1 / room[pile]))):
            room[pile] -= 1
            if fits(room, possible):
                piles[pile] |= 1 << card
                break
            room[pile] += 1
    return piles
