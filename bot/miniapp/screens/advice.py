"""The best moves of a turn, each a tap away from being made."""

from collections.abc import Sequence

from bot.display import prompts, terms
from bot.display.advice import grounds, move_words
from bot.display.i18n import _
from bot.miniapp.screens.parts import Json, bare, block, control, panel, plain
from bot.tables import commands
from bot.tables.view import DealView
from engine.analysis.appraisal import Appraisal
from engine.moves import CONCEDE, Verb


def advice_panel(deal: DealView, best: Sequence[Appraisal]) -> Json:
    def offered(each: Appraisal) -> Json:
        move = each.move
        free = move.verb is Verb.LOOK
        grave = move == CONCEDE or (move.bid and move.bid.contract.misere)
        return control(
            bare(move_words(move)),
            commands.MakeFreeMove(deal.number, move) if free else commands.MakeMove(deal.turn, move),
            note=bare(terms.capital(grounds(deal.cards, each))),
            style="primary" if each is best[0] else None,
            ask=grave and plain(prompts.confirmation(move)).removeprefix("❗ "),
        )

    told = _("From the cards that you can see. A tap makes the move.") if best else _("I have no advice here.")
    return panel("hint", _("💡 Advice"), [block(map(offered, best), lines=[told], layout="list")])
