"""The answer to a problem, for any screen to show."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from engine.cards import Card, Cards
from engine.problems.problem import Compass, GameKind, Problem
from engine.solver import Plan, Position, best_discard, best_line, card_values, plans


@dataclass(frozen=True, slots=True)
class SolvedTrick:
    """`talon` is the talon card that led to it, if any; `taker` is None where that card took it."""

    leader: Compass
    cards: Cards
    taker: Compass | None
    talon: Card | None = None


@dataclass(frozen=True, slots=True)
class Solution:
    """`problem` has its game named. If the solver chose it, `plans` are all that it weighed, the best first.

    `tricks` are the declarer's, and `first_cards` give them for each opening lead, after the best `discard`.
    """

    problem: Problem
    tricks: int
    discard: Cards
    first_cards: Mapping[Card, int]
    line: tuple[SolvedTrick, ...]
    plans: tuple[Plan, ...] = ()


def play_tricks(position: Position, cards: Iterable[Card]) -> tuple[Position, tuple[SolvedTrick, ...]]:
    """The position after the cards, and the tricks that they finish."""
    tricks = []
    for card in cards:
        before, position = position, position.play(card)
        if not position.trick:
            taker = before.taker(card)
            seat = None if taker is None else Compass(taker)
            tricks.append(
                SolvedTrick(Compass(before.leader), (*before.trick, card), seat, next(iter(before.talon), None))
            )
    return position, tuple(tricks)


def name_game(problem: Problem) -> tuple[Problem, tuple[Plan, ...]]:
    """A problem without a contract gets the best one."""
    if problem.game is not GameKind.UNNAMED:
        return problem, ()
    weighed = plans(problem.hands, problem.declarer, problem.leader)
    best = weighed[0].contract
    game = GameKind.MISERE if best.misere else GameKind.TRICKS
    return replace(problem, game=game, trump=best.trump, level=best.level or None), weighed


def answer(problem: Problem) -> Solution:
    problem, weighed = name_game(problem)
    discard: Cards = ()
    if weighed:
        discard = weighed[0].discard
    elif problem.must_discard:
        discard, _ = best_discard(problem.hands, problem.declarer, problem.leader, problem.trump, problem.avoids_tricks)
    start = problem.position(discard)
    _, line = play_tricks(start, best_line(start))
    tricks = sum(trick.taker == problem.declarer for trick in line)
    return Solution(problem, tricks, discard, card_values(problem.before_lead(discard)), line, weighed)
