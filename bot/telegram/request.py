"""What a handler is given, and what it can reach."""

from contextlib import suppress
from dataclasses import dataclass

from telegram import Bot

from bot.club.directory import Directory, Visitor
from bot.club.seating import Seating
from bot.dialogs.frame import Study
from bot.display.i18n import _, language
from bot.runtime.game_clock import GameClock
from bot.runtime.workers import Workers
from bot.store.base import StoreUnavailableError
from bot.store.documents import Documents, UnreadableError
from bot.tables.commands import Actor, Command
from bot.tables.model import Language, Room
from bot.tables.refusals import Why, require
from bot.tables.service import Listener, Tables
from bot.tables.table import Table
from bot.telegram.card_table_links import CardTableLinks
from bot.telegram.members import Membership, is_member, membership
from bot.telegram.outbound.replies import Draft, Replies
from bot.telegram.outbound.send_budget import SendBudget
from bot.telegram.outbound.sender import Sender

_NOT_PEOPLE = (1087968824, 136817688, 777000)  # an anonymous admin, a channel, Telegram itself


@dataclass(frozen=True)
class Services:
    documents: Documents
    clock: GameClock
    workers: Workers
    tables: Tables
    directory: Directory
    seating: Seating
    bot: Bot
    send_budget: SendBudget
    sender: Sender
    replies: Replies
    bot_link: str
    card_table: CardTableLinks | None
    study: Study


@dataclass(frozen=True, slots=True)
class PopUp:
    """The pop-up for a press."""

    text: str | None = None
    url: str | None = None
    alert: bool = False


def too_fast() -> PopUp:
    return PopUp(_("Not so fast, please."))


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
    typed: int | None = None  # the message that was typed
    replied_to: int | None = None  # the message that it replies to
    quoted: str = ""  # and that one's text
    anonymous_admin: bool = False

    @property
    def home(self) -> Room:
        """The person's private chat."""
        return Room(self.who.id)

    @property
    def from_person(self) -> bool:
        return self.who.id not in _NOT_PEOPLE and not self.anonymous_admin

    def require_person(self) -> None:
        require(self.from_person, Why.NOT_A_PERSON)

    def reply(self, draft: Draft, room: Room | None = None, speaking: Language | None = None) -> bool:
        """Queue a new message, by default here and in the current language; False if the person asks too often."""
        if allowed := self.may_post(room or self.room, speaking):
            self.services.replies.queue(room or self.room, speaking or language(), draft)
        return allowed

    def may_post(self, room: Room, speaking: Language | None = None) -> bool:
        """Count one more message there against this person. Typed commands are told once of a stretch of noes."""
        replies = self.services.replies
        allowed = replies.allows(room.id, self.who.id)
        if not allowed and self.typed and replies.first_refusal(room.id, self.who.id):
            replies.warn(room, speaking or language())
        return allowed

    def edit(self, draft: Draft) -> None:
        """Replace the message that was pressed."""
        self.services.replies.queue(self.room, language(), draft, self.message)

    async def execute(self, table_id: str, command: Command, then: Listener | None = None) -> Table:
        actor = Actor(self.who.id, self.who.language, self.is_admin)
        return (await self.services.tables.execute(table_id, actor, command, self.update, then)).table

    async def own_language(self) -> Language:
        with suppress(StoreUnavailableError, UnreadableError):
            if chosen := (await self.services.directory.account(self.who.id)).language:
                return chosen
        return self.who.language or "ru"

    async def chat_language(self) -> Language:
        """A group speaks the language that it chose, or else that of whoever opened its table."""
        if not self.room.private:
            with suppress(UnreadableError):
                state = await self.services.directory.room(self.room)
                latest = state.places[-1].table if state.places else None
                if state.language or (found := await self.services.tables.load(latest)):
                    return state.language or (found.table.language if found else "ru")
        return await self.own_language()

    async def is_admin(self, room: Room) -> bool:
        """An admin has his rights in the group itself, and nowhere else."""
        if room.private or room.id != self.room.id:
            return False
        return self.anonymous_admin or await membership(self.services.bot, room.id, self.who.id) is Membership.ADMIN

    async def is_member(self, room: Room) -> bool | None:
        return room.id == self.room.id or await is_member(self.services.bot, room, self.who.id)

    async def require_member(self, room: Room, sure: bool = True) -> None:
        """Writing or pressing in a group proves it. Elsewhere Telegram may not say: a no, if we must be `sure`."""
        if room.id != self.room.id:
            found = await membership(self.services.bot, room.id, self.who.id)
            require(found is not Membership.GONE, Why.NOT_A_MEMBER)
            require(found is not Membership.UNKNOWN or not sure, Why.MEMBERS_HIDDEN)
