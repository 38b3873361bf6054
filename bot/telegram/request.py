"""What a handler is given, and what it can reach."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, NetworkError, RetryAfter

from bot.club.directory import Directory, Room, Visitor
from bot.display.i18n import language
from bot.store.base import StoreUnavailableError
from bot.store.documents import UnreadableError
from bot.tables.computers import Thinker
from bot.tables.model import Language
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Command, Tables
from bot.tables.table import Table
from bot.telegram.outbound.replies import Draft, Outbox

_NOT_PEOPLE = (1087968824, 136817688, 777000)  # an anonymous admin, a channel, Telegram itself


@dataclass(frozen=True)
class Services:
    bot: Bot
    tables: Tables
    directory: Directory
    outbox: Outbox
    thinker: Thinker
    bot_link: str


@dataclass(frozen=True, slots=True)
class PopUp:
    """The pop-up for a press."""

    text: str | None = None
    url: str | None = None
    alert: bool = False


@dataclass(frozen=True)
class Request:
    """A command with its arguments, or a press with its data after the prefix."""

    services: Services
    update: int
    who: Visitor
    room: Room
    text: str
    message: int | None = None  # the one that was pressed
    on_photo: bool = False  # whether that message is a picture
    quoted: str = ""  # the text that a command replies to
    anonymous_admin: bool = False

    @property
    def home(self) -> Room:
        """The person's private chat."""
        return Room(self.who.id)

    def require_person(self) -> None:
        require(self.who.id not in _NOT_PEOPLE and not self.anonymous_admin, Why.NOT_A_PERSON)

    def reply(self, draft: Draft, room: Room | None = None, speaking: Language | None = None) -> bool:
        """Queue a new message, by default here and in the current language; False if the person asks too often."""
        room, outbox = room or self.room, self.services.outbox
        if allowed := outbox.allows(room.chat, self.who.id):
            outbox.post(room, speaking or language(), draft)
        return allowed

    def edit(self, draft: Draft) -> None:
        """Replace the message that was pressed."""
        self.services.outbox.post(self.room, language(), draft, self.message)

    async def change(self, table_id: str, command: Command) -> Table:
        return await self.services.tables.change(table_id, command, self.update)

    async def own_language(self) -> Language:
        with suppress(StoreUnavailableError, UnreadableError):
            if chosen := (await self.services.directory.person(self.who.id)).language:
                return chosen
        return self.who.language or "ru"

    async def chat_language(self) -> Language:
        """A group speaks the language that it chose, or else that of whoever opened its table."""
        if not self.room.private:
            with suppress(UnreadableError):
                chat = await self.services.directory.chat(self.room)
                if chat.language or (table := await self.services.tables.load(chat.table)):
                    return chat.language or (table.language if table else "ru")
        return await self.own_language()

    async def table(self) -> Table:
        """The table that a command means: the chat's own, or in private the one where the person plays."""
        table = await self.services.directory.table_at(self.room)
        if self.room.private and not (table and table.active):
            seated = await self.services.directory.tables_of(self.who.id)
            active = [other for other in seated if other.active]
            require(len(active) < 2, Why.SEVERAL_TABLES)
            table = next(iter(active), table or next(reversed(seated), None))
        if not table:
            raise RefusedError(Why.NO_TABLE)
        return table

    async def is_admin(self) -> bool:
        if self.room.private or self.anonymous_admin:
            return self.anonymous_admin
        member = await self._member(self.room.chat)
        return member is not None and member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

    async def is_member(self, chat: int) -> bool:
        member = await self._member(chat)
        gone = member is None or member.status in (ChatMember.LEFT, ChatMember.BANNED)
        return not gone and getattr(member, "is_member", True)

    async def _member(self, chat: int, tries: int = 3) -> ChatMember | None:
        try:
            return await self.services.bot.get_chat_member(chat, self.who.id, read_timeout=2)
        except (BadRequest, Forbidden):
            return None
        except (ChatMigrated, NetworkError, RetryAfter) as error:
            if tries == 1:
                raise
            await asyncio.sleep(1 if isinstance(error, RetryAfter) else 0.1)
            return await self._member(error.new_chat_id if isinstance(error, ChatMigrated) else chat, tries - 1)
