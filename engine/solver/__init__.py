"""The exact open-card solver."""

from engine.solver.discards import Plan, best_contract, best_discard, clean_discards, discard_values, plans, without
from engine.solver.position import Hands, Position, PositionError
from engine.solver.search import COMPILED
from engine.solver.values import best_cards, best_line, card_values, card_values_bits, is_caught, solve, solve_bits

SLOW_PATH_NOTICE = "the solver is not compiled and runs about 200 times slower: install a C compiler and reinstall"

__all__ = [
    "COMPILED",
    "SLOW_PATH_NOTICE",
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
    "clean_discards",
    "discard_values",
    "is_caught",
    "plans",
    "solve",
    "solve_bits",
    "without",
]
