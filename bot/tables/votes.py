"""Whatever needs the table's consent."""

from collections.abc import Iterable

from bot.tables import absence, dealing
from bot.tables.model import StopTime, Vote, VoteKind
from bot.tables.refusals import Why, require
from bot.tables.table import Now, Table, new_token
from engine.deal.offers import affected, may_offer, possible_results
from engine.moves import Move, Verb
from engine.rules import MAX_TARGET


def offer(table: Table, seat: int, tricks: tuple[int, ...], now: Now, proven: bool = False) -> None:
    """Offer a result; a claim that the solver has proven is written at once."""
    board = table.deal.board
    require(may_offer(board, seat) and tricks in possible_results(board), Why.STALE)
    show = Move(Verb.SHOW, seat=seat)
    if not table.deal.refusal(show):
        dealing.make_move(table, show, now)
    if proven:
        dealing.finish_deal(table, table.deal.agreed(tricks), now, "claimed")
    else:
        _propose(table, "offer", seat, now, figures=tricks, voters=affected(board))


def undo(table: Table, seat: int, now: Now) -> None:
    dealing.check_take_back(table, seat)
    _propose(table, "undo", seat, now)


def stop(table: Table, seat: int, when: StopTime, now: Now) -> None:
    _propose(table, "stop", seat, now, when=when)


def pause(table: Table, seat: int, now: Now) -> None:
    require(table.started.paused_at is None, Why.PAUSED)
    _propose(table, "pause", seat, now)


def raise_target(table: Table, seat: int, target: int, now: Now) -> None:
    may_go_on = table.stage == "playing" or not (table.superseded or table.started.stopped)
    require(may_go_on and table.rules.target < target <= MAX_TARGET, Why.STALE)
    require(not table.started.totals.sheet.closed(table.rules.changed(target=target)), Why.STALE)
    _propose(table, "target", seat, now, figures=[target])


def stand_in(table: Table, seat: int, missing: int, now: Now) -> None:
    require(missing in range(len(table.seats)) and missing != seat and absence.away(table, missing), Why.NOT_AWAY)
    voters = [other for other in range(len(table.seats)) if not absence.away(table, other)]
    _propose(table, "standin", seat, now, figures=[missing], voters=voters)


def close_as_admin(table: Table, now: Now) -> None:
    require(absence.abandoned(table, now), Why.NOBODY_SILENT)
    _stop_now(table, now)


def answer(table: Table, seat: int, token: str, yes: bool, now: Now) -> None:
    votes = table.started.votes
    vote = next((vote for vote in votes if vote.token == token), None)
    require(vote, Why.STALE)
    assert vote
    may_withdraw = seat == vote.by or vote.kind in ("stop", "target", "pause")
    require(seat in vote.waiting or (may_withdraw and not yes), Why.NOT_YOUR_VOTE)
    # One player who stands to gain is enough to have a deal finished; everything else needs them all.
    if vote.kind == "finish" and yes:
        votes.remove(vote)
        _finish_with_stand_in(table, now)
    elif vote.kind == "finish" or yes:
        vote.waiting.remove(seat)
    else:
        votes.remove(vote)


def resolve(table: Table, now: Now) -> None:
    """Carry out what nobody is left to object to."""
    game = table.started
    for vote in list(game.votes):
        if vote not in game.votes:
            continue
        if not _still_needed(table, vote, now):
            game.votes.remove(vote)
        elif vote.kind == "finish" and now.time >= vote.opened + absence.silence_limit(table):
            game.votes.remove(vote)
            _finish_with_stand_in(table, now)
        elif all(_excused(table, vote, seat, now) for seat in vote.waiting):
            game.votes.remove(vote)
            _carry_out(table, vote, now)


def next_deadline(table: Table, now: Now) -> float | None:
    """When time alone may next decide a vote."""
    times: list[float | None] = []
    for vote in table.started.votes:
        times += (absence.absent_from(table, seat) for seat in vote.waiting if not absence.absent(table, seat, now))
        if vote.kind == "finish":
            times.append(vote.opened + absence.silence_limit(table))
    return min((time for time in times if time is not None), default=None)


def _propose(
    table: Table,
    kind: VoteKind,
    by: int | None,
    now: Now,
    *,
    when: StopTime = "now",
    figures: Iterable[int] = (),
    voters: Iterable[int] | None = None,
) -> None:
    """Proposing what is already proposed is a yes; a different proposal of the same kind replaces it."""
    game, figures = table.started, list(figures)
    for vote in game.votes:
        if (vote.kind, vote.when, vote.figures) == (kind, when, figures):
            vote.waiting = [seat for seat in vote.waiting if seat != by]
            return
    # Computers weigh an offer, and agree to everything else.
    asked = sorted(range(len(table.seats)) if voters is None else voters)
    waiting = [seat for seat in asked if seat != by and (kind == "offer" or table.seats[seat].user)]
    vote = Vote(kind=kind, token=new_token(), by=by, waiting=waiting, opened=now.time, when=when, figures=figures)
    game.votes = [*(other for other in game.votes if other.kind != kind), vote]


def _still_needed(table: Table, vote: Vote, now: Now) -> bool:
    if vote.kind == "standin":
        return absence.away(table, vote.figures[0])
    return vote.kind != "finish" or absence.absent(table, vote.figures[0], now)


def _excused(table: Table, vote: Vote, seat: int, now: Now) -> bool:
    if vote.kind in ("offer", "target"):
        return False
    return absence.absent(table, seat, now) or (table.seats[seat].stand_in and vote.kind != "stop")


def _carry_out(table: Table, vote: Vote, now: Now) -> None:
    match vote.kind:
        case "offer":
            dealing.finish_deal(table, table.deal.agreed(tuple(vote.figures)), now, "agreed")
        case "undo":
            dealing.take_back(table, now)
        case "stop" if vote.when == "now":
            _stop_now(table, now)
        case "stop":
            table.started.stop_after = vote.when
        case "target":
            dealing.raise_target(table, vote.figures[0], now)
        case "pause":
            table.started.paused_at = now.time
        case "standin":
            absence.seat_stand_in(table, vote.figures[0], now)
        case "finish":
            dealing.end(table, stopped=True)


def _stop_now(table: Table, now: Now) -> None:
    """Nobody escapes a failing contract by going silent: the others choose whether it is played out."""
    declarer = table.deal.board.declarer
    others = [place for place, seat in enumerate(table.seats) if seat.present and place != declarer]
    if declarer is not None and absence.absent(table, declarer, now) and others:
        _propose(table, "finish", None, now, figures=[declarer], voters=others)
    else:
        dealing.end(table, stopped=True)


def _finish_with_stand_in(table: Table, now: Now) -> None:
    table.started.stop_after = "deal"
    for place, seat in enumerate(table.seats):
        if not seat.automatic and absence.absent(table, place, now):
            absence.seat_stand_in(table, place, now)
    absence.resume(table, now)
