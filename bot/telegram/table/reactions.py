"""What the game's events mean for the chat."""

from collections.abc import Sequence

from bot.tables import events
from bot.tables.document import TableDocument
from bot.tables.table import Table
from bot.telegram.table.state import ChatState, ResultNotice, Screen, chat_state

_LASTING_MENUS = ("more", "stop", "target")  # another player's move does not close these


def react(document: TableDocument, happened: Sequence[events.Event]) -> None:
    state = chat_state(document)
    for event in happened:
        _react(state, document.table, event)


def _react(state: ChatState, table: Table, event: events.Event) -> None:
    match event:
        case events.TurnBegan(seat):
            state.marks = []
            state.menus = {own: menu for own, menu in state.menus.items() if menu in _LASTING_MENUS and own != seat}
            state.notices = [notice for notice in state.notices if notice.kind != "mention"]
            if seat is not None and (screen := state.screens.get(table.seats[seat].user or 0)) and screen.buried:
                screen.bring_down()
        case events.LobbyChanged():
            state.lobby_menu = ""
        case events.ReminderDue(seat) if user := table.seats[seat].user:
            state.screen(user).bring_down()
        case events.MentionDue(seat):
            state.announce_player("mention", seat)
        case events.StandInSeated(seat, on_turn):
            state.marks = [] if on_turn else state.marks
            state.menus.pop(seat, None)
            if not table.solo:
                state.announce_player("standin", seat)
        case events.BreakEnded():
            # After days the hands are far up the chats, and an edit would notify no one.
            for screen in state.screens.values():
                if not screen.blocked:
                    screen.bring_down()
        case events.DealEnded(number):
            state.announce_result("deal", number)
        case events.GameEnded(deals):
            state.menus, state.notices = {}, [each for each in state.notices if isinstance(each, ResultNotice)]
            state.announce_result("settlement", deals)
        case events.RoomChanged(old) if old.id != table.room.id:
            state.screens.pop(old.id, None)
            state.screens[table.room.id] = Screen()
        case events.PersonErased(user):
            state.screens.pop(user, None)
        case events.TableRestored():
            for screen in state.screens.values():
                screen.bring_down()
