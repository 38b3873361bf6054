"""The score sheet (пуля): writing entries, closing pools, and the settlement (роспись)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import floor

from engine.rules import Rules
from engine.score.entries import Entry, Outcome, earnings, merged
from engine.terms import Terms

WHISTS_PER_POINT = 10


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
        earned = earnings(terms, outcome)
        if not terms.rules.traits.closes_pools:
            return earned
        room = [max(Fraction(), terms.rules.target - points) for points in self.pool]
        written = [entry for entry in earned if entry.column != "pool"]
        surplus = {}
        for entry in earned:
            if entry.column == "pool":
                own = min(entry.amount, room[entry.seat])
                written.append(entry._replace(amount=own))
                room[entry.seat] -= own
                surplus[entry.seat] = entry.amount - own
        for seat in sorted(surplus, key=lambda seat: (seat - terms.dealer - 1) % terms.players):
            written += _help(terms, seat, surplus[seat], room)
        return merged(written)

    def results(self, rules: Rules) -> tuple[Fraction, ...]:
        """Each player's balance in whists; they sum to zero."""
        players = len(self.pool)
        weight = 2 if _undivided(rules, players) else 1
        burdens = [weight * up - rules.traits.rate * pool for up, pool in zip(self.mountain, self.pool, strict=True)]
        mean = sum(burdens, Fraction()) / players
        return tuple(
            WHISTS_PER_POINT * (mean - burdens[seat]) + sum(self.whists[seat]) - sum(row[seat] for row in self.whists)
            for seat in range(players)
        )


def pools_closed(pools: Sequence[Fraction] | Sequence[float], rules: Rules, target: int) -> bool:
    if rules.traits.closes_pools:
        return all(pool >= target for pool in pools)
    return sum(pools) >= target * len(pools)


def _undivided(rules: Rules, players: int) -> bool:
    return players == 2 and rules.duel_mountain == "undivided"


def _help(terms: Terms, helper: int, points: Fraction, room: list[Fraction]) -> list[Entry]:
    entries = []
    from_left = [(helper + step) % terms.players for step in range(1, terms.players)]
    for seat in sorted(from_left, key=room.__getitem__):
        given = min(points, room[seat])
        room[seat] -= given
        points -= given
        entries += [
            Entry("pool", seat, given, reason="help"),
            Entry("whists", helper, given * WHISTS_PER_POINT, seat, "help"),
        ]
    return [*entries, Entry("mountain", helper, -points / 2 if _undivided(terms.rules, terms.players) else -points)]


def whole(amounts: Sequence[Fraction]) -> tuple[int, ...]:
    """Round amounts that sum to zero so that they still do: the largest remainders get the missing units."""
    floors = [floor(amount) for amount in amounts]
    rounded_up = sorted(range(len(amounts)), key=lambda seat: floors[seat] - amounts[seat])[: -sum(floors)]
    return tuple(units + (seat in rounded_up) for seat, units in enumerate(floors))


def money(results: Sequence[Fraction], stake: Decimal) -> tuple[Decimal, ...]:
    """In hundredths, or in the stake's own last digit if that is finer."""
    places = max(2, -int(stake.normalize().as_tuple().exponent))
    units = whole([result * Fraction(stake) * 10**places for result in results])
    return tuple(Decimal(unit).scaleb(-places) for unit in units)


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
