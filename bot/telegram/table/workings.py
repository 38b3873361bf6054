"""The buttons that ask how a deal's entries, or a settlement, were worked out. The answer is always a new message."""

import re
from functools import partial

from bot.display.i18n import _, language
from bot.store.base import NO_LIMIT, Budget
from bot.study.scored_deals import load_scored, load_sheet
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, Services, too_fast
from bot.telegram.table.live_messages import bury_hands
from bot.telegram.table.screens.results import why_page, working_page

_PRESS = re.compile(r"(why|working):([\w-]+):(\d{1,5})", re.ASCII)
# How long one answer serves a chat: in a group, all who tap after one another; in private, a double tap.
_GROUP_SECONDS, _PRIVATE_SECONDS = 300, 5


async def pressed(request: Request) -> PopUp | None:
    services, room, data = request.services, request.room, _PRESS.fullmatch(request.text)
    found = await services.tables.load(data[2]) if data else None
    if not data or not found:
        raise RefusedError(Why.STALE)
    table, why, number = found.table, data[1] == "why", int(data[3])
    require(room.id == table.room.id or table.lineup.place_of(request.who.id) is not None, Why.NOT_SEATED)
    require(room.private or not table.duplicate, Why.BOARDS_SEALED)
    require(table.dealt and (1 if why else 0) <= number <= table.series.deals, Why.STALE)
    if not services.replies.allows(room.id, request.who.id):
        return too_fast()
    if room.private:
        await bury_hands(services, request.who.id)
    seconds = _PRIVATE_SECONDS if room.private else _GROUP_SECONDS
    answer = Budget(f"{data[1]}:{table.id}:{number}:{room.id}:{room.topic}", seconds)
    (wait,), _shared_wait = await services.documents.store.take([answer], NO_LIMIT)
    if wait:
        return PopUp(_("It is already in this chat, below."))
    services.replies.queue(room, language(), partial(_why if why else _working, services, table, number))
    return None


async def _why(services: Services, table: Table, number: int) -> Page:
    return why_page(view_of(table, None).in_deal(number), await load_scored(services.documents, table, number))


async def _working(services: Services, table: Table, deals: int) -> Page:
    return working_page(
        view_of(table, None).in_deal(deals + 1), await load_sheet(services.documents, table, deals), deals
    )
