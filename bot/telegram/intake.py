"""Takes updates in: side by side, but in order for each chat and each person, and again while the store is down."""

import asyncio
import logging
from collections import OrderedDict

from telegram import Update
from telegram.constants import CallbackQueryLimit
from telegram.error import BadRequest, TelegramError

from bot.screens.i18n import speaking
from bot.screens.refusals import store_down_text
from bot.store.base import StoreUnavailableError
from bot.telegram.dispatch import dispatch, who_is
from bot.telegram.logs import Trouble
from bot.telegram.request import Answer, Services
from bot.telegram.tasks import Tasks

log = logging.getLogger(__name__)
_REMEMBERED = 2000
_RETRY_SECONDS = 0.5


class Intake:
    def __init__(self, services: Services, store_trouble: Trouble) -> None:
        self._services, self._store_trouble = services, store_trouble
        self._recent: OrderedDict[int, asyncio.Task[None]] = OrderedDict()
        self._latest: dict[int, asyncio.Task[None]] = {}  # by chat or person
        self.tasks = Tasks()

    def take(self, data: dict[str, object]) -> asyncio.Task[None]:
        """The task ends when the update's effect is stored, and only then may Telegram be told that it arrived."""
        number = data["update_id"]
        assert isinstance(number, int)
        if number in self._recent:
            return self._recent[number]
        try:
            update = Update.de_json(_trimmed(data), self._services.bot)
        except Exception:
            log.exception("Update %s cannot be read, and is skipped", number)
            update = Update(number)
        owners = {owner.id for owner in (update.effective_chat, update.effective_user) if owner}
        task = self.tasks.start(self._handle(update, {self._latest[key] for key in owners if key in self._latest}))
        self._latest |= dict.fromkeys(owners, task)
        task.add_done_callback(lambda done: [self._latest.pop(key) for key in owners if self._latest.get(key) is done])
        self._recent[number] = task
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return task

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
                    self.tasks.start(self._answer(query.id, Answer(store_down_text(), alert=True)))
        if query and not told:
            self.tasks.start(self._answer(query.id, answer or Answer()))

    async def _answer(self, query: str, answer: Answer) -> None:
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
    """A press comes with its whole message, whose keyboard and entities are costly to parse and never used."""
    query = data.get("callback_query")
    if isinstance(query, dict) and isinstance(message := query.get("message"), dict):
        for unused in ("reply_markup", "entities", "caption_entities", "from", "text", "caption"):
            message.pop(unused, None)
    return data
