"""The chat's section of a table's document: what each chat was shown, what waits to be sent, and what is open."""

from typing import Literal

from bot.store.documents import Part
from bot.tables.document import Section, TableDocument


class ResultNotice(Part):
    id: int
    kind: Literal["deal", "settlement"]
    deal: int


class PlayerNotice(Part):
    id: int
    kind: Literal["mention", "unreachable", "standin"]
    seat: int


Notice = ResultNotice | PlayerNotice
"""An announcement that waits to be sent to the table's own chat."""


class Screen(Part):
    """What one chat was last shown."""

    message: int | None = None
    digest: str = ""
    trash: list[int] = []  # earlier live messages, to be deleted
    buried: bool = False  # under later messages, so it comes down when its player's turn does
    blocked: bool = False
    failures: int = 0
    retry_at: float | None = None
    repaint_at: float | None = None

    def bring_down(self) -> None:
        """Have it sent afresh, at the bottom of the chat."""
        if self.message:
            self.trash.append(self.message)
        self.message, self.digest, self.buried = None, "", False
        self.reopen()

    def reopen(self) -> None:
        self.blocked, self.failures, self.retry_at = False, 0, None

    def block(self) -> None:
        self.blocked, self.failures, self.retry_at = True, 0, None


class ChatState(Section):
    name = "chat"

    screens: dict[int, Screen] = {}  # by chat
    notices: list[Notice] = []
    last_notice: int = 0  # its id
    lobby_menu: str = ""
    menus: dict[int, str] = {}  # by seat
    marks: list[str] = []  # the cards that the player on turn means to discard

    def screen(self, chat: int) -> Screen:
        return self.screens.get(chat) or self.screens.setdefault(chat, Screen())

    def announce_result(self, kind: Literal["deal", "settlement"], deal: int) -> None:
        self.last_notice += 1
        self.notices.append(ResultNotice(id=self.last_notice, kind=kind, deal=deal))

    def announce_player(self, kind: Literal["mention", "unreachable", "standin"], seat: int) -> None:
        """Unless the same is already waiting."""
        if not any(_is_about(notice, kind, seat) for notice in self.notices):
            self.last_notice += 1
            self.notices.append(PlayerNotice(id=self.last_notice, kind=kind, seat=seat))

    def withdraw(self, kind: str, seat: int | None) -> None:
        self.notices = [notice for notice in self.notices if not _is_about(notice, kind, seat)]


def chat_state(document: TableDocument) -> ChatState:
    return document.section(ChatState)


def block(document: TableDocument, chat: int) -> None:
    """Stop writing to a chat; if it is a player's, tell the group, once."""
    state, table = chat_state(document), document.table
    if not state.screen(chat).blocked:
        state.screen(chat).block()
        if (seat := table.seat_of(chat)) is not None and table.stage == "playing" and not table.solo:
            state.announce_player("unreachable", seat)


def _is_about(notice: Notice, kind: str, seat: int | None) -> bool:
    return isinstance(notice, PlayerNotice) and (notice.kind, notice.seat) == (kind, seat)
