"""Choosing the language of a chat."""

from bot.display.i18n import _, speaking
from bot.tables.commands import SYSTEM, SetTableLanguage
from bot.tables.model import Language
from bot.tables.refusals import Why, require
from bot.telegram.page import Button, Page
from bot.telegram.request import Request

_LANGUAGES: dict[str, Language | None] = {"ru": "ru", "en": "en", "auto": None}


async def language(request: Request) -> None:
    if (word := request.text.lower()) in _LANGUAGES:
        await _set_language(request, _LANGUAGES[word])
        request.reply(_language_set, speaking=await request.chat_language())
    else:
        buttons = [Button("Русский", "l:ru"), Button("English", "l:en"), Button(_("Automatic"), "l:auto")]
        request.reply(Page(_("Which language should I speak in this chat?"), [buttons]))


async def pressed(request: Request) -> None:
    require(request.text in _LANGUAGES, Why.STALE)
    await _set_language(request, _LANGUAGES[request.text])
    with speaking(await request.chat_language()):
        request.edit(_language_set)


async def _language_set() -> Page:
    return Page(_("I will speak English here."))


async def _set_language(request: Request, chosen: Language | None) -> None:
    directory, user, spoken = request.services.directory, request.who.id, chosen or request.who.language or "ru"
    if request.room.private:
        await directory.set_language(user, chosen, spoken)
        return
    await directory.change_room(request.room, lambda state: setattr(state, "language", chosen))
    for found in await directory.tables_at(request.room):
        opener = next((seat.language for seat in found.table.seats if seat.user == found.table.opener), spoken)
        await request.services.tables.execute(
            found.table.id, SYSTEM, SetTableLanguage(chosen or opener), request.update
        )
