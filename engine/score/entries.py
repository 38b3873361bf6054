"""From a deal's outcome to the entries that it earns, item by item."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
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


class Ground(Enum):
    """The rule under which an item is written."""

    MADE = auto()
    UNDERTRICKS = auto()
    OWN_TRICKS = auto()  # of one of two whisters
    DEFENCE_TRICKS = auto()  # a lone whister's, or shared with the passer
    HALF_WHIST = auto()
    CONSOLATION = auto()
    TALON = auto()
    SHORT_ALONE = auto()
    SHORT_OF_HALF = auto()
    SHORT_AS_SECOND = auto()
    SHORT_BOTH = auto()
    ALLPASS_TRICKS = auto()  # above the table's fewest
    OPPONENT_TRICKS = auto()  # in Rostov's all-pass
    NO_TRICKS = auto()
    SURPLUS = auto()  # what a closed pool cannot take
    HELP_RECEIVED = auto()
    HELP_GIVEN = auto()
    WRITTEN_OFF = auto()


_REASONS: dict[Ground, Literal["help", "talon"]] = {
    Ground.TALON: "talon",
    Ground.HELP_RECEIVED: "help",
    Ground.HELP_GIVEN: "help",
}


class Item(NamedTuple):
    """One part of an entry. It has no amount but what its figures give, so its explanation cannot differ from it."""

    ground: Ground
    column: Column
    seat: int
    units: int | Fraction  # tricks or points
    price: int = 1  # of each
    on: int | None = None
    divisor: int = 1
    factor: int = 1  # Classic's

    @property
    def entry(self) -> Entry:
        amount = Fraction(self.units * self.price * self.factor, self.divisor)
        return Entry(self.column, self.seat, amount, self.on, _REASONS.get(self.ground))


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
    shared: bool = False  # a misère in halves with the dealer who sits out

    @property
    def undertricks(self) -> int:
        if self.conceded:
            return CONCEDED_TRICKS
        if self.contract is None or self.declarer is None or self.tricks is None:
            return 0
        return self.contract.undertricks(self.tricks[self.declarer])


def earnings(terms: Terms, outcome: Outcome) -> tuple[Entry, ...]:
    """One entry a column, before any pool is closed."""
    return merged(item.entry for item in earned_items(terms, outcome))


def earned_items(terms: Terms, outcome: Outcome) -> list[Item]:
    """Before any pool is closed. Some may come to nothing."""
    if outcome.contract and outcome.declarer is not None:
        items = _game(terms, outcome, outcome.contract, outcome.declarer)
    else:
        assert outcome.tricks
        scoring = _allpass_in_whists if terms.rules.traits.allpass_in_whists else _allpass
        items = scoring(terms, outcome.tricks)
    # A dark pass multiplies the price, on which a clean all-pass at one point does not depend.
    flat = Ground.NO_TRICKS if terms.rules.clean_allpass == "one" else None
    return [item if item.ground is flat else item._replace(factor=outcome.multiplier) for item in items]


def allpass_tricks(terms: Terms, tricks: tuple[int, ...]) -> tuple[int, ...]:
    """As they count for the mountain: a dealer whose talon stays closed has as many as the player with the fewest."""
    if terms.talon_leads:
        return tricks
    fewest = min(tricks[seat] for seat in terms.bidders)
    return tuple(fewest if seat == terms.sitting_out else taken for seat, taken in enumerate(tricks))


def amnesty(terms: Terms, tricks: tuple[int, ...]) -> int:
    """The tricks of an all-pass that nobody writes."""
    forgiven = terms.rules.allpass_amnesty and not terms.rules.traits.allpass_in_whists
    return min(allpass_tricks(terms, tricks)) if forgiven else 0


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


def _game(terms: Terms, outcome: Outcome, contract: Contract, declarer: int) -> Iterator[Item]:
    rate = contract.value * terms.rules.traits.rate
    partners = (declarer, terms.dealer) if outcome.shared else (declarer,)
    for seat in partners:
        if outcome.undertricks:
            yield Item(Ground.UNDERTRICKS, "mountain", seat, outcome.undertricks, rate, divisor=len(partners))
        else:
            yield Item(Ground.MADE, "pool", seat, contract.value, divisor=len(partners))
    if outcome.conceded and terms.rules.concession_whists:
        yield from _consolation(terms, declarer, (), CONCEDED_TRICKS, rate)
    if contract.misere or outcome.conceded:
        return
    calls = outcome.calls or ()
    if outcome.tricks:
        yield from _defence(terms, outcome, contract, declarer, rate)
    elif Verb.HALF in calls:
        yield Item(Ground.HALF_WHIST, "whists", calls.index(Verb.HALF), contract.quota // 2, rate, declarer)
    if terms.rules.talon_bonus:
        writers, divisor = (terms.defenders(declarer), 2) if terms.sitting_out is None else ((terms.sitting_out,), 1)
        for seat in writers:
            yield Item(Ground.TALON, "whists", seat, talon_tricks(outcome.talon), rate, declarer, divisor)


def _defence(terms: Terms, outcome: Outcome, contract: Contract, declarer: int, rate: int) -> Iterator[Item]:
    rules, tricks, failed = terms.rules, outcome.tricks, outcome.undertricks
    assert tricks
    defenders, calls, checked = terms.defenders(declarer), outcome.calls or (), terms.checked(contract)
    if checked and not failed:
        return
    opponents = defenders if terms.sitting_out is None else (*defenders, terms.sitting_out)
    whisters = defenders if checked else tuple(seat for seat in opponents if calls[seat] is Verb.WHIST)
    total = sum(tricks) - tricks[declarer]
    if len(whisters) == 2:
        yield from (Item(Ground.OWN_TRICKS, "whists", seat, tricks[seat], rate, declarer) for seat in whisters)
    else:
        sharers = whisters
        if failed and rules.whist_style == "gentleman" and whisters[0] in defenders and not checked:
            sharers += tuple(seat for seat in defenders if calls[seat] is Verb.PASS)
        for seat in sharers:
            yield Item(Ground.DEFENCE_TRICKS, "whists", seat, total, rate, declarer, len(sharers))
    yield from _consolation(terms, declarer, whisters, failed, rate)
    excused = checked or (terms.stalingrad(contract) and not rules.stalingrad_fines)
    if not excused and total < contract.quota:
        ground, missing = _missing_tricks(terms, contract, whisters, tricks, contract.quota - total)
        for seat, count in missing.items():
            yield Item(ground, "mountain", seat, count, rate, divisor=2 if rules.whister_penalty == "half" else 1)


def _consolation(terms: Terms, declarer: int, whisters: tuple[int, ...], failed: int, rate: int) -> Iterator[Item]:
    rules, writers = terms.rules, terms.defenders(declarer)
    if terms.sitting_out is not None and (rules.dealer_consolation or terms.sitting_out in whisters):
        writers += (terms.sitting_out,)
    for seat in writers if rules.consolation else ():
        yield Item(Ground.CONSOLATION, "whists", seat, failed, rules.traits.flat_consolation or rate, declarer)


def _missing_tricks(
    terms: Terms, contract: Contract, whisters: tuple[int, ...], tricks: tuple[int, ...], shortfall: int
) -> tuple[Ground, dict[int, int]]:
    if len(whisters) == 1:
        return Ground.SHORT_ALONE, {whisters[0]: shortfall}
    if contract.level >= 8:
        if terms.rules.high_responsibility == "both":
            return Ground.SHORT_BOTH, dict.fromkeys(whisters, 1)
        return Ground.SHORT_AS_SECOND, {whisters[1]: 1}
    # Only when one of them has over his half can the other lack more than the shortfall.
    cap = contract.quota if terms.rules.six_split == "personal" else shortfall
    return Ground.SHORT_OF_HALF, {seat: min(cap, max(0, contract.quota // 2 - tricks[seat])) for seat in whisters}


def _allpass(terms: Terms, tricks: tuple[int, ...]) -> Iterator[Item]:
    rules, price, forgiven = terms.rules, terms.allpass_price, amnesty(terms, tricks)
    for seat, taken in enumerate(allpass_tricks(terms, tricks)):
        yield Item(Ground.ALLPASS_TRICKS, "mountain", seat, taken - forgiven, price)
        if not taken and (seat != terms.sitting_out or rules.dealer_zero_bonus):
            yield Item(Ground.NO_TRICKS, "pool", seat, price if rules.clean_allpass == "price" else 1)


def _allpass_in_whists(terms: Terms, tricks: tuple[int, ...]) -> Iterator[Item]:
    fewest, price = min(tricks[seat] for seat in terms.bidders), terms.allpass_price
    winners = [seat for seat in terms.bidders if tricks[seat] == fewest]
    for winner in winners:
        for loser in terms.bidders:
            if loser not in winners:
                yield Item(Ground.OPPONENT_TRICKS, "whists", winner, tricks[loser], price, loser, len(winners))
    yield from (Item(Ground.NO_TRICKS, "pool", seat, 1) for seat, taken in enumerate(tricks) if not taken)
