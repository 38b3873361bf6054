"""Which tables a person may see, and which of them to show him first."""

from bot.club.directory import Visitor
from bot.miniapp.surroundings import Surroundings
from bot.tables import absence, newcomers
from bot.tables.document import TableDocument
from bot.tables.refusals import Why, require
from bot.tables.table import Table


async def require_access(around: Surroundings, table: Table, user: int) -> None:
    """Its players, and the members of its group."""
    if table.seat_of(user) is not None:
        return
    require(not table.duplicate, Why.BOARDS_SEALED)
    require(not table.solo, Why.NOT_A_MEMBER)
    member = await around.is_member(table.room, user)
    require(member is not False, Why.NOT_A_MEMBER)
    require(member or await around.directory.proven_member(user, table.room.id), Why.MEMBERS_HIDDEN)


def waits_for(table: Table, user: int) -> bool:
    if table.stage == "interval" and table.newcomer:
        return table.seat_of(user) in newcomers.awaited(table, table.newcomer)
    return not table.practice and any(table.seats[each.seat].user == user for each in absence.awaited(table))


async def games_of(around: Surroundings, who: Visitor) -> list[TableDocument]:
    """Those that wait for him first, then the running ones, each kind from the latest."""

    def rank(found: TableDocument) -> tuple[bool, bool, bool, float]:
        table = found.table
        return waits_for(table, who.id), table.under_way, table.active, max(table.touched, table.turn.began)

    seated = await around.directory.tables_of(who.id)
    listed = (each for each in seated if not each.table.superseded and (each.table.active or not each.table.practice))
    return sorted(listed, key=rank, reverse=True)
