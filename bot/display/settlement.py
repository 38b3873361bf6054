"""The pulka and the settlement, in figures and as a picture."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.display import pictures, terms
from bot.display.i18n import _, ngettext
from bot.display.names import html_names, plain_names
from bot.display.options import headline
from bot.display.text import lines, paragraphs
from bot.tables.view import GameView, TableView
from engine.records.record import DealRecord
from engine.score.sheet import Sheet, money, payments, whole


def settlement_text(view: TableView, game: GameView, final: bool) -> str:
    names, sheet, rules = html_names(view.seats), game.totals.sheet, view.rules
    results = sheet.results(rules)
    rounded, amounts = whole(results), money(results, rules.stake)
    players = []
    for seat in sorted(range(len(names)), key=lambda seat: -results[seat]):
        cash = f" ({terms.number(amounts[seat], signed=True)})" if rules.stake else ""
        whists = ", ".join(f"{terms.number(row)} → {names[on]}" for on, row in enumerate(sheet.whists[seat]) if row)
        columns = _("pool {pool}, mountain {mountain}").format(
            pool=terms.number(sheet.pool[seat]), mountain=terms.number(sheet.mountain[seat])
        )
        players.append(f"<b>{names[seat]}: {terms.whists(rounded[seat], signed=True)}</b>{cash}")
        players.append(f"{columns}; " + _("whists {written}").format(written=whists) if whists else columns)
    transfers = [
        f"{names[payer]} → {names[payee]}: {terms.number(amount)}" for payer, payee, amount in payments(amounts)
    ]
    deals = ngettext("{count} deal", "{count} deals", game.deals).format(count=game.deals)
    title = "🏁 <b>" + _("Settlement") + "</b>" if final else "<b>" + _("The pulka") + "</b>"
    return paragraphs(
        [f"{title} · {deals}", lines(*players), lines(_("Who pays whom:"), *transfers) if final and transfers else None]
    )


def pulka_caption(view: TableView, final: bool) -> str:
    assert view.game
    return lines(f"🃏 {headline(view.rules, view.tempo)}", settlement_text(view, view.game, final))


def pulka_picture(view: TableView, deals: Iterable[DealRecord], final: bool) -> bytes:
    """Slow, so call it off the event loop."""
    sheets = [Sheet.blank(len(view.seats))]
    for deal in deals:
        sheets.append(sheets[-1].plus(written.entry for written in deal.entries or ()))
    drawn = _drawn(view, sheets)
    return pictures.draw_final_pulka(drawn, _("Balance, deal by deal")) if final else pictures.draw_pulka(drawn)


def _drawn(view: TableView, sheets: Sequence[Sheet]) -> pictures.PulkaPicture:
    seats, balances = range(len(view.seats)), [whole(sheet.results(view.rules)) for sheet in sheets]
    sectors = tuple(
        pictures.Sector(
            name=name,
            seat_label=_("Player {number}").format(number=seat + 1),
            mountain=_running(sheet.mountain[seat] for sheet in sheets),
            pool=_running(sheet.pool[seat] for sheet in sheets),
            whists=tuple(_running(sheet.whists[seat][on] for sheet in sheets) for on in seats),
            balance=balances[-1][seat],
            history=tuple(balance[seat] for balance in balances[1:]),
        )
        for seat, name in enumerate(plain_names(view.seats))
    )
    return pictures.PulkaPicture(sectors, view.rules.target, _("mountain"), _("pool"), headline(view.rules, view.tempo))


def _running(totals: Iterable[Fraction]) -> tuple[Fraction, ...]:
    """A figure is written only when the total changes."""
    written = [Fraction()]
    for total in totals:
        if total != written[-1]:
            written.append(total)
    return tuple(written[1:])
