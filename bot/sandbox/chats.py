"""Private chats and groups: their messages, and whatever can keep the bot out of them."""

from __future__ import annotations

import dataclasses
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from bot.sandbox.clock import Clock
from bot.sandbox.journal import Journal
from bot.sandbox.members import member_json
from bot.sandbox.messages import Message, Transcript
from bot.sandbox.updates import Updates
from bot.sandbox.users import ApiUser
from bot.sandbox.wire import Json, bad_request, forbidden

T = TypeVar("T")


class Messenger:
    """What all chats share."""

    def __init__(self, bot: Json, history: int, clock: Clock, journal: Journal, updates: Updates) -> None:
        self.bot = bot
        self.history = history
        self.clock = clock
        self.journal = journal
        self.updates = updates
        self.chats: dict[int, Chat] = {}  # an upgraded group is here under both its ids
        self.serials = itertools.count(1)

    def chat_of(self, message: Message) -> Chat:
        return self.chats[message.chat_id]


class Chat(Transcript, ABC):
    def __init__(self, messenger: Messenger, id: int) -> None:
        super().__init__(id)
        self._messenger = messenger
        self._last_id = 0
        messenger.chats[id] = self

    async def until(self, predicate: Callable[[], T | None], timeout: float = 10) -> T:
        """As `Sandbox.until`, but looks again only when this chat changes: cheap with thousands waiting."""
        return await self._messenger.journal.until(predicate, timeout, self)

    def delete(self, message: Message) -> None:
        """Someone deletes a message. Telegram does not tell bots."""
        self.revise(self._messages[message.id], deleted=True)

    def post(self, **content: Any) -> Message:
        clock = self._messenger.clock
        return self._keep(Message(self, self.id, self._next_id(), clock.now(), clock.date(), **content))

    def revise(self, message: Message, **changes: Any) -> Message:
        version = message.version + 1
        return self._keep(dataclasses.replace(message, version=version, time=self._messenger.clock.now(), **changes))

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check_access(self) -> None:
        """Raises the error that any call of the bot's about this chat gets."""

    @abstractmethod
    def check_post(self, kind: str, topic: int | None) -> None:
        """Raises the error that a new message of this kind gets."""

    @abstractmethod
    def status_of(self, person: ApiUser) -> str: ...

    @abstractmethod
    def bot_member(self) -> Json: ...

    def thread_fields(self, message: Message) -> Json:
        return {}

    def tell_membership(self, by: ApiUser, before: Json) -> None:
        change = {"old_chat_member": before, "new_chat_member": self.bot_member()}
        event = {"chat": self.to_json(), "from": by.to_json(), "date": self._messenger.clock.date()}
        self._messenger.updates.push("my_chat_member", event | change)

    def _next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def _keep(self, message: Message) -> Message:
        self._messages.pop(message.id, None)
        if not message.deleted:
            self._messages[message.id] = message
        if len(self._messages) > self._messenger.history:
            del self._messages[next(iter(self._messages))]
        self._messenger.journal.add_version(message)
        return message


class PrivateChat(Chat):
    def __init__(self, messenger: Messenger, person: ApiUser, *, started: bool) -> None:
        super().__init__(messenger, person.id)
        self.person = person
        self.started = started
        self.blocked = False

    def __repr__(self) -> str:
        return f"<PrivateChat {self.person.name!r}>"

    def to_json(self) -> Json:
        return {"id": self.id, "type": "private", **self.person.names()}

    def check_access(self) -> None:
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def check_post(self, kind: str, topic: int | None) -> None:
        if topic is not None:
            raise bad_request("message thread not found")

    def status_of(self, person: ApiUser) -> str:
        return "member" if person is self.person else "left"

    def bot_member(self) -> Json:
        return member_json(self._messenger.bot, "kicked" if self.blocked else "member")


@dataclasses.dataclass
class _Topic:
    opening: Json
    closed: bool = False


