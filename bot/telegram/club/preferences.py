"""/settings: what a person chooses for himself, at every table."""

from pydantic import ValidationError

from bot.display.i18n import _, pgettext
from bot.display.text import paragraphs
from bot.tables.commands import SYSTEM, SetPreferences
from bot.tables.model import Preferences
from bot.tables.refusals import RefusedError, Why, require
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
    try:
        chosen = Preferences.model_validate(dict((await services.directory.account(user)).preferences) | {name: value})
    except ValidationError:
        raise RefusedError(Why.STALE) from None
    await services.directory.change_account(user, lambda account: setattr(account, "preferences", chosen))
    for each in await services.directory.tables_of(user):
        if not each.table.superseded:
            await services.tables.execute(each.table.id, SYSTEM, SetPreferences(user, chosen))
    request.edit(await _page(request))
    return None


async def _page(request: Request) -> Page:
    chosen = dict((await request.services.directory.account(request.who.id)).preferences)
    if chosen["hints"] is None:
        chosen["hints"] = await request.services.seating.is_novice(request.who.id)
    options: dict[str, dict[object, str]] = {
        "outline_suits": {False: _("Filled suits"), True: _("Outlined: ♤ ♧")},
        "hints": {True: _("With hints"), False: _("No hints")},
        "speed": {
            "slow": pgettext("speed", "Slow"),
            "normal": pgettext("speed", "Normal"),
            "fast": pgettext("speed", "Fast"),
        },
        "auto_play": {False: _("I play every card"), True: _("Play my only card")},
    }
    rows = [
        [Button("✓ " * (chosen[name] == value) + label, f"o:{name}:{value}") for value, label in values.items()]
        for name, values in options.items()
    ]
    text = [
        _("<b>Suits.</b> Outlined spades and clubs are easier to see on a dark theme."),
        _("<b>Hints</b> explain each decision in a line."),
        _("<b>The computers' speed.</b> A table goes at the speed of its slowest player."),
        _(
            "<b>Your only legal card</b> can be played for you, once I have timed three of your moves. It takes as "
            "long as you usually do, so nobody can tell, and is never played while you are away."
        ),
    ]
    return Page(paragraphs(text), rows)
