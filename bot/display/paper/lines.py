"""A sheet's lines in words: as they were told, what they wrote, and who changed them."""

from collections.abc import Iterator, Sequence

from bot.club.paper.course import WorkedLine
from bot.club.paper.deals import outcome_of
from bot.club.paper.model import Amendment, PaperSheet, SheetLine
from bot.club.paper.notes import ByHand, Carried, Halt, Mark, NextDeal, Note, PlayOn, ToldDeal
from bot.display import terms
from bot.display.i18n import _
from bot.display.names import as_html, shortened
from bot.display.results import bomb_lines, result_brief, short_names
from bot.display.text import lines
from bot.tables.model import Summary
from bot.tables.view import TableView
from engine.contracts import Contract


def scribe_name(sheet: PaperSheet, scribe: int) -> str:
    """Plain."""
    return shortened(sheet.scribes[scribe].name) or _("someone")


def told(note: Note, names: Sequence[str]) -> str:
    """On one line, much as it is typed."""
    match note:
        case ToldDeal():
            return ", ".join(_deal(note, names))
        case ByHand(marks=marks):
            return "; ".join(_mark(mark, names) for mark in marks)
        case Carried(marks=marks):
            return _("Carried over: {figures}").format(figures="; ".join(_sectors(marks, names)))
        case NextDeal():
            return "; ".join(_next_deal(note, names))
        case PlayOn(target=target):
            return _("Playing on to {target}").format(target=target)
        case Halt():
            return _("Stop and settle")


def _deal(deal: ToldDeal, names: Sequence[str]) -> Iterator[str]:
    if deal.declarer is None:
        yield " ".join([_("all-pass"), *map(str, deal.tricks or ())])
        yield from (_("{call} in the dark").format(call=names[seat]) for seat in deal.dark)
        return
    yield f"{names[deal.declarer]} {game_name(deal)}"
    if deal.conceded:
        yield _("conceded")
    elif deal.tricks and not deal.calls:
        yield terms.tricks(deal.tricks[deal.declarer])
    for seat, call in enumerate(deal.calls or ()):
        if call == "whist" and deal.calls and deal.tricks:
            alone = deal.calls.count(call) == 1
            taken = sum(deal.tricks) - deal.tricks[deal.declarer] if alone else deal.tricks[seat]
            yield f"{names[seat]} {terms.verb_name(call)} {taken}"
        elif call:
            yield f"{names[seat]} {terms.verb_name(call)}"
    yield from [_("the talon counts")] * bool(deal.talon)


def game_name(deal: ToldDeal) -> str:
    contract = Contract.read(deal.contract)
    name = str(contract) if contract.suitless else terms.contract_name(contract)
    name = _("{bid} without talon").format(bid=name) if deal.no_talon else name
    name = _("{game} in halves").format(game=name) if deal.shared else name
    return _("{call} in the dark").format(call=name) if deal.dark else name


def _mark(mark: Mark, names: Sequence[str]) -> str:
    if mark.on is not None:
        return f"{names[mark.seat]} → {names[mark.on]}: " + _("whists {count}").format(count=terms.number(mark.amount))
    if mark.column == "pool":
        return f"{names[mark.seat]}: " + _("{points} to the pool").format(points=terms.number(mark.amount))
    words = _("{points} off the mountain") if mark.amount < 0 else _("{points} to the mountain")
    return f"{names[mark.seat]}: {words.format(points=terms.number(abs(mark.amount)))}"


def _sectors(marks: Sequence[Mark], names: Sequence[str]) -> Iterator[str]:
    for seat in sorted({mark.seat for mark in marks}):
        figures = (
            f"{_('pool') if mark.column == 'pool' else _('mountain') if mark.on is None else '→ ' + names[mark.on]} "
            + terms.number(mark.amount)
            for mark in marks
            if mark.seat == seat
        )
        yield f"{names[seat]}: {', '.join(figures)}"


def _next_deal(note: NextDeal, names: Sequence[str]) -> Iterator[str]:
    if note.dealer is not None:
        yield _("{name} deals").format(name=names[note.dealer])
    if note.allpasses is not None:
        yield _("All-passes in a row: {count}").format(count=note.allpasses)
    if note.bomb:
        yield f"💣 {names[note.bomb[0]]} ×{note.bomb[1]}"


def signature(sheet: PaperSheet, line: SheetLine) -> str:
    """HTML, like all below."""
    written = f"✍ {as_html(scribe_name(sheet, line.by))}"
    return written if line.corrected_by is None else f"{written} · ✏️ {as_html(scribe_name(sheet, line.corrected_by))}"


def what_it_wrote(sheet: PaperSheet, view: TableView, worked: WorkedLine) -> str:
    note, before, names = worked.line.note, worked.before, short_names(view)
    if not isinstance(note, ToldDeal):
        return lines(told(note, names), signature(sheet, worked.line))
    brief = result_brief(view, Summary(number=before.series.deals + 1, record=worked.record))
    bombs = before.series.bomb_news(before.rules, outcome_of(note, before.terms))
    return lines(brief, bomb_lines(bombs, names), signature(sheet, worked.line))


def amendment_text(sheet: PaperSheet, change: Amendment, names: Sequence[str]) -> str:
    name, was = as_html(scribe_name(sheet, change.by)), f"<s>{told(change.was, names)}</s>"
    if change.now:
        heading = _("✏️ {name} corrects deal {number}:").format(name=name, number=change.deal)
        return f"{heading} {was} → {told(change.now, names)}"
    words = _("↩️ {name} takes off deal {number}:") if change.was.kind == "deal" else _("↩️ {name} takes off:")
    return f"{words.format(name=name, number=change.deal)} {was}"
