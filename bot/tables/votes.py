"""Consent: who is asked, who is excused, and what an agreed proposal does."""

from collections.abc import Iterable

from bot.tables import absence, dealing, take_backs
from bot.tables.context import Context
from bot.tables.events import VoteCarried, VoteFailed, VoteOpened
from bot.tables.model import Declined, StopReason, Vote
from bot.tables.proposals import AgreeResult, EndGame, Proposal, RaiseTarget, SeatStandIn, TakeBreak, UndoMove
from bot.tables.table import Table, new_token
from engine.deal.offers import affected

VOID, AFTER_DEAL = EndGame("now"), EndGame("deal")


def propose(table: Table, proposal: Proposal, by: int, context: Context) -> None:
    """Proposing what is already proposed is a yes; a different proposal of the same kind replaces it."""
    if proposal == VOID and any(absence.absent(table, seat, context.now) for seat in table.people):
        proposal = AFTER_DEAL
    earlier = of_kind(table, type(proposal))
    if earlier and earlier.proposal == VOID and proposal == AFTER_DEAL:
        earlier.spare_the_deal(new_token())
    if earlier and earlier.proposal == proposal:
        earlier.waiting = [seat for seat in earlier.waiting if seat != by]
        return
    # Computers weigh an offer, and agree to everything else.
    asked = {seat for seat in _voters(table, proposal) if isinstance(proposal, AgreeResult) or table.seats[seat].user}
    # Whoever asks to stop has yet to see that it voids the deal, so he is asked too.
    waiting = sorted(asked if proposal == VOID else asked - {by})
    vote = Vote(proposal=proposal, token=new_token(), by=by, waiting=waiting, opened=context.now)
    if isinstance(proposal, AgreeResult | UndoMove) and by not in table.turn.held_by:
        vote.holds, table.turn.held_by = True, [*table.turn.held_by, by]
    table.votes, table.declined = [*(other for other in table.votes if other is not earlier), vote], None
    context.tell(VoteOpened(vote.token))


def of_kind(table: Table, kind: type) -> Vote | None:
    return next((vote for vote in table.votes if isinstance(vote.proposal, kind)), None)


def find(table: Table, token: str) -> Vote | None:
    return next((vote for vote in table.votes if vote.token == token), None)


def may_answer(vote: Vote, seat: int, yes: bool) -> bool:
    may_withdraw = seat == vote.by or isinstance(vote.proposal, EndGame | RaiseTarget | TakeBreak)
    return seat in vote.waiting or (may_withdraw and not yes)


def answer(table: Table, vote: Vote, seat: int, yes: bool, context: Context) -> None:
    if yes:
        vote.waiting.remove(seat)
    elif seat == vote.by:
        table.votes.remove(vote)
    else:
        _fail(table, vote, seat, context, silent=False)


def resolve(table: Table, context: Context) -> None:
    """Carry out what nobody is left to object to, and let lapse what will get no answer."""
    for vote in list(table.votes):
        if vote not in table.votes:
            continue
        # A computer answers an offer for whoever it plays for, however long he has been gone.
        people = [s for s in vote.waiting if not (table.seats[s].automatic and isinstance(vote.proposal, AgreeResult))]
        gone = [seat for seat in people if table.stage == "playing" and absence.absent(table, seat, context.now)]
        if gone and vote.proposal == VOID:
            vote.spare_the_deal(new_token())
        if isinstance(vote.proposal, SeatStandIn) and not _stand_in_wanted(table, vote, vote.proposal.seat):
            table.votes.remove(vote)
        elif owing := [seat for seat in vote.waiting if not _excused(table, vote, seat, seat in gone)]:
            if silent := [seat for seat in owing if seat in gone]:
                _fail(table, vote, silent[0], context, silent=True)
        else:
            table.votes.remove(vote)
            _carry_out(table, vote, context)
    _hold_turn(table, context.now)


def next_deadline(table: Table, now: float) -> float | None:
    """When the time alone that a stand-in has played may decide a vote."""
    owners = {seat for vote in table.votes for seat in vote.waiting if table.seats[seat].stand_in}
    times = (absence.absent_at(table, seat, now) for seat in owners if not absence.absent(table, seat, now))
    return min(times, default=None) if table.paused_at is None else None


def finish_without(table: Table, gone: Iterable[int], reason: StopReason, context: Context) -> None:
    """Stop the game over these players' heads. The deal that was dealt is played out, for them by stand-ins."""
    table.stop_after, table.stop_reason = "deal", reason
    table.votes = [vote for vote in table.votes if not isinstance(vote.proposal, EndGame | TakeBreak)]
    seats = [seat for seat in gone if not table.seats[seat].automatic]
    absence.resume(table, context)
    for seat in seats:
        absence.seat_stand_in(table, seat, context)


def _voters(table: Table, proposal: Proposal) -> Iterable[int]:
    return affected(table.deal.board) if isinstance(proposal, AgreeResult) else range(len(table.seats))


def _stand_in_wanted(table: Table, vote: Vote, seat: int) -> bool:
    return not table.seats[seat].automatic if seat == vote.by else absence.away(table, seat)


def _excused(table: Table, vote: Vote, seat: int, absent: bool) -> bool:
    """What could cost a player something is never agreed for him. The rest cannot wait for someone who is not there."""
    stand_in = table.seats[seat].stand_in
    match vote.proposal:
        case EndGame():
            return absent
        case TakeBreak():
            return absent or stand_in
        case SeatStandIn(missing) if missing != vote.by:
            return absent or stand_in or absence.away(table, seat)
        case UndoMove():
            return stand_in and not table.rules.stake
    return False


def _fail(table: Table, vote: Vote, seat: int, context: Context, silent: bool) -> None:
    table.votes.remove(vote)
    table.declined = Declined(proposal=vote.proposal, by=vote.by, seat=seat, silent=silent, at=context.now)
    context.tell(VoteFailed(vote.proposal, vote.by))


def _carry_out(table: Table, vote: Vote, context: Context) -> None:
    match vote.proposal:
        case AgreeResult(tricks):
            dealing.finish_deal(table, table.deal.agreed(tricks), context, "agreed")
        case UndoMove():
            take_backs.take_back(table, vote.by, context)
        case EndGame("now"):
            table.stop_reason = "void"
            dealing.end(table, context, stopped=True)
        case EndGame() if gone := [seat for seat in table.people if absence.absent(table, seat, context.now)]:
            finish_without(table, gone, "absence", context)
        case EndGame(when) if not table.closing:
            table.stop_after, table.stop_reason = when, "agreement"
        case RaiseTarget() as raised:
            dealing.raise_target(table, raised, context)
        case TakeBreak():
            absence.pause(table, context.now)
        case SeatStandIn(seat):
            absence.seat_stand_in(table, seat, context)
    context.tell(VoteCarried(vote.proposal, vote.by))


def _hold_turn(table: Table, now: float) -> None:
    """The player on turn is not waited for while he waits for the others' answer: a move of his would cancel it."""
    turn = table.turn
    held = any(vote.holds and table.deal.actor not in vote.waiting for vote in table.votes)
    if held and turn.held_at is None:
        turn.held_at = now
    elif not held and turn.held_at is not None:
        turn.shown_at = None if turn.shown_at is None else turn.shown_at + now - turn.held_at
        turn.held_at = None
