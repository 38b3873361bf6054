"""A finished deal's message, and the pages that explain its entries and the settlement."""

from collections.abc import Sequence

from bot.display.deal_working import explain_deal
from bot.display.i18n import _
from bot.display.options import deal_count
from bot.display.results import bomb_lines, ending, hash_line, last_tricks, result_brief, seat_names
from bot.display.settlement_working import settlement_working
from bot.display.table_label import labelled
from bot.display.text import lines, paragraphs
from bot.study.scored_deals import ScoredDeal
from bot.tables.model import Summary
from bot.tables.view import TableView
from bot.telegram.dialog_pages import dialog_button
from bot.telegram.page import Button, Page
from engine.score.series import BombNews
from engine.score.sheet import Sheet


def review_button(table_id: str, number: int) -> Button:
    return Button(_("🔍 Review deal {number}").format(number=number), f"r:{table_id}:{number}")


def why_button(table_id: str, number: int) -> Button:
    """Like `working_button`, it never edits the message that it stands under."""
    return Button(_("❓ Why, deal {number}").format(number=number), f"w:why:{table_id}:{number}")


def working_button(table_id: str, deals: int) -> Button:
    """For the sheet as it stood after that many deals."""
    return Button("🧮 " + _("The working"), f"w:working:{table_id}:{deals}")


def costly_button(table_id: str) -> Button:
    return dialog_button("🎯 " + _("My mistakes"), f"costly_{table_id}")


def result_page(view: TableView, summary: Summary, bombs: Sequence[BombNews] = ()) -> Page:
    """The message in which the deck's hash was published does not outlast the deal, so this one keeps the hash."""
    names, number = seat_names(view), summary.number
    folded = lines(last_tricks(summary, names), hash_line(number, summary.record.hash or ""))
    text = paragraphs(
        [lines(labelled(view.number, result_brief(view, summary)), bomb_lines(bombs, names)), ending(summary, names)]
    )
    buttons = [review_button(view.id, number), why_button(view.id, number)]
    return Page(lines(text, f"<blockquote expandable>{folded}</blockquote>"), [buttons])


def why_page(view: TableView, scored: ScoredDeal) -> Page:
    why = explain_deal(view, scored)
    entries = (entry.paragraph for entry in why.entries)
    return Page(paragraphs([lines(f"❓ <b>{labelled(view.number, why.title)}</b>", *why.notes), *entries, why.bombs]))


def working_page(view: TableView, sheet: Sheet, deals: int) -> Page:
    title = "🧮 <b>" + labelled(view.number, _("The working")) + f"</b> · {deal_count(deals)}"
    steps = (step.paragraph for step in settlement_working(view, sheet))
    return Page(paragraphs([title, *steps]))
