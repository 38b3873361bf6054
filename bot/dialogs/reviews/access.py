"""Who may look back at a table's deals, and the addresses that lead to them."""

import re

from bot.dialogs.frame import Caller
from bot.study.reviews import FinishedDeal, Reviewer, load_finished
from bot.tables.duplicate import require_unsealed
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table

_DEAL = re.compile(r"([\w-]+)_(\d{1,5})((?:-[a-z]?\d{1,5})*)", re.ASCII)


def address(dialog: str, finished: FinishedDeal, *details: object) -> str:
    return "-".join((f"{dialog}_{finished.table.id}_{finished.number}", *map(str, details)))


async def find_deal(caller: Caller, words: str) -> tuple[FinishedDeal, list[str]]:
    """With the details of its `address`."""
    if not (found := _DEAL.fullmatch(words)):
        raise RefusedError(Why.STALE)
    table = await find_table(caller, found[1])
    if not (finished := await load_finished(caller.study.documents, table, int(found[2]))):
        raise RefusedError(Why.NO_SUCH_DEAL)
    return finished, found[3].split("-")[1:]


async def find_table(caller: Caller, table_id: str) -> Table:
    if not (document := await caller.study.tables.load(table_id)):
        raise RefusedError(Why.NO_SUCH_DEAL)
    table = document.table
    require_unsealed(table)
    # Boards stand in no group, and once all have played them are no secret from whoever was given their table's id.
    if table.lineup.place_of(caller.who.id) is None and not table.duplicate:
        require(not table.solo, Why.NOT_SEATED)
        # A finished deal is no secret from anyone who has seen the group's buttons, which alone tell the table's id.
        require(await caller.is_member(table.room) is not False, Why.NOT_A_MEMBER)
    return table


def own_seat(caller: Caller, finished: FinishedDeal) -> int:
    if (seat := finished.lineup.seat_of(caller.who.id)) is None:
        raise RefusedError(Why.NOT_SEATED)
    return seat


def reviewer(caller: Caller) -> Reviewer:
    return Reviewer(caller.study.documents, caller.study.workers, caller.who.id)
