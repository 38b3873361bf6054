"""A first look at an update as it came, which is far cheaper than parsing it: whose it is, and of what kind."""

import re
from enum import Enum, auto
from typing import Any, NamedTuple

from telegram import Bot

from bot.telegram.inbound import routes

RawUpdate = dict[str, Any]

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?", re.ASCII)
_NEWS = frozenset(
    ("migrate_to_chat_id", "migrate_from_chat_id", "new_chat_members", "left_chat_member", "forum_topic_reopened")
)


class Kind(Enum):
    PRESS = auto()
    COMMAND = auto()
    WORDS = auto()  # anything else that is written to the bot: in private, or in reply to it
    NEWS = auto()  # of a chat or its members, which is never repeated and so never refused
    CHATTER = auto()  # not meant for the bot, which is sent it as an admin


class Arrival(NamedTuple):
    kind: Kind
    chat: int
    user: int  # the chat again for an anonymous admin or a channel, who have one id in all chats


def look_at(update: RawUpdate, bot: Bot) -> Arrival:
    if (query := update.get("callback_query")) and "message" in query:
        return Arrival(Kind.PRESS, int(query["message"]["chat"]["id"]), int(query["from"]["id"]))
    if message := update.get("message"):
        chat = int(message["chat"]["id"])
        user = chat if "sender_chat" in message or "from" not in message else int(message["from"]["id"])
        return Arrival(_kind_of(message, bot), chat, user)
    if change := update.get("my_chat_member"):
        return Arrival(Kind.NEWS, int(change["chat"]["id"]), int(change["from"]["id"]))
    return Arrival(Kind.CHATTER, 0, 0)


def _kind_of(message: dict[str, Any], bot: Bot) -> Kind:
    if not _NEWS.isdisjoint(message):
        return Kind.NEWS
    command = _COMMAND.match(message.get("text", ""))
    name = bot.username.lower()
    if command and command[1].lower() in routes.COMMANDS and (command[2] or name).lower() == name:
        return Kind.COMMAND
    replies_to_bot = message.get("reply_to_message", {}).get("from", {}).get("id") == bot.id
    return Kind.WORDS if message["chat"]["id"] > 0 or replies_to_bot else Kind.CHATTER


def trim(update: RawUpdate) -> None:
    """A press comes with its whole message, whose keyboard and entities are costly to parse. Do this only once."""
    if query := update.get("callback_query"):
        if _is_forged(query.get("data", ""), query["message"]):
            query["data"] = ""
        for unused in ("reply_markup", "entities", "caption_entities", "from", "text", "caption"):
            query["message"].pop(unused, None)


def _is_forged(data: str, message: dict[str, Any]) -> bool:
    """Whether a group's message has no button of this kind: its handler might rewrite a result that all rely on.

    A table's buttons rewrite nothing, and come and go too fast for this.
    """
    kind = data.partition(":")[0] + ":"
    if kind == "t:" or message["chat"]["id"] > 0 or not message["date"]:
        return False
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    return not any(button.get("callback_data", "").startswith(kind) for row in rows for button in row)
