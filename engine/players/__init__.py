"""Computer players: a view in, a move out."""

from random import Random
from typing import Literal, Protocol, get_args

from engine.analysis.appraisal import Appraisal
from engine.deal.offers import possible_results
from engine.deal.view import View
from engine.moves import Move
from engine.players.analyst import NORMAL, STRONG
from engine.players.beginner import Beginner
from engine.players.random_player import RandomPlayer

__all__ = ["LEVELS", "Level", "accepts", "analyse", "choose"]

Level = Literal["random", "easy", "normal", "strong"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Player(Protocol):
    def move(self, view: View, random: Random, effort: float, stand_in: bool) -> Move: ...

    def accepts(self, view: View, tricks: tuple[int, ...], random: Random, effort: float) -> bool: ...


_PLAYERS: dict[Level, Player] = {"random": RandomPlayer(), "easy": Beginner(), "normal": NORMAL, "strong": STRONG}


def analyse(view: View, random: Random, *, effort: float = 1.0) -> list[Appraisal]:
    """The moves that `strong` weighs, with the one that it makes first."""
    _check_effort(effort)
    _check_turn(view)
    return STRONG.analyse(view, random, effort, explains=True)


def choose(level: Level, view: View, random: Random, *, effort: float = 1.0, stand_in: bool = False) -> Move:
    """One of the view's legal moves, or a look at the cards where they are still face down.

    `effort`, above 0 and up to 1, scales the thinking. A stand-in never bids misère or dark.
    """
    player = _player(level)
    _check_effort(effort)
    _check_turn(view)
    if len(view.legal_moves) == 1 and view.board.play:
        return view.legal_moves[0]
    return player.move(view, random, effort, stand_in)


def accepts(level: Level, view: View, tricks: tuple[int, ...], random: Random, *, effort: float = 1.0) -> bool:
    """Whether to agree that the deal ends with these as each player's tricks.

    Every level but `random` judges alike, so that a weak player cannot be talked out of its tricks.
    """
    player = _player(level)
    _check_effort(effort)
    if view.seat is None or tricks not in possible_results(view.board):
        return False
    return player.accepts(view, tricks, random, effort)


def _player(level: Level) -> Player:
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level: choose from {', '.join(LEVELS)}")
    return _PLAYERS[level]


def _check_effort(effort: float) -> None:
    if not 0 < effort <= 1:
        raise ValueError(f"effort must be above 0 and at most 1, not {effort}")


def _check_turn(view: View) -> None:
    if not view.legal_moves:
        raise ValueError("this seat has no move to make")
