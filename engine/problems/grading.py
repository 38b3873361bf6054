"""How hard a puzzle is, from the decisions on the way to its goal."""

from collections.abc import Iterable, Iterator
from math import comb, log2
from typing import NamedTuple

from engine.problems.obvious import obvious_move
from engine.problems.playout import Playout
from engine.problems.puzzle import Puzzle

EASIEST, HARDEST = 600, 1350
STARS = 5


class Fork(NamedTuple):
    legal: int
    right: int
    is_trap: bool  # whether the obvious move is wrong
    tricks_left: int


class Difficulty(NamedTuple):
    narrowness: float  # of the way to the goal: the bits of luck that random play needs to keep to it
    depth: float  # the tricks left at the first trap, which is how far ahead one must look


# Fitted to computer solvers by benchmarks/puzzles.py. Beside these, the numbers of cards and of traps predict nothing.
_BASE, _WEIGHTS = 550, Difficulty(narrowness=35, depth=31)


def decisions(puzzle: Puzzle) -> Iterator[Fork]:
    """Along the line that keeps to the obvious move wherever that is right, against the replies that a person gets."""
    playout = Playout.start(puzzle.problem)
    while not puzzle.is_won(playout := playout.replied(declarer=puzzle.declarer)):
        right, obvious, cards = puzzle.right_moves(playout), obvious_move(playout), len(playout.legal)
        legal = cards if playout.position else comb(cards, 2)
        yield Fork(legal, len(right), obvious not in right, min(10, len(playout.hands[playout.turn])))
        playout = playout.after(obvious if obvious in right else right[0])


def traits_of(line: Iterable[Fork]) -> Difficulty:
    line = list(line)
    traps = [decision.tricks_left for decision in line if decision.is_trap]
    narrowness = sum(log2(decision.legal / decision.right) for decision in line)
    return Difficulty(narrowness, max(traps, default=0))


def grade(line: Iterable[Fork]) -> int:
    """The rating of a solver who succeeds half of the time."""
    return round(_BASE + sum(weight * trait for weight, trait in zip(_WEIGHTS, traits_of(line), strict=True)))


def stars(grade: int) -> int:
    """Equal bands of the grades that can be asked for, from 1."""
    return 1 + min(max((grade - EASIEST) * STARS // (HARDEST - EASIEST), 0), STARS - 1)
