"""The bot's command menu and descriptions, in both languages."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Bot, BotCommandScopeAllPrivateChats, BotCommandScopeDefault, MenuButtonWebApp, WebAppInfo
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from bot.display.i18n import speaking
from bot.tables.model import Language
from bot.telegram.about import screens
from bot.telegram.card_table_links import CardTableLinks
from bot.telegram.outbound.sender import retry_seconds

log = logging.getLogger(__name__)
_AUDIENCES: dict[Language, str | None] = {"en": None, "ru": "ru"}  # English is for every other language too


async def publish_profile(bot: Bot, card_table: CardTableLinks | None) -> None:
    for language, code in _AUDIENCES.items():
        with speaking(language):
            for private, scope in ((False, BotCommandScopeDefault()), (True, BotCommandScopeAllPrivateChats())):
                await _set(partial(bot.set_my_commands, list(screens.command_menu(private).items()), scope, code))
            await _set(partial(bot.set_my_description, screens.description(), code))
            await _set(partial(bot.set_my_short_description, screens.short_description(), code))
    if card_table:
        # One label serves every language.
        button = MenuButtonWebApp("🃏", WebAppInfo(card_table.address))
        await _set(partial(bot.set_chat_menu_button, menu_button=button))


async def _set(call: Callable[[], Awaitable[bool]]) -> None:
    for attempt in range(5):
        try:
            await call()
            return
        except (BadRequest, InvalidToken) as error:
            log.warning("Telegram refused a part of the bot's profile: %s", error.message)
            return
        except TelegramError as error:
            await asyncio.sleep(retry_seconds(error) if isinstance(error, RetryAfter) else 2**attempt)
