"""The pulka, the settlement, and the explanations of their figures."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.display import terms
from bot.display.deal_working import explain_deal
from bot.display.i18n import _
from bot.display.names import html_names, plain_names
from bot.display.options import deal_count
from bot.display.results import column_names
from bot.display.settlement import debt_lines, result_notes, verdict_lines
from bot.display.settlement_working import settlement_working
from bot.miniapp.screens.menus import higher_targets
from bot.miniapp.screens.notices import own, vote_blocks
from bot.miniapp.screens.parts import Json, block, control, opener, panel, plain, plain_lines
from bot.study.scored_deals import ScoredDeal
from bot.tables import commands
from bot.tables.view import GameView, TableView
from engine.records.record import Record
from engine.records.replay import running_sheets
from engine.score.sheet import Sheet, whole


def settlement_panel(view: TableView, game: GameView) -> Json:
    view, lineup, stake = own(view), view.lineup, view.rules.stake
    names, parts = html_names(lineup.everyone), lineup.portions(game.totals.sheet, view.rules)
    places = [
        {
            "name": plain_names(lineup.everyone)[place],
            "figure": terms.whists(part.whole, signed=True),
            "note": " · ".join(result_notes(view, game, place, part.whole)),
            "first": part.exact == max(each.exact for each in parts) > 0,
        }
        for place, part in sorted(enumerate(parts), key=lambda each: -each[1].exact)
    ]
    ready = ", ".join(plain_names(view.seats)[seat] for seat in game.rematch) if stake else ""
    waiting = [_("Ready for a rematch: {names}. With a stake, each player taps.").format(names=ready)] if ready else []
    blocks = [
        block(lines=plain_lines(*verdict_lines(view, game, names)), places=places),
        block(lines=plain_lines(*debt_lines(view, game, names))),
        block([opener(_("The pulka"), "pulka"), opener(_("The working"), "working")]),
        block([opener("🎯 " + _("My mistakes"), f"costly_{view.id}")] if game.deals and view.seat is not None else ()),
        *vote_blocks(view, game),
        block(
            (control(_("Rematch"), each, style="primary") for each in view.allowed(commands.AskRematch)), lines=waiting
        ),
        block(() if game.votes else higher_targets(view)),
        block([opener(_("Finish with real cards"), f"offline_{view.id}")] * view.movable),
    ]
    return panel("settlement", f"{_('Settlement')} · {deal_count(game.deals)}", blocks)


def pulka_panel(view: TableView, record: Record) -> Json:
    deals = len(record.deals)
    last = [opener(_("❓ Why, deal {number}").format(number=deals), f"why {deals}")] if deals else []
    blocks = [block([*last, opener(_("The working"), "working")])]
    sheet = paper_sheet(view, running_sheets(record), "why ")
    return panel("pulka", f"{_('The pulka')} · {deal_count(deals)}", blocks, sheet=sheet)


def paper_sheet(view: TableView, sheets: Sequence[Sheet], why: str) -> Json:
    """`why` and a deal's number name the panel that a figure leads to."""
    seats, balances = range(len(view.seats)), whole(sheets[-1].results(view.rules))
    sheets = list(map(view.lineup.widened, sheets))
    sectors = [
        {
            "name": name,
            "mountain": _figures(sheet.mountain[seat] for sheet in sheets),
            "pool": _figures(sheet.pool[seat] for sheet in sheets),
            "whists": [_figures(sheet.whists[seat][on] for sheet in sheets) for on in seats],
            "balance": terms.number(balances[seat], signed=True),
        }
        for seat, name in enumerate(column_names(view, plain_names(view.lineup.everyone)))
    ]
    return {"target": view.rules.target, "me": view.seat, "sectors": sectors, "why": why}


def _figures(totals: Iterable[Fraction]) -> list[Json]:
    """A figure is written only when the total changes."""
    found = list(totals)
    changes = (deal for deal in range(len(found)) if found[deal] != (found[deal - 1] if deal else 0))
    return [{"text": terms.number(found[deal]), "deal": deal, "fresh": deal == len(found) - 1} for deal in changes]


def why_panel(view: TableView, scored: ScoredDeal) -> Json:
    why = explain_deal(view.in_deal(scored.number), scored)
    review = _("🔍 Review deal {number}").format(number=scored.number)
    blocks = [
        block(lines=plain_lines(*why.notes)),
        *(block(title=plain(entry.title), lines=plain_lines(*entry.steps)) for entry in why.entries),
        block(
            [opener(review, f"review_{view.id}_{scored.number}")] * view.reviewable,
            lines=plain_lines(why.bombs),
        ),
    ]
    return panel(f"why {scored.number}", plain(why.title), blocks, back=not (view.practice or view.boards) and "pulka")


def working_panel(view: TableView) -> Json:
    assert view.game
    steps = settlement_working(view, view.game.totals.sheet)
    blocks = (block(title=plain(step.title), lines=plain_lines(*step.lines)) for step in steps)
    return panel("working", _("The working"), blocks, back=not view.practice and "pulka")
