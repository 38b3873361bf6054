"""Messages as immutable versions: an edit makes a new one, so an old version is a stale screen to press on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.sandbox.markup import Entity
from bot.sandbox.users import ApiUser
from bot.sandbox.wire import Json


class SentButton(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    app: str | None = None

    def to_json(self) -> Json:
        action = {"callback_data": self.data, "url": self.url, "web_app": self.app and {"url": self.app}}
        return {name: value for name, value in {"text": self.text, **action, "style": self.style}.items() if value}


Keyboard = tuple[tuple[SentButton, ...], ...]


@dataclass(frozen=True)
class Attachment:
    file_id: str
    name: str
    data: bytes = field(repr=False)
    content_type: str = "application/octet-stream"
    width: int = 0
    height: int = 0

    def to_json(self) -> Json:
        body = {"file_id": self.file_id, "file_unique_id": self.file_id, "file_size": len(self.data)}
        return body | ({"width": self.width, "height": self.height} if self.width else {"file_name": self.name})


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Message:
    """One version of a message. `text` is what a reader sees, a caption too; `time` is when this version appeared."""

    chat: Transcript
    chat_id: int  # stays behind when the group becomes a supergroup
    id: int
    time: float
    date: int
    author: ApiUser | None = None  # None is the bot
    html: str = ""
    text: str = ""
    entities: tuple[Entity, ...] = ()
    keyboard: Keyboard = ()
    photo: Attachment | None = None
    document: Attachment | None = None
    topic: int | None = None
    thread: int | None = None  # outside a forum's topics: the first message of its chain of replies
    reply_to: int | None = None
    anonymous: bool = False
    silent: bool = False
    version: int = 1
    deleted: bool = False

    @property
    def from_bot(self) -> bool:
        return self.author is None

    @property
    def buttons(self) -> list[SentButton]:
        return [button for row in self.keyboard for button in row]

    def button(self, wanted: str) -> SentButton:
        """The button with this label or callback data, or whose data ends in `:` and this."""
        for button in self.buttons:
            if wanted in (button.text, button.data) or (button.data or "").endswith(f":{wanted}"):
                return button
        raise LookupError(f"no button {wanted!r} in {self!r}")

    def looks_like(self, other: Message) -> bool:
        return all(
            getattr(self, part) == getattr(other, part)
            for part in ("text", "entities", "keyboard", "photo", "document")
        )

    def __repr__(self) -> str:
        buttons = [(button.text, button.data or button.url) for button in self.buttons]
        return f"<Message {self.id} v{self.version} in {self.chat!r}: {self.text!r} {buttons}>"


class Transcript:
    """A chat as it is read. `Chat` adds the writing."""

    def __init__(self, id: int) -> None:
        self.id = id
        self._messages: dict[int, Message] = {}  # least recently changed first, so a live message is never forgotten

    @property
    def messages(self) -> list[Message]:
        """The current version of each message, oldest first."""
        return [self._messages[id] for id in sorted(self._messages)]

    @property
    def last(self) -> Message | None:
        """The bot's newest message."""
        return self._newest(lambda message: message.from_bot)

    @property
    def live(self) -> Message | None:
        """The newest message that has buttons."""
        return self._newest(lambda message: bool(message.keyboard))

    def find(self, text: str) -> Message | None:
        """The bot's newest message that contains this text."""
        return self._newest(lambda message: message.from_bot and text in message.text)

    def get(self, message_id: int) -> Message | None:
        return self._messages.get(message_id)

    def _newest(self, wanted: Callable[[Message], bool]) -> Message | None:
        return next(filter(wanted, map(self._messages.__getitem__, sorted(self._messages, reverse=True))), None)
