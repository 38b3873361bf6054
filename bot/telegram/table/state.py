"""The chat's section of a table's document: what each chat was shown, what waits to be sent, and what is open."""

from typing import Literal

from bot.store.documents import Part
from bot.tables.document import Section, TableDocument

Outcome = Literal["deal", "settlement", "seated", "refused"]  # the last two are a newcomer's


class ResultNotice(Part):
    id: int
    kind: Outcome
    deal: int


PlayerNews = Literal["mention", "answer", "unreachable", "standin"]


class PlayerNotice(Part):
    id: int
    kind: PlayerNews
    seat: int


class TalkNotice(Part):
    id: int
    kind: Literal["talk"] = "talk"
    seat: int
    text: str


Notice = ResultNotice | PlayerNotice | TalkNotice
"""An announcement that waits to be sent to the table's own chat."""


class Tap(Part):
    """A person's last press on a screen."""

    at: float  # when it was made, and then when the screen changed for it
    version: int | None  # of the table that it made, until the screen has shown that
    card: str = ""  # the one that it marked


class LobbyMenu(Part):
    name: str = ""
    user: int | None = None  # who opened it
    used_at: float = 0


class Unsent(Part):
    """Text that a player has been asked whether to pass on to the table."""

    token: str
    text: str


class ChatScreen(Part):
    """What one chat was last shown."""

    message: int | None = None
    thread: int | None = None  # where it was last asked for: 0 for in none, and None until it has been
    digest: str = ""
    version: int = 0  # the table's
    trash: list[int] = []  # messages to be deleted: mostly earlier live ones
    buried: bool = False  # under later messages, so it comes down when its player's turn does
    blocked: bool = False
    failures: int = 0
    retry_at: float | None = None
    repaint_at: float | None = None
    taps: dict[int, Tap] = {}  # by user
    wanted: bool = False  # asked for in this deal, though the players are at the card table
    talked: bool = False  # talk has been sent here since the live screen was
    pulka: tuple[int, float] | None = None  # after how many deals its button last posted it, and when

    def bring_down(self) -> None:
        """Have it sent afresh, at the bottom of the chat."""
        if self.message:
            self.trash.append(self.message)
        self.message, self.digest, self.buried = None, "", False
        self.reopen()

    def call_attention(self) -> None:
        """An edit notifies no one, and may be far up the chat."""
        if not self.blocked:
            self.bring_down()

    def reopen(self) -> None:
        self.blocked, self.failures, self.retry_at = False, 0, None

    def block(self) -> None:
        self.blocked, self.failures, self.retry_at = True, 0, None


class ChatState(Section):
    name = "chat"

    screens: dict[int, ChatScreen] = {}  # by chat
    notices: list[Notice] = []
    last_notice: int = 0  # its id
    lobby_menu: LobbyMenu = LobbyMenu()
    rules_version: int = 0  # the table's, when its rules last changed
    menus: dict[int, str] = {}  # by seat
    marks: list[str] = []  # the cards that the player on turn means to discard
    unsent: dict[int, Unsent] = {}  # by seat

    def screen(self, chat: int) -> ChatScreen:
        return self.screens.get(chat) or self.screens.setdefault(chat, ChatScreen())

    def announce_result(self, kind: Outcome, deal: int) -> None:
        self.last_notice += 1
        self.notices.append(ResultNotice(id=self.last_notice, kind=kind, deal=deal))

    def announce_player(self, kind: PlayerNews, seat: int) -> None:
        """Unless the same is already waiting."""
        if not any(_is_about(notice, kind, seat) for notice in self.notices):
            self.last_notice += 1
            self.notices.append(PlayerNotice(id=self.last_notice, kind=kind, seat=seat))

    def announce_talk(self, seat: int, text: str) -> None:
        self.last_notice += 1
        self.notices.append(TalkNotice(id=self.last_notice, seat=seat, text=text))

    def withdraw(self, kind: str, seat: int | None) -> None:
        self.notices = [notice for notice in self.notices if not _is_about(notice, kind, seat)]


def chat_state(document: TableDocument) -> ChatState:
    return document.section(ChatState)


def is_idle(document: TableDocument, chat: int) -> bool:
    """Whether all who would play from this chat are at the card table, so that it needs no live screen."""
    table = document.table
    if not table.under_way and not table.practice:
        return False
    if (seat := table.seat_of(chat)) is not None:
        return table.connected(seat)
    if chat != table.room.id or table.stage == "interval":  # a leaver, or a newcomer, may be reading it
        return False
    playing = [seat for seat in table.people if table.seats[seat].present]
    return bool(playing) and all(map(table.connected, playing)) and not chat_state(document).screen(chat).wanted


def block(document: TableDocument, chat: int) -> None:
    """Stop writing to a chat; if it is a player's, tell the group, once."""
    state, table = chat_state(document), document.table
    if not state.screen(chat).blocked:
        state.screen(chat).block()
        if (seat := table.seat_of(chat)) is not None and table.under_way and not table.solo:
            state.announce_player("unreachable", seat)


def _is_about(notice: Notice, kind: str, seat: int | None) -> bool:
    return isinstance(notice, PlayerNotice) and (notice.kind, notice.seat) == (kind, seat)
