"""Inviting the dealer to share a misère, and the dealer's answer."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp
from operator import mul

from engine.analysis.appraisal import Appraisal, Code, Reason, best_first
from engine.analysis.hand_strength import misere_holes
from engine.analysis.outcome_values import declarer_whists, prospects
from engine.analysis.thinking import Thinking
from engine.cards import to_bits
from engine.contracts import MISERE, Bid
from engine.deal.view import View
from engine.moves import DECLINE, INVITE, SHARE, Move, Verb
from engine.players.bid_values import BidValues
from engine.terms import Terms

_LAYOUTS, _SOLVED_LAYOUTS = 80, 120
_DOUBT = 0.3  # of a made misère's share: the dealer accepts one time in four a misère that loses so much


def _whists(terms: Terms, seat: int, shared: bool) -> Sequence[float]:
    """The bidder's, by his tricks. A partner's are the same."""
    return declarer_whists(terms, seat, MISERE, terms.bombs[seat], shared=shared)


def invitation(view: View, alone: Appraisal, otherwise: float) -> Appraisal:
    """`alone` appraises bidding the misère by himself. A refusal leaves him the call that is worth `otherwise`."""
    assert view.seat is not None
    half, whole = (_whists(view.board.terms, view.seat, shared)[0] for shared in (True, False))
    shared = alone.whists * half / whole
    accepted = 1 / (1 + exp(-shared / (_DOUBT * half)))
    return Appraisal(INVITE, accepted * shared + (1 - accepted) * otherwise, alone.reasons)


def answers(view: View, thinking: Thinking) -> list[Appraisal]:
    """The dealer looks, since he seldom gets to whist anyway. A stand-in takes no such risk for another."""
    auction, terms = view.board.auction, view.board.terms
    assert auction.invitation
    bidder = auction.invitation.seat
    if thinking.stand_in:
        return [Appraisal(DECLINE, 0.0)]
    if SHARE not in view.legal_moves:
        return [Appraisal(Move(Verb.PEEK, seat=bidder), 0.0, (Reason(Code.INVITED),))]
    # He now sees just what the bidder sees, so he can tell what the bidder would do if refused.
    refused = replace(view, seat=bidder, board=replace(view.board, auction=auction.after(DECLINE)))
    values, drawn = BidValues(refused), thinking.sample(view, thinking.layouts(_LAYOUTS, at_least=20))
    solved = (count := thinking.solves(_SOLVED_LAYOUTS, at_least=30)) >= 20
    chances = values.tricks_in(Bid(MISERE), thinking.sample(view, count) if solved else drawn, solved)
    shared, alone = (sum(map(mul, _whists(terms, bidder, halves), chances)) for halves in (True, False))
    if alone > values.passing(drawn).whists:
        declined = -alone / (terms.players - 1)
    else:
        declined = BidValues(refused, counted_for=terms.dealer).passing(drawn).whists
    holes = Reason(Code.HOLES, cards=misere_holes(to_bits(view.hands[bidder] or ())))
    return best_first([Appraisal(DECLINE, declined), Appraisal(SHARE, shared, (holes, *prospects(MISERE, chances)))])
