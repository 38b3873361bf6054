"""What a player types under his hand is said at his table, unless it might be meant for the bot alone."""

import re
from collections.abc import Sequence
from functools import partial

from bot.display.i18n import _, speaking
from bot.display.names import as_html
from bot.display.table_label import labelled
from bot.tables import commands
from bot.tables.commands.talk import LONGEST_REMARK
from bot.tables.document import TableDocument
from bot.tables.events import Event
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import new_token
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.table.button_data import PassOn, button
from bot.telegram.table.state import Unsent, chat_state

# A false alarm costs one tap, and a miss gives a hand away, so these are generous.
_CARDS = re.compile(
    r"[♠♣♦♥♤♧♢♡]"
    r"|\b(?:пик|треф|крест|буб|черв|вин[иея]\b|козыр|бескоз|туз|корол|дам(?:[аыуе]|ой|ами)?\b|валет|вальт|марьяж"
    r"|десят|девят|восьм[её]р|сем[её]р|ренонс|бланк|синглет|снес|снос|масть|масти"
    r"|spade|club|diamond|heart|trump|ace|king|queen|jack|singleton|void|discard|(?:ten|nine|eight|seven)s?\b)"
    r"|\b(?:10|[6-9вдктtjqka])+\s?(?:[птбчscdh]|бк|nt)\b"
    r"|\b[птбчscdh](?:10|[789вдктtjqka])+\b"
    r"|\b(?:(?:10|[789вдктjqka])[\s,]*){2,}\b",
    re.IGNORECASE,
)
_ANSWER = re.compile(
    r"\W*(?:я\s+|i\s+)?(?:\d+|пас\w*|вист\w*|пол\s?виста|здесь|мизер|да|нет|вт[её]мную|в\s?светлую|стоп|помощь|карты"
    r"|pass|whist|half(?:.whist)?|hold|mis[eè]re|yes|no|open|closed|stop|help|hand)\W*",
    re.IGNORECASE,
)


async def heard(request: Request) -> bool:
    """False if the person plays at no table with others, and the text is therefore not talk."""
    user, text = request.who.id, request.text
    seated = await request.services.directory.tables_of(user)
    tables = [each for each in seated if commands.Say().allowed(each.table, each.table.seat_of(user))]
    if not tables or text.startswith("/"):
        return False
    require(len(text) <= LONGEST_REMARK, Why.TOO_LONG)
    under = [
        each for each in tables if request.replied_to and chat_state(each).screen(user).message == request.replied_to
    ]
    tables = under or tables
    for_the_bot = _ANSWER.fullmatch(text) or (request.replied_to and not under)
    if len(tables) > 1 or for_the_bot or _CARDS.search(text):
        await _ask(request, tables)
    elif request.services.replies.allows(tables[0].table.room.id, user):
        await request.execute(tables[0].table.id, commands.Say(text))
    else:
        request.reply(Page(_("That was not passed on: the group takes only so many messages. Try again in a moment.")))
    return True


async def _ask(request: Request, tables: Sequence[TableDocument]) -> None:
    unsent = Unsent(token=new_token(), text=request.text)

    def keep(document: TableDocument, events: Sequence[Event]) -> None:
        if (seat := document.table.seat_of(request.who.id)) is not None:
            chat_state(document).unsent[seat] = unsent

    rows = []
    for table in (each.table for each in tables):
        await request.services.tables.amend(table.id, keep)
        label = labelled(table.number, _("Say it in “{group}”").format(group=table.room.title[:30]))
        label = _("Say it at the table") if table.duplicate else label
        rows.append([button(table.id, label, PassOn(unsent.token, True))])
    rows.append([button(tables[0].table.id, _("Do not pass it on"), PassOn(unsent.token, False))])
    question = _("Shall I pass this on? The whole table will read it. Moves are made with the buttons under your hand.")
    request.reply(Page(f"{question}\n<blockquote>{as_html(request.text)}</blockquote>", rows))


async def answered(request: Request, document: TableDocument, answer: PassOn) -> PopUp | None:
    seat, table = document.table.seat_of(request.who.id), document.table
    unsent = None if seat is None else chat_state(document).unsent.get(seat)
    if seat is None or not unsent or unsent.token != answer.token or not request.room.private:
        raise RefusedError(Why.STALE)
    with speaking(await request.own_language()):
        if answer.yes and not request.services.replies.allows(table.room.id, request.who.id):
            return too_fast()
        await request.execute(
            table.id, commands.Say(unsent.text) if answer.yes else commands.Tick(), partial(_drop, seat)
        )
        request.edit(Page(_("Passed on.") if answer.yes else _("Not passed on.")))
    return None


def _drop(seat: int, document: TableDocument, events: Sequence[Event]) -> None:
    chat_state(document).unsent.pop(seat, None)
