"""The score sheet (пуля): writing entries, closing pools, and the settlement (роспись)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple

from engine.rules import Rules
from engine.score.entries import Entry, Ground, Item, Outcome, earned_items, merged
from engine.terms import Terms

WHISTS_PER_POINT = 10


class Reckoning(NamedTuple):
    """The steps of a settlement; the tuples are by seat."""

    mountain_weight: int
    pool_weight: int
    burdens: tuple[Fraction, ...]  # the mountain less the pool, each at its weight
    mean: Fraction
    for_burden: tuple[Fraction, ...]  # in whists, like the rest
    written: tuple[Fraction, ...]
    against: tuple[Fraction, ...]

    @property
    def results(self) -> tuple[Fraction, ...]:
        parts = zip(self.for_burden, self.written, self.against, strict=True)
        return tuple(for_burden + written - against for for_burden, written, against in parts)


@dataclass(frozen=True, slots=True)
class Sheet:
    pool: tuple[Fraction, ...]
    mountain: tuple[Fraction, ...]
    whists: tuple[tuple[Fraction, ...], ...]  # [i][j] is written by i on j

    @staticmethod
    def blank(players: int) -> "Sheet":
        zeros = (Fraction(),) * players
        return Sheet(zeros, zeros, (zeros,) * players)

    def plus(self, entries: Iterable[Entry]) -> "Sheet":
        pool, mountain, whists = list(self.pool), list(self.mountain), [list(row) for row in self.whists]
        for entry in entries:
            if entry.on is not None:
                whists[entry.seat][entry.on] += entry.amount
            else:
                (pool if entry.column == "pool" else mountain)[entry.seat] += entry.amount
        return Sheet(tuple(pool), tuple(mountain), tuple(map(tuple, whists)))

    def closed(self, rules: Rules) -> bool:
        return pools_closed(self.pool, rules, rules.target)

    def entries(self, terms: Terms, outcome: Outcome) -> tuple[Entry, ...]:
        """What a deal writes on this sheet, help included."""
        return merged(item.entry for item in self.items(terms, outcome))

    def items(self, terms: Terms, outcome: Outcome) -> list[Item]:
        """What those entries are added up from."""
        items = earned_items(terms, outcome)
        if not terms.rules.traits.closes_pools:
            return items
        room = [max(Fraction(), terms.rules.target - points) for points in self.pool]
        surplus = {}
        for entry in merged(item.entry for item in items if item.column == "pool"):
            own = min(entry.amount, room[entry.seat])
            room[entry.seat] -= own
            surplus[entry.seat] = entry.amount - own
        for seat in sorted(surplus, key=lambda seat: (seat - terms.dealer - 1) % terms.players):
            items += _help(terms, seat, surplus[seat], room)
        return items

    def results(self, rules: Rules) -> tuple[Fraction, ...]:
        """Each player's balance in whists; they sum to zero."""
        return self.reckoning(rules).results

    def reckoning(self, rules: Rules) -> Reckoning:
        weight, rate = 2 if _undivided(rules, len(self.pool)) else 1, rules.traits.rate
        burdens = tuple(weight * up - rate * pool for up, pool in zip(self.mountain, self.pool, strict=True))
        mean = sum(burdens, Fraction()) / len(burdens)
        for_burden = tuple(WHISTS_PER_POINT * (mean - burden) for burden in burdens)
        written = tuple(sum(row, Fraction()) for row in self.whists)
        against = tuple(sum(column, Fraction()) for column in zip(*self.whists, strict=True))
        return Reckoning(weight, rate, burdens, mean, for_burden, written, against)


def pools_closed(pools: Sequence[Fraction] | Sequence[float], rules: Rules, target: int) -> bool:
    if rules.traits.closes_pools:
        return all(pool >= target for pool in pools)
    return sum(pools) >= target * len(pools)


def _undivided(rules: Rules, players: int) -> bool:
    return players == 2 and rules.duel_mountain == "undivided"


def _help(terms: Terms, helper: int, points: Fraction, room: list[Fraction]) -> list[Item]:
    items = [Item(Ground.SURPLUS, "pool", helper, -points)]
    from_left = [(helper + step) % terms.players for step in range(1, terms.players)]
    for seat in sorted(from_left, key=room.__getitem__):
        given = min(points, room[seat])
        room[seat] -= given
        points -= given
        items += [
            Item(Ground.HELP_RECEIVED, "pool", seat, given),
            Item(Ground.HELP_GIVEN, "whists", helper, given, WHISTS_PER_POINT, seat),
        ]
    divisor = 2 if _undivided(terms.rules, terms.players) else 1
    return [*items, Item(Ground.WRITTEN_OFF, "mountain", helper, -points, divisor=divisor)]


def whole(amounts: Sequence[Fraction]) -> tuple[int, ...]:
    """Round amounts that sum to zero so that they still do: the largest remainders get the missing units."""
    floors = [floor(amount) for amount in amounts]
    rounded_up = sorted(range(len(amounts)), key=lambda seat: floors[seat] - amounts[seat])[: -sum(floors)]
    return tuple(units + (seat in rounded_up) for seat, units in enumerate(floors))


def money(results: Sequence[Fraction], stake: Decimal) -> tuple[Decimal, ...]:
    return tuple(worth(whists, stake) for whists in whole(results))


def worth(whists: int, stake: Decimal) -> Decimal:
    """Whole whists × the stake, exactly; written to hundredths, or to the stake's last digit if that is finer."""
    places = max(2, -int(stake.normalize().as_tuple().exponent))
    return Decimal(whists * int(stake.scaleb(places))).scaleb(-places)


def payments(balances: Sequence[Decimal]) -> list[tuple[int, int, Decimal]]:
    """Who pays whom how much, the largest debts first."""
    left, transfers = list(balances), []
    while max(left) > 0:
        payer, payee = left.index(min(left)), left.index(max(left))
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        transfers.append((payer, payee, amount))
    return transfers
