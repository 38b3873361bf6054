"""Consent: who is asked, who is excused, and what an agreed proposal does."""

from collections.abc import Iterable

from bot.tables import absence, dealing
from bot.tables.context import Context
from bot.tables.events import VoteOpened
from bot.tables.model import Vote
from bot.tables.proposals import (
    AgreeResult,
    EndGame,
    FinishDeal,
    Proposal,
    RaiseTarget,
    SeatStandIn,
    TakeBreak,
    UndoMove,
)
from bot.tables.table import Table, new_token
from engine.deal.offers import affected


def propose(table: Table, proposal: Proposal, by: int | None, context: Context) -> None:
    """Proposing what is already proposed is a yes; a different proposal of the same kind replaces it."""
    for vote in table.votes:
        if vote.proposal == proposal:
            vote.waiting = [seat for seat in vote.waiting if seat != by]
            return
    # Computers weigh an offer, and agree to everything else.
    asked = (seat for seat in _voters(table, proposal) if isinstance(proposal, AgreeResult) or table.seats[seat].user)
    vote = Vote(proposal=proposal, token=new_token(), by=by, waiting=sorted(set(asked) - {by}), opened=context.now)
    table.votes = [*(other for other in table.votes if other.proposal.kind != proposal.kind), vote]
    context.tell(VoteOpened(proposal))


def find(table: Table, token: str) -> Vote | None:
    return next((vote for vote in table.votes if vote.token == token), None)


def may_answer(vote: Vote, seat: int, yes: bool) -> bool:
    may_withdraw = seat == vote.by or isinstance(vote.proposal, EndGame | RaiseTarget | TakeBreak)
    return seat in vote.waiting or (may_withdraw and not yes)


def answer(table: Table, vote: Vote, seat: int, yes: bool, context: Context) -> None:
    # One player who stands to gain is enough to have a deal finished; everything else needs them all.
    finishing = isinstance(vote.proposal, FinishDeal)
    if finishing and yes:
        table.votes.remove(vote)
        _finish_with_stand_in(table, context)
    elif finishing or yes:
        vote.waiting.remove(seat)
    else:
        table.votes.remove(vote)


def resolve(table: Table, context: Context) -> None:
    """Carry out what nobody is left to object to."""
    for vote in list(table.votes):
        if vote not in table.votes:
            continue
        if not _still_needed(table, vote.proposal, context.now):
            table.votes.remove(vote)
        elif isinstance(vote.proposal, FinishDeal) and context.now >= vote.opened + absence.silence_limit(table):
            table.votes.remove(vote)
            _finish_with_stand_in(table, context)
        elif all(_excused(table, vote.proposal, seat, context.now) for seat in vote.waiting):
            table.votes.remove(vote)
            _carry_out(table, vote.proposal, context)


def next_deadline(table: Table, now: float) -> float | None:
    """When time alone may next decide a vote."""
    times: list[float | None] = []
    for vote in table.votes:
        times += (absence.absent_from(table, seat) for seat in vote.waiting if not absence.absent(table, seat, now))
        if isinstance(vote.proposal, FinishDeal):
            times.append(vote.opened + absence.silence_limit(table))
    return min((time for time in times if time is not None), default=None)


def stop_now(table: Table, context: Context) -> None:
    """Nobody escapes a failing contract by going silent: the others choose whether it is played out."""
    declarer = table.deal.board.declarer
    if declarer is not None and absence.absent(table, declarer, context.now) and _voters(table, FinishDeal(declarer)):
        propose(table, FinishDeal(declarer), None, context)
    else:
        dealing.end(table, context, stopped=True)


def _voters(table: Table, proposal: Proposal) -> Iterable[int]:
    seats = range(len(table.seats))
    match proposal:
        case AgreeResult():
            return affected(table.deal.board)
        case SeatStandIn():
            return [seat for seat in seats if not absence.away(table, seat)]
        case FinishDeal(declarer):
            return [seat for seat in seats if table.seats[seat].present and seat != declarer]
    return seats


def _still_needed(table: Table, proposal: Proposal, now: float) -> bool:
    match proposal:
        case SeatStandIn(seat):
            return absence.away(table, seat)
        case FinishDeal(declarer):
            return absence.absent(table, declarer, now)
    return True


def _excused(table: Table, proposal: Proposal, seat: int, now: float) -> bool:
    if isinstance(proposal, AgreeResult | RaiseTarget):
        return False
    return absence.absent(table, seat, now) or (table.seats[seat].stand_in and not isinstance(proposal, EndGame))


def _carry_out(table: Table, proposal: Proposal, context: Context) -> None:
    match proposal:
        case AgreeResult(tricks):
            dealing.finish_deal(table, table.deal.agreed(tricks), context, "agreed")
        case UndoMove():
            dealing.take_back(table, context)
        case EndGame("now"):
            stop_now(table, context)
        case EndGame(when):
            table.stop_after = when
        case RaiseTarget(target):
            dealing.raise_target(table, target, context)
        case TakeBreak():
            table.paused_at = context.now
        case SeatStandIn(seat):
            absence.seat_stand_in(table, seat, context)
        case FinishDeal():
            dealing.end(table, context, stopped=True)


def _finish_with_stand_in(table: Table, context: Context) -> None:
    table.stop_after = "deal"
    for seat, owner in enumerate(table.seats):
        if not owner.automatic and absence.absent(table, seat, context.now):
            absence.seat_stand_in(table, seat, context)
    absence.resume(table, context)
