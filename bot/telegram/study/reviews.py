"""The review of a finished deal, which always opens in the private chat."""

import re
from functools import partial

from bot.display.i18n import _, speaking
from bot.runtime.workers import Lane
from bot.study.reviews import reviewed
from bot.tables import archive
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import FiledDeal, Table
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.study.screens.review import review_page
from bot.telegram.table.live_messages import bury_hands

_PRESS = re.compile(r"([\w-]+):(\d{1,5})(?::(\d{1,2}))?", re.ASCII)  # a table, a deal, and within a review a trick


async def open_by_link(request: Request, table_id: str, number: int) -> None:
    found = await _find(request, table_id, number)
    request.reply(partial(_page, request, *found) if found else Page(_no_such_deal()))


async def pressed(request: Request) -> PopUp | None:
    data = _PRESS.fullmatch(request.text)
    if not data:
        raise RefusedError(Why.STALE)
    found, own_language = await _find(request, data[1], int(data[2])), await request.own_language()
    with speaking(own_language):
        if not found:
            return PopUp(_no_such_deal())
        if data[3]:
            require(request.room.private, Why.STALE)
            request.edit(partial(_page, request, *found, int(data[3]), request.on_photo))
            return None
        if not request.room.private and not (await request.services.directory.account(request.who.id)).started:
            return PopUp(url=f"{request.services.bot_link}?start=review_{data[1]}_{data[2]}")
        if not request.reply(partial(_page, request, *found), request.home):
            return too_fast()
        await bury_hands(request.services, request.who.id)
        return None if request.room.private else PopUp(_("The review is in our private chat."))


async def _find(request: Request, table_id: str, number: int) -> tuple[Table, FiledDeal] | None:
    document = await request.services.tables.load(table_id)
    if not document:
        return None
    table = document.table
    if table.seat_of(request.who.id) is None:
        require(not table.solo, Why.NOT_SEATED)
        # A finished deal is no secret from anyone who has seen the group's buttons, which alone tell the table's id.
        await request.require_member(table.room, sure=False)
    filed = await archive.load_deal(request.services.documents, table, number)
    return (table, filed) if filed else None


async def _page(request: Request, table: Table, filed: FiledDeal, step: int = 0, drawn: bool = True) -> Page:
    return await request.services.workers.run(
        Lane.SHORT_SEARCH, lambda: review_page(reviewed(table, filed), step, drawn)
    )


def _no_such_deal() -> str:
    return _("There is no such finished deal to review.")
