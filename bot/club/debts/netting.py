"""Debts between numbered parties, and how many of them become few."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import combinations
from math import comb
from typing import NamedTuple

from engine.score.sheet import payments

_MOST_CIRCLES = 5000  # tried for each size; a company of 14 is searched whole


class Debt(NamedTuple):
    debtor: int
    creditor: int
    amount: Decimal

    @property
    def ends(self) -> tuple[int, int]:
        return self.debtor, self.creditor

    @property
    def reverse(self) -> "Debt":
        """What cancels it, as paying it does."""
        return Debt(self.creditor, self.debtor, self.amount)


def balances(debts: Iterable[Debt]) -> defaultdict[int, Decimal]:
    """Above zero for one who is owed. They sum to zero, since each debt is taken from one and given to another."""
    totals: defaultdict[int, Decimal] = defaultdict(Decimal)
    for debtor, creditor, amount in debts:
        totals[debtor] -= amount
        totals[creditor] += amount
    return totals


def by_pairs(debts: Iterable[Debt]) -> list[Debt]:
    """At most one between any two."""
    pairs: defaultdict[tuple[int, int], Decimal] = defaultdict(Decimal)
    for debt in debts:
        pairs[min(debt.ends), max(debt.ends)] += debt.amount if debt.debtor < debt.creditor else -debt.amount
    return [
        Debt(a, b, total) if total > 0 else Debt(b, a, -total) for (a, b), total in pairs.items() if total and a != b
    ]


def netted(debts: Iterable[Debt], under_way: Iterable[Debt] = ()) -> list[Debt]:
    """Few payments that leave the same balances. Those `under_way` keep their ends, as far as the balances allow."""
    left, plan = balances(debts), []
    for debtor, creditor, amount in under_way:
        if (kept := min(amount, -left[debtor], left[creditor])) > 0:
            plan.append(Debt(debtor, creditor, kept))
            left[debtor] += kept
            left[creditor] -= kept
    for circle in _circles(left):
        plan += (Debt(circle[a], circle[b], amount) for a, b, amount in payments([left[each] for each in circle]))
    return by_pairs(plan)


def _circles(totals: Mapping[int, Decimal]) -> Iterator[tuple[int, ...]]:
    """Parties who can settle among themselves, the smallest circles first. Each circle saves one payment."""
    rest, size = sorted(party for party, total in totals.items() if total), 2
    while 2 * size <= len(rest) and comb(len(rest), size) <= _MOST_CIRCLES:
        if circle := next((c for c in combinations(rest, size) if not sum(totals[each] for each in c)), None):
            yield circle
            rest = [each for each in rest if each not in circle]
        else:
            size += 1
    if rest:
        yield tuple(rest)
