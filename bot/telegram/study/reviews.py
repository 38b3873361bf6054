"""The 🔍 button under a deal's result, and those of reviews from before they were a dialog."""

import re

from bot.tables.refusals import RefusedError, Why
from bot.telegram.request import PopUp, Request
from bot.telegram.study import dialogs

_PRESS = re.compile(r"([\w-]+):(\d{1,5})(?::(\d{1,2}))?", re.ASCII)  # a table, a deal, and within a review a trick


async def pressed(request: Request) -> PopUp | None:
    if not (data := _PRESS.fullmatch(request.text)):
        raise RefusedError(Why.STALE)
    table_id, number, trick = data.groups()
    return await dialogs.go(request, f"review_{table_id}_{number}" + (f"-t{trick}" if trick else ""), anew=not trick)
