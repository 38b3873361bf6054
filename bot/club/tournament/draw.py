"""Who sits with whom in a round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from bot.club.boards import SEATS

Seats = list[int | None]  # None for a computer

_SWAPS_A_PLAYER = 60


def draw(players: Sequence[int], earlier: Iterable[Seats], random: Random) -> list[Seats]:
    """By lot, keeping apart those who have met, and sharing out the company of computers.

    The computers get the same seat at different tables, so that people are compared with people. A lone table has
    nobody to be compared with, so computers play a second.
    """
    met = Counter(frozenset(pair) for seats in earlier for pair in combinations(seats, 2))
    count = max(1, -(-len(players) // SEATS))
    order: Seats = [*random.sample(players, len(players)), *[None] * (count * SEATS - len(players))]

    def repeats(*places: int) -> int:
        tables = (order[table::count] for table in {place % count for place in places})
        return sum(met[frozenset(pair)] ** 2 for seats in tables for pair in combinations(seats, 2))

    for _swap in range(_SWAPS_A_PLAYER * len(players) if met and count > 1 else 0):
        one, other = random.sample(range(len(players)), 2)
        before = repeats(one, other)
        order[one], order[other] = order[other], order[one]
        if repeats(one, other) > before:
            order[one], order[other] = order[other], order[one]
    return [order[table::count] for table in range(count)] + [[None] * SEATS] * (count == 1)
