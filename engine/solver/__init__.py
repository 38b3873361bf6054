"""The exact open-card solver."""

from engine.solver.discards import Plan, best_contract, best_discard, discard_values
from engine.solver.position import Hands, Position, PositionError
from engine.solver.search import COMPILED
from engine.solver.values import best_cards, best_line, card_values, card_values_bits, solve, solve_bits

__all__ = [
    "COMPILED",
    "Hands",
    "Plan",
    "Position",
    "PositionError",
    "best_cards",
    "best_contract",
    "best_discard",
    "best_line",
    "card_values",
    "card_values_bits",
    "discard_values",
    "solve",
    "solve_bits",
]
