"""Telling Telegram where updates go, and noticing when they cannot come."""

import asyncio
import logging
from contextlib import suppress

from telegram import Bot
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from bot.runtime.logs import Trouble
from bot.settings import Settings, SettingsError
from bot.telegram.inbound.dispatch import ALLOWED_UPDATES
from bot.telegram.inbound.intake import Intake
from bot.telegram.outbound.sender import retry_seconds

log = logging.getLogger(__name__)
_QUIET_SECONDS = 2
_TAKEN = "The token's webhook is no longer PREFERANS_WEBHOOK_URL: stop whatever else uses the token, and restart"


async def set_webhook(bot: Bot, settings: Settings) -> None:
    """Or remove it, for polling."""
    url, secret = settings.webhook_url, settings.webhook_secret
    if not url or not secret:
        with suppress(TelegramError):
            if (await bot.get_webhook_info()).url:
                log.warning("The token has a webhook, which is being removed so that this process can poll.")
        await bot.delete_webhook()
        return
    try:
        await bot.set_webhook(url, allowed_updates=ALLOWED_UPDATES, secret_token=secret.get_secret_value())
    except BadRequest as error:
        raise SettingsError(f"Telegram rejected PREFERANS_WEBHOOK_URL: {error.message}") from None


async def watch_webhook(bot: Bot, url: str, intake: Intake, trouble: Trouble) -> None:
    """Without this, Telegram's silence would look like the players', and count on their clocks."""
    earlier = None
    while True:
        taken = intake.taken
        await asyncio.sleep(_QUIET_SECONDS)
        cause = await _why_quiet(bot, url) if intake.taken == taken else None
        if not cause:
            trouble.clear()
        elif earlier:  # one failed call is no outage
            trouble.report(cause)
        earlier = cause


async def _why_quiet(bot: Bot, url: str) -> str | None:
    try:
        return None if (await bot.get_webhook_info()).url == url else _TAKEN
    except InvalidToken:
        raise
    except RetryAfter as error:
        await asyncio.sleep(retry_seconds(error))
        return None
    except TelegramError as error:
        return f"Telegram does not answer ({error.message}); trying again"
