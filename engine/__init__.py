"""Preferans as a library: deals, scoring, the solver and advice. Only the names below are public."""

from engine.cards import Card, Suit
from engine.deal.deal import Deal
from engine.errors import IllegalMoveError, NotationError, RecordError
from engine.moves import Move
from engine.players import analyse
from engine.records.replay import score_record
from engine.rules import Rules
from engine.solver import Position, PositionError, best_line, card_values, solve

__all__ = [
    "Card",
    "Deal",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "PositionError",
    "RecordError",
    "Rules",
    "Suit",
    "analyse",
    "best_line",
    "card_values",
    "score_record",
    "solve",
]
