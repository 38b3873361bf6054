"""The player that makes any legal move."""

from random import Random

from engine.deal.view import View
from engine.moves import Move
from engine.players.calls import bid_of, look


class RandomPlayer:
    def move(self, view: View, random: Random, effort: float, stand_in: bool) -> Move:
        bids = {move: bid_of(view, move) for move in view.legal_moves}
        return look(view) or random.choice(
            [move for move, bid in bids.items() if not (stand_in and bid and bid.contract.misere)]
        )

    def accepts(self, view: View, tricks: tuple[int, ...], random: Random, effort: float) -> bool:
        return random.random() < 0.5
