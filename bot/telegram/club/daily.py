"""/daily: in private it deals today's first board, and in a group shows its members' results."""

from functools import partial

from bot.club.daily.model import today
from bot.dialogs.daily.dialog import days_of
from bot.telegram.members import is_member
from bot.telegram.page import Page
from bot.telegram.request import Request
from bot.telegram.study.dialogs import do, page_at


async def daily(request: Request) -> None:
    if request.room.private:
        await do(request, "daily_play", anew=True)
    else:
        request.reply(partial(_members_page, request))


async def _members_page(request: Request) -> Page:
    services, room = request.services, request.room

    async def belongs(user: int) -> bool | None:
        """One who has never written here must learn of the group too, to see how its members played."""
        if answer := await is_member(services.bot, room, user):
            await services.directory.note_member(user, room)
        return answer

    await days_of(services.study).canvass(today(), room.id, belongs)
    return await page_at(request, "daily")
