"""How hard a player thinks, and how it weighs its options over many layouts."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from engine.analysis.knowledge import Piles
from engine.analysis.sampling import Layouts, Sampler
from engine.deal.play import TRICKS
from engine.deal.view import View
from engine.moves import Move
from engine.solver import COMPILED

Option = TypeVar("Option")

_SOLVER_SPEED = 1.0 if COMPILED else 1 / 50


@dataclass(frozen=True, slots=True)
class Thinking:
    random: Random
    depth: float  # the share of the full number of layouts
    sampler: Sampler
    explains: bool = False  # whether the figures are wanted, and not just the move
    stand_in: bool = False
    asked: tuple[Move, ...] = ()  # where only some moves are weighed, these take the place of the player's own pick

    def layouts(self, full: int, at_least: int = 1) -> int:
        return max(at_least, round(full * self.depth))

    def solves(self, full: int, at_least: int = 1) -> int:
        """How many layouts to solve: far fewer where the solver is not compiled."""
        return max(1, round(self.layouts(full, at_least) * _SOLVER_SPEED))

    def sample(self, view: View, count: int) -> Layouts:
        return self.sampler(view, self.random, count)

    def among(self, options: Collection[object]) -> "Thinking":
        """A move that has no rival is tried in no layout, so its figures are all 0, unless they are wanted."""
        return self if len(options) > 1 or self.explains else replace(self, sampler=_no_layouts)


def _no_layouts(view: View, random: Random, count: int) -> Layouts:
    return []


def mean(layouts: Layouts, value: Callable[[Piles], float]) -> float:
    return sum(chance * value(piles) for piles, chance in layouts)


def tally(layouts: Layouts, tricks: Callable[[Piles], int]) -> list[float]:
    """The chance of each number of tricks."""
    chances = [0.0] * (TRICKS + 1)
    for piles, chance in layouts:
        chances[tricks(piles)] += chance
    return chances


def successive_halving(
    priors: dict[Option, float], layouts: Layouts, value: Callable[[Option, Piles], float]
) -> dict[Option, tuple[float, Layouts]]:
    """Each option's mean value plus its prior, with the layouts that it was tried in.

    The worse half drops out twice on the way, and stays as far behind the winner as it then was.
    """
    totals, weight, start = dict.fromkeys(priors, 0.0), 0.0, 0
    running, rounds = list(priors), []
    for end in (len(layouts) // 4, len(layouts) // 2, len(layouts)):
        if end >= 8 or end == len(layouts):
            for piles, chance in layouts[start:end]:
                weight += chance
                for option in running:
                    totals[option] += chance * value(option, piles)
            means = {option: totals[option] / weight + priors[option] for option in running}
            rounds.append((means, [(piles, chance / weight) for piles, chance in layouts[:end]]))
            running, start = (
                sorted(running, key=means.__getitem__, reverse=True)[: max(2, (len(running) + 1) // 2)],
                end,
            )
    winner = running[0]
    return {
        option: (figure - means[winner] + rounds[-1][0][winner], tried)
        for means, tried in rounds
        for option, figure in means.items()
    }
