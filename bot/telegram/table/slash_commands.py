"""The typed commands that open a table, seat people, and start, pause and stop its game."""

from collections.abc import Sequence
from functools import partial

from bot.display.i18n import _
from bot.display.names import as_html
from bot.display.typed_rules import read_level, read_rules
from bot.tables import commands
from bot.tables.document import TableDocument
from bot.tables.events import Event, VoteOpened
from bot.tables.model import DEFAULT_LEVEL
from bot.tables.proposals import EndGame, TakeBreak
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.page import Page
from bot.telegram.request import Request
from bot.telegram.table.state import chat_state


async def new(request: Request) -> None:
    request.require_person()
    await request.services.seating.open(request.room, request.who, read_rules(request.text), request.update)


async def join(request: Request) -> None:
    request.require_person()
    table = await request.table()
    await request.services.seating.sit_down(table, request.who, request.update, partial(_close_menu, request))


async def join_by_link(request: Request, table_id: str) -> None:
    document = await request.services.tables.load(table_id)
    if not document or not (table := document.table).active:
        raise RefusedError(Why.NO_TABLE)
    require(not table.solo and await request.is_member(table.room.id), Why.NOT_A_MEMBER)
    if table.seat_of(request.who.id) is None:
        await request.services.seating.sit_down(table, request.who, request.update)
    if table.stage == "lobby":
        text = _("You are at the table in “{group}”. Your cards will come here when the game starts.")
        request.reply(Page(text.format(group=as_html(table.room.title))))


async def leave(request: Request) -> None:
    if (await request.execute((await request.table()).id, commands.Leave())).dealt:
        request.reply(Page(_("Your seat and your score stay yours. /join takes you back.")))


async def addbot(request: Request) -> None:
    level = read_level(request.text) if request.text else DEFAULT_LEVEL
    await request.execute((await request.table()).id, commands.AddComputer(level))


async def go(request: Request) -> None:
    await request.execute((await request.table()).id, commands.Go())


async def pause(request: Request) -> None:
    await request.execute((await request.table()).id, commands.Propose(TakeBreak()), partial(_close_menu, request))


async def stop(request: Request) -> None:
    table = await request.table()
    may_repost = request.services.replies.allows(table.room.id, request.who.id)

    def ask_below(document: TableDocument, events: Sequence[Event]) -> None:
        """The question is for the whole group, which may have talked the live message out of sight."""
        _close_menu(request, document, events)
        if may_repost and not table.solo and VoteOpened(EndGame("now")) in events:
            chat_state(document).screen(document.table.room.id).bring_down()

    await request.execute(table.id, commands.Stop(), ask_below)


def _close_menu(request: Request, document: TableDocument, events: Sequence[Event]) -> None:
    if (seat := document.table.seat_of(request.who.id)) is not None:
        chat_state(document).menus.pop(seat, None)
