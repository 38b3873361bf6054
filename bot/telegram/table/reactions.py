"""What the game's events mean for the chat."""

from collections.abc import Iterable, Sequence

from bot.tables import events, votes
from bot.tables.document import TableDocument
from bot.tables.proposals import AgreeResult, EndGame, Proposal, TakeBreak, UndoMove
from bot.tables.table import Table
from bot.telegram.table import double_taps
from bot.telegram.table.state import (
    ChatScreen,
    ChatState,
    LobbyMenu,
    PlayerNotice,
    ResultNotice,
    TalkNotice,
    chat_state,
    is_idle,
)

_LASTING_MENUS = ("more", "stop", "target")  # another player's move does not close these


def react(document: TableDocument, happened: Sequence[events.Event]) -> None:
    state = chat_state(document)
    for event in happened:
        if isinstance(event, events.RulesChanged):
            state.rules_version = document.version
        # The card table shows these itself, and nobody is left in the chat to tell.
        unread = isinstance(event, events.Said) or (isinstance(event, events.DealEnded) and document.table.solo)
        if not (unread and is_idle(document, document.table.room.id)):
            _react(state, document.table, event)
        _announce_vote(state, document.table, event)
    if document.table.duplicate:
        state.notices = []  # no group is told anything of a board


def _react(state: ChatState, table: Table, event: events.Event) -> None:
    match event:
        case events.GameBegan():
            state.lobby_menu = LobbyMenu()
            if table.solo:
                double_taps.expect_first_screen(state.screen(table.room.id), table.room.id)
        case events.PracticeBegan():
            state.menus = {}
        case events.TurnBegan(seat):
            state.marks = []
            state.menus = {own: menu for own, menu in state.menus.items() if menu in _LASTING_MENUS and own != seat}
            state.notices = [notice for notice in state.notices if notice.kind != "mention"]
            if seat is not None and (screen := state.screens.get(table.seats[seat].user or 0)) and screen.buried:
                screen.bring_down()
        case events.ReminderDue(seat) if user := table.seats[seat].user:
            state.screen(user).bring_down()
        case events.MentionDue(seat, answer):
            state.announce_player("answer" if answer else "mention", seat)
        case events.StandInSeated(seat):
            state.marks = [] if table.current and table.deal.actor == seat else state.marks
            state.menus.pop(seat, None)
            if table.duplicate and (user := table.seats[seat].user):
                state.screen(user).call_attention()
            elif not table.solo and not table.closing:
                state.announce_player("standin", seat)
        case events.Said(remark):
            state.announce_talk(remark.seat, remark.text)
        case events.BreakEnded() | events.HandShown() | events.IntervalBegan():
            for screen in _live_screens(state, table):
                screen.call_attention()
        case events.DealEnded(number):
            state.announce_result("deal", number)
            state.screen(table.room.id).wanted = False
        case events.NewcomerTurnedAway():
            state.announce_result("refused", table.series.deals + 1)
        case events.PlayersChanged():
            state.menus, state.unsent = {}, {}
            state.notices = [notice for notice in state.notices if isinstance(notice, ResultNotice)]
            state.announce_result("seated", table.series.deals + 1)
        case events.GameEnded(deals):
            state.menus, state.unsent = {}, {}
            state.notices = [notice for notice in state.notices if not isinstance(notice, PlayerNotice)]
            state.announce_result("settlement", deals)
        case events.RoomChanged(old) if old.id != table.room.id:
            state.screens.pop(old.id, None)
            state.screens[table.room.id] = ChatScreen()
        case events.PersonErased(user):
            state.screens.pop(user, None)
            state.notices = [notice for notice in state.notices if not isinstance(notice, TalkNotice)]
            state.lobby_menu = LobbyMenu() if state.lobby_menu.user == user else state.lobby_menu
            for screen in state.screens.values():
                screen.taps.pop(user, None)
        case events.TableRestored():
            for screen in _live_screens(state, table):
                screen.bring_down()


def _live_screens(state: ChatState, table: Table) -> list[ChatScreen]:
    leavers = {each.leaver.user for each in table.handovers}
    return [screen for chat, screen in state.screens.items() if chat not in leavers]


def _announce_vote(state: ChatState, table: Table, event: events.Event) -> None:
    """A question, and its answer, come as a new message to whoever they are news to."""
    match event:
        case events.VoteOpened(token) if vote := votes.find(table, token):
            state.menus = {seat: menu for seat, menu in state.menus.items() if seat != vote.by}
            asked = [seat for seat in vote.waiting if seat != vote.by and table.seats[seat].user]
            _call(state, table, asked, vote.proposal if asked else None)
            if (own := state.screens.get(table.seats[vote.by].user or 0)) and own.buried:
                own.call_attention()
        case events.VoteFailed(proposal, by):
            _call(state, table, [by], proposal)
        case events.VoteCarried(TakeBreak() | EndGame("deal" | "round") as proposal):
            _call(state, table, table.people, proposal)
        case events.VoteCarried(UndoMove(), by) if by is not None:
            _call(state, table, [by], None)


def _call(state: ChatState, table: Table, seats: Iterable[int], proposal: Proposal | None) -> None:
    """The group is called for what concerns the game as a whole. Someone who plays alone is looking already."""
    chats = {table.seats[seat].user for seat in seats}
    chats |= {table.room.id} if proposal and not isinstance(proposal, AgreeResult | UndoMove) else set()
    for chat, screen in state.screens.items():
        if chat in chats and (screen.buried or not table.solo):
            screen.call_attention()
