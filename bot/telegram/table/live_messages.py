"""Keeping in touch with a table's chats: fresh screens on request, blocks and kicks."""

from collections.abc import Callable, Sequence

from bot.display.i18n import _
from bot.tables.commands import SYSTEM, SetReachable, Tick
from bot.tables.document import TableDocument
from bot.tables.events import Event
from bot.tables.model import Room
from bot.tables.refusals import Why, require
from bot.tables.service import Listener
from bot.telegram.page import Page
from bot.telegram.request import Request, Services
from bot.telegram.table.addressee import table_meant
from bot.telegram.table.screens.notices import my_cards_button
from bot.telegram.table.state import ChatScreen, block, chat_state


async def hand(request: Request) -> None:
    user, services, playing = request.who.id, request.services, await _hands(request)
    if not request.room.private and chat_state(playing[0]).screen(user).blocked:
        link = my_cards_button(services.bot_link)
        request.reply(Page(_("Open our chat and press Start, so that I can send your cards."), [[link]]))
    elif request.may_post(request.home):
        for each in playing:
            await request.execute(each.table.id, Tick(), _bring_here(request, user))


async def bring_hand(request: Request, table_id: str) -> None:
    await request.services.tables.amend(table_id, _bring_here(request, request.who.id))


async def my_cards(request: Request) -> None:
    """The button's link types /start under the hand. If nothing else stands there, that goes and the hand stays."""
    playing, user = await _hands(request), request.who.id
    playing = [each for each in playing if not each.table.practice] or playing

    def uncover(screen: ChatScreen) -> None:
        screen.trash += [request.typed] if request.typed else []
        screen.digest = ""  # an edit will tell if the message is gone

    screen = chat_state(playing[0]).screen(user)
    if len(playing) == 1 and not screen.buried and not request.room.thread:
        await request.execute(playing[0].table.id, Tick(), _on_screen(user, uncover))
    else:
        await hand(request)


async def _hands(request: Request) -> list[TableDocument]:
    user, services = request.who.id, request.services
    if request.room.private:
        seated = await services.directory.attended_by(user)
    else:
        seated = [await table_meant(request, lambda table: table.under_way)]
        require(seated[0].table.seat_of(user) is not None, Why.NOT_SEATED)
    playing = [each for each in seated if each.table.under_way]
    nothing = Why.NO_HAND if request.room.private else Why.GAME_OVER
    require(playing, Why.NOT_STARTED if any(each.table.active for each in seated) else nothing)
    return playing


async def table(request: Request) -> None:
    if request.room.private:
        await hand(request)
    elif (found := (await table_meant(request)).table) and request.may_post(found.room):
        await request.services.tables.amend(found.id, _bring_here(request, found.room.id), request.update)


async def person_reachable(services: Services, user: int, buries: bool = True) -> None:
    """Whoever writes to the bot can be written to, so the hands that could not be sent go out."""

    def reopen(document: TableDocument, events: Sequence[Event]) -> None:
        chat_state(document).screen(user).bring_down()
        chat_state(document).withdraw("unreachable", document.table.seat_of(user))

    await services.directory.set_started(user, True)
    for found in await services.directory.tables_of(user):
        if any(seat.user == user and not seat.reachable for seat in found.table.seats):
            await services.tables.execute(found.table.id, SYSTEM, SetReachable(user, True), then=reopen)
        elif buries:
            await _bury_hand(services, found, user)


async def person_unreachable(services: Services, user: int) -> None:
    await services.directory.set_started(user, False)
    for found in await services.directory.tables_of(user):
        if found.table.under_way:
            command = SetReachable(user, False)
            await services.tables.execute(found.table.id, SYSTEM, command, then=lambda each, events: block(each, user))


async def group_reachable(services: Services, room: Room) -> None:
    """Try at once what has been failing here."""
    for found in await services.directory.tables_at(room):
        if (screen := chat_state(found).screen(room.id)).blocked or screen.retry_at:
            await services.tables.amend(found.table.id, _on_screen(room.id, ChatScreen.reopen))


async def bury_hands(services: Services, user: int) -> None:
    """Something else is being written in this private chat, below the person's hands."""
    for found in await services.directory.tables_of(user):
        await _bury_hand(services, found, user)


async def _bury_hand(services: Services, found: TableDocument, user: int) -> None:
    screen = chat_state(found).screen(user)
    if found.table.under_way and screen.message is not None and not screen.buried:
        await services.tables.amend(found.table.id, _on_screen(user, lambda screen: setattr(screen, "buried", True)))


def _bring_here(request: Request, chat: int) -> Listener:
    def bring(screen: ChatScreen) -> None:
        screen.bring_down()
        screen.wanted = True
        screen.thread = (request.room.thread or 0) if request.room.id == chat else screen.thread

    return _on_screen(chat, bring)


def _on_screen(chat: int, change: Callable[[ChatScreen], None]) -> Listener:
    return lambda document, events: change(chat_state(document).screen(chat))
