"""The clocks: whom the table waits for, and when he counts as away or absent.

A clock runs from when a front end has shown its move or question, which a live connection does at once,
and nothing but that move or answer stops it.
"""

from typing import NamedTuple

from bot.tables.context import Context
from bot.tables.events import BreakEnded, MentionDue, ReminderDue, StandInSeated
from bot.tables.model import Vote, Wait
from bot.tables.proposals import AgreeResult
from bot.tables.table import Table

_MINUTE, _DAY = 60, 24 * 3600
# Seconds of waiting until the private reminder, the mention in the group, and counting as absent.
_REMINDERS = {"live": (45, 3 * _MINUTE, 10 * _MINUTE), "correspondence": (45, _DAY, 2 * _DAY)}
# Boards are played live at many tables, which all wait for the slowest.
_ON_BOARDS, _HURRIED = (45, 2 * _MINUTE, 3 * _MINUTE), (20, 40, _MINUTE)
_REMINDED, _MENTIONED, _SILENT = 1, 2, 3
LONGEST_BREAK = 7 * _DAY  # after it an admin may close the game


class Awaited(NamedTuple):
    seat: int
    wait: Wait
    token: str
    vote: Vote | None  # None for a move


def awaited(table: Table) -> list[Awaited]:
    """Each move or answer that a person owes. On a break there is none."""
    if table.stage != "playing" or table.paused_at is not None:
        return []
    found, actor = [], table.deal.actor
    if table.running and table.turn.held_at is None and actor is not None and not table.seats[actor].automatic:
        found.append(Awaited(actor, table.turn, table.turn.token, None))
    for vote in table.votes:
        for seat in vote.waiting:
            # A stand-in weighs an offer for its seat's owner.
            if table.seats[seat].user and not (table.seats[seat].stand_in and isinstance(vote.proposal, AgreeResult)):
                found.append(Awaited(seat, vote.waits.get(seat) or Wait(), vote.token, vote))
    return found


def start_clock(table: Table, seat: int, token: str, now: float) -> None:
    for each in awaited(table):
        if (each.seat, each.token, each.wait.shown_at) == (seat, token, None):
            _start(each, now)


def _start(each: Awaited, now: float) -> None:
    each.wait.shown_at = now
    if each.vote:
        each.vote.waits[each.seat] = each.wait


def hurried(table: Table, seat: int) -> bool:
    """On boards: he was not there last time, cannot be reached, or his table is late."""
    if not table.duplicate or (hurry_at := table.duplicate.hurry_at) is None:
        return False
    return table.seats[seat].silent or not table.seats[seat].reachable or table.turn.began >= hurry_at


def _limits(table: Table, seat: int) -> tuple[int, int, int]:
    if table.duplicate and table.tempo.pace == "live":
        return _HURRIED if hurried(table, seat) else _ON_BOARDS
    return _REMINDERS["correspondence" if table.seats[seat].resting else table.tempo.pace]


def silence_limit(table: Table, seat: int) -> float:
    return _limits(table, seat)[-1]


def _next_reminder(table: Table, each: Awaited) -> float | None:
    if table.practice or (table.duplicate and not table.tempo.standin):  # nobody waits for it
        return None
    if each.wait.shown_at is None or each.wait.reminders >= (_REMINDED if table.solo else _SILENT):
        return None
    return each.wait.shown_at + _limits(table, each.seat)[each.wait.reminders]


def next_reminder(table: Table) -> float | None:
    times = (_next_reminder(table, each) for each in awaited(table))
    return min((time for time in times if time is not None), default=None)


def run_clocks(table: Table, context: Context) -> None:
    for each in awaited(table):
        owner = table.seats[each.seat]
        if each.wait.shown_at is None and table.connected(each.seat):
            _start(each, context.now)
        if (at := _next_reminder(table, each)) is not None and at <= context.now:
            # Whether he has walked off or its server has died, the reminder has to find him some other way.
            table.personal_of(each.seat).connection = ""
            each.wait.reminders += 1
            if each.wait.reminders == _SILENT:
                owner.silent = True
            elif owner.reachable and (each.wait.reminders == _REMINDED or table.duplicate):
                context.tell(ReminderDue(each.seat))
            elif owner.reachable:
                context.tell(MentionDue(each.seat, answer=each.vote is not None))
        # A last deal or a board is finished for anyone. Otherwise nobody loses his seat over a hand he never got.
        must_go_on = table.closing or table.duplicate
        if overdue(table, each.seat) and (must_go_on or (table.tempo.standin and owner.reachable)):
            seat_stand_in(table, each.seat, context)


