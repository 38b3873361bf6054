"""How hard a player thinks, and how it weighs its options over many layouts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from engine.solver import COMPILED

Piles = tuple[int, ...]  # the three hands, clockwise from the first, and the cards aside
Layouts = list[tuple[Piles, float]]  # with chances that sum to one
Option = TypeVar("Option")

_SOLVER_SPEED = 1.0 if COMPILED else 1 / 50


@dataclass(frozen=True, slots=True)
class Thinking:
    random: Random
    depth: float  # the share of the full number of layouts
    infers: bool  # whether calls and cards tell it anything beyond the voids

    def layouts(self, full: int, at_least: int = 1) -> int:
        return max(at_least, round(full * self.depth))

    def solves(self, full: int, at_least: int = 1) -> int:
        """How many layouts to solve: far fewer where the solver is not compiled."""
        return max(1, round(self.layouts(full, at_least) * _SOLVER_SPEED))


def mean(layouts: Layouts, value: Callable[[Piles], float]) -> float:
    return sum(chance * value(piles) for piles, chance in layouts)


def successive_halving(
    priors: dict[Option, float], layouts: Layouts, value: Callable[[Option, Piles], float]
) -> Option:
    """The option with the best mean value plus its prior. The worse half drops out twice on the way."""
    totals, weight, start = dict.fromkeys(priors, 0.0), 0.0, 0
    running: Sequence[Option] = list(priors)
    for end in (len(layouts) // 4, len(layouts) // 2, len(layouts)):
        if len(running) > 1 and (end >= 8 or end == len(layouts)):
            for piles, chance in layouts[start:end]:
                weight += chance
                for option in running:
                    totals[option] += chance * value(option, piles)
            running = sorted(running, key=lambda option: -totals[option] / weight - priors[option])
            running, start = running[: max(2, (len(running) + 1) // 2)], end
    return running[0]
