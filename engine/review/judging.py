"""One decision, judged on nothing but what its player could see."""

from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from engine.analysis.appraisal import Appraisal, Reason
from engine.analysis.outcome_values import trick_price
from engine.deal.view import View
from engine.moves import CLOSED, OPEN, OUT_OF_TURN, Move, Verb
from engine.players import analyse
from engine.players.analyst import STRONG, Decision

_TRIALS = 3


@dataclass(frozen=True, slots=True)
class Judgement:
    made: Appraisal
    best: Appraisal  # what `strong` would have done
    mistake: bool

    @property
    def cost(self) -> float:
        return self.best.whists - self.made.whists


def is_decision(view: View, move: Move) -> bool:
    """Whether there is anything to judge: there was a choice, and it was made with the cards in sight."""
    free = move.verb in OUT_OF_TURN or move.verb is Verb.PEEK
    unseen = (invitation := view.board.auction.invitation) and not invitation.seen
    return not (free or unseen) and len(view.legal_moves) > 1 and Decision.of(view) is not Decision.DARK


def tolerance(view: View) -> float:
    """The whists that a move must lose to be a mistake. Less is within the error of the appraisal, or taste."""
    board, decision = view.board, Decision.of(view)
    if decision is Decision.ALLPASS:
        return 0.3 * trick_price(board)
    if decision is Decision.CARD:
        return max(2.0, 0.75 * trick_price(board))
    rate = board.terms.rules.traits.rate
    if decision is Decision.BID:
        assert view.seat is not None
        return 6.0 * rate * board.terms.bombs[view.seat]
    if invitation := board.auction.invitation:
        return 6.0 * rate * board.terms.bombs[invitation.seat]
    assert board.auction.standing
    return max(3, 0.75 * (board.contract or board.auction.standing.contract).value) * rate * board.multiplier


def judge(view: View, move: Move) -> Judgement:
    """The seeds are fixed, so a view and a move always get the same verdict, however the hidden cards lie."""
    if move == CLOSED:  # how to play a lone whist is a matter of taste
        opened = judge(view, OPEN)
        return replace(opened, made=replace(opened.made, move=CLOSED))
    ranked = [each for each in analyse(view, Random(0)) if each.move.verb is not Verb.PEEK]
    best, made = ranked[0], next((each for each in ranked if each.move == move), None)
    least = tolerance(view)
    if made and best.whists - made.whists < least / 2:
        return Judgement(made, best, False)
    # The best of many looks better than it is in the layouts that chose it, so the two meet again in new ones.
    trials = []
    for seed in range(1, _TRIALS + 1):
        trials.append(STRONG.compare(view, (move, best.move), Random(seed)))
        if not (lost := trials[-1][1].whists - trials[-1][0].whists >= least / 2):
            break
    made, best = (_averaged(appraisals) for appraisals in zip(*trials, strict=True))
    return Judgement(made, best, lost and best.whists - made.whists >= least)


def _averaged(appraisals: tuple[Appraisal, ...]) -> Appraisal:
    def figure(reason: Reason) -> float:
        return fmean(other.figure for each in appraisals for other in each.reasons if other.code is reason.code)

    reasons = tuple(reason._replace(figure=figure(reason)) for reason in appraisals[0].reasons)
    return Appraisal(appraisals[0].move, fmean(each.whists for each in appraisals), reasons)
