"""The player that makes any legal move."""

from random import Random

from engine.deal.view import View
from engine.moves import INVITE, SHARE, Move
from engine.players.calls import bid_of, look


class RandomPlayer:
    def move(self, view: View, random: Random, effort: float, stand_in: bool) -> Move:
        bids = {move: bid_of(view, move) for move in view.legal_moves}
        risky = {INVITE, SHARE, *(move for move, bid in bids.items() if bid and bid.contract.misere)}
        return look(view) or random.choice([move for move in bids if not (stand_in and move in risky)])

    def accepts(self, view: View, tricks: tuple[int, ...], random: Random, effort: float) -> bool:
        return random.random() < 0.5
