"""/debts, and a new debt typed after it."""

from bot.dialogs.debts.entering import take_line
from bot.telegram.request import Request
from bot.telegram.study.dialogs import caller_of, open_dialog


async def debts(request: Request) -> None:
    address = "debts"
    if request.text.strip():
        request.require_person()
        address = await take_line(caller_of(request), request.text)
    await open_dialog(request, address)
