"""The buttons of a table's live messages."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.display.card_buttons import marked
from bot.tables import commands
from bot.tables.commands.base import in_play
from bot.tables.commands.play import on_turn
from bot.tables.document import TableDocument
from bot.tables.events import Event
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.request import PopUp, Request
from bot.telegram.table import button_data, double_taps, hints, lobby, lookups, seats, talk
from bot.telegram.table.button_data import Action, ChatAction, MarkCard, OpenMenu, PassOn, PressKey
from bot.telegram.table.screens.keypad import Keypad
from bot.telegram.table.state import chat_state
from engine.deal.board import Phase


async def pressed(request: Request) -> PopUp | None:
    table_id, token, words = (*request.text.split(":", 2), "", "")[:3]
    try:
        return await _act(request, table_id, button_data.read(token, words))
    except RefusedError as error:
        if error.why is Why.STALE:
            await _repaint(request, table_id)
        # Another table may well be open here.
        require(error.why not in (Why.NO_TABLE, Why.NO_GAME), Why.TABLE_CLOSED)
        raise


async def _act(request: Request, table_id: str, action: Action) -> PopUp | None:
    command: commands.Command = commands.Tick()
    follow, load = partial(_follow_press, request, action), partial(_load, request, table_id)
    match action:
        case ChatAction.NOTHING:
            return None
        case ChatAction.SHOW_PULKA:
            return await lookups.pulka_pressed(request, (await load()).table)
        case ChatAction.SHOW_LAYOUT:
            return await lookups.layout_pressed(request, await load())
        case ChatAction.ADVISE:
            return await hints.hint_pressed(request, (await load()).table)
        case ChatAction.PLAY_HERE:
            await request.execute(table_id, command)
            return None
        case PassOn():
            return await talk.answered(request, await load(), action)
        case commands.Join(seen=seen):
            return await seats.join_pressed(request, await load(), seen, follow)
        case ChatAction.SHOW_SEATS:
            return await seats.seats_pressed(request, (await load()).table)
        case commands.AskForSeat():
            return await seats.seat_pressed(request, (await load()).table, action)
        case commands.AskRematch():
            await seats.unseat_departed(request, (await load()).table)
            await request.services.seating.ask_rematch(table_id, request.who, request.update)
            return None
        case commands.StartGame():
            require(not await seats.unseat_departed(request, (await load()).table), Why.PLAYER_GONE)
            command = action
        case OpenMenu() | PressKey() if not request.room.private:
            command = await lobby.command_for(request, await load(), action)
        case commands.Command():
            command = action
    table = await request.execute(table_id, command, follow)
    return await seats.after_answer(request, table, command) if isinstance(command, commands.AnswerNewcomer) else None


def _follow_press(request: Request, action: Action, document: TableDocument, events: Sequence[Event]) -> None:
    """The chat's own part of a press that the table has accepted. A refusal here undoes the whole press."""
    now, user = request.services.clock.now(), request.who.id
    # A keypad's digits stay where they are, and "00" is no slip.
    if not isinstance(action, PressKey) or action.key == Keypad.ENTER:
        card = str(action.card) if isinstance(action, MarkCard) else ""
        double_taps.guard(document, request.room.id, user, now, request.services.tables.pause, card)
    if document.table.stage == "lobby":
        require(not isinstance(action, MarkCard), Why.NOT_STARTED)
        lobby.follow_press(document, user, action, now)
    elif not isinstance(action, commands.Command):
        require(document.table.dealt, Why.NO_TABLE)
        require(request.room.private, Why.STARTED)
        _follow_in_hand(request, action, document)
    elif (seat := document.table.seat_of(user)) is not None:
        chat_state(document).menus.pop(seat, None)
        _clear_late_copy(request, document)


def _follow_in_hand(request: Request, action: Action, document: TableDocument) -> None:
    """Menus and marks are no moves: the table hears nothing of them, and the player's clock runs on."""
    state, table = chat_state(document), document.table
    seat = in_play(table, table.seat_of(request.who.id))
    _clear_late_copy(request, document)
    menu = state.menus.pop(seat, "")
    if isinstance(action, MarkCard):
        on_turn(table, seat, action.turn)
        require(table.deal.board.phase is Phase.DISCARD, Why.STALE)
        state.marks = marked(state.marks, table.deal.hands[seat], action.card, action.mark)
    elif isinstance(action, OpenMenu) and menu != action.name:
        state.menus |= {seat: action.name} if action.name else {}
    else:
        raise RefusedError(Why.STALE)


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
            await request.execute(table_id, commands.Tick(), forget)


def _clear_late_copy(request: Request, document: TableDocument) -> None:
    """A send that got no answer may have landed after all, below the live message."""
    screen = chat_state(document).screens.get(request.room.id) if request.room.private else None
    if screen and screen.message and request.message and request.message > screen.message:
        screen.trash.append(request.message)


async def _load(request: Request, table_id: str) -> TableDocument:
    """A table is reached from its own chat, or by one of its players."""
    document = await request.services.tables.load(table_id)
    if not document or document.table.stage == "cancelled":
        raise RefusedError(Why.NO_TABLE)
    table = document.table
    require(request.room.id == table.room.id or table.seat_of(request.who.id) is not None, Why.NOT_SEATED)
    require(request.room.private or not table.duplicate, Why.BOARDS_SEALED)
    return document
