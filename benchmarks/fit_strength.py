"""Fit engine/analysis/fitted_strength.py: what each holding adds to a declarer's tricks in open play.

Each round deals twelve cards, chooses a trump and a discard by the tables so far, solves the deal, and fits the
tables again by ridge regression. The first round takes any hand; the later ones, hands that might be played.

    python benchmarks/fit_strength.py
"""

from random import Random

import numpy as np
from fitted_module import write_weights
from numpy.typing import NDArray

from engine.analysis.bits import holdings
from engine.analysis.hand_strength import likely_trumps, roles
from engine.analysis.holding_tables import NO_TRUMP_ROLE, ROLES, TRUMP_ROLE, shape
from engine.analysis.weighing import Estimator
from engine.cards import to_bits
from engine.solver import solve_bits

SEED = 101
ROUNDS = ((6_000, -9.0), (40_000, 4.0), (130_000, 5.0))  # deals, and the fewest expected tricks that one must have
SHAPES = 128
CELLS = 2 * ROLES * SHAPES
RIDGE = 32.0

Sample = tuple[list[int], int]  # the four cells of the tables, and the declarer's tricks


def sample(tables: list[Estimator], at_least: float, random: Random) -> Sample:
    while True:
        deck, leader = random.sample(range(32), 32), random.randrange(3)
        twelve, leads = to_bits(deck[:12]), leader == 0
        # The noise keeps second-best choices in the sample, so that the tables can learn what they cost.
        _, expected, discard, trump = max(
            (
                (tricks + random.gauss(0, 0.35), tricks, discard, trump)
                for trump in likely_trumps(twelve)
                for tricks, discard in tables[leads].discards(twelve, trump)
            ),
            key=lambda choice: choice[0],
        )
        if expected + random.gauss(0, 0.5) >= at_least:
            hand = twelve ^ discard
            parts = zip(roles(hand, trump), holdings(hand), strict=True)
            cells = [(leads * ROLES + role) * SHAPES + shape(holding) for role, holding in parts]
            return cells, solve_bits((hand, to_bits(deck[12:22]), to_bits(deck[22:])), 0, leader, trump, False)


def sharing() -> NDArray[np.float64]:
    """Each cell as a sum of broader and narrower effects, so that a rare holding borrows from those like it."""
    effects: dict[object, int] = {}
    parts = []
    for cell in range(CELLS):
        table, form = divmod(cell, SHAPES)
        role = table % ROLES
        kind, honours, length = role if role in (TRUMP_ROLE, NO_TRUMP_ROLE) else -1, form >> 2, form & 3
        length += honours.bit_count()
        traits = [("length", length), ("top", honours >> 3, length), ("three", honours >> 2, length), ("all", form)]
        traits += [("card", rank) for rank in range(5) if honours >> rank & 1]
        for trait in traits:
            for scope, scale in ((("kind", kind), 2.0), (("role", role), 0.7), (("table", table), 0.5)):
                parts.append((cell, effects.setdefault((scope, trait), len(effects)), scale))
    matrix = np.zeros((CELLS, len(effects)))
    for cell, effect, scale in parts:
        matrix[cell, effect] = scale
    return matrix


def fit(samples: list[Sample], prior: NDArray[np.float64]) -> NDArray[np.float64]:
    cells, tricks = np.array([cells for cells, _ in samples]), np.array([tricks for _, tricks in samples])
    gram = np.zeros((CELLS, CELLS))
    np.add.at(gram, (cells[:, :, None], cells[:, None, :]), 1)
    moments = np.bincount(cells.ravel(), np.repeat(tricks, 4), CELLS)
    fitted = prior @ np.linalg.solve(gram @ prior + RIDGE * np.eye(CELLS), moments)
    print(f"{len(samples):,} deals: error {np.std(fitted[cells].sum(1) - tricks):.3f} tricks")
    return fitted.reshape(2, ROLES, SHAPES).round(2)


def main() -> None:
    random, shared = Random(SEED), sharing()
    prior, fitted = shared @ shared.T, np.zeros((2, ROLES, SHAPES))
    samples: list[Sample] = []
    for deals, at_least in ROUNDS:
        tables = [Estimator(table) for table in fitted.tolist()]
        samples += [sample(tables, at_least, random) for _ in range(deals)]
        fitted = fit(samples, prior)
    write_weights("analysis", "strength", BY_SHAPE=fitted)


if __name__ == "__main__":
    main()
