"""Reading what is stored: the pulka, the record, the rules, the figures; and erasing oneself."""

from bot.club import league
from bot.club.erasure import erase
from bot.display.i18n import _, language, ngettext, speaking
from bot.display.names import plain_names
from bot.display.options import rules_text
from bot.tables import archive
from bot.tables.model import Tempo
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from bot.telegram.about.screens import help_page
from bot.telegram.club import screens
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request
from bot.telegram.table.delivery_jobs import draw_pulka
from bot.telegram.table.reach import bury_hands
from engine.records.text import write_record
from engine.rules import Rules


async def help_(request: Request) -> None:
    request.reply(help_page(request.room.private, request.services.bot_link))


async def rules(request: Request) -> None:
    try:
        table: Table | None = await request.table()
    except RefusedError as error:
        require(error.why is Why.NO_TABLE, error.why)
        table = await request.services.directory.game_at(request.room)
    request.reply(Page(rules_text(table.rules, table.tempo) if table else rules_text(Rules(), Tempo())))


async def pulka(request: Request) -> None:
    _send_pulka(request, await _game(request))


async def pulka_pressed(request: Request, table: Table) -> PopUp | None:
    require(table.game, Why.NOT_STARTED)
    if request.room.private:
        await bury_hands(request.services, request.who.id)
    with speaking(await request.chat_language()):
        return None if _send_pulka(request, table) else too_fast()


async def export(request: Request) -> None:
    table = await request.services.directory.game_at(request.room) or await _game(request)
    _send_record(request, table)


async def stats_(request: Request) -> None:
    documents, who = request.services.tables.documents, request.who
    group, own = await league.of_group(documents, request.room.chat), await league.of_person(documents, who.id)
    request.reply(screens.league_page(group, own, who.id, who.name))


async def forget(request: Request) -> None:
    request.reply(screens.erase_page() if request.room.private else Page(_("Send /forget in our private chat.")))


async def history_pressed(request: Request) -> PopUp | None:
    services, room = request.services, request.room
    documents, (what, _colon, subject) = services.tables.documents, request.text.partition(":")
    if what == "erase" and room.private:
        await erase(services.tables, services.directory, request.who.id)
        request.edit(Page(_("Your name and figures are erased.")))
        return None
    ledger = await (league.of_person if room.private else league.of_group)(documents, room.chat)
    if what == "games" and subject.isascii() and subject.isdigit():
        request.edit(screens.games_page(ledger, int(subject)))
        return None
    table = await services.tables.load(subject) if subject in ledger.games else None
    if not table:
        raise RefusedError(Why.STALE)
    return None if (_send_pulka if what == "pulka" else _send_record)(request, table) else too_fast()


def too_fast() -> PopUp:
    return PopUp(_("Not so fast, please."))


async def _game(request: Request) -> Table:
    table = await request.services.directory.game_at(request.room) if not request.room.private else None
    table = table or await request.table()
    require(table.game, Why.NOT_STARTED)
    return table


def _send_pulka(request: Request, table: Table) -> bool:
    return request.reply(lambda: draw_pulka(request.services.tables.documents, table, language()))


def _send_record(request: Request, table: Table) -> bool:
    async def draft() -> Page:
        record = await archive.load_record(request.services.tables.documents, table, plain_names(table.seats))
        count = len(record.deals)
        caption = ngettext("The record of {count} finished deal.", "The record of {count} finished deals.", count)
        return Page(caption.format(count=count), document=(f"pulka-{table.id}.json", write_record(record).encode()))

    return request.reply(draft)
