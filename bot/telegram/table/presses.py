"""The buttons of a table's live messages."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.display.i18n import _, speaking
from bot.tables import commands
from bot.tables.commands import Command
from bot.tables.document import TableDocument
from bot.tables.events import Event
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from bot.telegram.card_buttons import marked
from bot.telegram.request import PopUp, Request
from bot.telegram.table import button_data, lookups
from bot.telegram.table.button_data import Action, ChatAction, MarkCard, OpenMenu
from bot.telegram.table.screens.lobby import join_link
from bot.telegram.table.state import chat_state
from engine.deal.board import Phase

_ONE_CHOICE_MENUS = ("convention", "target", "stake")


async def pressed(request: Request) -> PopUp | None:
    table_id, token, words = (*request.text.split(":", 2), "", "")[:3]
    try:
        return await _act(request, table_id, button_data.read(token, words))
    except RefusedError as error:
        if error.why is Why.STALE:
            await _repaint(request, table_id)
        raise


async def _act(request: Request, table_id: str, action: Action) -> PopUp | None:
    command: Command
    match action:
        case ChatAction.NOTHING:
            return None
        case ChatAction.SHOW_PULKA:
            return await lookups.pulka_pressed(request, await _load(request, table_id))
        case commands.Join():
            return await _join(request, await _load(request, table_id))
        case commands.AskRematch():
            await request.services.seating.ask_rematch(table_id, request.who, request.update)
            return None
        case OpenMenu():
            command = commands.Browse()
        case MarkCard(turn):
            command = commands.Consider(turn)
        case _:
            command = action
    await request.execute(table_id, command, partial(_follow_press, request, action))
    return None


def _follow_press(request: Request, action: Action, document: TableDocument, events: Sequence[Event]) -> None:
    """The chat's own part of a press that the table has accepted."""
    state, table = chat_state(document), document.table
    seat = table.seat_of(request.who.id)
    if seat is None:
        return
    if not table.dealt:
        if isinstance(action, OpenMenu):
            if action.name not in ("", "computers"):
                commands.ChangeRules().check(table, seat)
            state.lobby_menu = action.name
        elif isinstance(action, commands.ChangeRules) and state.lobby_menu in _ONE_CHOICE_MENUS:
            state.lobby_menu = ""
        return
    _clear_late_copy(request, document)
    menu = state.menus.pop(seat, "")
    if isinstance(action, OpenMenu):
        require(menu != action.name, Why.STALE)
        state.menus |= {seat: action.name} if action.name else {}
    elif isinstance(action, MarkCard):
        require(table.deal.board.phase is Phase.DISCARD, Why.STALE)
        state.marks = marked(state.marks, table.deal.hands[seat], action.card, action.mark)


async def _join(request: Request, table: Table) -> PopUp:
    request.require_person()
    require(request.room.id == table.room.id, Why.NOT_A_MEMBER)
    if table.stage == "lobby" and not (await request.services.directory.account(request.who.id)).started:
        return PopUp(url=join_link(request.services.bot_link, table.id))
    await request.services.seating.sit_down(table, request.who, request.update)
    with speaking(await request.own_language()):
        return PopUp(_("You are at the table."))


async def _repaint(request: Request, table_id: str) -> None:
    """A stale press may mean that the screen shows something other than what was last sent to it."""
    chat = request.room.id

    def forget(document: TableDocument, events: Sequence[Event]) -> None:
        screen = chat_state(document).screen(chat)
        require(screen.digest and document.table.seat_of(request.who.id) is not None, Why.STALE)
        screen.digest = ""
        _clear_late_copy(request, document)

    if request.services.replies.allows(chat, request.who.id):
        with suppress(RefusedError):
            await request.services.tables.amend(table_id, forget)


def _clear_late_copy(request: Request, document: TableDocument) -> None:
    """A send that got no answer may have landed after all, below the live message."""
    screen = chat_state(document).screens.get(request.room.id) if request.room.private else None
    if screen and screen.message and request.message and request.message > screen.message:
        screen.trash.append(request.message)


async def _load(request: Request, table_id: str) -> Table:
    """A table is reached from its own chat, or by one of its players."""
    document = await request.services.tables.load(table_id)
    if not document:
        raise RefusedError(Why.NO_TABLE)
    table = document.table
    require(request.room.id == table.room.id or table.seat_of(request.who.id) is not None, Why.NOT_SEATED)
    return table
