"""Deals puzzles of a wanted grade, in which few first moves succeed."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from engine.cards import DECK, SUITS, Card, Cards
from engine.problems.grading import EASIEST, HARDEST, decisions, grade
from engine.problems.obvious import by_suit, dangers, obvious_discard
from engine.problems.problem import Compass, GameKind, Problem
from engine.problems.puzzle import Puzzle
from engine.solver import COMPILED, best_discard, clean_discards, is_caught, solve, without

_LEANS = {GameKind.MISERE: [-0.6 * card.rank for card in DECK], GameKind.TRICKS: [0.25 * card.rank for card in DECK]}
_FEWEST_CARDS, _WHOLE_HAND = 3, 10
_GRADE_A_CARD = 70
_NEAR = 20  # in grade; each deal that is tried allows one more, so the search soon ends
_DEALS_OF_ONE_KIND = 120


class _Theme(NamedTuple):
    game: GameKind
    declarer: bool
    discards: bool = False


_COMMON = (_Theme(GameKind.TRICKS, True), _Theme(GameKind.TRICKS, False))
_ENDINGS = (*_COMMON, _Theme(GameKind.MISERE, False))
_WHOLE_DEALS = (*_ENDINGS, _Theme(GameKind.TRICKS, True, discards=True), _Theme(GameKind.MISERE, True, discards=True))


def deal_puzzle(rng: Random, wanted: float = HARDEST) -> tuple[Puzzle, int]:
    """A puzzle and its grade. The lower the `wanted` grade, the fewer the cards."""
    wanted = min(max(wanted, EASIEST), HARDEST)
    cards = min(_WHOLE_HAND, _FEWEST_CARDS + int((wanted - EASIEST) / _GRADE_A_CARD + rng.random()))
    # Without the compiled solver, long ones of the rare kinds would take minutes to find.
    kind = rng.choice(_COMMON if not COMPILED else _WHOLE_DEALS if cards == _WHOLE_HAND else _ENDINGS)
    found: dict[int, Puzzle] = {}
    for tried in count(1):
        if tried % _DEALS_OF_ONE_KIND == 0 and not found:
            kind = rng.choice(_COMMON)
        if puzzle := _whole_deal(rng, kind) if cards == _WHOLE_HAND else _ending(rng, kind, cards):
            line = decisions(puzzle)
            if (first := next(line, None)) and first.right <= min(2, first.legal / 2):
                found[grade([first, *line])] = puzzle
        if near := [each for each in found if abs(each - wanted) <= _NEAR + tried]:
            break
    nearest = min(near, key=lambda each: abs(each - wanted))
    return found[nearest], nearest


def _leader(rng: Random, kind: _Theme) -> Compass:
    """The solver's side moves first."""
    if kind.discards:
        return rng.choice(tuple(Compass))
    return Compass.SOUTH if kind.declarer else rng.choice((Compass.WEST, Compass.EAST))


def _ending(rng: Random, kind: _Theme, cards: int) -> Puzzle | None:
    """A few cards are dealt from a few suits, or they would hardly ever meet."""
    suits = rng.sample(SUITS, min(4, 1 + (cards + 1) // 2))
    deck = _leaning(rng, kind.game, rng.sample([card for card in DECK if card.suit in suits], 3 * cards), cards)
    west, east, south = (tuple(sorted(deck[start : start + cards])) for start in (0, cards, 2 * cards))
    has_trump = kind.game is GameKind.TRICKS and rng.random() < 0.75
    trump = max(by_suit(south), key=len)[0].suit if has_trump else None
    return _on_lead(Problem((west, east, south), Compass.SOUTH, _leader(rng, kind), kind.game, trump), kind)


def _whole_deal(rng: Random, kind: _Theme) -> Puzzle | None:
    problem = _worth_a_bid(rng, kind.game, _leader(rng, kind))
    discard = obvious_discard(problem)
    if kind.discards:
        puzzle = _at_the_discard(problem, discard)
    else:
        puzzle = _on_lead(replace(problem, hands=without(problem.hands, discard)), kind)
    if not puzzle or problem.avoids_tricks:
        return puzzle
    level = puzzle.goal + (not kind.declarer)
    return replace(puzzle, problem=replace(puzzle.problem, level=level)) if 6 <= level <= 10 else None


def _leaning(rng: Random, game: GameKind, cards: Iterable[Card], south: int) -> list[Card]:
    """Shuffled so that the last cards, South's, suit his game: a fair shuffle would take hundreds of deals to."""
    deck = sorted(cards, key=lambda card: _LEANS[game][card] + 8 * rng.random())
    return rng.sample(deck[:-south], len(deck) - south) + deck[-south:]


def _worth_a_bid(rng: Random, game: GameKind, leader: Compass) -> Problem:
    """South holds twelve cards that a player would bid on."""
    while True:
        deck = _leaning(rng, game, DECK, 12)
        west, east, south = (tuple(sorted(cards)) for cards in (deck[:10], deck[10:20], deck[20:]))
        suits = by_suit(south)
        if game is GameKind.MISERE:
            if sum(danger > 0 for suit in suits for danger in dangers(suit)) <= 5:
                return Problem((west, east, south), Compass.SOUTH, leader, game)
        else:
            trumps = max(suits, key=lambda suit: (len(suit), sum(card.rank for card in suit)))
            if len(trumps) >= 4 and sum(card.rank for card in south) >= 46:
                return Problem((west, east, south), Compass.SOUTH, leader, game, trumps[0].suit)


def _on_lead(problem: Problem, kind: _Theme) -> Puzzle | None:
    start = problem.position()
    if problem.avoids_tricks:
        return Puzzle(problem, False, 1) if is_caught(start) and solve(start) <= 2 else None
    return Puzzle(problem, kind.declarer, solve(start))


def _at_the_discard(problem: Problem, obvious: Cards) -> Puzzle | None:
    """Only where the obvious discard fails by one trick, which one search rules out for most deals."""
    start = problem.position(obvious)
    if problem.avoids_tricks:
        saved = (
            is_caught(start) and solve(start) == 1 and clean_discards(problem.hands, problem.declarer, problem.leader)
        )
        return Puzzle(problem, True, 0) if saved else None
    _, best = best_discard(problem.hands, problem.declarer, problem.leader, problem.trump, False)
    return Puzzle(problem, True, best) if best > solve(start) else None
