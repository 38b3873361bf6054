"""Players who keep the table waiting, step away or come back."""

from bot.tables.model import Notice
from bot.tables.refusals import Why, require
from bot.tables.table import Now, Table

_MINUTE, _DAY = 60, 24 * 3600
# Seconds on turn until the private reminder, the mention in the group, and counting as absent.
_NUDGES = {"live": (45, 3 * _MINUTE, 10 * _MINUTE), "correspondence": (45, _DAY, 2 * _DAY)}
_REMINDED, _MENTIONED, _SILENT = 1, 2, 3


def silence_limit(table: Table) -> float:
    return _NUDGES[table.tempo.pace][-1]


def next_nudge(table: Table) -> float | None:
    turn = table.started.turn
    if not table.running or turn.prompted is None or turn.nudges >= (_REMINDED if table.private else _SILENT):
        return None
    return turn.prompted + _NUDGES[table.tempo.pace][turn.nudges]


def nudge(table: Table, now: Now) -> None:
    turn, actor = table.started.turn, table.deal.actor
    assert actor is not None
    turn.nudges += 1
    seat = table.seats[actor]
    if seat.user is None or table.unreachable(actor):
        return
    if turn.nudges == _REMINDED:
        table.screen(seat.user).bring_down()
    elif turn.nudges == _MENTIONED:
        table.announce(Notice(kind="mention", subject=actor))
    elif table.tempo.standin:
        seat_stand_in(table, actor, now)


def _on_turn_since(table: Table, seat: int, nudges: int) -> bool:
    return table.stage == "playing" and table.started.turn.nudges >= nudges and table.deal.actor == seat


def away(table: Table, seat: int) -> bool:
    """Whether the others may vote a stand-in into this seat."""
    owner = table.seats[seat]
    waited = _on_turn_since(table, seat, _REMINDED if table.unreachable(seat) else _MENTIONED)
    return not owner.automatic and (owner.left or waited)


def absent_from(table: Table, seat: int) -> float | None:
    """From when a stand-in's owner counts as absent."""
    since = table.seats[seat].away_since
    return None if since is None else since + silence_limit(table)


def absent(table: Table, seat: int, now: Now) -> bool:
    """Whether this player can no longer block a stop."""
    limit = absent_from(table, seat)
    return table.seats[seat].left or _on_turn_since(table, seat, _SILENT) or (limit is not None and limit <= now.time)


def abandoned(table: Table, now: Now) -> bool:
    """Whether a group's admin may close the table."""
    people = [place for place, seat in enumerate(table.seats) if seat.user]
    silent = any(_on_turn_since(table, seat, _SILENT) for seat in people)
    return silent or all(absent(table, seat, now) for seat in people)


def seat_stand_in(table: Table, seat: int, now: Now) -> None:
    turn = table.started.turn
    on_turn = table.deal.actor == seat
    table.seats[seat].away_since = turn.prompted if on_turn and turn.prompted is not None else now.time
    if on_turn:
        turn.prompted, turn.nudges, turn.picks = None, 0, []
    table.started.menus.pop(seat, None)
    if not table.private and not any((notice.kind, notice.subject) == ("standin", seat) for notice in table.notices):
        table.announce(Notice(kind="standin", subject=seat))


def leave(table: Table, seat: int) -> None:
    table.seats[seat].left = True


def come_back(table: Table, seat: int) -> None:
    owner = table.seats[seat]
    require(not owner.present, Why.ALREADY_SEATED)
    if not table.running:
        restart_clock(table)
    owner.left, owner.away_since = False, None


def heard_from(table: Table, seat: int, now: Now) -> None:
    turn = table.started.turn
    if table.stage == "playing" and turn.prompted is not None and table.deal.actor == seat:
        turn.prompted, turn.nudges = now.time, min(turn.nudges, _REMINDED)


def restart_clock(table: Table) -> None:
    table.started.turn.prompted, table.started.turn.nudges = None, 0


def resume(table: Table, now: Now) -> None:
    game = table.started
    if game.paused_at is None:
        return
    if game.ends_at:
        game.ends_at += now.time - game.paused_at
    game.paused_at = None
    restart_clock(table)
    # After days the hands are far up the chats, and an edit would notify no one.
    for screen in table.screens.values():
        if not screen.blocked:
            screen.bring_down()
