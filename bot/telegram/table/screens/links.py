"""Links between a group and the bot's private chats."""

from typing import NamedTuple

from bot.tables.model import Room
from bot.telegram.card_table_links import CardTableLinks
from bot.telegram.page import Button

_SUPERGROUPS = -1_000_000_000_000  # their ids count down from here
_LAST_MESSAGE = 999_999_999  # a link past a chat's end opens it at the bottom


class Links(NamedTuple):
    bot: str
    group: str | None
    card_table: CardTableLinks | None = None

    def card_table_buttons(self, table_id: str, private: bool, text: str | None = None) -> list[Button]:
        return [self.card_table.button(table_id, private, text)] if self.card_table else []


def join_link(bot_link: str, table_id: str) -> str:
    return f"{bot_link}?start=join_{table_id}"


def group_link(room: Room) -> str | None:
    """Telegram has no link to a basic group."""
    return f"https://t.me/c/{_SUPERGROUPS - room.id}/{room.topic or _LAST_MESSAGE}" if room.id < _SUPERGROUPS else None
