"""The turn clock: players who keep the table waiting, step away or come back."""

from bot.tables.context import Context
from bot.tables.events import BreakEnded, MentionDue, ReminderDue, StandInSeated
from bot.tables.table import Table

_MINUTE, _DAY = 60, 24 * 3600
# Seconds on turn until the private reminder, the mention in the group, and counting as absent.
_REMINDERS = {"live": (45, 3 * _MINUTE, 10 * _MINUTE), "correspondence": (45, _DAY, 2 * _DAY)}
_REMINDED, _MENTIONED, _SILENT = 1, 2, 3


def silence_limit(table: Table) -> float:
    return _REMINDERS[table.tempo.pace][-1]


def awaits_showing(table: Table) -> int | None:
    """The person on turn, while his clock waits for a front end to show him so."""
    actor = table.deal.actor if table.running and table.turn.shown_at is None else None
    return None if actor is None or table.seats[actor].automatic else actor


def next_reminder(table: Table) -> float | None:
    turn = table.turn
    if not table.running or turn.shown_at is None or turn.reminders >= (_REMINDED if table.solo else _SILENT):
        return None
    return turn.shown_at + _REMINDERS[table.tempo.pace][turn.reminders]


def remind(table: Table, context: Context) -> None:
    turn, actor = table.turn, table.deal.actor
    assert actor is not None
    turn.reminders += 1
    owner = table.seats[actor]
    if owner.user is None or not owner.reachable:
        return
    if turn.reminders == _REMINDED:
        context.tell(ReminderDue(actor))
    elif turn.reminders == _MENTIONED:
        context.tell(MentionDue(actor))
    elif table.tempo.standin:
        seat_stand_in(table, actor, context)


def _on_turn_since(table: Table, seat: int, reminders: int) -> bool:
    return table.stage == "playing" and table.turn.reminders >= reminders and table.deal.actor == seat


def away(table: Table, seat: int) -> bool:
    """Whether the others may vote a stand-in into this seat."""
    owner = table.seats[seat]
    waited = _on_turn_since(table, seat, _MENTIONED if owner.reachable else _REMINDED)
    return not owner.automatic and (owner.left or waited)


def absent_from(table: Table, seat: int) -> float | None:
    """From when a stand-in's owner counts as absent."""
    since = table.seats[seat].away_since
    return None if since is None else since + silence_limit(table)


def absent(table: Table, seat: int, now: float) -> bool:
    """Whether this player can no longer block a stop."""
    limit = absent_from(table, seat)
    return table.seats[seat].left or _on_turn_since(table, seat, _SILENT) or (limit is not None and limit <= now)


def abandoned(table: Table, now: float) -> bool:
    """Whether a group's admin may close the table."""
    people = [seat for seat, owner in enumerate(table.seats) if owner.user]
    silent = any(_on_turn_since(table, seat, _SILENT) for seat in people)
    return silent or all(absent(table, seat, now) for seat in people)


def seat_stand_in(table: Table, seat: int, context: Context) -> None:
    turn, on_turn = table.turn, table.deal.actor == seat
    table.seats[seat].away_since = turn.shown_at if on_turn and turn.shown_at is not None else context.now
    if on_turn:
        restart_clock(table)
    context.tell(StandInSeated(seat, on_turn))


def come_back(table: Table, seat: int) -> None:
    if not table.running:
        restart_clock(table)
    table.seats[seat].left, table.seats[seat].away_since = False, None


def heard_from(table: Table, seat: int, now: float) -> None:
    turn = table.turn
    if table.stage == "playing" and turn.shown_at is not None and table.deal.actor == seat:
        turn.shown_at, turn.reminders = now, min(turn.reminders, _REMINDED)


def restart_clock(table: Table) -> None:
    table.turn.shown_at, table.turn.reminders = None, 0


def resume(table: Table, context: Context) -> None:
    if table.paused_at is None:
        return
    if table.ends_at:
        table.ends_at += context.now - table.paused_at
    table.paused_at = None
    restart_clock(table)
    context.tell(BreakEnded())
