"""Delivers updates to the bot's webhook: in parallel, and again until the answer is 2xx."""

import asyncio
import re
from collections.abc import Callable

import aiohttp
from yarl import URL

from bot.sandbox.clock import Clock
from bot.sandbox.updates import Update, Updates
from bot.sandbox.wire import Json, bad_request, is_loopback

_SECRET = re.compile(r"[A-Za-z0-9_-]{1,256}")
FIRST_RETRY_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 2.0


class Webhook:
    def __init__(self, updates: Updates, clock: Clock, on_delivery: Callable[[], None]) -> None:
        self.url = ""
        self._updates = updates
        self._clock = clock
        self._on_delivery = on_delivery
        self._headers: dict[str, str] = {}
        self._session: aiohttp.ClientSession | None = None
        self._connections: list[asyncio.Task[None]] = []
        self._in_flight: set[Update] = set()
        self._last_error: Json = {}

    def start(self, url: str, secret: str | None, connections: int) -> None:
        _check_url(url)
        if secret is not None and not _SECRET.fullmatch(secret):
            raise bad_request("secret token contains unallowed characters")
        self._headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        connections = min(max(connections, 1), 100)
        if (url, connections) == (self.url, len(self._connections)):
            return
        self.delete()
        self.url = url
        self._updates.pushed_by_webhook = True
        self._updates.end_poll("terminated by setWebhook request")
        self._session = self._session or aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=60))
        self._connections = [asyncio.create_task(self._serve(self._session)) for _ in range(connections)]

    def delete(self) -> None:
        for connection in self._connections:
            connection.cancel()
        unconfirmed = sorted([*self._in_flight, *self._updates.pending], key=lambda update: update.id)
        self._updates.pending.clear()
        self._updates.pending.extend(unconfirmed)
        self._updates.pushed_by_webhook = False
        self.url, self._connections, self._in_flight, self._last_error = "", [], set(), {}

    async def close(self) -> None:
        connections = self._connections
        self.delete()
        await asyncio.gather(*connections, return_exceptions=True)
        if self._session:
            await self._session.close()

    @property
    def pending(self) -> int:
        return len(self._updates.pending) + self._updates.held + len(self._in_flight)

    def to_json(self) -> Json:
        body = {"url": self.url, "has_custom_certificate": False, "pending_update_count": self.pending}
        body |= self._last_error
        if self.url:
            body["max_connections"] = len(self._connections)
        if self._updates.allowed:
            body["allowed_updates"] = self._updates.allowed
        return body

    async def _serve(self, session: aiohttp.ClientSession) -> None:
        while True:
            update = await self._updates.take()
            self._in_flight.add(update)
            for _ in range(2 if update.repeat else 1):
                pause = FIRST_RETRY_SECONDS
                while self._updates.is_alive(update) and (problem := await self._post(session, update)):
                    self._last_error = {"last_error_date": self._clock.date(), "last_error_message": problem}
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, LONGEST_RETRY_SECONDS)
            self._in_flight.discard(update)
            self._on_delivery()

    async def _post(self, session: aiohttp.ClientSession, update: Update) -> str | None:
        """What went wrong, if anything. Redirects are not followed: they could lead off this machine."""
        try:
            async with session.post(
                self.url, json=update.to_json(), headers=self._headers, allow_redirects=False
            ) as reply:
                await reply.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            return f"Connection failed: {type(error).__name__}"
        return None if 200 <= reply.status < 300 else f"Wrong response from the webhook: {reply.status} {reply.reason}"


def _check_url(url: str) -> None:
    try:
        address = URL(url)
    except ValueError:
        raise bad_request("invalid webhook URL specified") from None
    if address.scheme not in ("http", "https") or not is_loopback(address.host):
        raise bad_request("bad webhook: the sandbox delivers only to http(s) URLs on loopback")
