"""/help, and /start with the links that lead to it."""

from bot.club.seating import FIRST_TARGET, USUAL_TARGET
from bot.dialogs.routes import dialog_at
from bot.display.i18n import _
from bot.store.base import NO_LIMIT, Budget
from bot.telegram.about import screens
from bot.telegram.about.solo import SoloChoice
from bot.telegram.club import paper, preferences
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.study import dialogs, problems
from bot.telegram.table import live_messages, lobby, seats, talk

_GREETING_SECONDS = 10


async def help_(request: Request) -> None:
    request.reply(screens.help_page(request.room.private, request.services.bot_link))


async def greet(request: Request) -> None:
    """Once, though the link that adds the bot to a group sends /start there too; and not into a running game."""
    services, room = request.services, request.room
    (wait,), _shared = await services.documents.store.take([Budget(f"greeting:{room.id}", _GREETING_SECONDS)], NO_LIMIT)
    found = await services.directory.table_at(room)
    if not wait and (request.typed or not (found and found.table.active)):
        request.reply(screens.greeting_page(services.bot_link))


async def start(request: Request) -> None:
    verb, _separator, table_id = request.text.partition("_")
    if not request.room.private:
        await greet(request)
    elif dialog_at(request.text):
        await dialogs.open_dialog(request, request.text)
    elif verb == "join":
        await seats.join_by_link(request, table_id)
    elif verb == "table" and (card_table := request.services.card_table) and table_id.isalnum():
        request.reply(Page(_("The card table opens from here."), [[card_table.button(table_id, private=True)]]))
    elif verb == "settings":
        await preferences.settings(request)
    elif verb == "hand":
        await live_messages.my_cards(request)
    elif await _is_playing(request):
        await live_messages.hand(request)
    else:
        request.reply(screens.welcome_page(request.services.bot_link))


async def private_text(request: Request) -> None:
    if await paper.heard(request):
        return
    if not (await problems.heard(request) or await talk.heard(request) or await problems.pasted(request)):
        await help_(request)


async def group_reply(request: Request) -> None:
    if not (await paper.heard(request) or await problems.heard(request)):
        await lobby.reply_typed(request)


async def solo_pressed(request: Request) -> PopUp | None:
    """The choices live in the buttons' data, until Play opens the table with them."""
    if chosen := SoloChoice.read(request.text):
        request.edit(chosen.page())
        return None
    novice = await request.services.seating.is_novice(request.who.id)
    return None if request.reply(SoloChoice(FIRST_TARGET if novice else USUAL_TARGET).page()) else too_fast()


async def _is_playing(request: Request) -> bool:
    return any(each.table.under_way for each in await request.services.directory.games_of(request.who.id))
