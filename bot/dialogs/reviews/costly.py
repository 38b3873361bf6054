"""A player's costliest decisions of a game, for him alone."""

from bot.dialogs.frame import Caller, Choice, Dialog, Screen
from bot.dialogs.reviews.access import find_table, reviewer
from bot.dialogs.reviews.retry import retry_address
from bot.display import findings, terms
from bot.display.i18n import _
from bot.display.text import lines, paragraphs
from bot.study.reviews import SEARCHED_DEALS, Costly
from bot.tables.refusals import Why, require
from engine.review.findings import positions


async def _show(caller: Caller, table_id: str) -> Screen:
    """The better moves are not told, so that he can look for them."""
    table = await find_table(caller, table_id)
    require(table.lineup.place_of(caller.who.id) is not None, Why.NOT_SEATED)
    title, deals = "🎯 " + _("Your costliest decisions"), table.series.deals
    found = await reviewer(caller).costliest(table, caller.who.id)
    bounded = None
    if deals > SEARCHED_DEALS:
        bounded = _("Only deals {first}–{last} are searched.").format(first=deals - SEARCHED_DEALS + 1, last=deals)
    if not found:
        return Screen(title, paragraphs(["✅ " + _("No mistakes."), bounded]))
    listed = lines(*(f"{place}. {_line(each)}" for place, each in enumerate(found, 1)))
    queue = [(each.number, each.finding.index) for each in found]
    tries = [
        Choice(
            _("Try no. {number}").format(number=place + 1),
            go=retry_address(table.id, queue[place:]),
            style=None if place else "primary",
            anew=True,
        )
        for place in range(len(found))
    ]
    invitation = _("Each had a better move, on what you could see. Can you find it?")
    return Screen(title, paragraphs([listed, lines(invitation, bounded)]), [tries])


def _line(costly: Costly) -> str:
    finding = costly.finding
    return "{deal}, {stage}: <b>{move}</b> ({price})".format(
        deal=_("Deal {number}").format(number=costly.number),
        stage=findings.stage(positions(costly.deal)[finding.index].board),
        move=findings.short_move(finding.move),
        price=terms.whists(-findings.finding_price(finding)),
    )


COSTLY = Dialog(_show)
