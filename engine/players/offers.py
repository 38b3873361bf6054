"""Judging an offered result."""

from random import Random

from engine.analysis.outcome_values import outcome_whists, trick_price
from engine.analysis.sampling import by_evidence
from engine.analysis.thinking import Thinking
from engine.deal.view import View
from engine.players.allpass import Rollouts
from engine.players.cardplay import PlayValues

_LAYOUTS = 60
_TOLERANCE = 0.3  # of a trick's price: nobody plays on for less


def is_fair_offer(view: View, tricks: tuple[int, ...], random: Random, effort: float) -> bool:
    """Whether the offer is worth about as much as playing on."""
    board, play, seat = view.board, view.board.play, view.seat
    assert play and seat is not None
    thinking = Thinking(random, effort, by_evidence)
    if board.allpass:
        drawn = thinking.sample(view, thinking.layouts(_LAYOUTS, at_least=20))
        playing_on = [(whists, chance) for _, whists, chance in Rollouts(view, drawn).results()]
    else:
        values = PlayValues(view)
        drawn = thinking.sample(view, max(4, thinking.solves(_LAYOUTS, at_least=20)))
        playing_on = [(values.whists(piles, values.tricks(piles)), chance) for piles, chance in drawn]
    offered = outcome_whists(board.terms, board.outcome(tricks))[seat] + _TOLERANCE * trick_price(board)
    if not any(view.hands[hand] for hand in play.order if hand == seat or board.controller(hand) == seat):
        # A dealer who sits out knows less than those who must also agree: he objects only to the impossible.
        return offered >= min(value for value, _ in playing_on)
    return offered >= sum(value * chance for value, chance in playing_on)
