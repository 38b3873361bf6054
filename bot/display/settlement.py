"""The pulka and the settlement, in figures and as a picture."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.display import pictures, terms
from bot.display.i18n import _
from bot.display.names import html_names, plain_names
from bot.display.options import deal_count, headline
from bot.display.picture_key import picture_key
from bot.display.results import short_names
from bot.display.table_label import labelled
from bot.display.text import lines, paragraphs
from bot.tables.view import GameView, TableView
from engine.score.sheet import Sheet, money, payments, whole

_LONGEST_CAPTION = 1024  # UTF-16 units; counting the markup too errs on the safe side


def settlement_text(view: TableView, game: GameView, final: bool) -> str:
    return _settlement(view, game, final, html_names(view.seats), with_columns=True)


def _settlement(view: TableView, game: GameView, final: bool, names: Sequence[str], with_columns: bool) -> str:
    sheet, stake = game.totals.sheet, view.rules.stake
    reckoning = sheet.reckoning(view.rules)
    results = reckoning.results
    rounded, amounts = whole(results), money(results, stake)
    places = sorted(range(len(names)), key=lambda seat: -results[seat])
    players = []
    for seat in places:
        cash = " · " + _("money {amount}").format(amount=terms.number(amounts[seat], signed=True)) if stake else ""
        columns = _("pool {pool}, mountain {mountain}, whists {written} for and {against} against").format(
            pool=terms.number(sheet.pool[seat]),
            mountain=terms.number(sheet.mountain[seat]),
            written=terms.number(reckoning.written[seat]),
            against=terms.number(reckoning.against[seat]),
        )
        players += [
            f"<b>{names[seat]}: {terms.whists(rounded[seat], signed=True)}</b>{cash}",
            columns if with_columns else None,
        ]
    title = "🏁 <b>" + _("Settlement") + "</b>" if final else "<b>" + _("The pulka") + "</b>"
    top = [f"{title} · {deal_count(game.deals)}"]
    top += verdict_lines(view, game, names) if final else _took_back(game)
    return paragraphs([lines(*top), lines(*players), lines(*debt_lines(view, game, names)) if final else None])


def verdict_lines(view: TableView, game: GameView, names: Sequence[str]) -> list[str]:
    return [*filter(None, (_why_it_ended(view, game), winner_line(view, game, names))), *_took_back(game)]


def winner_line(view: TableView, game: GameView, names: Sequence[str]) -> str | None:
    sheet = game.totals.sheet
    return _winners(sheet.results(view.rules), names) if game.deals or sheet != Sheet.blank(len(names)) else None


def _took_back(game: GameView) -> list[str]:
    return [_("Moves were taken back against the computers.")] if game.took_back else []


def debt_lines(view: TableView, game: GameView, names: Sequence[str]) -> list[str]:
    stake = view.rules.stake
    debts = [
        _("{payer} pays {payee} {amount}").format(payer=names[payer], payee=names[payee], amount=terms.number(amount))
        for payer, payee, amount in payments(money(game.totals.sheet.results(view.rules), stake))
    ]
    rate = _("Money, at {stake} a whist:").format(stake=terms.number(stake))
    return [rate, *debts] if debts else []


def _why_it_ended(view: TableView, game: GameView) -> str:
    if not game.stopped:
        if game.deal_limit and game.deals == game.deal_limit:
            return _("All the agreed deals are played.")
        closes_pools = view.rules.traits.closes_pools
        return _("All the pools are closed.") if closes_pools else _("The pools together have reached the target.")
    return {
        "agreement": _("Ended by consent."),
        "void": _("Ended by consent; the unfinished deal is void."),
        "absence": _("Ended because a player had left, or stayed silent too long."),
        "admin": _("Ended by the group's admin."),
        "time": _("The time is up."),
        "length": _("A game cannot have more deals."),
        None: _("Ended early."),
    }[game.stop_reason]


def _winners(results: Sequence[Fraction], names: Sequence[str]) -> str:
    """By the exact results: rounding may part two who are level."""
    best = [name for name, result in zip(names, results, strict=True) if result == max(results)]
    if len(best) == len(names):
        return "🤝 " + _("A draw.")
    words = _("{names} wins.") if len(best) == 1 else _("First place is shared: {names}.")
    return "🏆 " + words.format(names=", ".join(best))


def pulka_caption(view: TableView, final: bool) -> str:
    """Where it would not fit, it shortens the names, and then leaves the columns to the picture."""
    assert view.game
    for names, with_columns in ((html_names(view.seats), True), (short_names(view), True), (short_names(view), False)):
        text = _settlement(view, view.game, final, names, with_columns)
        key = picture_key(plain_names(view.seats), _seat_labels(view), names)
        caption = paragraphs([lines(f"🃏 {_heading(view)}", text), key])
        if len(caption.encode("utf-16-le")) <= 2 * _LONGEST_CAPTION:
            break
    return caption


def _heading(view: TableView) -> str:
    return labelled(view.number, headline(view.rules, view.tempo))


def _seat_labels(view: TableView) -> list[str]:
    return [_("Player {number}").format(number=seat + 1) for seat in range(len(view.seats))]


def pulka_picture(view: TableView, sheets: Sequence[Sheet], final: bool) -> bytes:
    """From the sheet as it stood at first and after each deal. Slow, so call it off the event loop."""
    drawn = _drawn(view, sheets)
    return pictures.draw_final_pulka(drawn, _("Balance, deal by deal")) if final else pictures.draw_pulka(drawn)


def _drawn(view: TableView, sheets: Sequence[Sheet]) -> pictures.PulkaPicture:
    seats, balances = range(len(view.seats)), [whole(sheet.results(view.rules)) for sheet in sheets]
    sectors = tuple(
        pictures.Sector(
            name=name,
            seat_label=label,
            mountain=_running(sheet.mountain[seat] for sheet in sheets),
            pool=_running(sheet.pool[seat] for sheet in sheets),
            whists=tuple(_running(sheet.whists[seat][on] for sheet in sheets) for on in seats),
            balance=balances[-1][seat],
            history=tuple(balance[seat] for balance in balances[1:]),
        )
        for seat, name, label in zip(seats, plain_names(view.seats), _seat_labels(view), strict=True)
    )
    return pictures.PulkaPicture(sectors, view.rules.target, _("mountain"), _("pool"), _heading(view))


def _running(totals: Iterable[Fraction]) -> tuple[Fraction, ...]:
    """A figure is written only when the total changes."""
    written = [Fraction()]
    for total in totals:
        if total != written[-1]:
            written.append(total)
    return tuple(written[1:])
