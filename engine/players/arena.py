"""Duplicate deals between two levels of computer player, valued in whists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, median, stdev

from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.moves import Move
from engine.players import Level, choose
from engine.rules import Rules
from engine.score.entries import earnings
from engine.score.sheet import Sheet
from engine.terms import Terms

_SOCHI = Rules(convention="sochi")
_PLAYERS = 3


@dataclass(frozen=True, slots=True)
class Duel:
    """One deal, played with the challenger in each seat in turn."""

    whists: float  # what it gained over the other level in the same seat, averaged over the seats
    move_seconds: tuple[float, ...]  # its time for each move in which it had a choice


@dataclass(frozen=True, slots=True)
class DuelResult:
    deals: int
    whists_per_deal: float
    ci95: float | None  # half the interval's width; one deal gives none
    median_ms: float
    p95_ms: float

    @staticmethod
    def of(duels: Sequence[Duel]) -> "DuelResult":
        gains = [duel.whists for duel in duels]
        times = sorted(1000 * seconds for duel in duels for seconds in duel.move_seconds)
        return DuelResult(len(gains), fmean(gains), ci95(gains), median(times), times[len(times) * 95 // 100])


def ci95(figures: Sequence[float]) -> float | None:
    """Half the width of the 95% interval of their mean."""
    return NormalDist().inv_cdf(0.975) * stdev(figures) / sqrt(len(figures)) if len(figures) > 1 else None


def dealt(seed: int, number: int) -> Deal:
    """That deal of a seed's endless run: three players under Sochi rules, with no all-pass before it."""
    terms = Terms(_SOCHI, _PLAYERS, number % _PLAYERS)
    return Deal.start(terms, Layout.shuffled(terms, Random(f"{seed}/{number}")))


def settlement(deal: Deal) -> list[float]:
    """What a finished deal is worth to each player, in whists."""
    terms = deal.board.terms
    return list(map(float, Sheet.blank(terms.players).plus(earnings(terms, deal.outcome)).results(terms.rules)))


def duel(challenger: Level, field: Level, seed: int, number: int, clock: Callable[[], float]) -> Duel:
    """Play a deal four times: by the field alone, and with the challenger in each seat."""
    times: list[float] = []
    chosen: dict[tuple[bool, tuple[Move, ...]], Move] = {}

    def played(challenger_seat: int | None) -> list[float]:
        deal = dealt(seed, number)
        while (actor := deal.actor) is not None:
            challenges = actor == challenger_seat
            if (challenges, deal.moves) not in chosen:
                # The same luck in all four plays, so that they part only where the levels do.
                view, luck = deal.view(actor), Random(f"{seed}/{number}/{len(deal.moves)}")
                started = clock()
                chosen[challenges, deal.moves] = choose(challenger if challenges else field, view, luck)
                if challenges and len(view.legal_moves) > 1:
                    times.append(clock() - started)
            deal = deal.after(chosen[challenges, deal.moves])
        return settlement(deal)

    usual = played(None)
    return Duel(fmean(played(seat)[seat] - usual[seat] for seat in range(_PLAYERS)), tuple(times))
