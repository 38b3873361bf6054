"""What an outcome is worth in whists, under the table's own rules."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import floor
from statistics import NormalDist

from engine.analysis.appraisal import Code, Reason
from engine.cards import Cards, parse_cards
from engine.contracts import Contract
from engine.deal.board import Board
from engine.deal.play import TRICKS
from engine.deal.whisting import half_whist_exists, must_whist
from engine.moves import Verb
from engine.rules import Rules
from engine.score.entries import Column, Entry, Outcome, earnings, talon_tricks
from engine.score.sheet import Sheet
from engine.terms import Terms

Calls = tuple[Verb | None, ...] | None

_TALONS_BY_BONUS = tuple(map(parse_cards, ("7s 8s", "7s As", "Ks As", "As Ac")))


@lru_cache(maxsize=8192)
def outcome_whists(terms: Terms, outcome: Outcome) -> tuple[float, ...]:
    """For each player. Help in closing a pool changes no result, so the sheet so far does not matter."""
    point_whists, totals = _point_whists(terms.rules, terms.players), [0.0] * terms.players
    for entry in earnings(terms, outcome):
        amount = float(entry.amount)
        for seat, whists in enumerate(point_whists(entry.column, entry.seat, entry.on)):
            totals[seat] += amount * whists
    return tuple(totals)


@lru_cache(maxsize=256)
def _point_whists(rules: Rules, players: int) -> Callable[[Column, int, int | None], tuple[float, ...]]:
    """What one point in a column is worth to each player. The settlement is linear, and slow in exact fractions."""

    @cache
    def whists(column: Column, seat: int, on: int | None) -> tuple[float, ...]:
        return tuple(map(float, Sheet.blank(players).plus([Entry(column, seat, Fraction(1), on)]).results(rules)))

    return whists


@lru_cache(maxsize=4096)
def fined(terms: Terms, outcome: Outcome) -> frozenset[int]:
    """The whisters who write to the mountain."""
    entries = earnings(terms, outcome)
    return frozenset(entry.seat for entry in entries if entry.column == "mountain" and entry.amount) - {
        outcome.declarer
    }


def calls_of(terms: Terms, calls: dict[int, Verb]) -> Calls:
    return tuple(calls.get(seat) for seat in range(terms.players))


def tricks_by_player(terms: Terms, declarer: int, tricks: int, first_defender: int) -> tuple[int, ...]:
    """Each player's tricks, given the declarer's and the first defender's."""
    taken, defenders = [0] * terms.players, terms.defenders(declarer)
    taken[declarer], taken[defenders[0]] = tricks, first_defender
    taken[defenders[-1]] += TRICKS - tricks - first_defender
    return tuple(taken)


def nearest_wholes(figure: float) -> list[tuple[int, float]]:
    """The whole numbers on either side, with chances that average to the figure."""
    low = floor(figure)
    over = figure - low
    return [(round(figure), 1.0)] if not 1e-9 < over < 1 - 1e-9 else [(low, 1 - over), (low + 1, over)]


@cache
def trick_chances(tenths: int, spread: float) -> tuple[float, ...]:
    """The chance of each number of tricks, where a count at a glance gives that many tenths."""
    guess = NormalDist(tenths / 10, spread)
    edges = [0.0, *(guess.cdf(tricks + 0.5) for tricks in range(TRICKS)), 1.0]
    return tuple(edges[tricks + 1] - edges[tricks] for tricks in range(TRICKS + 1))


def prospects(contract: Contract, chances: Sequence[float]) -> tuple[Reason, Reason]:
    """What the chance of each number of the declarer's tricks means for his contract."""
    made = chances[0] if contract.misere else sum(chances[contract.level :])
    expected = sum(tricks * chance for tricks, chance in enumerate(chances))
    return Reason(Code.MAKES, min(1.0, made)), Reason(Code.DECLARER_TRICKS, expected)


def bonus_talon(terms: Terms, talon: Cards) -> Cards:
    """A talon that scores as this one does. With so few of them, most outcomes have been remembered."""
    return _TALONS_BY_BONUS[talon_tricks(talon)] if terms.rules.talon_bonus else ()


@lru_cache(maxsize=1024)
def declarer_whists(
    terms: Terms, seat: int, contract: Contract, multiplier: int, talon: Cards = (), shared: bool = False
) -> list[float]:
    """The whists that a contract brings its declarer, by the tricks that open play would give him.

    The defenders do not see his cards: they sometimes whist in vain and sometimes let a game go.
    """

    def value(calls: Calls, tricks: int | None) -> float:
        taken = None if tricks is None else tricks_by_player(terms, seat, tricks, TRICKS - tricks)
        return outcome_whists(terms, Outcome(seat, contract, calls, taken, False, multiplier, talon, shared=shared))[
            seat
        ]

    if contract.misere:
        # They must also guess his discard.
        return [0.8 * value(None, tricks) + 0.2 * value(None, max(0, tricks - 1)) for tricks in range(TRICKS + 1)]
    if terms.checked(contract):
        return [value(None, tricks) for tricks in range(TRICKS + 1)]
    passes = dict.fromkeys(terms.defenders(seat), Verb.PASS)
    last = terms.defenders(seat)[-1]
    unplayed = value(
        calls_of(terms, passes | {last: Verb.HALF} if half_whist_exists(terms, contract) else passes), None
    )
    whists = []
    for tricks in range(TRICKS + 1):
        whisted = 1.0 if must_whist(terms, contract) else _whist_chance(contract, tricks)
        whists.append(whisted * value(calls_of(terms, passes | {last: Verb.WHIST}), tricks) + (1 - whisted) * unplayed)
    return whists


def _whist_chance(contract: Contract, tricks: int) -> float:
    if tricks < contract.level:
        return 0.95
    return 0.8 if TRICKS - tricks >= contract.quota else 0.5 if contract.level <= 7 else 0.25


def trick_price(board: Board) -> float:
    """The size of one trick in this deal's whists, for scaling tolerances."""
    rules = board.terms.rules
    if board.contract:
        return board.multiplier * board.contract.value * rules.traits.rate
    return board.multiplier * board.terms.allpass_price * (1 if rules.traits.allpass_in_whists else 10)
