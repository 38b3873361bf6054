"""A group: its members, what the bot sees there, and whatever can keep the bot out of it."""

from collections.abc import Iterable
from typing import Any

from bot.sandbox.chats import Chat, Messenger
from bot.sandbox.members import member_json
from bot.sandbox.messages import Message
from bot.sandbox.users import OTHER_BOT, TELEGRAM, ApiUser
from bot.sandbox.wire import Json, bad_request, forbidden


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
        super().__init__(messenger, _new_group_id(messenger, supergroup=self.supergroup), members[0])
        self.title = title
        self.forum = forum
        self.admins = {self.creator, *admins}
        self.members = {*members, *self.admins}
        self.bot_is_admin = False
        self.hidden_members = False
        self.refuses_posts: str | None = None  # the error for every new message; the bot is told of no change
        self._other_bot_posted_last = False
        self._denied: set[str] = set()

    def __repr__(self) -> str:
        return f"<Group {self.title!r}>"

    def add(self, person: ApiUser) -> None:
        self.members.add(person)
        self._announce(new_chat_members=[person.to_json()])

    def remove(self, person: ApiUser, by: ApiUser | None = None) -> None:
        self.members.remove(person)
        self.admins.discard(person)
        self._announce(None, **{"from": (by or self.creator).to_json()}, left_chat_member=person.to_json())

    def promote_bot(self) -> None:
        before, self.bot_is_admin = self.bot_member(), True
        self.tell_membership(self.creator, before)

    def other_bot_says(self, text: str) -> Message:
        return self.post(author=OTHER_BOT, html=text, text=text)

    def channel_post(self, text: str) -> Message:
        """A post of the channel whose comments this group holds. Replies to it are its thread."""
        if not self.supergroup or self.forum:
            raise ValueError(f"{self!r} cannot hold a channel's comments: that takes a supergroup without topics")
        return self.post(author=TELEGRAM, html=text, text=text)

    def in_thread(self, first: Message) -> list[Message]:
        return [message for message in self.messages if message.thread == first.id]

    def post(self, **content: Any) -> Message:
        message = super().post(**content)
        if message.author in (None, OTHER_BOT):
            self._other_bot_posted_last = message.author is OTHER_BOT
        return message

    def kick_bot(self) -> None:
        before, self.has_bot, self.bot_is_admin = self.bot_member(), False, False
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
        return super().open_topic(name)

    def close_topic(self, topic: int) -> None:
        self._topics[topic].closed = True
        self._announce(topic, forum_topic_closed={})

    def reopen_topic(self, topic: int) -> None:
        self._topics[topic].closed = False
        self._announce(topic, forum_topic_reopened={})

    def to_json(self) -> Json:
        body = {"id": self.id, "type": "supergroup" if self.supergroup else "group", "title": self.title}
        return body | {"is_forum": True} if self.forum else body

    def check_access(self) -> None:
        if not self.has_bot:
            raise forbidden(f"bot was kicked from the {'supergroup' if self.supergroup else 'group'} chat")

    def check_post(self, kind: str, topic: int | None) -> None:
        if self.refuses_posts:
            raise bad_request(self.refuses_posts)
        if kind in self._denied:
            what = "text messages" if kind == "text" else f"{kind}s"
            raise bad_request(f"not enough rights to send {what} to the chat")
        super().check_post(kind, topic)

    def check_member_visible(self, person: ApiUser) -> None:
        if self.hidden_members and not self.bot_is_admin and person not in self.admins:
            raise bad_request("CHAT_ADMIN_REQUIRED")

    def thread_of_reply(self, replied: Message) -> int | None:
        """Any chain of replies in a supergroup is a thread, but `message_thread_id` cannot send to one."""
        return (replied.thread or replied.id) if self.supergroup and not replied.topic else None

    def bot_sees(self, message: Message) -> bool:
        """Privacy mode: commands that are meant for it, and replies to its own messages. An admin sees everything."""
        if not self.has_bot or self.bot_is_admin:
            return self.has_bot
        if message.entities and message.entities[0].offset == 0:
            addressee = message.text[: message.entities[0].length].partition("@")[2].lower()
            if addressee == self._messenger.bot["username"].lower() or not (addressee or self._other_bot_posted_last):
                return True
        replied = self.get(message.reply_to) if message.reply_to else None
        return replied is not None and replied.from_bot

    def status_of(self, person: ApiUser) -> str:
        if person not in self.members:
            return "left"
        if person in self.admins:
            return "creator" if person is self.creator else "administrator"
        return "member"

    def bot_member(self) -> Json:
        status = "kicked" if not self.has_bot else "restricted" if self._denied else "member"
        if self.bot_is_admin:
            status = "administrator"
        return member_json(self._messenger.bot, status, self._denied)


def _new_group_id(messenger: Messenger, *, supergroup: bool) -> int:
    return -(1_002_000_000_000 if supergroup else 4_000_000_000) - next(messenger.serials)
