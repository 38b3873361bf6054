"""Drawing layouts that fit a view."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations
from math import comb, exp, sqrt
from random import Random
from typing import Protocol

from engine.analysis.bits import members
from engine.analysis.evidence import Evidence
from engine.analysis.knowledge import ASIDE, Knowledge, Piles, fits
from engine.deal.view import View

Layouts = list[tuple[Piles, float]]  # with chances that sum to one

_FEW = 100  # layouts, which are then all weighed
_WARM_UP = 120  # steps of the walk before the first layout is taken


class Sampler(Protocol):
    def __call__(self, view: View, random: Random, count: int, spacing: int = 10) -> Layouts:
        """At most `count` layouts that fit the view. More `spacing` makes them less alike."""


def by_voids(view: View, random: Random, count: int, spacing: int = 10) -> Layouts:
    """Every layout that the rules allow is as likely as any other."""
    return _sample(Knowledge.of(view), None, random, count, spacing)


def by_evidence(view: View, random: Random, count: int, spacing: int = 10) -> Layouts:
    """Layouts are as likely as the calls and the cards played make them."""
    knowledge = Knowledge.of(view)
    return _sample(knowledge, Evidence(view, knowledge), random, count, spacing)


def _sample(knowledge: Knowledge, evidence: Evidence | None, random: Random, count: int, spacing: int) -> Layouts:
    weight = evidence.weight if evidence else _no_evidence
    unseen = [pile for pile, places in enumerate(knowledge.room) if places]
    if not unseen:
        return [(knowledge.known, 1.0)]
    if len(unseen) == 1 or (len(unseen) == 2 and comb(knowledge.hidden.bit_count(), knowledge.room[unseen[0]]) <= _FEW):
        every = _every_layout(knowledge, unseen[0], unseen[-1])
        weights = list(map(weight, every))
        top = max(weights)
        chances = _thinned({piles: exp(own - top) for piles, own in zip(every, weights, strict=True)}, count, random)
    else:
        start, possible = _any_layout(knowledge, random), list(knowledge.possible)
        declarer_model = evidence.declarer_model if evidence else None
        if declarer_model and declarer_model.discard_is_likely_low and knowledge.room[declarer_model.place]:
            # Few discards suit a hand, so a walk that carried one along would hardly move.
            start[declarer_model.place], start[ASIDE] = start[declarer_model.place] | start[ASIDE], 0
            possible[declarer_model.place], possible[ASIDE] = knowledge.hidden, 0
            walk = _walk(tuple(start), possible, weight, count, spacing, random)
            drawn = [declarer_model.with_a_discard(piles, random) for piles in walk]
        else:
            drawn = _walk(tuple(start), possible, weight, count, spacing, random)
        chances = dict(Counter(drawn))
    total = sum(chances.values())
    return random.sample([(piles, chance / total) for piles, chance in chances.items()], len(chances))


def _no_evidence(_: Piles) -> float:
    return 0.0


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


def _walk(
    piles: Piles, possible: list[int], weight: Callable[[Piles], float], count: int, spacing: int, random: Random
) -> list[Piles]:
    """Metropolis: two piles trade cards, and the trade stands as often as it makes the layout likely."""
    chance = random.random
    pairs = [
        (one, other, shared) for one, other in combinations(range(4), 2) if (shared := possible[one] & possible[other])
    ]
    if not pairs:
        return [piles]
    current, taken = weight(piles), []
    for step in range(-_WARM_UP, (count - 1) * spacing + 1):
        one, other, shared = pairs[int(chance() * len(pairs))]
        mine, theirs = piles[one] & shared, piles[other] & shared
        # Idling at times keeps a walk with one possible trade from swinging in step with the sampling.
        if mine and theirs and (kind := chance()) > 0.05:
            if kind < 0.8:
                moved = _one_of(mine, chance()) | _one_of(theirs, chance())
            else:
                cards = sorted([1 << card for card in members(mine | theirs)], key=lambda _: chance())
                moved = mine ^ sum(cards[: mine.bit_count()])
            traded = list(piles)
            traded[one] ^= moved
            traded[other] ^= moved
            offered = weight(tuple(traded))
            if offered >= current or chance() < exp(offered - current):
                piles, current = tuple(traded), offered
        if step >= 0 and not step % spacing:
            taken.append(piles)
    return taken


def _one_of(cards: int, luck: float) -> int:
    for _ in range(int(luck * cards.bit_count())):
        cards &= cards - 1
    return cards & -cards