def _on_turn_since(table: Table, seat: int, reminders: int) -> bool:
    waited = table.stage == "playing" and table.turn.reminders >= reminders
    return waited and table.deal.actor == seat and not table.seats[seat].automatic


def overdue(table: Table, seat: int) -> bool:
    """Whether his time for the move that is due has run out."""
    return _on_turn_since(table, seat, _SILENT)


def away(table: Table, seat: int) -> bool:
    """Whether the others may vote a stand-in into this seat."""
    owner = table.seats[seat]
    waited = _on_turn_since(table, seat, _MENTIONED if owner.reachable else _REMINDED)
    return not owner.automatic and (owner.left or owner.silent or waited)


def absent(table: Table, seat: int, now: float) -> bool:
    """Whether this player can no longer hold the game up."""
    owner = table.seats[seat]
    if owner.left or owner.silent or overdue(table, seat):
        return True
    if any(seat in vote.waiting and (w := vote.waits.get(seat)) and w.reminders >= _SILENT for vote in table.votes):
        return True
    return owner.away_since is not None and owner.away_since + silence_limit(table, seat) <= (table.paused_at or now)


def absent_at(table: Table, seat: int, now: float) -> float:
    """From when he counts as absent, if he stays silent; for someone whom nothing waits for, were he asked now."""
    if absent(table, seat, now):
        return now
    starts = (table.seats[seat].away_since, *(each.wait.shown_at for each in awaited(table) if each.seat == seat))
    return min((start for start in starts if start is not None), default=now) + silence_limit(table, seat)


def abandoned_at(table: Table, now: float) -> float | None:
    """From when a group's admin may close the game, if nobody stirs; None while it goes on without anyone's help."""
    if table.paused_at is not None:
        return table.paused_at + LONGEST_BREAK
    seats = [each.seat for each in awaited(table)] if table.running else table.people
    return max((absent_at(table, seat, now) for seat in seats), default=None)


def seat_stand_in(table: Table, seat: int, context: Context) -> None:
    shown_at = table.turn.shown_at if table.deal.actor == seat else None
    table.seats[seat].away_since = context.now if shown_at is None else shown_at
    context.tell(StandInSeated(seat))


def come_back(table: Table, seat: int) -> None:
    """While others are at the table his clock goes on, or leaving and coming back would stall them for good."""
    if not table.running:
        table.turn.restart()
    table.seats[seat].left, table.seats[seat].away_since = False, None


def heard_from(table: Table, seat: int, now: float) -> None:
    owner = table.seats[seat]
    if owner.resting:
        # What ran at the slow pace must not count at the fast one.
        for each in awaited(table):
            if each.seat == seat:
                each.wait.restart()
    owner.resting = owner.silent = False
    table.personal_of(seat).seen_at = now


def pause(table: Table, now: float) -> None:
    """Nobody can move on a break, so nobody is late on one."""
    table.paused_at = now
    table.turn.restart()
    for vote in table.votes:
        vote.waits = {}
    for owner in table.seats:
        owner.silent = False


def resume(table: Table, context: Context) -> None:
    """Anyone may end a break, so until each of the others is back, his clock runs at the slow pace."""
    if table.paused_at is None:
        return
    lasted, table.paused_at = context.now - table.paused_at, None
    if table.ends_at:
        table.ends_at += lasted
    for seat in table.people:
        owner = table.seats[seat]
        owner.resting = True
        owner.away_since = None if owner.away_since is None else owner.away_since + lasted
    table.turn.restart()
    table.turn.began = context.now
    context.tell(BreakEnded())