class Group(Chat):
    """Its first member is its creator, and does whatever is done to the group here."""

    def __init__(
        self,
        messenger: Messenger,
        title: str,
        members: list[ApiUser],
        admins: Iterable[ApiUser],
        *,
        supergroup: bool,
        forum: bool,
    ) -> None:
        if not members:
            raise ValueError("a group needs at least one member, its creator")
        self.supergroup = supergroup or forum
        super().__init__(messenger, _new_group_id(messenger, supergroup=self.supergroup))
        self.title = title
        self.forum = forum
        self.creator = members[0]
        self.admins = {self.creator, *admins}
        self.members = {*members, *self.admins}
        self.has_bot = True
        self._denied: set[str] = set()
        self._topics: dict[int, _Topic] = {}

    def __repr__(self) -> str:
        return f"<Group {self.title!r}>"

    def add(self, person: ApiUser) -> None:
        self.members.add(person)
        self._announce(new_chat_members=[person.to_json()])

    def remove(self, person: ApiUser) -> None:
        self.members.remove(person)
        self.admins.discard(person)
        self._announce(left_chat_member=person.to_json())

    def kick_bot(self) -> None:
        before, self.has_bot = self.bot_member(), False
        self.tell_membership(self.creator, before)

    def add_bot(self) -> None:
        before, self.has_bot = self.bot_member(), True
        self.tell_membership(self.creator, before)
        self._announce(new_chat_members=[self._messenger.bot])

    def allow_bot(self, *, text: bool = True, photos: bool = True, documents: bool = True) -> None:
        """Sets what the bot may post; with no arguments, everything again."""
        before = self.bot_member()
        rights = {"text": text, "photo": photos, "document": documents}
        self._denied = {kind for kind, allowed in rights.items() if not allowed}
        if self.bot_member() != before:
            self.tell_membership(self.creator, before)

    def upgrade(self) -> None:
        """Becomes a supergroup: `id` changes, and the messages start again from 1."""
        if self.supergroup:
            raise ValueError(f"{self!r} is a supergroup already")
        old_id, new_id = self.id, _new_group_id(self._messenger, supergroup=True)
        self._announce(migrate_to_chat_id=new_id)
        self.id, self.supergroup, self._last_id = new_id, True, 0
        self._messages.clear()
        self._messenger.chats[new_id] = self
        self._announce(migrate_from_chat_id=old_id)
        self._messenger.journal.wake(self)

    def open_topic(self, name: str) -> int:
        if not self.forum:
            raise ValueError(f"{self!r} is not a forum")
        self._last_id = max(self._last_id, 1)  # 1 is the General topic
        topic = self._last_id + 1
        opening = self._announce(topic, forum_topic_created={"name": name, "icon_color": 0x6FB9F0})
        self._topics[topic] = _Topic(opening)
        return topic

    def close_topic(self, topic: int) -> None:
        self._topics[topic].closed = True
        self._announce(topic, forum_topic_closed={})

    def reopen_topic(self, topic: int) -> None:
        self._topics[topic].closed = False
        self._announce(topic, forum_topic_reopened={})

    def delete_topic(self, topic: int) -> None:
        del self._topics[topic]
        for message in self.in_topic(topic):
            self.delete(message)

    def has_topic(self, topic: int) -> bool:
        return topic in self._topics

    def in_topic(self, topic: int | None) -> list[Message]:
        return [message for message in self.messages if message.topic == topic]

    def to_json(self) -> Json:
        body = {"id": self.id, "type": "supergroup" if self.supergroup else "group", "title": self.title}
        return body | {"is_forum": True} if self.forum else body

    def check_access(self) -> None:
        if not self.has_bot:
            raise forbidden(f"bot was kicked from the {'supergroup' if self.supergroup else 'group'} chat")

    def check_post(self, kind: str, topic: int | None) -> None:
        if kind in self._denied:
            what = "text messages" if kind == "text" else f"{kind}s"
            raise bad_request(f"not enough rights to send {what} to the chat")
        if topic is not None and topic not in self._topics:
            raise bad_request("message thread not found")
        if topic is not None and self._topics[topic].closed:
            raise bad_request("TOPIC_CLOSED")

    def status_of(self, person: ApiUser) -> str:
        if person not in self.members:
            return "left"
        if person in self.admins:
            return "creator" if person is self.creator else "administrator"
        return "member"

    def bot_member(self) -> Json:
        status = "kicked" if not self.has_bot else "restricted" if self._denied else "member"
        return member_json(self._messenger.bot, status, self._denied)

    def thread_fields(self, message: Message) -> Json:
        if message.topic in self._topics:
            # In a topic, a message that answers nobody comes as a reply to the topic's opening.
            opening = self._topics[message.topic].opening
            return {"message_thread_id": message.topic, "is_topic_message": True, "reply_to_message": opening}
        # A plain reply in a supergroup carries a thread id too, one that nothing can be sent to.
        return {"message_thread_id": message.reply_to} if self.supergroup and message.reply_to else {}

    def _announce(self, topic: int | None = None, **event: object) -> Json:
        """A service message: the bot gets these even in privacy mode."""
        body = {"message_id": self._next_id(), "date": self._messenger.clock.date(), "chat": self.to_json()}
        body |= {"from": self.creator.to_json(), **event}
        if topic:
            body |= {"message_thread_id": topic, "is_topic_message": True}
        if self.has_bot:
            self._messenger.updates.push("message", body)
        return body


def _new_group_id(messenger: Messenger, *, supergroup: bool) -> int:
    return -(1_002_000_000_000 if supergroup else 4_000_000_000) - next(messenger.serials)
