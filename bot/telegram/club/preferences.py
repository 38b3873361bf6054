"""/settings: what a person chooses for himself, at every table."""

from bot.display.i18n import _
from bot.display.preferences import preference_choices
from bot.display.text import paragraphs
from bot.tables.refusals import Why, require
from bot.telegram.page import Button, Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.table.live_messages import bury_hands


async def settings(request: Request) -> None:
    if request.room.private:
        request.reply(await _page(request))
    else:
        link = Button(_("⚙️ Settings"), url=f"{request.services.bot_link}?start=settings")
        request.reply(Page(_("Settings are each player's own, so they are in our private chat."), [[link]]))


async def pressed(request: Request) -> PopUp | None:
    require(request.room.private, Why.STALE)
    services, user, (name, _colon, value) = request.services, request.who.id, request.text.partition(":")
    if not name:
        await bury_hands(services, user)
        return None if request.reply(await _page(request)) else too_fast()
    await services.directory.set_preference(user, name, value)
    request.edit(await _page(request))
    return None


async def _page(request: Request) -> Page:
    chosen = dict((await request.services.directory.account(request.who.id)).preferences)
    if chosen["hints"] is None:
        chosen["hints"] = await request.services.seating.is_novice(request.who.id)
    choices = {name: preference_choices()[name] for name in ("outline_suits", "hints", "speed", "auto_play")}
    rows = [
        [Button("✓ " * (chosen[name] == value) + label, f"o:{name}:{value}") for value, label in choice.values.items()]
        for name, choice in choices.items()
    ]
    return Page(paragraphs(f"<b>{choice.title}.</b> {choice.explanation}" for choice in choices.values()), rows)
