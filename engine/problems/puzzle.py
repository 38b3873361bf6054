"""A problem with a goal for one side, and which moves reach it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine.problems.playout import Playout, discard_move, play_move
from engine.problems.problem import Problem
from engine.solver import clean_discards, discard_values


class Mistake(NamedTuple):
    before: Playout
    move: str
    right: tuple[str, ...]
    tricks: int  # the declarer's, with best play after it


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The solver has the declarer's hand if `declarer`, or else both of the others.

    He must bring the declarer's tricks to `goal`, or beyond it in his own favour.
    """

    problem: Problem
    declarer: bool
    goal: int

    @property
    def wants_more(self) -> bool:
        """Whether the solver gains by each trick that the declarer takes."""
        return self.declarer != self.problem.avoids_tricks

    def reached_by(self, tricks: int) -> bool:
        return tricks >= self.goal if self.wants_more else tricks <= self.goal

    def is_won(self, playout: Playout) -> bool:
        """Whether no card is left that could spoil it."""
        if not playout.position:
            return False
        if (left := playout.position.tricks_left) == 1:
            return self.reached_by(playout.value())
        return self.reached_by(playout.taken) and self.reached_by(playout.taken + left)

    def right_moves(self, playout: Playout) -> tuple[str, ...]:
        """Those that keep the goal in reach, on the solver's turn."""
        problem = self.problem
        if playout.position:
            return tuple(play_move(card) for card, tricks in playout.card_values().items() if self.reached_by(tricks))
        if problem.avoids_tricks and not self.goal:
            return tuple(map(discard_move, clean_discards(problem.hands, problem.declarer, problem.leader)))
        pairs = discard_values(problem.hands, problem.declarer, problem.leader, problem.trump, problem.avoids_tricks)
        return tuple(discard_move(pair) for pair, tricks in pairs.items() if self.reached_by(tricks))

    def first_mistake(self, moves: Iterable[str]) -> Mistake | None:
        """The solver's move that put the goal out of reach."""
        playout = Playout.start(self.problem)
        for move in moves:
            before, playout = playout, playout.after(move)
            if before.on_turn(declarer=self.declarer) and not self.reached_by(tricks := playout.value()):
                return Mistake(before, move, self.right_moves(before), tricks)
        return None
