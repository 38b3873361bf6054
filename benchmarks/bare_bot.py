"""The yardstick: a python-telegram-bot handler that answers a press and edits four screens, with no game or store.

    python benchmarks/bare_bot.py httpx|aiohttp SCREENS.json

The file gives, for each table's id, the chat, message, text and keyboard of each of its screens.
"""

import asyncio
import json
import os
import sys
from itertools import count
from pathlib import Path

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, Update
from telegram.ext import Application, CallbackQueryHandler

from bot.telegram.outbound.transport import Transport

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


def main(transport: str, file: str) -> None:
    tables, serials = json.loads(Path(file).read_text()), count()
    url = os.environ["TELEGRAM_API_URL"]

    async def edit(chat: int, message: int, text: str, rows: list) -> None:
        buttons = [[InlineKeyboardButton(t, link, data, style=style) for t, data, link, style in row] for row in rows]
        await app.bot.edit_message_text(
            f"{text} {os.getpid()}.{next(serials)}",
            chat,
            message,
            parse_mode="HTML",
            reply_markup=InlineKeyboardMarkup(buttons),
            link_preview_options=NO_PREVIEW,
        )

    async def pressed(update: Update, context: object) -> None:
        screens = tables[update.callback_query.data.split(":")[1]]
        await asyncio.gather(update.callback_query.answer(), *(edit(*screen) for screen in screens))

    async def started(app: Application) -> None:
        print("The bare bot is running", flush=True)

    builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"]).base_url(f"{url}/bot")
    if transport == "aiohttp":
        builder = builder.request(Transport()).get_updates_request(Transport())
    app = builder.concurrent_updates(True).post_init(started).build()
    app.add_handler(CallbackQueryHandler(pressed))
    app.run_polling()


if __name__ == "__main__":
    main(*sys.argv[1:])
