"""A lobby's menus, its keypad, and rules that are typed into it."""

import re
from collections.abc import Sequence

from bot.display.typed_sets import read_rules_in
from bot.tables import commands, options
from bot.tables.document import TableDocument
from bot.tables.events import Event
from bot.tables.options import OptionError
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from bot.telegram.request import Request
from bot.telegram.table.button_data import Action, OpenMenu, PressKey
from bot.telegram.table.screens.keypad import Keypad
from bot.telegram.table.state import LobbyMenu, chat_state

_ONE_CHOICE_MENUS = ("convention", "target", "stake", "keypad")
_MENU_HELD_SECONDS = 60


async def command_for(request: Request, document: TableDocument, action: OpenMenu | PressKey) -> commands.Command:
    """What the table is to do for a press that is mostly the chat's own business."""
    table = document.table
    if action == OpenMenu("close") and request.who.id != table.opener:
        require(await request.is_admin(table.room), Why.OPENER_OR_ADMIN)
    keypad = Keypad.read(chat_state(document).lobby_menu.name)
    if action == PressKey(Keypad.ENTER) and keypad and keypad.typed:
        return commands.ChangeRules(options.read(keypad.setting))
    return commands.Tick()


def follow_press(document: TableDocument, user: int, action: Action, now: float) -> None:
    """Everyone sees one menu, so it belongs to whoever opened it."""
    state, table = chat_state(document), document.table
    menu, own = state.lobby_menu, state.lobby_menu.user in (user, None)
    match action:
        case OpenMenu(name):
            if not own and (wait := menu.used_at + _MENU_HELD_SECONDS - now) > 0:
                raise RefusedError(Why.MENU_IN_USE, wait)
            if name == "computers" or (not name and menu.user != user):
                commands.LeaveLobby().check(table, table.seat_of(user))
            elif name not in ("", "close"):
                commands.ChangeRules().check(table, table.seat_of(user))
            state.lobby_menu = LobbyMenu(name=name, user=user, used_at=now) if name else LobbyMenu()
        case PressKey(key):
            commands.ChangeRules().check(table, table.seat_of(user))
            if not (keypad := Keypad.read(menu.name)):
                raise RefusedError(Why.STALE)
            typing = LobbyMenu(name=keypad.after(key).menu, user=user, used_at=now)
            state.lobby_menu = LobbyMenu() if key == Keypad.ENTER else typing
        case commands.ChangeRules() if own and menu.name.partition(" ")[0] not in _ONE_CHOICE_MENUS:
            menu.used_at = now
        case commands.ChangeRules() | commands.AddComputer() | commands.RemoveComputer() | commands.LeaveLobby() if own:
            state.lobby_menu = LobbyMenu()


async def change_rules(request: Request, table: Table, text: str) -> None:
    """The lobby comes down below what was typed, to show what it now says."""
    may_repost = request.services.replies.allows(table.room.id, request.who.id)

    def show(document: TableDocument, events: Sequence[Event]) -> None:
        follow_press(document, request.who.id, commands.ChangeRules(), request.services.clock.now())
        if may_repost:
            chat_state(document).screen(table.room.id).bring_down()

    choice = await read_rules_in(request.services.documents, table.room, text)
    if choice.private_only:
        raise OptionError("private", choice.private_only)
    await request.execute(table.id, commands.ChangeRules(choice), show)


async def reply_typed(request: Request) -> None:
    """The opener's reply to his lobby is taken for rules. What does not look meant so is talk, and gets no answer."""
    for found in await request.services.directory.tables_at(request.room):
        own = found.table.stage == "lobby" and found.table.opener == request.who.id
        if own and request.replied_to == chat_state(found).screen(request.room.id).message:
            await _take_for_rules(request, found)


async def _take_for_rules(request: Request, found: TableDocument) -> None:
    state, text = chat_state(found), request.text.strip()
    if "stake" in state.lobby_menu.name.split() and re.fullmatch(r"[\d.,]+", text):
        text = f"stake={text}"
    try:
        await change_rules(request, found.table, text)
    except OptionError:
        if "=" in text or text.isdigit():
            raise
