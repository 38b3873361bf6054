"""Replies to commands and buttons. They hold no game state, so they live in memory, and a crash may lose one."""

import asyncio
import logging
import time
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from html import escape

from bot.club.directory import Directory
from bot.display.explain import explain
from bot.display.i18n import _, speaking
from bot.runtime.rate_limit import RateLimit, Spending
from bot.runtime.tasks import Tasks
from bot.store.base import StoreUnavailableError
from bot.store.documents import UnreadableError
from bot.tables.model import Language, Room
from bot.telegram.outbound.failures import DeliveryError, Failure, Remedy
from bot.telegram.outbound.send_budget import SendBudget, Ticket
from bot.telegram.outbound.sender import Sender
from bot.telegram.page import MAX_CAPTION, Page, visible_length
from bot.telegram.taste import to_taste

log = logging.getLogger(__name__)
_QUEUE = 12
_TRIES = 4
_PATIENCE_SECONDS = 1  # the chat's other replies wait behind this one, and its asker can ask again
_BURST = 6  # replies that one person may have at once; after them, a fifth of a group's budget or all of his own chat's
_GROUP_SHARE = 5
_PAUSE_SECONDS = 15  # without a refusal, after which the next is explained again

Draft = Page | Callable[[], Awaitable[Page]]


@dataclass
class _Reply:
    room: Room
    language: Language
    draft: Draft
    edits: int | None
    over_photo: bool = False


class Replies:
    """Each chat's replies go one at a time, so they take turns with its game's screen and cannot crowd it out."""

    def __init__(self, budget: SendBudget, sender: Sender, directory: Directory, bot_link: str) -> None:
        self._budget, self._sender, self._directory, self._bot_link = budget, sender, directory, bot_link
        self._queues: dict[int, deque[_Reply]] = {}
        self._spending = Spending()
        self._refused_until: OrderedDict[tuple[int, int], float] = OrderedDict()  # the longest unrefused first
        self.tasks = Tasks()

    @property
    def busy(self) -> bool:
        return bool(self._queues)

    def allows(self, chat: int, user: int) -> bool:
        """Count one more message against what this person may cause in this chat."""
        seconds = self._budget.interval(chat) * (1 if chat > 0 else _GROUP_SHARE)
        return self._spending.allows((chat, user), RateLimit(_BURST, seconds))

    def first_refusal(self, chat: int, user: int) -> bool:
        """Note that a person was refused here. True once for each stretch of refusals, which a pause ends."""
        now, refused = time.monotonic(), self._refused_until
        first = refused.pop((chat, user), 0) <= now
        refused[chat, user] = now + _PAUSE_SECONDS
        while next(iter(refused.values())) < now:
            refused.popitem(last=False)
        return first

    def warn(self, room: Room, language: Language) -> None:
        """Tell a chat to slow down, even if its queue is full, unless it is about to be told."""
        queue = self._queue_of(room.id)
        if not any(reply.draft is _not_so_fast for reply in queue):
            queue.append(_Reply(room, language, _not_so_fast, None))

    def queue(
        self, room: Room, language: Language, draft: Draft, edits: int | None = None, over_photo: bool = False
    ) -> None:
        """A draft that is a function is built in the background, in that language. Edits of one message merge."""
        queue = self._queue_of(room.id)
        if waiting := next((reply for reply in queue if edits and reply.edits == edits), None):
            waiting.draft = draft
        elif len(queue) < _QUEUE:
            queue.append(_Reply(room, language, draft, edits, over_photo))
        elif self.first_refusal(room.id, room.id):
            self.warn(room, language)

    def _queue_of(self, chat: int) -> deque[_Reply]:
        if chat not in self._queues:
            self._queues[chat] = deque()
            self.tasks.start(self._drain(chat))
        return self._queues[chat]

    async def _drain(self, chat: int) -> None:
        try:
            while self._queues[chat]:
                reply = self._queues[chat].popleft()
                with speaking(reply.language):
                    try:
                        page = reply.draft if isinstance(reply.draft, Page) else await reply.draft()
                        page = await self._to_taste(reply.room, page)
                    except Exception as error:
                        page, reply.edits = Page(escape(explain(error), quote=False)), None
                    await self._deliver(reply.room, reply.edits if _can_replace(page, reply) else None, page)
        finally:
            del self._queues[chat]

    async def _to_taste(self, room: Room, page: Page) -> Page:
        with suppress(StoreUnavailableError, UnreadableError):
            if room.private:
                liked = (await self._directory.account(room.id)).preferences
                return to_taste(page, liked.outline_suits, bool(liked.hints), self._bot_link)
        return page

    async def _deliver(self, room: Room, edits: int | None, page: Page) -> None:
        for attempt in range(_TRIES):
            await self._budget.turn(Ticket(room.id))
            try:
                await (self._sender.edit(room.id, edits, page) if edits else self._sender.send(room, page))
                return
            except DeliveryError as error:
                match error.remedy:
                    case Remedy.RETRY:
                        pass
                    case Remedy.RETRY_LATER if error.wait(attempt) <= _PATIENCE_SECONDS:
                        await asyncio.sleep(error.wait(attempt))
                    case Remedy.SEND_ANEW:
                        edits, page = None, _as_text(page) if error.failure is Failure.NO_MEDIA else page
                    case Remedy.LEAVE_TOPIC:
                        room = Room(room.id)
                    case Remedy.FOLLOW_GROUP:
                        room, edits = Room(error.new_chat or room.id), None
                    case _:
                        level = logging.WARNING if error.failure is Failure.REJECTED else logging.DEBUG
                        log.log(level, "A reply failed: %s", error)
                        return


def _can_replace(page: Page, reply: _Reply) -> bool:
    """A picture cannot become a text again, nor take more text than a caption holds."""
    return visible_length(page.text) <= MAX_CAPTION if page.photo else not reply.over_photo


async def _not_so_fast() -> Page:
    return Page(_("Not so fast, please."))


def _as_text(page: Page) -> Page:
    return Page(_("I may not send files here.") if page.document else page.text, page.rows)
