"""Replies to commands and buttons. They hold no game state, so they live in memory, and a crash may lose one."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from html import escape

from bot.club.directory import Room
from bot.display.i18n import _, speaking
from bot.runtime.rate_limit import Allowance
from bot.runtime.tasks import Tasks
from bot.tables.model import Language
from bot.telegram.explain import explain
from bot.telegram.outbound.send_budget import Pacer, Ticket
from bot.telegram.outbound.sender import DeliveryError, Sender, Snag
from bot.telegram.page import Page

log = logging.getLogger(__name__)
_QUEUE = 12
_TRIES = 4
_BURST = 6  # replies that one person may have at once; after them, a fifth of a group's budget or all of his own chat's
_GROUP_SHARE = 5

Draft = Page | Callable[[], Awaitable[Page]]


@dataclass
class _Letter:
    room: Room
    language: Language
    draft: Draft
    edits: int | None


class Outbox:
    """Each chat's replies go one at a time, so they take turns with its game's screen and cannot crowd it out."""

    def __init__(self, pacer: Pacer, sender: Sender) -> None:
        self._pacer, self._sender = pacer, sender
        self._queues: dict[int, deque[_Letter]] = {}
        self._allowance = Allowance(_BURST)
        self.tasks = Tasks()

    @property
    def busy(self) -> bool:
        return bool(self._queues)

    def allows(self, chat: int, user: int) -> bool:
        """Count one more message against what this person may cause in this chat."""
        return self._allowance.spend((chat, user), self._pacer.interval(chat) * (1 if chat > 0 else _GROUP_SHARE))

    def post(self, room: Room, language: Language, draft: Draft, edits: int | None = None) -> None:
        """A draft that is a function is built in the background, in that language. Edits of one message merge."""
        if room.chat not in self._queues:
            self._queues[room.chat] = deque()
            self.tasks.start(self._drain(room.chat))
        queue = self._queues[room.chat]
        if waiting := next((letter for letter in queue if edits and letter.edits == edits), None):
            waiting.draft = draft
        elif len(queue) < _QUEUE:
            queue.append(_Letter(room, language, draft, edits))

    async def _drain(self, chat: int) -> None:
        try:
            while self._queues[chat]:
                letter = self._queues[chat].popleft()
                with speaking(letter.language):
                    try:
                        page = letter.draft if isinstance(letter.draft, Page) else await letter.draft()
                    except Exception as error:
                        page, letter.edits = Page(escape(explain(error), quote=False)), None
                    await self._deliver(letter, page)
        finally:
            del self._queues[chat]

    async def _deliver(self, letter: _Letter, page: Page) -> None:
        chat = letter.room.chat
        for attempt in range(_TRIES):
            await self._pacer.turn(Ticket(chat))
            try:
                if letter.edits:
                    await self._sender.edit(chat, letter.edits, page)
                else:
                    await self._sender.send(chat, letter.room.thread, page)
                return
            except DeliveryError as error:
                if error.snag is Snag.MESSAGE_GONE:
                    letter.edits = None
                elif error.snag is Snag.NO_MEDIA:
                    page, letter.edits = (
                        Page(_("I may not send files here.") if page.document else page.text, page.rows),
                        None,
                    )
                elif error.snag is Snag.UNSURE:
                    await asyncio.sleep(0.2 * 2**attempt)
                elif error.snag is not Snag.FLOOD:
                    log.log(
                        logging.WARNING if error.snag is Snag.REJECTED else logging.DEBUG, "A reply failed: %s", error
                    )
                    return
