"""Reading a table: its rules, its pulka, its layout and its record."""

from collections.abc import Sequence
from functools import partial

from bot.dialogs.frame import Screen
from bot.dialogs.glossary import meanings, ways_to_learn
from bot.display import terms
from bot.display.glossary import game_in_brief
from bot.display.i18n import _, speaking
from bot.display.names import plain_names, shortened
from bot.display.options import rules_text
from bot.display.position_picture import position_caption, position_picture
from bot.display.term_search import terms_in
from bot.display.text import paragraphs
from bot.runtime.workers import Lane
from bot.tables.document import TableDocument
from bot.tables.events import Event
from bot.tables.model import Tempo
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.telegram.dialog_pages import dialog_page
from bot.telegram.outbound.replies import Draft
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.table import double_taps
from bot.telegram.table.addressee import game_meant, number_typed, table_meant
from bot.telegram.table.announcements import pulka_page, record_page
from bot.telegram.table.live_messages import bury_hands
from bot.telegram.table.state import chat_state
from engine.rules import Rules

_MOST_TERMS = 12
_SAME_PULKA_SECONDS = 600  # after which talk may have pushed the picture far up


async def rules(request: Request) -> None:
    """With a word, or in reply to a message, it explains the terms there."""
    if named := terms_in(request.text or request.quoted)[:_MOST_TERMS]:
        request.reply(dialog_page(Screen("", meanings(named), [ways_to_learn()]), None))
        return
    table = await _whose_rules(request)
    own = rules_text(table.rules, table.tempo) if table else rules_text(Rules(), Tempo())
    unknown = _("I do not know that term.") if request.text and number_typed(request) is None else None
    request.reply(dialog_page(Screen("", paragraphs([*game_in_brief(), own, unknown]), [ways_to_learn()]), None))


async def _whose_rules(request: Request) -> Table | None:
    if not request.room.private and await request.services.directory.tables_at(request.room):
        return (await table_meant(request)).table
    return await _latest(request, lobbies=True)


async def pulka(request: Request) -> None:
    request.reply(partial(pulka_page, request.services, await _game(request)))


async def export(request: Request) -> None:
    request.reply(partial(record_page, request.services, await _game(request)))


async def pulka_pressed(request: Request, table: Table) -> PopUp | None:
    """While the picture that it last posted is still true, a press shows the balance instead."""
    require(table.dealt, Why.NOT_STARTED)
    services, chat, now = request.services, request.room.id, request.services.clock.now()
    fresh = False

    def note(document: TableDocument, events: Sequence[Event]) -> None:
        nonlocal fresh
        _refuse_slip(request, document)
        screen, deals = chat_state(document).screen(chat), document.table.series.deals
        if (
            fresh := not screen.pulka
            or screen.pulka[0] != deals
            or not 0 <= now - screen.pulka[1] < _SAME_PULKA_SECONDS
        ):
            screen.pulka = (deals, now)

    await services.tables.amend(table.id, note)
    if not fresh:
        with speaking(await request.own_language()):
            return PopUp(_balance(table), alert=True)
    return await _post(request, partial(pulka_page, services, table))


async def layout_pressed(request: Request, found: TableDocument) -> PopUp | None:
    view = view_of(found.table, found.table.seat_of(request.room.id))
    if not view.game or not (deal := view.game.deal):
        raise RefusedError(Why.STALE)
    _refuse_slip(request, found)

    async def draft() -> Page:
        photo = await request.services.workers.run(Lane.DRAWING, partial(position_picture, view, deal))
        return Page(position_caption(view, deal), photo=photo)

    return await _post(request, draft)


def _refuse_slip(request: Request, document: TableDocument) -> None:
    """A picture that a slip has posted pushes the hand out of sight."""
    screen, services = chat_state(document).screen(request.room.id), request.services
    double_taps.check(screen, request.who.id, services.clock.now(), services.tables.pause)


async def _post(request: Request, draft: Draft) -> PopUp | None:
    if request.room.private:
        await bury_hands(request.services, request.who.id)
    with speaking(await request.chat_language()):
        return None if request.reply(draft) else too_fast()


def _balance(table: Table) -> str:
    results = zip(plain_names(table.seats), table.lineup.portions(table.totals.sheet, table.rules), strict=False)
    figures = (f"{shortened(name)}: {terms.whists(own.whole, signed=True)}" for name, own in results)
    return "\n".join((_("The pulka above has not changed. /pulka sends it again."), *figures))


async def _game(request: Request) -> Table:
    if not (table := await _latest(request)):
        raise RefusedError(Why.NOT_STARTED if (await table_meant(request)).table.stage == "lobby" else Why.NO_TABLE)
    return table


async def _latest(request: Request, lobbies: bool = False) -> Table | None:
    """A group's current game, or else its last. In private, whichever of the person's games moved last."""
    directory = request.services.directory
    found = [await game_meant(request)]
    found += await directory.games_of(request.who.id) if request.room.private else ()
    tables = (each.table for each in found if each and (lobbies or each.table.dealt))
    return max(tables, key=lambda table: table.turn.began if table.dealt else table.touched, default=None)
