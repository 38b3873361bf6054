"""Duplicate deals between two levels of computer player, valued in whists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, median, stdev

from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.deal.view import View
from engine.moves import Move
from engine.rules import Rules
from engine.score.entries import Outcome, earnings
from engine.score.series import Series
from engine.score.sheet import Sheet
from engine.terms import Terms

_RUN = 12  # deals, after which a series starts afresh; runs are independent, so they can be played side by side

Chooser = Callable[[View, Random], Move]


@dataclass(frozen=True, slots=True)
class Duel:
    """One deal, played with the challenger in each seat in turn."""

    whists: float  # what it gained over the other level in the same seat, averaged over the seats
    move_seconds: tuple[float, ...]  # its time for each move in which it had a choice
    allpass: bool = False  # as the other level played it alone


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


def runs(deals: int) -> list[range]:
    """The numbers of that many deals, in runs through which a series carries."""
    return [range(first, min(first + _RUN, deals)) for first in range(0, deals, _RUN)]


def settlement(deal: Deal) -> tuple[Fraction, ...]:
    """What a finished deal is worth to each player, in whists."""
    terms = deal.board.terms
    return Sheet.blank(terms.players).plus(earnings(terms, deal.outcome)).results(terms.rules)


@dataclass(frozen=True, slots=True)
class Arena:
    challenger: Chooser
    field: Chooser
    seed: int
    clock: Callable[[], float]
    rules: Rules
    players: int = 3

    def run(self, numbers: range) -> list[Duel]:
        """The field's own play of each deal sets the next one's dealer, all-pass price and bombs."""
        series, duels = Series.start(self.players, numbers.start % self.players), []
        # Classic's opening all-passes come once in a game, which is longer than a run.
        series = replace(series, deals=numbers.start % (4 * _RUN))
        for number in numbers:
            duel, outcome = self._duel(series.terms(self.rules), number)
            series = series.after(self.rules, outcome)
            duels.append(duel)
        return duels

    def _duel(self, terms: Terms, number: int) -> tuple[Duel, Outcome]:
        """Play a deal by the field alone, and with the challenger in each seat."""
        start = Deal.start(terms, Layout.shuffled(terms, Random(f"{self.seed}/{number}")))
        times: list[float] = []
        chosen: dict[tuple[bool, tuple[Move, ...]], Move] = {}

        def played(challenger_seat: int | None) -> Deal:
            deal = start
            while (actor := deal.actor) is not None:
                challenges = actor == challenger_seat
                if (move := chosen.get((challenges, deal.moves))) is None:
                    # The same luck in every play, so that they part only where the levels do.
                    view, luck = deal.view(actor), Random(f"{self.seed}/{number}/{len(deal.moves)}")
                    started = self.clock()
                    move = chosen[challenges, deal.moves] = (self.challenger if challenges else self.field)(view, luck)
                    if challenges and len(view.legal_moves) > 1:
                        times.append(self.clock() - started)
                deal = deal.after(move)
            return deal

        usual = played(None)
        gain = sum(settlement(played(seat))[seat] - own for seat, own in enumerate(settlement(usual)))
        return Duel(float(gain / self.players), tuple(times), usual.board.allpass), usual.outcome
