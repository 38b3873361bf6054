"""Takes updates in: side by side, but in order for each chat and each person, and again while the store is down."""

import asyncio
import logging
from collections import OrderedDict
from contextlib import suppress

from telegram import Message, Update, User
from telegram.error import BadRequest, TelegramError

from bot.display.i18n import speaking
from bot.display.refusals import store_down_text
from bot.runtime import metrics
from bot.runtime.logs import Trouble
from bot.runtime.tasks import Tasks
from bot.store.base import StoreUnavailableError
from bot.telegram.inbound.arrival import Arrival, Kind, RawUpdate, look_at, trim
from bot.telegram.inbound.dispatch import dispatch, room_of, who_is
from bot.telegram.inbound.floods import Floods
from bot.telegram.inbound.inbox import Inbox
from bot.telegram.page import MAX_POP_UP, clipped
from bot.telegram.request import PopUp, Request, Services, too_fast

log = logging.getLogger(__name__)
_REMEMBERED = 2000
_RETRY_SECONDS = 0.5

Handling = asyncio.Task[None]


class Intake:
    def __init__(self, services: Services, store_trouble: Trouble) -> None:
        self._services, self._store_trouble = services, store_trouble
        self._floods, self._inbox = Floods(services.send_budget), Inbox(services.documents)
        self._recent: OrderedDict[int, None] = OrderedDict()  # dealt with
        self._latest: dict[int, Handling] = {}  # by chat or person
        self.handling: dict[int, Handling] = {}  # by update
        self.first_in_line: set[Handling] = set()  # those that had no other to wait for
        self.unsaved: dict[int, RawUpdate] = {}  # neither applied nor in the inbox: Telegram must still keep these
        self.tasks = Tasks()
        self.taken = 0

    def take(self, raw: RawUpdate) -> Handling | None:
        """The task ends when the update's effect is stored. There is none if nothing is left to do."""
        number = raw["update_id"]
        self.taken += 1
        if number in self.handling or number in self._recent:
            return self.handling.get(number)
        try:
            arrival = look_at(raw, self._services.bot)
            if arrival.kind is Kind.CHATTER:
                metrics.UPDATES.labels("ignored").inc()
            elif self._floods.admits(arrival):
                trim(raw)
                self._start(raw, arrival)
                self.unsaved[number] = raw
            else:
                self._turn_away(raw, arrival)
        except Exception as error:
            _skip(number, error)
        if number not in self.handling:
            self._remember(number)
        return self.handling.get(number)

    async def save(self, polled: list[int]) -> None:
        """Put into the inbox whatever has not been applied yet, if the store is up."""
        if waiting := dict(self.unsaved):
            with suppress(StoreUnavailableError):
                await self._inbox.keep(list(waiting.values()), polled)
                for number in waiting:
                    self.unsaved.pop(number, None)

    async def take_over(self) -> None:
        """Go on with what a process that has stopped left in the inbox."""
        for batch in await self._inbox.left_behind():
            for raw in batch.updates:
                if raw["update_id"] in self._recent:
                    self.tasks.start(self._leave_inbox(raw["update_id"]))
                elif raw["update_id"] not in self.handling:
                    self._start(raw, look_at(raw, self._services.bot))
            for number in batch.polled:
                if number not in self.handling:
                    self._remember(number)

    def _start(self, raw: RawUpdate, arrival: Arrival) -> None:
        number, owners = raw["update_id"], {arrival.chat, arrival.user}
        earlier = {self._latest[owner] for owner in owners if owner in self._latest}

        def ended(task: Handling) -> None:
            del self.handling[number]
            self.first_in_line.discard(task)
            for owner in owners:
                if self._latest.get(owner) is task:
                    del self._latest[owner]

        task = self.handling[number] = self.tasks.start(self._handle(raw, earlier))
        task.add_done_callback(ended)
        self._latest |= dict.fromkeys(owners, task)
        if not earlier:
            self.first_in_line.add(task)

    async def _handle(self, raw: RawUpdate, earlier: set[Handling]) -> None:
        number = raw["update_id"]
        try:
            await self._apply(Update.de_json(raw, self._services.bot), earlier)
        except Exception as error:
            _skip(number, error)
        self.unsaved.pop(number, None)
        self._remember(number)
        # The next in line waits for this too, or after a crash this update would be done again after it.
        await self._leave_inbox(number)

    async def _apply(self, update: Update, earlier: set[Handling]) -> None:
        query, told = update.callback_query, False
        while True:
            if earlier:
                _done, earlier = await asyncio.wait(earlier, timeout=_RETRY_SECONDS)
            if not earlier:
                try:
                    answer = await dispatch(self._services, update)
                    break
                except StoreUnavailableError as error:
                    await self._wait_for_store(error)
            if query and not told and self._store_trouble.cause:
                told = True
                with speaking(who_is(query.from_user).language or "ru"):
                    self.tasks.start(self._answer(query.id, PopUp(store_down_text(), alert=True)))
        if query and not told:
            self.tasks.start(self._answer(query.id, answer or PopUp()))

    async def _leave_inbox(self, number: int) -> None:
        while True:
            try:
                return await self._inbox.remove(number)
            except StoreUnavailableError as error:
                await self._wait_for_store(error)

    async def _wait_for_store(self, error: StoreUnavailableError) -> None:
        self._store_trouble.report(f"{error}; trying again")
        await asyncio.sleep(_RETRY_SECONDS)

    def _remember(self, number: int) -> None:
        self._recent[number] = None
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)

    def _turn_away(self, raw: RawUpdate, arrival: Arrival) -> None:
        metrics.UPDATES.labels("spam").inc()
        if arrival.kind is Kind.PRESS:
            if self._floods.may_answer(arrival):
                query = raw["callback_query"]
                with speaking(who_is(User.de_json(query["from"])).language or "ru"):
                    self.tasks.start(self._answer(query["id"], too_fast()))
        # A reply to the bot in a group is mostly talk about a result, and expects no answer.
        elif (arrival.kind is Kind.COMMAND or arrival.chat > 0) and self._services.replies.first_refusal(
            arrival.chat, arrival.user
        ):
            self.tasks.start(self._warn(raw))

    async def _warn(self, raw: RawUpdate) -> None:
        message = Message.de_json(raw["message"])
        room = room_of(message.chat, message)
        request = Request(self._services, raw["update_id"], who_is(User.de_json(raw["message"]["from"])), room, "")
        with suppress(StoreUnavailableError):
            self._services.replies.warn(room, await request.chat_language())

    async def _answer(self, query: str, answer: PopUp) -> None:
        text = answer.text and clipped(answer.text, MAX_POP_UP)
        for wait in (0.2, 1, 0):
            try:
                await self._services.bot.answer_callback_query(query, text, answer.alert or None, answer.url)
                return
            except BadRequest:
                return  # too old, or already answered
            except TelegramError:
                await asyncio.sleep(wait)


def _skip(number: int, error: Exception) -> None:
    log.error("Update %s cannot be read (%s), and is skipped", number, type(error).__name__)
