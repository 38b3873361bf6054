"""Telling Telegram where updates go, and noticing when they cannot come."""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import datetime

from telegram import Bot, WebhookInfo
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from bot.runtime.logs import Trouble
from bot.settings import Settings, SettingsError
from bot.telegram.inbound.dispatch import ALLOWED_UPDATES
from bot.telegram.inbound.intake import Intake
from bot.telegram.outbound.sender import retry_seconds

log = logging.getLogger(__name__)
_CONNECTIONS = 100  # the most there is: a slow update holds one, and no other chat should wait for it
_QUIET_SECONDS = 2
_DOUBT_SECONDS = 600  # a press that could not be delivered soon expires, and an empty queue then proves nothing
_ROUND_SECONDS, _OPEN_SECONDS = 120, 30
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
        await bot.set_webhook(
            url, max_connections=_CONNECTIONS, allowed_updates=ALLOWED_UPDATES, secret_token=secret.get_secret_value()
        )
    except BadRequest as error:
        raise SettingsError(f"Telegram rejected PREFERANS_WEBHOOK_URL: {error.message}") from None


def delivery_failure(info: WebhookInfo) -> str | None:
    if not info.pending_update_count or not info.last_error_date:
        return None
    return f"Telegram cannot deliver updates to PREFERANS_WEBHOOK_URL ({info.last_error_message})"


class WebhookWatch:
    """Without this, Telegram's silence would look like the players', and count on their clocks."""

    def __init__(self, bot: Bot, url: str, intake: Intake, trouble: Trouble) -> None:
        self._bot, self._url, self._intake, self._trouble = bot, url, intake, trouble
        self._old_error: datetime | None = None  # Telegram goes on reporting the last one for ever
        self._failure: str | None = None
        self._failing_since = self._doubt_until = 0.0

    @property
    def invites(self) -> bool:
        """Whether to ask for updates though none arrive.

        A balancer that follows /health may be the very reason that none do, so part of each round is open to it.
        """
        into_round = (time.monotonic() - self._failing_since) % _ROUND_SECONDS
        return bool(self._failure) and into_round >= _ROUND_SECONDS - _OPEN_SECONDS

    async def run(self) -> None:
        earlier = None
        while True:
            taken = self._intake.taken
            await asyncio.sleep(_QUIET_SECONDS)
            cause = await self._why_quiet() if self._intake.taken == taken else None
            if not cause or self._intake.taken != taken:
                cause = self._failure = None
                self._trouble.clear()
            elif earlier:  # one failed call is no outage
                self._trouble.report(cause)
            earlier = cause

    async def _why_quiet(self) -> str | None:
        try:
            info = await self._bot.get_webhook_info()
        except InvalidToken:
            raise
        except RetryAfter as error:
            await asyncio.sleep(retry_seconds(error))
            return self._failure
        except TelegramError as error:
            self._failure = None
            return f"Telegram does not answer ({error.message}); trying again"
        if info.url != self._url:
            self._failure = None
            return _TAKEN
        return self._note(info)

    def _note(self, info: WebhookInfo) -> str | None:
        now = time.monotonic()
        if info.last_error_date != self._old_error and (failure := delivery_failure(info)):
            if not self._failure:
                self._failing_since = now
            self._failure, self._doubt_until = failure, now + _DOUBT_SECONDS
        elif not self._trouble.cause or now > self._doubt_until:
            self._failure, self._old_error = None, info.last_error_date
        return self._failure
