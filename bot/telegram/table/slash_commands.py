"""The typed commands that open a table, and start, pause and stop its game."""

from collections.abc import Sequence
from contextlib import suppress

from bot.display.i18n import _
from bot.display.typed_rules import read_level, read_rules
from bot.store.documents import UnreadableError
from bot.tables import commands
from bot.tables.document import TableDocument
from bot.tables.events import Event
from bot.tables.model import DEFAULT_LEVEL
from bot.tables.proposals import TakeBreak
from bot.tables.refusals import Why, require
from bot.tables.table import Table
from bot.telegram.page import Page
from bot.telegram.request import Request
from bot.telegram.table import lobby, seats
from bot.telegram.table.state import chat_state


async def new(request: Request) -> None:
    request.require_person()
    if request.text and (table := await _open_lobby(request)):
        require(table.opener == request.who.id, Why.TABLE_OPEN)
        await lobby.change_rules(request, table, request.text)
    else:
        await request.services.seating.open(request.room, request.who, read_rules(request.text), request.update)


async def _open_lobby(request: Request) -> Table | None:
    """Unless this very request opened it, and has come again after a crash."""
    directory = request.services.directory
    with suppress(UnreadableError):
        if (found := await directory.table_at(request.room)) and found.table.stage == "lobby":
            return None if (await directory.room(request.room)).opened_by_update == request.update else found.table
    return None


async def leave(request: Request) -> None:
    if (await request.execute((await request.table()).id, commands.Leave())).dealt:
        request.reply(Page(_("Your seat and your score stay yours. /join takes you back.")))


async def addbot(request: Request) -> None:
    level = read_level(request.text) if request.text else DEFAULT_LEVEL
    await request.execute((await request.table()).id, commands.AddComputer(level))


async def go(request: Request) -> None:
    table = await request.table()
    require(table.stage != "lobby" or not await seats.unseat_departed(request, table), Why.PLAYER_GONE)
    await request.execute(table.id, commands.Go())


async def pause(request: Request) -> None:
    await _propose(request, commands.Propose(TakeBreak()))


async def stop(request: Request) -> None:
    await _propose(request, commands.Stop())


async def _propose(request: Request, command: commands.Command) -> None:
    """Typed again, it is a yes, which changes only a line of the question: that then comes down below the command."""
    chat = request.room.id
    may_repost = request.services.replies.allows(chat, request.who.id)

    def show(document: TableDocument, events: Sequence[Event]) -> None:
        news = document.table.votes or document.table.practice
        if may_repost and news and (screen := chat_state(document).screens.get(chat)):
            screen.call_attention()

    await request.execute((await request.table()).id, command, show)
