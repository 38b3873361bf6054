"""The chat's side of every dialog. Actions are done at once; screens are built in the background."""

from functools import partial

from bot.dialogs import routes
from bot.dialogs.frame import Caller, ToTable
from bot.display.i18n import _, language, speaking
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why
from bot.telegram import members
from bot.telegram.dialog_pages import page_of
from bot.telegram.page import Button, Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.table.live_messages import bring_hand, bury_hands


def caller_of(request: Request, room: Room | None = None) -> Caller:
    async def is_admin(group: Room) -> bool:
        if request.room.private and not group.private:
            return await members.is_admin(request.services.bot, group, request.who.id)
        return await request.is_admin(group)

    return Caller(
        request.services.study, request.who, room or request.room, request.update, request.is_member, is_admin
    )


async def open_dialog(request: Request, address: str) -> None:
    """For a typed command or a link. In a group, a private dialog is offered by a button."""
    if _must_move(request, address):
        link = Button(_("Open in our chat"), url=request.services.study.link(address))
        request.reply(Page(_("This one is for our private chat."), [[link]]))
    else:
        request.reply(partial(page_at, request, address))


async def go_pressed(request: Request, anew: bool = False) -> PopUp | None:
    return await go(request, request.text, anew) if request.text else None


async def do_pressed(request: Request, anew: bool = False) -> PopUp | None:
    return await do(request, request.text, anew)


async def do(request: Request, action: str, anew: bool = False) -> PopUp | None:
    if _must_move(request, action):
        raise RefusedError(Why.STALE)
    then = await routes.do(caller_of(request), action)
    if not isinstance(then, ToTable):
        return await go(request, then, anew)
    await bury_hands(request.services, request.who.id)
    await bring_hand(request, then.id)
    return None


async def go(request: Request, address: str, anew: bool = False) -> PopUp | None:
    if not routes.dialog_at(address):
        raise RefusedError(Why.STALE)
    if _must_move(request, address):
        return await _go_home(request, address)
    if not anew and request.message:
        # A group may forbid pictures, and each try to put one over its text would end in a new message.
        draft = partial(page_at, request, address, drawn=request.room.private or request.on_photo)
        request.services.replies.queue(request.room, language(), draft, request.message, request.on_photo)
        return None
    if request.room.private:
        await bury_hands(request.services, request.who.id)
    return None if request.reply(partial(page_at, request, address)) else too_fast()


async def page_at(request: Request, address: str, room: Room | None = None, drawn: bool = True) -> Page:
    return await page_of(request.services.workers, await routes.show(caller_of(request, room), address), drawn)


def _must_move(request: Request, address: str) -> bool:
    dialog = routes.dialog_at(address)
    return not request.room.private and not (dialog and dialog.in_groups)


async def _go_home(request: Request, address: str) -> PopUp:
    services = request.services
    if not (await services.directory.account(request.who.id)).started:
        return PopUp(url=services.study.link(address))
    with speaking(await request.own_language()):
        if not request.reply(partial(page_at, request, address, request.home), request.home):
            return too_fast()
        await bury_hands(services, request.who.id)
        return PopUp(_("It is in our private chat."))
