"""Reading a table: its rules, its pulka and its record."""

from functools import partial

from bot.display.i18n import speaking
from bot.display.options import rules_text
from bot.tables.model import Tempo
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.table.announcements import pulka_page, record_page
from bot.telegram.table.live_messages import bury_hands
from engine.rules import Rules


async def rules(request: Request) -> None:
    try:
        table: Table | None = await request.table()
    except RefusedError as error:
        require(error.why is Why.NO_TABLE, error.why)
        table = await _game_here(request)
    request.reply(Page(rules_text(table.rules, table.tempo) if table else rules_text(Rules(), Tempo())))


async def pulka(request: Request) -> None:
    table = None if request.room.private else await _game_here(request)
    request.reply(partial(pulka_page, request.services, table or await _own_game(request)))


async def pulka_pressed(request: Request, table: Table) -> PopUp | None:
    require(table.dealt, Why.NOT_STARTED)
    if request.room.private:
        await bury_hands(request.services, request.who.id)
    with speaking(await request.chat_language()):
        return None if request.reply(partial(pulka_page, request.services, table)) else too_fast()


async def export(request: Request) -> None:
    request.reply(partial(record_page, request.services, await _game_here(request) or await _own_game(request)))


async def _game_here(request: Request) -> Table | None:
    found = await request.services.directory.game_at(request.room)
    return found.table if found else None


async def _own_game(request: Request) -> Table:
    table = await request.table()
    require(table.dealt, Why.NOT_STARTED)
    return table
