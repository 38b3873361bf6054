"""Long polling that confirms an update only once it has been handled or is in the inbox."""

import asyncio
import logging
import time
from contextlib import suppress

from telegram import Bot
from telegram.error import Conflict, EndPointNotFound, InvalidToken, RetryAfter, TelegramError

from bot.runtime.logs import Trouble
from bot.telegram.inbound.arrival import RawUpdate
from bot.telegram.inbound.dispatch import ALLOWED_UPDATES
from bot.telegram.inbound.intake import Handling, Intake
from bot.telegram.outbound.sender import retry_seconds

log = logging.getLogger(__name__)
_POLL_SECONDS = 25
_SLOW_SECONDS = 0.1  # an update that takes longer goes into the inbox, and does not hold up the next poll
_REPEAT_SECONDS = 0.55  # a poll that repeats its offset within half a second is given only one update
_MAX_HANDLING = 5000  # beyond it, updates wait at Telegram instead of in memory
_PEACE_SECONDS = 60  # two pollers take turns, so one good poll does not show that the other has gone
_CONFLICT = (
    "Another process is polling with this token, or a webhook is set for it: only one may receive its updates. "
    "Stop the other, or run both with a webhook."
)


class Poller:
    def __init__(self, bot: Bot, intake: Intake, telegram_trouble: Trouble) -> None:
        self._bot, self._intake, self._trouble = bot, intake, telegram_trouble
        self._conflict = Trouble(log, "This process is receiving updates again.")
        self._batch: list[int] = []

    async def run(self) -> None:
        failures, peace_at = 0, 0.0
        while True:
            try:
                updates = await self._fetch(_POLL_SECONDS if not failures else 0)
            except EndPointNotFound:
                raise InvalidToken from None  # the library's word for a 401 on a raw call
            except Conflict:
                self._conflict.report(_CONFLICT)
                self._batch, peace_at = [], time.monotonic() + _PEACE_SECONDS
                await asyncio.sleep(3)
            except TelegramError as error:
                failures += 1
                if failures > 1:
                    self._trouble.report(f"Telegram does not answer ({error.message}); trying again")
                await asyncio.sleep(
                    retry_seconds(error) if isinstance(error, RetryAfter) else min(0.05 * 2 ** min(failures, 7), 5)
                )
            else:
                failures = 0
                self._trouble.clear()
                if time.monotonic() > peace_at:
                    self._conflict.clear()
                await self._take(updates)

    async def _take(self, updates: list[RawUpdate]) -> None:
        intake, began = self._intake, time.monotonic()
        self._batch = [update["update_id"] for update in updates]
        tasks = set(filter(None, map(intake.take, updates)))
        # While handlers keep finishing, it is the processor that is slow, and more updates would not help.
        while first := tasks & intake.first_in_line:
            done, _rest = await asyncio.wait(first, timeout=_SLOW_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            tasks -= done
            if not done:
                break
        await _wait_for(tasks, began + _SLOW_SECONDS)
        await intake.save(self._batch)
        if intake.unsaved:  # the store is down, so the offset cannot move; later presses are still fetched, to be told
            await _wait_for(tasks, began + _REPEAT_SECONDS)
        while len(intake.handling) > _MAX_HANDLING:
            await asyncio.sleep(_SLOW_SECONDS)

    async def confirm(self) -> None:
        """At shutdown, so that the next process is not handed what this one has done."""
        with suppress(TelegramError, TimeoutError):
            if self._batch:
                await asyncio.wait_for(self._fetch(0), 1)

    async def _fetch(self, seconds: int) -> list[RawUpdate]:
        """Raw, so that an update that the library cannot parse is skipped alone."""
        fields: dict[str, object] = {"timeout": seconds, "allowed_updates": list(ALLOWED_UPDATES)}
        # An offset is sent only to confirm the last batch: after a quiet week the ids may start again below it.
        if self._batch:
            unsaved = self._intake.unsaved.keys() & self._batch
            fields["offset"] = min(unsaved, default=max(self._batch) + 1)
        updates: list[RawUpdate] = await self._bot.do_api_request("getUpdates", fields, read_timeout=seconds + 5)
        return updates


async def _wait_for(tasks: set[Handling], until: float) -> None:
    if tasks and (seconds := until - time.monotonic()) > 0:
        await asyncio.wait(tasks, timeout=seconds)
