"""Each person's result in a game where a substitute has carried on a leaver's columns."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from engine.score.sheet import money, whole


class Portion(NamedTuple):
    """Of a seat's result, in whists."""

    seat: int
    exact: Fraction
    whole: int


def so_far(results: Sequence[Fraction], seat: int) -> Portion:
    """A seat's whole result, as it stands when its player leaves."""
    return Portion(seat, results[seat], whole(results)[seat])


def portions(results: Sequence[Fraction], handed_over: Iterable[Portion]) -> tuple[Portion, ...]:
    """Those of the present players, by seat, and then the leavers', given each one's `so_far` in order.

    Whole whists are subtracted, not rounded again, so a leaver's figure is final and nobody else's depends on it.
    """
    taken = [Portion(seat, Fraction(), 0) for seat in range(len(results))]
    leavers = []
    for then in handed_over:
        leavers.append(_less(then, taken[then.seat]))
        taken[then.seat] = then
    return (*(_less(so_far(results, before.seat), before) for before in taken), *leavers)


def cash(parts: Iterable[Portion], stake: Decimal) -> tuple[Decimal, ...]:
    return money([Fraction(part.whole) for part in parts], stake)


def _less(portion: Portion, taken: Portion) -> Portion:
    return Portion(portion.seat, portion.exact - taken.exact, portion.whole - taken.whole)
