"""Each person's result in a game where a substitute has carried on a leaver's columns."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from engine.score.sheet import whole, worth


class Portion(NamedTuple):
    """Of a seat's result, in whists."""

    seat: int
    exact: Fraction
    whole: int


def so_far(results: Sequence[Fraction], seat: int) -> Portion:
    """A seat's whole result, as it stands when its player leaves."""
    return Portion(seat, results[seat], whole(results)[seat])


def portions(results: Sequence[Fraction], handed_over: Sequence[Portion]) -> tuple[Portion, ...]:
    """Those of the present players, by seat, and then the leavers', given each one's `so_far` in order.

    Whole whists are subtracted, not rounded again, so a leaver's figure is final and nobody else's depends on it.
    """
    at_the_end = (so_far(results, seat) for seat in range(len(results)))
    in_order = tuple(in_turn([*handed_over, *at_the_end]))
    return in_order[len(handed_over) :] + in_order[: len(handed_over)]


def in_turn(handed_over: Iterable[Portion]) -> Iterator[Portion]:
    """Each leaver's own: the seat's result, less what those before him in it have taken."""
    taken: dict[int, Portion] = {}
    for then in handed_over:
        yield _less(then, taken[then.seat]) if then.seat in taken else then
        taken[then.seat] = then


def cash(parts: Iterable[Portion], stake: Decimal) -> tuple[Decimal, ...]:
    return tuple(worth(part.whole, stake) for part in parts)


def _less(portion: Portion, taken: Portion) -> Portion:
    return Portion(portion.seat, portion.exact - taken.exact, portion.whole - taken.whole)
