"""The pulka and the settlement, in figures and as a picture."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.display import pictures, terms
from bot.display.i18n import _
from bot.display.names import html_names, plain_names
from bot.display.options import deal_count, headline
from bot.display.picture_key import picture_key
from bot.display.pictures.lettering import shown_names
from bot.display.results import column_names, short_names
from bot.display.table_label import labelled
from bot.display.text import length, lines, paragraphs
from bot.tables.view import GameView, TableView
from engine.score.portions import cash
from engine.score.sheet import Sheet, payments, whole, worth

_LONGEST_CAPTION = 1024  # UTF-16 units; counting the markup too errs on the safe side


def settlement_text(view: TableView, game: GameView, final: bool) -> str:
    return _settlement(view, game, final, _names(view), with_columns=True)


def _names(view: TableView) -> list[str]:
    return html_names(view.lineup.everyone)


def _settlement(
    view: TableView, game: GameView, final: bool, names: Sequence[str], with_columns: bool, with_payments: bool = True
) -> str:
    sheet, stake = game.totals.sheet, view.rules.stake
    reckoning, parts = sheet.reckoning(view.rules), view.lineup.portions(sheet, view.rules)
    players = []
    for place in sorted(range(len(names)), key=lambda place: -parts[place].exact):
        seat, _exact, whists = parts[place]
        columns = _("pool {pool}, mountain {mountain}, whists {written} for and {against} against").format(
            pool=terms.number(sheet.pool[seat]),
            mountain=terms.number(sheet.mountain[seat]),
            written=terms.number(reckoning.written[seat]),
            against=terms.number(reckoning.against[seat]),
        )
        if earlier := sum(part.whole for part in parts if part.seat == seat) - whists:
            columns += "; " + _("with the {whists} of those who left").format(whists=terms.number(earlier, signed=True))
        result = f"<b>{names[place]}: {terms.whists(whists, signed=True)}</b>"
        players += [
            " · ".join([result, *result_notes(view, game, place, whists)]),
            columns if with_columns and place == seat else None,
        ]
    title = "🏁 <b>" + _("Settlement") + "</b>" if final else "<b>" + _("The pulka") + "</b>"
    top = [f"{title} · {deal_count(game.deals)}"]
    top += verdict_lines(view, game, names) if final else _took_back(game)
    debts = debt_lines(view, game, names) if final and stake and with_payments else []
    return paragraphs([lines(*top), lines(*players), lines(*debts)])


def result_notes(view: TableView, game: GameView, place: int, whists: int) -> list[str]:
    """Beside the result of one of the lineup's `everyone`: his money, and his deals if he has not played them all."""
    stake, (_seat, played) = view.rules.stake, view.lineup.spell(place, game.deals)
    notes = [_("money {amount}").format(amount=terms.number(worth(whists, stake), signed=True))] if stake else []
    if place >= len(view.seats):
        span = _("deals {first}–{last}") if len(played) > 1 else _("deal {number}")
        return [*notes, span.format(first=played[0], last=played[-1], number=played[0])]
    return [*notes, _("from deal {number}").format(number=played.start)] if played.start > 1 else notes


def verdict_lines(view: TableView, game: GameView, names: Sequence[str]) -> list[str]:
    """`names` are those of the lineup's `everyone`, here and below."""
    told = (_why_it_ended(view, game), winner_line(view, game, names), _stand_ins(view, names))
    return [*filter(None, told), *_took_back(game)]


def winner_line(view: TableView, game: GameView, names: Sequence[str]) -> str | None:
    sheet = game.totals.sheet
    results = [part.exact for part in view.lineup.portions(sheet, view.rules)]
    return _winners(results, names) if game.deals or sheet != Sheet.blank(len(view.seats)) else None


def _stand_ins(view: TableView, names: Sequence[str]) -> str | None:
    owners = zip(names, view.lineup.everyone, strict=True)
    counts = [f"{name} — {deal_count(owner.stand_in_deals)}" for name, owner in owners if owner.stand_in_deals]
    return "🤖 " + _("A stand-in played for: {names}.").format(names=", ".join(counts)) if counts else None


