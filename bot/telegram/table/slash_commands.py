"""The typed commands that start, pause and stop a table's game."""

from collections.abc import Sequence

from bot.display.i18n import _
from bot.display.typed_rules import read_level
from bot.tables import commands
from bot.tables.document import TableDocument
from bot.tables.events import Event
from bot.tables.model import DEFAULT_LEVEL
from bot.tables.proposals import TakeBreak
from bot.tables.refusals import Why, require
from bot.telegram.page import Page
from bot.telegram.request import Request
from bot.telegram.table import seats
from bot.telegram.table.addressee import number_typed, table_meant
from bot.telegram.table.state import chat_state


async def leave(request: Request) -> None:
    for found in await request.services.directory.tables_at(request.room):
        if asking := found.table.asked_by(request.who.id):
            await request.execute(found.table.id, commands.AnswerNewcomer(asking.token, yes=False))
            request.reply(Page(_("Your request is withdrawn.")))
            return
    if (table := await request.execute((await table_meant(request)).table.id, commands.Leave())).dealt:
        text = _(
            "You have left. Your score stays yours, and /join takes you back. If the others let a substitute take "
            "your seat, your result is the score until then."
        )
        request.reply(Page(_("Your seat and your score stay yours. /join takes you back.") if table.solo else text))


async def addbot(request: Request) -> None:
    level = read_level(request.text) if request.text and number_typed(request) is None else DEFAULT_LEVEL
    found = await table_meant(request, lambda table: table.stage == "lobby")
    await request.execute(found.table.id, commands.AddComputer(level))


async def go(request: Request) -> None:
    table = (await table_meant(request, lambda table: table.stage == "lobby" or table.paused_at is not None)).table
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

    await request.execute((await table_meant(request)).table.id, command, show)
