"""What every chat has, its messages and topics; and the private chat."""

from __future__ import annotations

import dataclasses
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable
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


@dataclasses.dataclass
class _Topic:
    opening: Json
    closed: bool = False


class Chat(Transcript, ABC):
    def __init__(self, messenger: Messenger, id: int, creator: ApiUser) -> None:
        super().__init__(id)
        self.creator = creator
        self.has_bot = True
        self._topics: dict[int, _Topic] = {}
        self._messenger = messenger
        self._last_id = 0
        messenger.chats[id] = self

    async def until(self, predicate: Callable[[], T | None], timeout: float = 10) -> T:
        """As `Sandbox.until`, but looks again only when this chat changes: cheap with thousands waiting."""
        return await self._messenger.journal.until(predicate, timeout, self)

    def delete(self, message: Message) -> None:
        """Someone deletes a message. Telegram does not tell bots."""
        self.revise(self._messages[message.id], deleted=True)

    def age(self, seconds: int) -> None:
        """Backdates the messages so far, and leaves every clock alone."""
        for id, message in self._messages.items():
            self._messages[id] = dataclasses.replace(message, date=message.date - seconds)

    def post(self, **content: Any) -> Message:
        clock = self._messenger.clock
        return self._keep(Message(self, self.id, self._next_id(), clock.now(), clock.date(), **content))

    def revise(self, message: Message, **changes: Any) -> Message:
        version = message.version + 1
        return self._keep(dataclasses.replace(message, version=version, time=self._messenger.clock.now(), **changes))

    def open_topic(self, name: str) -> int:
        self._last_id = max(self._last_id, 1)  # 1 is the General topic
        topic = self._last_id + 1
        opening = self._announce(topic, forum_topic_created={"name": name, "icon_color": 0x6FB9F0})
        self._topics[topic] = _Topic(opening)
        return topic

    def delete_topic(self, topic: int) -> None:
        del self._topics[topic]
        for message in self.in_topic(topic):
            self.delete(message)

    def has_topic(self, topic: int) -> bool:
        return topic in self._topics

    def in_topic(self, topic: int | None) -> list[Message]:
        return [message for message in self.messages if message.topic == topic]

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check_access(self) -> None:
        """Raises the error that any call of the bot's about this chat gets."""

    def check_post(self, kind: str, topic: int | None) -> None:
        """Raises the error that a new message of this kind gets."""
        if topic is not None and topic not in self._topics:
            raise bad_request("message thread not found")
        if topic is not None and self._topics[topic].closed:
            raise bad_request("TOPIC_CLOSED")

    @abstractmethod
    def status_of(self, person: ApiUser) -> str: ...

    @abstractmethod
    def bot_member(self) -> Json: ...

    def check_member_visible(self, person: ApiUser) -> None:
        """Raises the error that `getChatMember` gets."""

    def bot_sees(self, message: Message) -> bool:
        return True

    def thread_fields(self, message: Message) -> Json:
        if message.topic in self._topics:
            # In a topic, a message that answers nobody comes as a reply to the topic's opening.
            opening = self._topics[message.topic].opening
            return {"message_thread_id": message.topic, "is_topic_message": True, "reply_to_message": opening}
        return {"message_thread_id": message.thread} if message.thread else {}

    def thread_of_reply(self, replied: Message) -> int | None:
        return None

    def tell_membership(self, by: ApiUser, before: Json) -> None:
        change = {"old_chat_member": before, "new_chat_member": self.bot_member()}
        event = {"chat": self.to_json(), "from": by.to_json(), "date": self._messenger.clock.date()}
        self._messenger.updates.push("my_chat_member", event | change)

    def _announce(self, topic: int | None = None, **event: object) -> Json:
        """A service message: the bot gets these even in privacy mode."""
        body = {"message_id": self._next_id(), "date": self._messenger.clock.date(), "chat": self.to_json()}
        body |= {"from": self.creator.to_json(), **event}
        if topic:
            body |= {"message_thread_id": topic, "is_topic_message": True}
        if self.has_bot:
            self._messenger.updates.push("message", body)
        return body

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
        super().__init__(messenger, person.id, person)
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

    def allow_writing(self) -> None:
        """The person agrees to a Mini App's request, which does for Start."""
        if not self.started:
            self.started = True
            self._announce(write_access_allowed={"from_request": True})
            self._messenger.journal.wake()

    def status_of(self, person: ApiUser) -> str:
        return "member" if person is self.person else "left"

    def bot_member(self) -> Json:
        return member_json(self._messenger.bot, "kicked" if self.blocked else "member")
