"""`/rules save NAME` and `/rules saved`, in a group."""

from bot.dialogs.rule_sets import at_table
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.request import Request
from bot.telegram.study import dialogs
from bot.telegram.table import lookups
from bot.telegram.table.addressee import table_meant

_SAVE, _LIST = ("save", "сохранить", "сохрани"), ("saved", "sets", "наборы")


async def rules(request: Request) -> None:
    word, _space, name = " ".join(request.text.split()).partition(" ")
    if request.room.private or word.lower() not in _SAVE + _LIST:
        await lookups.rules(request)
    elif word.lower() in _SAVE:
        request.require_person()
        await dialogs.do(request, f"{await _place(request)}_save_{name}")
    else:
        try:
            address = await _place(request)
        except RefusedError:
            address = f"sets_{request.room.id}"
        await dialogs.open_dialog(request, address)


async def _place(request: Request) -> str:
    table = (await table_meant(request)).table
    require(table.active, Why.NO_TABLE)
    return at_table(table.id)
