"""How a sheet becomes whists and money, in steps that can be checked with a pencil."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from bot.display import terms
from bot.display.i18n import _
from bot.display.results import column_names, short_names
from bot.display.text import lines
from bot.tables.lineup import Lineup
from bot.tables.view import TableView
from engine.score.portions import Portion, cash
from engine.score.sheet import WHISTS_PER_POINT, Reckoning, Sheet, whole

# A mean over three players has no end as a decimal.
_PARTS = {Fraction(1, 3): "⅓", Fraction(2, 3): "⅔", Fraction(1, 6): "⅙", Fraction(5, 6): "⅚"}


class Step(NamedTuple):
    title: str
    lines: Sequence[str]

    @property
    def paragraph(self) -> str:
        return lines(f"<b>{self.title}</b>", *self.lines)


def settlement_working(view: TableView, sheet: Sheet) -> list[Step]:
    people, reckoning = short_names(view), sheet.reckoning(view.rules)
    names, results, parts = column_names(view, people), reckoning.results, view.lineup.portions(sheet, view.rules)
    steps = [_burdens(sheet, reckoning, names), _for_burdens(reckoning, names), _whists(sheet, reckoning, names)]
    steps.append(_results(reckoning, names))
    steps += [_rounding(results, names)] if results != whole(results) else []
    steps += [_divided(view.lineup, parts, people)] if view.handovers else []
    steps += [_money(parts, view.rules.stake, people)] if view.rules.stake else []
    return [Step(f"{number}. {step.title}", step.lines) for number, step in enumerate(steps, 1)]


def _burdens(sheet: Sheet, reckoning: Reckoning, names: Sequence[str]) -> Step:
    written = [_("In Leningrad the pool counts double.")] if reckoning.pool_weight > 1 else []
    written += [_("The mountain is not divided, so it counts double.")] if reckoning.mountain_weight > 1 else []
    for name, up, pool, burden in zip(names, sheet.mountain, sheet.pool, reckoning.burdens, strict=True):
        mountain = _weighted(up, reckoning.mountain_weight)
        written.append(f"{name}: {mountain} − {_weighted(pool, reckoning.pool_weight)} = {_exact(burden)}")
    mean = f"({_added(reckoning.burdens)}) ÷ {len(names)} = {_exact(reckoning.mean)}"
    return Step(_("Mountain less pool"), [*written, _("The mean: {sum}").format(sum=mean)])


def _for_burdens(reckoning: Reckoning, names: Sequence[str]) -> Step:
    written = [
        f"{name}: ({_less(reckoning.mean, burden)}) × {WHISTS_PER_POINT} = {_exact(whists, signed=True)}"
        for name, burden, whists in zip(names, reckoning.burdens, reckoning.for_burden, strict=True)
    ]
    return Step(_("The mean less one's own figure, at 10 whists a point"), written)


def _less(figure: Fraction, taken: Fraction) -> str:
    return _added([figure, -taken]) if taken else f"{_exact(figure)} − 0"


def _whists(sheet: Sheet, reckoning: Reckoning, names: Sequence[str]) -> Step:
    def listed(figures: Iterable[Fraction], total: Fraction) -> str:
        parts = [f"{_exact(figure)} ({name})" for figure, name in zip(figures, names, strict=True) if figure]
        return " + ".join(parts) + (f" = {_exact(total)}" if len(parts) > 1 else "") or "0"

    written = []
    for seat, name in enumerate(names):
        own = listed(sheet.whists[seat], reckoning.written[seat])
        against = listed((row[seat] for row in sheet.whists), reckoning.against[seat])
        written += [f"{name}:", "• " + _("for: {sum}").format(sum=own), "• " + _("against: {sum}").format(sum=against)]
    return Step(_("Whists: written by each, and on each"), written)


def _results(reckoning: Reckoning, names: Sequence[str]) -> Step:
    columns = zip(names, reckoning.for_burden, reckoning.written, reckoning.against, reckoning.results, strict=True)
    written = [
        f"{name}: {_exact(for_burden)} + {_exact(own)} − {_exact(against)} = {_exact(result, signed=True)}"
        for name, for_burden, own, against, result in columns
    ]
    return Step(_("The result: step 2, plus whists for, less whists against"), written)


def _rounding(results: Sequence[Fraction], names: Sequence[str]) -> Step:
    rule = _(
        "The results must add up to zero. Each is rounded down, and those with the largest remainders get a whist "
        "back; among equal ones, in the order of this list."
    )
    written = []
    for name, exact, rounded in zip(names, results, whole(results), strict=True):
        remainder = _("(remainder {part})").format(part=_exact(exact % 1))
        before = "" if exact == rounded else f"{_exact(exact, signed=True)} {remainder} ≈ "
        written.append(f"{name}: {before}{terms.number(rounded, signed=True)}")
    return Step(_("Whole whists"), [rule, *written])


def _divided(lineup: Lineup, parts: Sequence[Portion], names: Sequence[str]) -> Step:
    written = [_("A leaver has the seat's result as it stood when he left, and his substitute the rest.")]
    for seat in sorted({each.seat for each in lineup.handovers}):
        taken = Fraction()
        for place in reversed(lineup.places_in(seat)):
            own = Fraction(parts[place].whole)
            written.append(
                f"{names[place]}: {f'{_less(taken + own, taken)} = ' * bool(taken)}{_exact(own, signed=True)}"
            )
            taken += own
    return Step(_("A seat that has changed hands"), written)


def _money(parts: Sequence[Portion], stake: Decimal, names: Sequence[str]) -> Step:
    written = [
        f"{name}: {terms.number(whists, signed=True)} × {terms.number(stake)} = {terms.number(amount, signed=True)}"
        for name, (_seat, _result, whists), amount in zip(names, parts, cash(parts, stake), strict=True)
    ]
    return Step(_("Money: whole whists × the stake"), written)


def _weighted(figure: Fraction, weight: int) -> str:
    return _exact(figure) + (f" × {weight}" if weight > 1 else "")


def _added(figures: Sequence[Fraction]) -> str:
    return _exact(figures[0]) + "".join(
        f" {'−' if figure < 0 else '+'} {_exact(abs(figure))}" for figure in figures[1:]
    )


def _exact(figure: Fraction, *, signed: bool = False) -> str:
    units, part = divmod(abs(figure), 1)
    if part not in _PARTS:
        return terms.number(figure, signed=signed)
    return f"{'−' if figure < 0 else '+' if signed else ''}{units or ''}{_PARTS[part]}"