def _took_back(game: GameView) -> list[str]:
    return [_("Moves were taken back against the computers.")] if game.took_back else []


def debt_lines(view: TableView, game: GameView, names: Sequence[str]) -> list[str]:
    stake = view.rules.stake
    debts = [
        _("{payer} pays {payee} {amount}").format(payer=names[payer], payee=names[payee], amount=terms.number(amount))
        for payer, payee, amount in payments(cash(view.lineup.portions(game.totals.sheet, view.rules), stake))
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
    """Where it would not fit, it shortens the names, then drops the columns, and at last the payments."""
    assert view.game
    short = short_names(view)
    for names, *detail in (
        (_names(view), True, True),
        (short, True, True),
        (short, False, True),
        (short, False, False),
    ):
        text = _settlement(view, view.game, final, names, *detail)
        key = picture_key(plain_names(view.lineup.everyone), _seat_labels(view), names)
        caption = paragraphs([lines(f"🃏 {_heading(view)}", text), key])
        if length(caption) <= _LONGEST_CAPTION:
            break
    return caption


def _heading(view: TableView) -> str:
    return labelled(view.number, headline(view.rules, view.tempo))


def _seat_labels(view: TableView) -> list[str]:
    return [_("Player {number}").format(number=seat + 1) for seat in range(len(view.lineup.everyone))]


def pulka_picture(view: TableView, sheets: Sequence[Sheet], final: bool) -> bytes:
    """From the sheet as it stood at first and after each deal. Slow, so call it off the event loop."""
    drawn = _drawn(view, sheets)
    return pictures.draw_final_pulka(drawn, _("Balance, deal by deal")) if final else pictures.draw_pulka(drawn)


def _drawn(view: TableView, sheets: Sequence[Sheet]) -> pictures.PulkaPicture:
    lineup, seats, labels = view.lineup, range(len(view.seats)), _seat_labels(view)
    names = shown_names(plain_names(lineup.everyone), labels)
    histories = _histories(view, sheets)
    balances, sheets = whole(sheets[-1].results(view.rules)), list(map(lineup.widened, sheets))
    sectors = tuple(
        pictures.Sector(
            name=name,
            seat_label=labels[seat],
            mountain=_running(sheet.mountain[seat] for sheet in sheets),
            pool=_running(sheet.pool[seat] for sheet in sheets),
            whists=tuple(_running(sheet.whists[seat][on] for sheet in sheets) for on in seats),
            balance=balances[seat],
            history=histories[seat],
        )
        for seat, name in enumerate(column_names(view, names))
    )
    people = tuple(zip(names, histories, strict=True)) if lineup.handovers else ()
    return pictures.PulkaPicture(sectors, view.rules.target, _("mountain"), _("pool"), _heading(view), people)


def _histories(view: TableView, sheets: Sequence[Sheet]) -> list[tuple[int, ...]]:
    """Everyone's own result after each deal: nothing until he sits down, and the same from when he leaves."""
    lineup, deals = view.lineup, len(sheets) - 1
    balances = [list(whole(sheet.results(view.rules))) for sheet in sheets]
    for balance in balances:
        if lineup.fourth and len(balance) < len(view.seats):
            balance.insert(lineup.fourth.seat, 0)
    histories = []
    for place, own in enumerate(lineup.portions(sheets[-1], view.rules)):
        seat, played = lineup.spell(place, deals)
        inherited = balances[played.stop - 1][seat] - own.whole
        running = (balances[min(deal, played.stop - 1)][seat] - inherited for deal in range(played.start, deals + 1))
        histories.append((0,) * (played.start - 1) + tuple(running))
    return histories


def _running(totals: Iterable[Fraction]) -> tuple[Fraction, ...]:
    """A figure is written only when the total changes."""
    written = [Fraction()]
    for total in totals:
        if total != written[-1]:
            written.append(total)
    return tuple(written[1:])
