"""What the card table can reach."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.club.directory import Directory, Visitor
from bot.club.seating import Seating
from bot.dialogs.frame import Caller, Study
from bot.runtime.workers import Workers
from bot.store.documents import Documents
from bot.store.feed import Feed
from bot.tables.document import TableDocument
from bot.tables.model import Room
from bot.tables.service import Tables


@dataclass(frozen=True)
class Surroundings:
    documents: Documents
    feed: Feed[TableDocument]
    tables: Tables
    directory: Directory
    seating: Seating
    workers: Workers
    study: Study
    token: str
    bot_link: str
    is_member: Callable[[Room, int], Awaitable[bool | None]]  # None where Telegram will not say
    is_admin: Callable[[Room, int], Awaitable[bool]]

    def caller(self, who: Visitor, request: int = 0) -> Caller:
        return Caller(
            self.study,
            who,
            Room(who.id),
            request,
            lambda room: self.is_member(room, who.id),
            lambda room: self.is_admin(room, who.id),
        )
