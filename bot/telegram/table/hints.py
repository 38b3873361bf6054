"""/hint, and its button under a hand."""

from html import escape

from bot.display.advice import advice_lines
from bot.display.i18n import _, speaking
from bot.display.text import length, lines
from bot.study.hints import best_moves
from bot.tables.refusals import Why, require
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.telegram.page import MAX_POP_UP, Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.table.addressee import table_meant


async def hint(request: Request) -> None:
    """In private it means the game that waits for him, if he has several."""
    if request.room.private:
        tables = [each.table for each in await request.services.directory.attended_by(request.who.id)]
    else:
        tables = [(await table_meant(request)).table]
    playing = [table for table in tables if table.stage == "playing" and table.seat_of(request.who.id) is not None]
    require(playing, Why.NO_HAND)
    table = max(
        playing,
        key=lambda each: (each.casual, each.deal.actor == each.seat_of(request.who.id), each.turn.began),
    )
    best, *others = (escape(line, quote=False) for line in await _advice(request, table))
    with speaking(own := await request.own_language()):
        request.reply(Page(lines(f"💡 <b>{best}</b>", *others)), request.home, own)


async def hint_pressed(request: Request, table: Table) -> PopUp:
    """A pop-up leaves the hand where it is."""
    with speaking(await request.own_language()):
        if not request.services.replies.allows(request.who.id, request.who.id):
            return too_fast()
    best, *others = await _advice(request, table)
    text = f"💡 {best}"
    for line in others:
        if length(longer := f"{text}\n\n{line}") > MAX_POP_UP:
            break
        text = longer
    return PopUp(text, alert=True)


async def _advice(request: Request, table: Table) -> list[str]:
    view = view_of(table, table.seat_of(request.who.id))
    found = await best_moves(request.services.workers, view)
    assert view.game and view.game.deal
    with speaking(view.language):
        return advice_lines(view.game.deal.cards, found) or [_("I have no advice here.")]
