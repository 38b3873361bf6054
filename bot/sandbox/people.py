"""What a person can do in Telegram. Each action takes effect at once; only a press's answer is awaited."""

import html

from bot.sandbox.chats import Chat, PrivateChat
from bot.sandbox.content import MAX_CALLBACK_BYTES, MAX_TEXT, start_parameter
from bot.sandbox.groups import Group
from bot.sandbox.markup import parse_plain
from bot.sandbox.message_json import message_json
from bot.sandbox.messages import Message, SentButton
from bot.sandbox.mini_apps import SignedLaunch, app_parameter, launch
from bot.sandbox.presses import Press
from bot.sandbox.users import ApiUser
from bot.sandbox.wire import Json
from bot.sandbox.world import World


class Person(ApiUser):
    def __init__(
        self, world: World, name: str, last_name: str | None, username: str | None, language: str | None, started: bool
    ) -> None:
        # Like real ids, too big for 32 bits.
        super().__init__(5_000_000_000 + next(world.serials), name, last_name, username, language)
        self.chat = PrivateChat(world, self, started=started)
        self._world = world
        world.people[self.id] = self

    def __repr__(self) -> str:
        return f"<Person {self.name!r}>"

    def say(
        self,
        text: str,
        chat: Chat | None = None,
        *,
        topic: int | None = None,
        reply_to: Message | None = None,
        anonymous: bool = False,
    ) -> Message:
        """Writes in a group, or by default to the bot, which starts it."""
        chat = chat or self.chat
        words = _words(text)
        status = chat.status_of(self)
        if status == "left":
            raise ValueError(f"{self!r} is not in {chat!r}")
        if anonymous and status == "member":
            raise ValueError(f"{self!r} is not an admin of {chat!r}, so cannot write anonymously")
        topic = reply_to.topic if reply_to else topic
        if topic is not None and not chat.has_topic(topic):
            raise ValueError(f"{chat!r} has no topic {topic}")
        if chat is self.chat:
            if self.chat.blocked:
                raise ValueError(f"{self!r} has blocked the bot: unblock() first")
            self.chat.started = True
        if reply_to:
            words |= {"reply_to": reply_to.id, "thread": chat.thread_of_reply(reply_to)}
        return self._deliver("message", chat.post(author=self, topic=topic, anonymous=anonymous, **words))

    def leave(self, group: Group) -> None:
        group.remove(self, by=self)

    def edit(self, message: Message, text: str) -> Message:
        current = message.chat.get(message.id)
        if current is None or current.author is not self:
            raise ValueError(f"{self!r} cannot edit {message!r}")
        return self._deliver("edited_message", self._world.chat_of(message).revise(current, **_words(text)))

    def open(self, link: str | SentButton | None) -> Message:
        """Follows a deep link to the bot and presses Start, which also lifts a block."""
        url = link.url if isinstance(link, SentButton) else link
        parameter = start_parameter(url or "", self._world.username)
        if parameter is None:
            raise ValueError(f"{link!r} is not a deep link to @{self._world.username}")
        self.unblock()
        return self.say(f"/start {parameter}")

    def launch(self, opener: str | SentButton | None = None) -> SignedLaunch:
        """Opens a Mini App by its button or a `startapp` link, or else by the menu button. The bot is not told."""
        world, opener = self._world, opener or self.menu_button
        if opener is None:
            raise ValueError("the bot's menu button opens no Mini App")
        address, link = (opener.app, opener.url) if isinstance(opener, SentButton) else (None, opener)
        parameter = app_parameter(link or "", world.username)
        if not address and parameter is None:
            raise ValueError(f"{opener!r} does not open a Mini App of @{world.username}")
        if not (address := address or world.profile.main_app):
            raise ValueError(f"@{world.username} has no main Mini App")
        user = {name: value for name, value in self.to_json().items() if name != "is_bot"}
        if self.chat.started and not self.chat.blocked:
            user["allows_write_to_pm"] = True
        return launch(address, world.token, user, world.clock.date(), parameter or "")

    def allow_writing(self) -> None:
        """Agrees to a Mini App's request for write access, which also lifts a block."""
        self.unblock()
        self.chat.allow_writing()

    def press(
        self, message: Message, button: SentButton | str, *, inaccessible: bool = False, timeout: float = 10
    ) -> Press:
        """Presses a button of this version of the message, even if it has been edited since."""
        button = message.button(button) if isinstance(button, str) else button
        if button.data is None:
            raise ValueError(f"{button!r} is a link: open() or launch() it")
        return self.forge(message, button.data, inaccessible=inaccessible, timeout=timeout)

    def forge(self, message: Message, data: str, *, inaccessible: bool = False, timeout: float = 10) -> Press:
        """Sends any callback data, as a modified client can."""
        if len(data.encode()) > MAX_CALLBACK_BYTES:
            raise ValueError(f"callback data is at most {MAX_CALLBACK_BYTES} bytes")
        chat = self._world.chat_of(message)
        left_behind = message.chat_id != chat.id
        current = None if inaccessible or left_behind else chat.get(message.id)
        if current:
            shown = message_json(self._world, current)
        else:
            place = {"id": message.chat_id, "type": "group"} if left_behind else chat.to_json()
            shown = {"chat": place, "message_id": message.id, "date": 0}
        press = self._world.presses.open(data, timeout)
        query = {"id": press.id, "from": self.to_json(), "message": shown, "chat_instance": str(chat.id), "data": data}
        self._world.updates.push("callback_query", query)
        return press

    def block(self) -> None:
        self._set_blocked(True)

    def unblock(self) -> None:
        self._set_blocked(False)

    def menu(self, chat: Chat | None = None) -> dict[str, str]:
        """The commands that this person is offered in a chat, with their descriptions."""
        chat = chat or self.chat
        admin = chat.status_of(self) in ("creator", "administrator")
        return self._world.profile.menu(chat.id, self.id, self.language or "", admin=admin)

    @property
    def menu_button(self) -> SentButton | None:
        """The private chat's, if it opens a Mini App."""
        return self._world.profile.menu_button(self.id)

    def _set_blocked(self, blocked: bool) -> None:
        if self.chat.blocked != blocked:
            before, self.chat.blocked = self.chat.bot_member(), blocked
            self.chat.tell_membership(self, before)

    def _deliver(self, kind: str, message: Message) -> Message:
        if self._world.chat_of(message).bot_sees(message):
            self._world.updates.push(kind, message_json(self._world, message))
        return message


def _words(text: str) -> Json:
    words = parse_plain(text)
    if not 1 <= len(words.text) <= MAX_TEXT:
        raise ValueError(f"a message has 1 to {MAX_TEXT} characters")
    return {"html": html.escape(words.text, quote=False), **words._asdict()}
