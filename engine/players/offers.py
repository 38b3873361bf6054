"""Judging an offered result."""

from engine.analysis.outcome_values import trick_price, worth
from engine.analysis.sampling import layouts
from engine.analysis.thinking import Thinking
from engine.deal.view import View
from engine.players.allpass import Rollout
from engine.players.cardplay import Ending

_LAYOUTS = 60
_TOLERANCE = 0.3  # of a trick's price: nobody plays on for less


def fair(view: View, tricks: tuple[int, ...], thinking: Thinking) -> bool:
    """Whether the offer is worth about as much as playing on."""
    board, play, seat = view.board, view.board.play, view.seat
    assert play and seat is not None
    if board.allpass:
        rollout = Rollout(view)
        drawn = layouts(view, thinking, thinking.layouts(_LAYOUTS, at_least=20))
        worths = [(rollout.worth(None, piles), chance) for piles, chance in drawn]
    else:
        ending = Ending(view)
        drawn = layouts(view, thinking, max(4, thinking.solves(_LAYOUTS, at_least=20)))
        worths = [(ending.worth(piles, ending.tricks(piles)), chance) for piles, chance in drawn]
    offered = worth(board.terms, board.outcome(tricks))[seat] + _TOLERANCE * trick_price(board)
    if not any(view.hands[hand] for hand in play.order if hand == seat or board.controller(hand) == seat):
        # A dealer who sits out knows less than those who must also agree: he objects only to the impossible.
        return offered >= min(value for value, _ in worths)
    return offered >= sum(value * chance for value, chance in worths)
