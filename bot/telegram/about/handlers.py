"""/help, and /start with the links that lead to it."""

import re

from bot.telegram.about import screens
from bot.telegram.request import Request
from bot.telegram.study import problems, reviews
from bot.telegram.table import live_messages, slash_commands

_REVIEW_LINK = re.compile(r"review_([\w-]+)_(\d{1,5})", re.ASCII)


async def help_(request: Request) -> None:
    request.reply(screens.help_page(request.room.private, request.services.bot_link))


async def start(request: Request) -> None:
    verb, _separator, table_id = request.text.partition("_")
    if not request.room.private:
        await help_(request)
    elif review := _REVIEW_LINK.fullmatch(request.text):
        await reviews.open_by_link(request, review[1], int(review[2]))
    elif verb == "join":
        await slash_commands.join_by_link(request, table_id)
    elif verb == "hand" or await _is_playing(request):
        await live_messages.hand(request)
    else:
        request.reply(screens.welcome_page(request.services.bot_link))


async def private_text(request: Request) -> None:
    await problems.pasted(request, screens.help_page(True, request.services.bot_link))


async def _is_playing(request: Request) -> bool:
    return any(each.table.stage == "playing" for each in await request.services.directory.tables_of(request.who.id))
