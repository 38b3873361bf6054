"""Takes updates in: side by side, but in order for each chat and each person, and again while the store is down."""

import asyncio
import logging
from collections import OrderedDict
from typing import Any

from telegram import Update
from telegram.constants import CallbackQueryLimit
from telegram.error import BadRequest, TelegramError

from bot.display.i18n import speaking
from bot.display.refusals import store_down_text
from bot.runtime import metrics
from bot.runtime.logs import Trouble
from bot.runtime.rate_limit import RateLimit, Spending
from bot.runtime.tasks import Tasks
from bot.store.base import StoreUnavailableError
from bot.telegram.inbound.dispatch import dispatch, who_is
from bot.telegram.request import PopUp, Services, too_fast

log = logging.getLogger(__name__)
_REMEMBERED = 2000
_RETRY_SECONDS = 0.5
_BURST = 20  # of one person's commands, or presses, in a group; after it, no more than the group could be shown


class Intake:
    def __init__(self, services: Services, store_trouble: Trouble) -> None:
        self._services, self._store_trouble = services, store_trouble
        self._spending = Spending()
        self._recent: OrderedDict[int, asyncio.Task[None]] = OrderedDict()
        self._latest: dict[int, asyncio.Task[None]] = {}  # by chat or person
        self.tasks = Tasks()
        self.taken = 0

    def take(self, data: dict[str, object]) -> asyncio.Task[None]:
        """The task ends when the update's effect is stored, and only then may Telegram be told that it arrived."""
        number = data["update_id"]
        assert isinstance(number, int)
        self.taken += 1
        if number in self._recent:
            return self._recent[number]
        try:
            update = Update.de_json(_trimmed(data), self._services.bot)
        except Exception as error:
            log.error("Update %s cannot be read (%s), and is skipped", number, type(error).__name__)
            update = Update(number)
        owners = {owner.id for owner in (update.effective_chat, update.effective_user) if owner}
        if self._is_spam(update):
            owners, work = set(), self._turn_away(update)
        else:
            work = self._handle(update, {self._latest[key] for key in owners if key in self._latest})
        task = self.tasks.start(work)
        self._latest |= dict.fromkeys(owners, task)
        task.add_done_callback(lambda done: [self._latest.pop(key) for key in owners if self._latest.get(key) is done])
        self._recent[number] = task
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return task

    def _is_spam(self, update: Update) -> bool:
        """A group's updates wait for one another, so one member must not be able to queue up many."""
        chat, user, pressed = update.effective_chat, update.effective_user, bool(update.callback_query)
        if not chat or not user or chat.id > 0 or not (pressed or (update.message and update.message.text)):
            return False
        limit = RateLimit(_BURST, self._services.send_budget.interval(chat.id))
        return not self._spending.allows((chat.id, user.id, pressed), limit)

    async def _turn_away(self, update: Update) -> None:
        metrics.UPDATES.labels("spam").inc()
        if query := update.callback_query:
            with speaking(who_is(query.from_user).language or "ru"):
                self.tasks.start(self._answer(query.id, too_fast()))

    async def _handle(self, update: Update, earlier: set[asyncio.Task[None]]) -> None:
        query, told = update.callback_query, False
        while True:
            if earlier:
                _done, earlier = await asyncio.wait(earlier, timeout=_RETRY_SECONDS)
            if not earlier:
                try:
                    answer = await dispatch(self._services, update)
                    break
                except StoreUnavailableError as error:
                    self._store_trouble.report(f"{error}; trying again")
                    await asyncio.sleep(_RETRY_SECONDS)
            if query and not told and self._store_trouble.cause:
                told = True
                with speaking(who_is(query.from_user).language or "ru"):
                    self.tasks.start(self._answer(query.id, PopUp(store_down_text(), alert=True)))
        if query and not told:
            self.tasks.start(self._answer(query.id, answer or PopUp()))

    async def _answer(self, query: str, answer: PopUp) -> None:
        text = answer.text and answer.text[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH]
        for wait in (0.2, 1, 0):
            try:
                await self._services.bot.answer_callback_query(query, text, answer.alert or None, answer.url)
                return
            except BadRequest:
                return  # too old, or already answered
            except TelegramError:
                await asyncio.sleep(wait)


def _trimmed(data: dict[str, object]) -> dict[str, object]:
    """A press comes with its whole message, whose keyboard and entities are costly to parse."""
    query = data.get("callback_query")
    if isinstance(query, dict) and isinstance(message := query.get("message"), dict):
        if _is_forged(query.get("data", ""), message):
            query["data"] = ""
        for unused in ("reply_markup", "entities", "caption_entities", "from", "text", "caption"):
            message.pop(unused, None)
    return data


def _is_forged(data: str, message: dict[str, Any]) -> bool:
    """Whether a group's message has no button of this kind: its handler might rewrite a result that all rely on.

    A table's buttons rewrite nothing, and come and go too fast for this.
    """
    kind = data.partition(":")[0] + ":"
    if kind == "t:" or message["chat"]["id"] > 0 or not message["date"]:
        return False
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    return not any(button.get("callback_data", "").startswith(kind) for row in rows for button in row)
