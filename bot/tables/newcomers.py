"""Changing players: the interval between two deals in which a newcomer and those present say yes or no."""

from bot.tables import absence
from bot.tables.context import Context
from bot.tables.events import IntervalBegan, NewcomerTurnedAway, PlayersChanged
from bot.tables.lineup import Fourth, Handover, Newcomer
from bot.tables.model import MAX_SEATS
from bot.tables.table import Personal, Table, Turn, new_token
from engine.score import fourth
from engine.score.portions import so_far

_INTERVAL_SECONDS = {"live": 180, "correspondence": 24 * 3600}
_DEALS_TO_WAIT = 3  # after a no, or an outsider could hold up every deal
MOST_SUBSTITUTES = 4  # in one game, so that its settlement fits a caption and a chart


def present(table: Table) -> list[int]:
    """As the turn or the interval began, so that a command agrees with the view that offered it."""
    return [seat for seat in table.people if not absence.absent(table, seat, table.turn.began)]


def open_seats(table: Table) -> list[int | None]:
    """Those that their players have vacated, and None for a fourth. Somebody must be there to agree."""
    if table.solo or table.duplicate or table.stop_after or not (there := present(table)):
        return []
    vacated = [seat for seat in table.people if seat not in there and len(table.handovers) < MOST_SUBSTITUTES]
    return [*vacated, *([None] if len(table.seats) == MAX_SEATS - 1 else [])]


def awaited(table: Table, newcomer: Newcomer) -> list[int]:
    return [seat for seat in present(table) if seat not in newcomer.agreed]


def patience(table: Table) -> float:
    return _INTERVAL_SECONDS[table.tempo.pace]


def deadline(table: Table) -> float | None:
    asked_at = table.newcomer.asked_at if table.newcomer else None
    return None if asked_at is None else asked_at + patience(table)


def drop_moot_request(table: Table, context: Context) -> bool:
    """The seat's player is back, say, or the game's end is agreed: the newcomer need not wait out the deal."""
    if table.stage != "playing" or not table.newcomer or table.newcomer.takes in open_seats(table):
        return False
    table.newcomer = None
    context.tell(NewcomerTurnedAway())
    return True


def begin_interval(table: Table, context: Context) -> bool:
    """When a deal has been written, in place of the next. Other questions name seats, so they are settled first."""
    if not (newcomer := table.newcomer) or table.votes or table.paused_at is not None:
        return False
    table.turn = Turn(began=context.now)
    if drop_moot_request(table, context):
        return False
    table.stage, table.current = "interval", None
    newcomer.token, newcomer.asked_at = new_token(), context.now
    context.tell(IntervalBegan())
    return True


def turn_away(table: Table) -> None:
    """A withdrawal in mid-deal has held nobody up."""
    if table.newcomer and table.newcomer.owner.user and table.stage == "interval":
        deals = table.series.deals
        table.turned_away = {user: until for user, until in table.turned_away.items() if until > deals}
        table.turned_away[table.newcomer.owner.user] = deals + _DEALS_TO_WAIT
    table.newcomer = None


def end_interval(table: Table, context: Context) -> bool:
    """Whether the question is settled, and the next deal is due. Silence is a no."""
    if table.stage != "interval":
        return False
    now, newcomer = context.now, table.newcomer
    if newcomer and newcomer.confirmed and newcomer.agreed and not awaited(table, newcomer):
        _seat(table, newcomer)
        context.tell(PlayersChanged())
    elif newcomer and now < (deadline(table) or 0):
        return False
    else:
        turn_away(table)
        context.tell(NewcomerTurnedAway())
    table.stage, table.ends_at = "playing", table.ends_at and table.ends_at + now - table.turn.began
    return True


def _seat(table: Table, newcomer: Newcomer) -> None:
    from_deal, user = table.series.deals + 1, newcomer.owner.user
    assert user and table.last
    if (seat := newcomer.takes) is not None:
        portion, leaver = so_far(table.game.results, seat), table.seats[seat]
        exact = portion.exact.as_integer_ratio()
        table.handovers.append(
            Handover(from_deal=from_deal, seat=seat, leaver=leaver, exact=exact, whole=portion.whole)
        )
        table.seats[seat] = newcomer.owner
        table.personal.pop(leaver.user or 0, None)
    else:
        seat = table.last.record.dealer + 1
        table.fourth = Fourth(from_deal=from_deal, seat=seat)
        table.seats.insert(seat, newcomer.owner)
        table.set_game(fourth.joined(table.game, seat))
        table.first_dealer += table.first_dealer >= seat
        for earlier in table.handovers:
            earlier.seat += earlier.seat >= seat
    table.personal[user] = Personal(preferences=newcomer.preferences)
    table.watchers = [each.model_copy(update={"shown": None}) for each in table.watchers if each.user != user]
    # These name seats, and would put one person's words or result in another's name.
    table.newcomer, table.last, table.last_bombs, table.talk, table.declined = None, None, [], [], None
