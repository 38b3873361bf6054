"""One suit as an all-pass player sees it: which of the cards still in play are his, and what else he knows."""

from array import array
from enum import IntEnum
from functools import cache

from engine.analysis.bits import members

VOIDS, STAGES = 3, 4
CARDS = [(suit, nth) for suit in range(2, 512) for nth in range(suit.bit_count() - 1)]  # every pattern's own cards


class TrickState(IntEnum):
    LEAD = 0
    AFTER_TALON = 1  # the suit is set, and no card holds the trick
    DUCK = 2
    COVER = 3
    DUCK_LAST = 4
    TAKE_LAST = 5
    DISCARD = 6


@cache
def first_rows() -> "array[int]":
    """Where a pattern's cards begin in `CARDS`, by 256 × the player's holding + the others'."""
    rows = {suit: row for row, (suit, nth) in enumerate(CARDS) if not nth}
    pairs = ((own, others) for own in range(256) for others in range(256))
    return array("H", [0 if own & others else rows.get(_pattern(own, others), 0) for own, others in pairs])


def _pattern(own: int, others: int) -> int:
    """A bit for each card in play, from the lowest, set where it is the player's; and one more set bit on top."""
    ranks = list(members(own | others))
    return sum(1 << place for place, rank in enumerate(ranks) if own >> rank & 1) | 1 << len(ranks)


def stage(tricks_left: int) -> int:
    """From 0, for the last four tricks, to 3 for the first two."""
    return max(0, (tricks_left - 3) // 2)


def features(suit: int, nth: int) -> list[float]:
    """What describes the player's nth lowest card in a pattern."""
    owners = [suit >> place & 1 for place in range(suit.bit_length() - 1)]
    place = [place for place, own in enumerate(owners) if own][nth]
    length, outstanding = sum(owners), owners.count(0)
    lower, higher = place - nth, outstanding - (place - nth)
    rest = owners[:place] + owners[place + 1 :]
    counts = (nth, length - nth - 1, lower, higher, outstanding)
    return [
        *(count / 3 for count in counts),
        *(float(count == 0) for count in counts),
        *(float(count == 1) for count in counts),
        *([2.0 * own - 1 for own in rest] + [0.0] * 7)[:7],
        *_exposure(owners),
        *_exposure(rest),
    ]


def _exposure(owners: list[int]) -> tuple[float, ...]:
    """How far each of the three lowest cards is from safe, and how many cards in all can be caught."""
    places = [place for place, own in enumerate(owners) if own][: owners.count(0)]
    gaps = [max(0, place - 2 * nth) for nth, place in enumerate(places)]
    return *(gap / 3 for gap in [*gaps, 0, 0, 0][:3]), sum(map(bool, gaps)) / 2
