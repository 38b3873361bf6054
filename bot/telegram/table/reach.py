"""Keeping in touch with a table's chats: fresh screens on request, blocks, kicks and changes of language."""

from collections.abc import Callable

from bot.club.directory import Account, Room, RoomState, person_key
from bot.display.i18n import _, speaking
from bot.tables import absence
from bot.tables.model import Language
from bot.tables.refusals import Why, require
from bot.tables.table import Now, Table
from bot.telegram.about import screens
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, Services
from bot.telegram.table.deliveries import block
from bot.telegram.table.screens.notices import my_cards_button

_LANGUAGES: dict[str, Language | None] = {"ru": "ru", "en": "en", "auto": None}


async def hand(request: Request) -> None:
    user, services = request.who.id, request.services
    if request.room.private:
        seated = await services.directory.tables_of(user)
    else:
        seated = [await request.table()]
        require(seated[0].seat_of(user) is not None, Why.NOT_SEATED)
    playing = [table for table in seated if table.stage == "playing"]
    require(playing, Why.NOT_STARTED if any(table.active for table in seated) else Why.NO_GAME)
    if not request.room.private and playing[0].screen(user).blocked:
        link = my_cards_button(services.bot_link)
        request.reply(Page(_("Open our chat and press Start, so that I can send your cards."), [[link]]))
    elif services.outbox.allows(user, user):
        for table in playing:
            await request.change(table.id, lambda table, now: table.screen(user).bring_down())


async def table(request: Request) -> None:
    if request.room.private:
        await hand(request)
    elif (found := await request.table()) and request.services.outbox.allows(found.chat, request.who.id):
        await request.change(found.id, lambda table, now: table.screen(table.chat).bring_down())


async def person_reachable(services: Services, user: int) -> None:
    """Whoever writes to the bot can be written to, so the hands that could not be sent go out."""

    def reopen(table: Table, now: Now) -> None:
        table.screen(user).bring_down()
        for seat in table.seats:
            seat.started |= seat.user == user
        table.notices = [n for n in table.notices if (n.kind, n.subject) != ("unreachable", table.seat_of(user))]
        if table.stage == "playing" and table.deal.actor == table.seat_of(user):
            absence.restart_clock(table)

    await services.directory.set_started(user, True)
    for found in await services.directory.tables_of(user):
        if found.screen(user).blocked or any(seat.user == user and not seat.started for seat in found.seats):
            await services.tables.change(found.id, reopen)
        else:
            await _bury_hand(services, found, user)


async def bury_hands(services: Services, user: int) -> None:
    """Something else is being written in this private chat, below the person's hands."""
    for found in await services.directory.tables_of(user):
        await _bury_hand(services, found, user)


async def _bury_hand(services: Services, found: Table, user: int) -> None:
    if found.stage == "playing" and found.screen(user).message is not None and not found.screen(user).buried:
        await services.tables.change(found.id, lambda table, now: setattr(table.screen(user), "buried", True))


async def person_unreachable(services: Services, user: int) -> None:
    await services.directory.set_started(user, False)
    await _each_table(services, user, lambda table, now: block(table, user), lambda table: table.stage == "playing")


async def group_reachable(services: Services, room: Room) -> None:
    """Try at once what has been failing here."""
    found = await services.directory.table_at(room)
    if found and (found.screen(room.chat).blocked or found.screen(room.chat).retry_at):
        await services.tables.change(found.id, lambda table, now: table.screen(table.chat).reopen())


async def language(request: Request) -> None:
    if (word := request.text.lower()) in _LANGUAGES:
        await _set_language(request, _LANGUAGES[word])
        request.reply(_language_set, speaking=await request.chat_language())
    else:
        request.reply(screens.language_page())


async def language_pressed(request: Request) -> PopUp | None:
    require(request.text in _LANGUAGES, Why.STALE)
    await _set_language(request, _LANGUAGES[request.text])
    with speaking(await request.chat_language()):
        request.edit(_language_set)
    return None


async def _language_set() -> Page:
    return Page(_("I will speak English here."))


async def _set_language(request: Request, chosen: Language | None) -> None:
    services, user = request.services, request.who.id
    documents, spoken = services.tables.documents, chosen or request.who.language or "ru"

    def for_seat(table: Table, now: Now) -> None:
        for seat in table.seats:
            if seat.user == user:
                seat.language, seat.language_chosen = spoken, chosen is not None

    if request.room.private:
        await documents.update(Account, person_key(user), lambda person: setattr(person, "language", chosen))
        await _each_table(services, user, for_seat, lambda table: not table.superseded)
        return
    await documents.update(RoomState, request.room.key, lambda chat: setattr(chat, "language", chosen))
    if found := await services.directory.table_at(request.room):
        opener = next((seat.language for seat in found.seats if seat.user == found.opener), spoken)
        await request.change(found.id, lambda table, now: setattr(table, "language", chosen or opener))


async def _each_table(
    services: Services, user: int, command: Callable[[Table, Now], None], needs: Callable[[Table], bool]
) -> None:
    for found in await services.directory.tables_of(user):
        if needs(found):
            await services.tables.change(found.id, command)
