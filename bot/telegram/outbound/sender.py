"""One call to Telegram for a page."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any

from telegram import Bot, InlineKeyboardMarkup, InputMediaPhoto, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import RetryAfter, TelegramError

from bot.runtime import metrics
from bot.tables.model import Room
from bot.telegram.outbound.failures import DeliveryError, Failure
from bot.telegram.outbound.send_budget import SendBudget, Ticket
from bot.telegram.page import MAX_CAPTION, Button, Page, visible_length


class Sender:
    """The caller has taken a turn from the send budget for each call."""

    def __init__(self, bot: Bot, budget: SendBudget) -> None:
        self._bot, self._budget = bot, budget

    async def send(self, room: Room, page: Page) -> int:
        """The new message's id. A picture that is forbidden, or whose caption is too long, leaves the text alone."""
        chat, where = room.id, _where(room)
        if page.photo:
            fits = visible_length(page.text) <= MAX_CAPTION
            try:
                async with self._calling(chat):
                    sent = await self._bot.send_photo(
                        chat,
                        page.photo,
                        caption=page.text if fits else None,
                        parse_mode=ParseMode.HTML,
                        reply_markup=_keyboard(page) if fits else None,
                        **where,
                    )
                if fits:
                    return sent.message_id
            except DeliveryError as error:
                if error.failure not in (Failure.NO_MEDIA, Failure.REJECTED):
                    raise
            await self._budget.turn(Ticket(chat))
        async with self._calling(chat):
            if page.document:
                name, content = page.document
                sent = await self._bot.send_document(
                    chat, content, page.text, parse_mode=ParseMode.HTML, filename=name, **where
                )
                return sent.message_id
            raw = await self._write_text("sendMessage", page, chat_id=chat, **where)
        return int(raw["message_id"])

    async def edit(self, chat: int, message: int, page: Page) -> None:
        """A page without a picture can replace only a text."""
        async with self._calling(chat):
            if page.photo:
                media = InputMediaPhoto(page.photo, page.text, ParseMode.HTML)
                await self._bot.edit_message_media(media, chat, message, reply_markup=_keyboard(page))
            else:
                await self._write_text("editMessageText", page, chat_id=chat, message_id=message)

    async def delete(self, chat: int, message: int, stub: Page) -> None:
        """After 48 hours a message can only be edited, so then `stub` takes the place of its text and buttons."""
        try:
            async with self._calling(chat):
                await self._bot.delete_message(chat, message)
        except DeliveryError as error:
            if error.failure is not Failure.TOO_OLD:
                raise
            await self._budget.turn(Ticket(chat))
            await self.edit(chat, message, stub)

    async def _write_text(self, method: str, page: Page, **where: object) -> Any:
        """Raw, since the library's objects for a keyboard and for the message that comes back were a third of a tap."""
        text = {"text": page.text, "parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
        return await self._bot.do_api_request(method, where | text | {"reply_markup": _raw_keyboard(page)})

    @asynccontextmanager
    async def _calling(self, chat: int) -> AsyncIterator[None]:
        try:
            async with self._budget.window.place():
                yield
        except TelegramError as error:
            if "message is not modified" in error.message.lower():
                metrics.CALLS.labels("unchanged").inc()
                return
            if isinstance(error, RetryAfter):
                await self._budget.hold(chat, retry_seconds(error))
            failed = DeliveryError.of(error)
            metrics.CALLS.labels(failed.failure).inc()
            raise failed from None
        metrics.CALLS.labels("done").inc()


def _where(room: Room) -> dict[str, Any]:
    """Only a reply leads into a channel post's comments."""
    if room.thread and not room.private:
        return {"reply_parameters": ReplyParameters(room.thread, allow_sending_without_reply=True)}
    return {"message_thread_id": room.topic or room.thread}


def retry_seconds(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _raw_keyboard(page: Page) -> dict[str, Any] | None:
    def fields(button: Button) -> dict[str, object]:
        app = button.app and {"url": button.app}
        optional = (("callback_data", button.data), ("url", button.url), ("style", button.style), ("web_app", app))
        return {"text": button.text, **{name: value for name, value in optional if value}}

    rows = [[fields(button) for button in row] for row in page.rows if row]
    return {"inline_keyboard": rows} if rows else None


def _keyboard(page: Page) -> InlineKeyboardMarkup | None:
    raw = _raw_keyboard(page)
    return InlineKeyboardMarkup.de_json(raw) if raw else None
