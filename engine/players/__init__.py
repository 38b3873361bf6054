"""Computer players: a view in, a move out."""

from random import Random
from typing import Literal, get_args

from engine.analysis.thinking import Thinking
from engine.deal.board import Phase
from engine.deal.offers import possible_results
from engine.deal.view import View
from engine.moves import Move, Verb
from engine.players import beginner
from engine.players.allpass import card_by_policy, card_by_rollouts
from engine.players.bidding import call_by_count, call_by_expected_whists, dark_call
from engine.players.calls import bid_of
from engine.players.cardplay import card_by_solving
from engine.players.declaring import Declarer
from engine.players.defending import whist_call
from engine.players.offers import is_fair_offer

__all__ = ["LEVELS", "Level", "accepts", "choose"]

Level = Literal["random", "easy", "normal", "strong"]
LEVELS: tuple[Level, ...] = get_args(Level)

_NORMAL_DEPTH = 0.06


def choose(level: Level, view: View, random: Random, *, effort: float = 1.0, stand_in: bool = False) -> Move:
    """One of the view's legal moves, or a look at the cards where they are still face down.

    `effort`, above 0 and up to 1, scales the thinking. A stand-in never bids misère or dark.
    """
    _check(level, effort)
    if not view.legal_moves:
        raise ValueError("this seat has no move to make")
    if look := next((move for move in view.free_moves if move.verb is Verb.LOOK), None):
        return (dark_call(view, random) if level in ("normal", "strong") and not stand_in else None) or look
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    if level == "random":
        bids = {move: bid_of(view, move) for move in view.legal_moves}
        return random.choice([move for move, bid in bids.items() if not (stand_in and bid and bid.contract.misere)])
    if level == "easy":
        return beginner.move(view, random, stand_in)
    strong, board = level == "strong", view.board
    thinking = Thinking(
        random, effort if strong else effort * _NORMAL_DEPTH, infers=strong or board.phase is Phase.WHIST
    )
    if board.phase is Phase.AUCTION:
        return call_by_expected_whists(view, thinking, stand_in) if strong else call_by_count(view, stand_in)
    if board.phase is Phase.DISCARD:
        return Declarer(view, thinking).discard()
    if board.phase is Phase.DECLARE:
        return Declarer(view, thinking).contract()
    if board.phase is Phase.WHIST:
        return whist_call(view, thinking)
    if board.allpass:
        return Move.play(card_by_rollouts(view, thinking) if strong else card_by_policy(view))
    return Move.play(card_by_solving(view, thinking))


def accepts(level: Level, view: View, tricks: tuple[int, ...], random: Random, *, effort: float = 1.0) -> bool:
    """Whether to agree that the deal ends with these as each player's tricks.

    Every level but `random` judges alike, so that a weak player cannot be talked out of its tricks.
    """
    _check(level, effort)
    if view.seat is None or tricks not in possible_results(view.board):
        return False
    return (
        random.random() < 0.5
        if level == "random"
        else is_fair_offer(view, tricks, Thinking(random, effort, infers=True))
    )


def _check(level: Level, effort: float) -> None:
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level: choose from {', '.join(LEVELS)}")
    if not 0 < effort <= 1:
        raise ValueError(f"effort must be above 0 and at most 1, not {effort}")
