"""A deal's mistakes and bad luck, and the move that turned its contract."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from engine.deal.board import Phase
from engine.deal.deal import Deal
from engine.moves import Move, Verb
from engine.review.hindsight import Hindsight, Regret
from engine.review.judging import Judgement, is_decision, judge, tolerance
from engine.review.open_play import OpenPlay, open_play


@dataclass(frozen=True, slots=True)
class JudgedMove:
    """A mistake, which is worse on what its player saw; or else bad luck, which is worse only with all cards open."""

    index: int  # among the deal's moves
    seat: int  # who chose it: in open play, not always the hand's owner
    judgement: Judgement
    regret: Regret | None = None  # a mistake that went unpunished has none
    turned: bool = False  # the contract's fate did not change after it

    @property
    def move(self) -> Move:
        return self.judgement.made.move

    @property
    def mistake(self) -> bool:
        return self.judgement.mistake

    @property
    def cost(self) -> float:
        """In whists: a mistake's on average, and bad luck's as the cards lay."""
        return self.regret.whists if self.regret and not self.mistake else self.judgement.cost

    @property
    def better(self) -> tuple[Move, ...]:
        return self.regret.better if self.regret and not self.mistake else (self.judgement.best.move,)


@dataclass(frozen=True, slots=True)
class Review:
    play: OpenPlay
    findings: tuple[JudgedMove, ...]  # in the order of the moves


def positions(deal: Deal) -> list[Deal]:
    """As it stood before each move, and after the last."""
    return list(accumulate(deal.moves, Deal.after, initial=Deal.start(deal.board.terms, deal.layout)))


def decisions(deal: Deal) -> Iterator[tuple[int, int, Deal, Move]]:
    """Each move that there is something to judge in, with its index, its player and the deal before it."""
    for index, (before, move) in enumerate(zip(positions(deal), deal.moves, strict=False)):
        if (seat := before.actor) is not None and is_decision(before.view(seat), move):
            yield index, seat, before, move


def mistakes(deal: Deal, seat: int) -> tuple[JudgedMove, ...]:
    """One player's, with no look at the others' cards."""
    judged = (
        JudgedMove(index, seat, judge(before.view(seat), move))
        for index, actor, before, move in decisions(deal)
        if actor == seat
    )
    return tuple(finding for finding in judged if finding.mistake)


def review(deal: Deal) -> Review:
    play = open_play(deal)
    hindsight, weighed, noticed = Hindsight(deal, play), [], set()
    for index, seat, before, move in decisions(deal):
        view, regret = before.view(seat), hindsight.regret(before, move)
        finding = JudgedMove(index, seat, judge(view, move), regret)
        weighed.append(finding)
        if finding.mistake or (regret and (regret.tricks or regret.whists >= tolerance(view))):
            noticed.add(index)
    turning = _turning_move(deal, play, [finding for finding in weighed if finding.regret], hindsight)
    kept = (replace(each, turned=each is turning) for each in weighed if each.index in noticed or each is turning)
    return Review(play, tuple(kept))


def _turning_move(deal: Deal, play: OpenPlay, regretted: list[JudgedMove], hindsight: Hindsight) -> JudgedMove | None:
    """The last that changed whether the contract makes with open cards, if the deal then ended that way."""
    board, contract, declarer = deal.board, deal.board.contract, deal.board.declarer
    if not contract or declarer is None or board.conceded:
        return None
    tricks, turning = play.best[declarer], None
    if not board.tricks:
        before = positions(deal)
        let_go = [finding for finding in regretted if before[finding.index].board.phase is Phase.WHIST]
        return let_go[-1] if let_go and contract.undertricks(tricks) else None
    if contract.undertricks(tricks):
        turning = _doomed_by(deal, [finding for finding in regretted if finding.seat == declarer], hindsight)
    by_card = {finding.move.cards[0]: finding for finding in regretted if finding.move.verb is Verb.PLAY}
    for lost in play.lost:
        failed = bool(contract.undertricks(tricks))
        tricks += lost.cost if (lost.seat == declarer) == contract.misere else -lost.cost
        if bool(contract.undertricks(tricks)) != failed:
            turning = by_card[lost.card]
    return turning if bool(contract.undertricks(tricks)) == bool(contract.undertricks(board.tricks[declarer])) else None


def _doomed_by(deal: Deal, regretted: list[JudgedMove], hindsight: Hindsight) -> JudgedMove | None:
    """Of the declarer's moves that would have saved him before the first lead, a mistake is blamed first."""
    board = deal.board
    assert board.contract and board.declarer is not None
    contract, declarer = board.contract, board.declarer

    def saves(finding: JudgedMove) -> bool:
        assert finding.regret
        if finding.move.verb is Verb.DISCARD:
            return not contract.undertricks(hindsight.best_discard(declarer, contract.trump, contract.misere, False)[1])
        if other := finding.regret.better[0].contract:
            return not other.undertricks(hindsight.tricks_in(other))
        return finding.move.verb in (Verb.BID, Verb.HOLD)

    return max(filter(saves, regretted), key=lambda finding: (finding.mistake, finding.index), default=None)
