"""Earlier games, and erasing oneself."""

from functools import partial

from bot.club import league
from bot.club.erasure import erase
from bot.display.i18n import _
from bot.study.erasure import erase_problems
from bot.tables.refusals import RefusedError, Why
from bot.telegram.club import screens
from bot.telegram.club.failed_updates import erase_failed_updates
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.study import dialogs
from bot.telegram.table.announcements import pulka_page, record_page


async def forget(request: Request) -> None:
    request.reply(screens.erase_page() if request.room.private else Page(_("Send /forget in our private chat.")))


async def pressed(request: Request) -> PopUp | None:
    services, room, (what, _colon, subject) = request.services, request.room, request.text.partition(":")
    if what == "erase" and room.private:
        await _erase(request)
        request.edit(Page(_("Your name and figures are erased.")))
        return None
    if what == "games" and subject.isascii() and subject.isdigit():
        return await dialogs.go(request, f"earlier_{room.id}_{subject}")
    found = await services.tables.load(subject) if subject.isascii() and subject.isalnum() else None
    if not (found and await league.belongs_to(services.documents, found.table, room)):
        raise RefusedError(Why.STALE)
    draft = partial(pulka_page if what == "pulka" else record_page, services, found.table)
    return None if request.reply(draft) else too_fast()


async def _erase(request: Request) -> None:
    services, who = request.services, request.who
    # One at a time, since each searches the whole store.
    async with services.documents.lock("erasing"):
        await erase(services.documents, services.tables, services.directory, services.seating.keepers, who.id)
        await erase_problems(services.documents, who.id)
        await erase_failed_updates(services.documents, who)
