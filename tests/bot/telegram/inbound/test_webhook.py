import asyncio
import logging
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from telegram import WebhookInfo

from bot.runtime.logs import Trouble
from bot.telegram.inbound import webhook

URL = "https://bot.example/hook"


class Watched:
    """A watch, on a Telegram that says what the test tells it to."""

    def __init__(self):
        self.intake, self.trouble = SimpleNamespace(taken=0), Trouble(logging.getLogger(__name__), "well")
        self.watch, self._replies = webhook.WebhookWatch(self, URL, self.intake, self.trouble), asyncio.Queue()
        self._asked = asyncio.Event()

    async def get_webhook_info(self):
        self._asked.set()
        return await self._replies.get()

    async def hears(self, *, waiting, failed_at, times=2):
        when = datetime.fromtimestamp(failed_at, UTC)
        for _ in range(times):
            await self._asked.wait()
            self._asked.clear()
            self._replies.put_nowait(WebhookInfo(URL, False, waiting, when, "Connection refused"))
        await self._asked.wait()
        return self.trouble.cause


@pytest.fixture
async def watched(monkeypatch):
    monkeypatch.setattr(webhook, "_QUIET_SECONDS", 0)
    watched = Watched()
    task = asyncio.create_task(watched.watch.run())
    yield watched
    task.cancel()


async def test_an_old_error_or_a_single_one_is_no_outage(watched):
    assert not await watched.hears(waiting=0, failed_at=1)
    assert not await watched.hears(waiting=3, failed_at=1)
    assert not await watched.hears(waiting=1, failed_at=2, times=1)
    assert not await watched.hears(waiting=0, failed_at=2)
    assert "Connection refused" in await watched.hears(waiting=1, failed_at=3)


async def test_an_outage_outlasts_the_presses_that_expire_and_ends_with_an_update(watched):
    await watched.hears(waiting=1, failed_at=1)
    assert await watched.hears(waiting=0, failed_at=1)
    watched.intake.taken += 1
    assert not await watched.hears(waiting=0, failed_at=1)


async def test_a_balancer_that_follows_health_is_invited_back_now_and_then(watched, monkeypatch):
    now = 1000
    monkeypatch.setattr(webhook, "time", SimpleNamespace(monotonic=lambda: now))
    await watched.hears(waiting=1, failed_at=1)
    invited = []
    for now in (1000, 1089, 1091, 1119, 1121):  # noqa: B007
        invited.append(watched.watch.invites)
    assert invited == [False, False, True, True, False] and watched.trouble.cause
