"""Computer players: a view in, a move out."""

from random import Random
from typing import Literal, get_args

from engine.moves import Move, Verb
from engine.players import beginner
from engine.view import View

__all__ = ["LEVELS", "Level", "accepts", "choose"]

Level = Literal["random", "easy", "normal", "strong"]
LEVELS: tuple[Level, ...] = get_args(Level)


def choose(level: Level, view: View, random: Random, *, effort: float = 1.0, stand_in: bool = False) -> Move:
    """One of the view's legal moves, or a look at the cards where they are still face down.

    `effort`, above 0 and up to 1, scales the thinking. A stand-in never bids misère or dark.
    """
    if not view.legal_moves:
        raise ValueError("this seat has no move to make")
    look = next((move for move in view.free_moves if move.verb is Verb.LOOK), None)
    if look:
        return look
    if level == "random":
        return random.choice(
            [move for move in view.legal_moves if not (stand_in and move.bid and move.bid.contract.misere)]
        )
    return beginner.move(view, random, stand_in)


def accepts(level: Level, view: View, tricks: tuple[int, ...], random: Random, *, effort: float = 1.0) -> bool:
    """Whether to agree that the deal ends with these as each player's tricks."""
    assert view.seat is not None and view.board.tricks and view.board.play
    more = tricks[view.seat] - view.board.tricks[view.seat]
    return more == (0 if view.board.allpass or view.board.misere else view.board.play.left)
