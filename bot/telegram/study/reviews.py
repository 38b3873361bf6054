"""The review of a finished deal, which always opens in the private chat."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from bot.display.i18n import _, speaking
from bot.study.reviews import reviewed
from bot.study.solving_limit import work_out
from bot.tables import archive
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import FiledDeal, Table
from bot.telegram.club.handlers import too_fast
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request
from bot.telegram.study.screens.review import review_page
from bot.telegram.table.reach import bury_hands

_PRESS = re.compile(r"([\w-]+):(\d{1,5})(?::(\d{1,2}))?", re.ASCII)  # a table, a deal, and within a review a trick
_LINK = re.compile(r"review_([\w-]+)_(\d{1,5})", re.ASCII)

Handler = Callable[[Request], Awaitable[None]]


def or_else(start: Handler) -> Handler:
    """A /start that opens the review which its link names, and leaves any other to `start`."""

    async def handle(request: Request) -> None:
        link = _LINK.fullmatch(request.text)
        if not (link and request.room.private):
            await start(request)
        elif found := await _find(request, link[1], int(link[2])):
            request.reply(partial(_page, *found))
        else:
            request.reply(Page(_no_such_deal()))

    return handle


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
            request.edit(partial(_page, *found, int(data[3]), request.on_photo))
            return None
        if not request.room.private and not (await request.services.directory.person(request.who.id)).started:
            return PopUp(url=f"{request.services.bot_link}?start=review_{data[1]}_{data[2]}")
        if not request.reply(partial(_page, *found), request.home):
            return too_fast()
        await bury_hands(request.services, request.who.id)
        return None if request.room.private else PopUp(_("The review is in our private chat."))


async def _find(request: Request, table_id: str, number: int) -> tuple[Table, FiledDeal] | None:
    tables = request.services.tables
    table = await tables.load(table_id)
    if not table:
        return None
    if table.seat_of(request.who.id) is None:
        require(not table.private, Why.NOT_SEATED)
        require(await request.is_member(table.chat), Why.NOT_A_MEMBER)
    filed = await archive.load_deal(tables.documents, table, number)
    return (table, filed) if filed else None


async def _page(table: Table, filed: FiledDeal, step: int = 0, drawn: bool = True) -> Page:
    return await work_out(lambda: review_page(reviewed(table, filed), step, drawn))


def _no_such_deal() -> str:
    return _("There is no such finished deal to review.")
