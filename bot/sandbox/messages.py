"""Messages as immutable versions: an edit makes a new one, so an old version is a stale screen to press on."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from bot.sandbox.markup import Entity
from bot.sandbox.wire import Json

if TYPE_CHECKING:
    from bot.sandbox.chats import Chat
    from bot.sandbox.people import Person

_ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}


class SentButton(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None

    def to_json(self) -> Json:
        body = {"text": self.text, "callback_data": self.data} if self.data else {"text": self.text, "url": self.url}
        if self.style:
            body["style"] = self.style
        return body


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

    chat: Chat
    chat_id: int  # stays behind when the group becomes a supergroup
    id: int
    time: float
    date: int
    author: Person | None = None  # None is the bot
    html: str = ""
    text: str = ""
    entities: tuple[Entity, ...] = ()
    keyboard: Keyboard = ()
    photo: Attachment | None = None
    document: Attachment | None = None
    topic: int | None = None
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

    def to_json(self, *, with_reply: bool = True) -> Json:
        world = self.chat.world
        body: Json = {"message_id": self.id, "date": self.date, "chat": self.chat.to_json()}
        if self.anonymous:
            body |= {"from": _ANONYMOUS_ADMIN, "sender_chat": body["chat"]}
        else:
            body["from"] = self.author.to_json() if self.author else world.bot
        if self.version > 1:
            body["edit_date"] = world.clock.date()
        if self.photo:
            body["photo"] = [self.photo.to_json()]
        if self.document:
            body["document"] = self.document.to_json()
        text_key, entities_key = (
            ("caption", "caption_entities") if self.photo or self.document else ("text", "entities")
        )
        if self.text:
            body[text_key] = self.text
        if self.entities:
            body[entities_key] = [self._entity_json(entity) for entity in self.entities]
        if self.keyboard:
            body["reply_markup"] = {"inline_keyboard": [[button.to_json() for button in row] for row in self.keyboard]}
        body |= self.chat.thread_fields(self)
        if not with_reply:
            body.pop("reply_to_message", None)
        elif self.reply_to and (replied := self.chat.get(self.reply_to)):
            body["reply_to_message"] = replied.to_json(with_reply=False)
        return body

    def _entity_json(self, entity: Entity) -> Json:
        body: Json = {"type": entity.type, "offset": entity.offset, "length": entity.length}
        if entity.url:
            user_id = entity.url.removeprefix("tg://user?id=")
            person = self.chat.world.people.get(int(user_id)) if user_id.isdecimal() else None
            body |= {"type": "text_mention", "user": person.to_json()} if person else {"url": entity.url}
        return body
