"""The league, earlier games, and erasing oneself."""

from functools import partial

from bot.club import league
from bot.club.erasure import erase
from bot.display.i18n import _
from bot.tables.refusals import RefusedError, Why
from bot.telegram.club import screens
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.table.announcements import pulka_page, record_page


async def stats(request: Request) -> None:
    documents, who = request.services.documents, request.who
    group, own = await league.of_group(documents, request.room.id), await league.of_person(documents, who.id)
    request.reply(screens.league_page(group, own, who.id, who.name))


async def forget(request: Request) -> None:
    request.reply(screens.erase_page() if request.room.private else Page(_("Send /forget in our private chat.")))


async def pressed(request: Request) -> PopUp | None:
    services, room, (what, _colon, subject) = request.services, request.room, request.text.partition(":")
    if what == "erase" and room.private:
        await erase(services.documents, services.tables, services.directory, request.who.id)
        request.edit(Page(_("Your name and figures are erased.")))
        return None
    ledger = await (league.of_person if room.private else league.of_group)(services.documents, room.id)
    if what == "games" and subject.isascii() and subject.isdigit():
        request.edit(screens.games_page(ledger, int(subject)))
        return None
    found = await services.tables.load(subject) if subject in ledger.games else None
    if not found:
        raise RefusedError(Why.STALE)
    draft = partial(pulka_page if what == "pulka" else record_page, services, found.table)
    return None if request.reply(draft) else too_fast()
