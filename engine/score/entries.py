"""From a deal's outcome to the entries that it earns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from engine.cards import Cards
from engine.contracts import Contract
from engine.moves import Verb
from engine.terms import Terms

Column = Literal["pool", "mountain", "whists"]
CONCEDED_TRICKS = 3
_QUEEN, _KING, _ACE = 5, 6, 7


class Entry(NamedTuple):
    """A figure added to a player's column; whists are written `on` another player."""

    column: Column
    seat: int
    amount: Fraction
    on: int | None = None
    reason: Literal["help", "talon"] | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    declarer: int | None  # None for an all-pass, and so is the contract
    contract: Contract | None
    calls: tuple[Verb | None, ...] | None = None
    tricks: tuple[int, ...] | None = None  # None if it was not played
    conceded: bool = False
    multiplier: int = 1
    talon: Cards = ()  # if the declarer took it
    dark_passers: tuple[int, ...] = ()  # they earn bombs, and no entry

    @property
    def undertricks(self) -> int:
        if self.conceded:
            return CONCEDED_TRICKS
        if self.contract is None or self.declarer is None or self.tricks is None:
            return 0
        return self.contract.undertricks(self.tricks[self.declarer])


def earnings(terms: Terms, outcome: Outcome) -> tuple[Entry, ...]:
    """One entry a column, before any pool is closed."""
    if outcome.contract and outcome.declarer is not None:
        entries = _game(terms, outcome, outcome.contract, outcome.declarer)
    else:
        assert outcome.tricks
        scoring = _allpass_in_whists if terms.rules.traits.allpass_in_whists else _allpass
        entries = scoring(terms, outcome.tricks)
    return merged(entry._replace(amount=entry.amount * outcome.multiplier) for entry in entries)


def merged(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    totals: dict[Entry, Fraction] = defaultdict(Fraction)
    for entry in entries:
        totals[entry._replace(amount=Fraction())] += entry.amount
    return tuple(entry._replace(amount=amount) for entry, amount in totals.items() if amount)


def talon_tricks(talon: Cards) -> int:
    ranks = sorted(card.rank for card in talon)
    one_suit = len({card.suit for card in talon}) == 1
    if ranks == [_ACE, _ACE]:
        return 3
    if one_suit and ranks == [_KING, _ACE]:
        return 2
    return int(_ACE in ranks or (one_suit and ranks == [_QUEEN, _KING]))


def _game(terms: Terms, outcome: Outcome, contract: Contract, declarer: int) -> Iterator[Entry]:
    rate = Fraction(contract.value * terms.rules.traits.rate)
    if outcome.undertricks:
        yield Entry("mountain", declarer, rate * outcome.undertricks)
    else:
        yield Entry("pool", declarer, Fraction(contract.value))
    if contract.misere or outcome.conceded:
        return
    defenders, calls = terms.defenders(declarer), outcome.calls or ()
    if outcome.tricks:
        yield from _defence(terms, outcome, contract, declarer, rate)
    elif Verb.HALF in calls:
        yield Entry("whists", calls.index(Verb.HALF), rate * contract.quota / 2, declarer)
    if terms.rules.talon_bonus:
        bonus = rate * talon_tricks(outcome.talon)
        if terms.sitting_out is not None:
            yield Entry("whists", terms.sitting_out, bonus, declarer, "talon")
        else:
            yield from (Entry("whists", seat, bonus / 2, declarer, "talon") for seat in defenders)


def _defence(terms: Terms, outcome: Outcome, contract: Contract, declarer: int, rate: Fraction) -> Iterator[Entry]:
    rules, tricks, failed = terms.rules, outcome.tricks, outcome.undertricks
    assert tricks
    defenders, calls, checked = terms.defenders(declarer), outcome.calls or (), terms.checked(contract)
    if checked and not failed:
        return
    opponents = defenders if terms.sitting_out is None else (*defenders, terms.sitting_out)
    whisters = defenders if checked else tuple(seat for seat in opponents if calls[seat] is Verb.WHIST)
    total = sum(tricks) - tricks[declarer]
    if len(whisters) == 2:
        yield from (Entry("whists", seat, rate * tricks[seat], declarer) for seat in whisters)
    else:
        sharers = whisters
        if failed and rules.whist_style == "gentleman" and whisters[0] in defenders and not checked:
            sharers += tuple(seat for seat in defenders if calls[seat] is Verb.PASS)
        yield from (Entry("whists", seat, rate * total / len(sharers), declarer) for seat in sharers)
    consolation = Fraction(rules.traits.flat_consolation or rate) * failed
    for seat in opponents:
        if seat in defenders or seat in whisters or rules.dealer_consolation:
            yield Entry("whists", seat, consolation, declarer)
    if not checked and total < contract.quota:
        fine = rate / 2 if rules.whister_penalty == "half" else rate
        for seat, missing in _missing_tricks(terms, contract, whisters, tricks, contract.quota - total):
            yield Entry("mountain", seat, fine * missing)


def _missing_tricks(
    terms: Terms, contract: Contract, whisters: tuple[int, ...], tricks: tuple[int, ...], shortfall: int
) -> list[tuple[int, int]]:
    if len(whisters) == 1:
        return [(whisters[0], shortfall)]
    if contract.level >= 8:
        return [(seat, 1) for seat in (whisters if terms.rules.high_responsibility == "both" else whisters[1:])]
    # Only when one of them has over his half can the other lack more than the shortfall.
    cap = contract.quota if terms.rules.six_split == "personal" else shortfall
    return [(seat, min(cap, max(0, contract.quota // 2 - tricks[seat]))) for seat in whisters]


def _allpass(terms: Terms, tricks: tuple[int, ...]) -> Iterator[Entry]:
    price = Fraction(terms.allpass_price)
    for seat, taken in enumerate(tricks):
        yield Entry("mountain", seat, price * (taken - min(tricks)))
        if not taken and (seat != terms.sitting_out or terms.rules.dealer_zero_bonus):
            yield Entry("pool", seat, price)


def _allpass_in_whists(terms: Terms, tricks: tuple[int, ...]) -> Iterator[Entry]:
    fewest = min(tricks[seat] for seat in terms.bidders)
    winners = [seat for seat in terms.bidders if tricks[seat] == fewest]
    for winner in winners:
        for loser in terms.bidders:
            if loser not in winners:
                yield Entry("whists", winner, Fraction(terms.allpass_price * tricks[loser], len(winners)), loser)
    yield from (Entry("pool", seat, Fraction(1)) for seat, taken in enumerate(tricks) if not taken)
