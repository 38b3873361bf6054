"""Who is in a group, as far as Telegram will say."""

import asyncio
from enum import Enum, auto

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, NetworkError, RetryAfter

from bot.tables.model import Room


class Membership(Enum):
    ADMIN = auto()
    MEMBER = auto()
    GONE = auto()
    UNKNOWN = auto()  # only an admin bot is sure of an answer: where members are hidden, a real one gets an error


async def membership(bot: Bot, chat: int, user: int, tries: int = 3) -> Membership:
    try:
        member = await bot.get_chat_member(chat, user, read_timeout=2)
    except (BadRequest, Forbidden):
        return Membership.UNKNOWN
    except (ChatMigrated, NetworkError, RetryAfter) as error:
        if tries == 1:
            return Membership.UNKNOWN
        await asyncio.sleep(1 if isinstance(error, RetryAfter) else 0.1)
        return await membership(bot, error.new_chat_id if isinstance(error, ChatMigrated) else chat, user, tries - 1)
    if member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR):
        return Membership.ADMIN
    gone = member.status in (ChatMember.LEFT, ChatMember.BANNED) or not getattr(member, "is_member", True)
    return Membership.GONE if gone else Membership.MEMBER


async def is_member(bot: Bot, room: Room, user: int) -> bool | None:
    """One try, for a check that can do without an answer."""
    found = await membership(bot, room.id, user, tries=1)
    return None if found is Membership.UNKNOWN else found is not Membership.GONE


async def is_admin(bot: Bot, room: Room, user: int) -> bool:
    return await membership(bot, room.id, user) is Membership.ADMIN
