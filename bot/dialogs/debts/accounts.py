"""Where the figures come from: the balances, one party's account, and everyone's entries."""

from collections.abc import Sequence
from datetime import UTC, datetime

from babel.dates import format_date

from bot.club.debts.model import GameShares, Note, TallyLine
from bot.club.debts.netting import balances
from bot.dialogs.debts.reading import Reading, cash
from bot.dialogs.frame import Choice, Screen
from bot.display import terms
from bot.display.i18n import _, language, pgettext
from bot.display.names import as_html
from bot.display.rows import in_rows
from bot.display.text import lines, paragraphs

LINES_A_PAGE, _BALANCES_A_PAGE = 5, 10


def back(reading: Reading) -> list[Choice]:
    return [Choice(_("‹ Debts"), go=reading.address())]


def turns(address: str, start: int, size: int, total: int) -> list[list[Choice]]:
    """They go round, so that both keep their places."""
    if total <= size:
        return []
    last = (total - 1) // size * size
    earlier, later = start - size if start >= size else last, start + size if start < last else 0
    return [[Choice("‹", go=f"{address}_{earlier}"), Choice("›", go=f"{address}_{later}")]]


def balances_screen(reading: Reading, start: int) -> Screen:
    totals, parties = balances(reading.tally.debts), reading.tally.parties
    listed = [number for number, party in enumerate(parties) if party.latest and (party.user or totals[number])]
    listed.sort(key=lambda number: (not totals[number], -totals[number]))
    shown = listed[start : start + _BALANCES_A_PAGE]
    text = [
        lines(*(f"{reading.name(each)}: {cash(totals[each], signed=True)}" for each in shown)),
        _("A plus is owed to a player, a minus is his debt. Together they make 0. A name opens the account."),
    ]
    names = in_rows([Choice(reading.names[each], go=reading.address("account", each)) for each in shown], 2)
    pages = turns(reading.address("balances"), start, _BALANCES_A_PAGE, len(listed))
    return Screen(_("Balances"), paragraphs(text), [*names, *pages, back(reading)])


def account_screen(reading: Reading, party: int, found: Sequence[TallyLine], following: int) -> Screen:
    entries = (lines(_heading(line), _effect(line, party), _details(reading, line)) for line in found)
    older = [[Choice(_("Older ›"), go=reading.address("account", party, following))]] if following else []
    title = f"{reading.names[party]}: {cash(balances(reading.tally.debts)[party], signed=True)}"
    return Screen(title, paragraphs(entries) or _("No entries yet."), [*older, back(reading)])


def history_screen(reading: Reading, found: Sequence[TallyLine], following: int) -> Screen:
    entries = (lines(_heading(line), _details(reading, line)) for line in found)
    older = [[Choice(_("Older ›"), go=reading.address("history", following))]] if following else []
    return Screen(_("All entries"), paragraphs(entries) or _("No entries yet."), [*older, back(reading)])


def brief_account(reading: Reading, party: int, found: Sequence[TallyLine], following: int) -> str:
    """The latest entries since he was last even, and what came before them, add up to his balance."""
    rows, total = [], balances(reading.tally.debts)[party]
    left = total
    for line in found:
        change = next(each.change for each in line.movements if each.party == party)
        if left and change:
            rows.append(f"{cash(change, signed=True)} · {_day(line)}, {_briefly(reading, line, party)}")
            left -= change
    if left and following:
        rows.append(f"{cash(left, signed=True)} · " + pgettext("tally", "earlier"))
    return lines(f"<b>{reading.name(party)}: {cash(total, signed=True)}</b>", *rows)


def _briefly(reading: Reading, line: TallyLine, party: int) -> str:
    """With the others whom it concerns."""
    others = ", ".join(reading.name(each.party) for each in line.movements if each.party != party)
    return f"{_('game, updated') if line.replaces else _subject(line)} ({others})"


def _day(line: TallyLine) -> str:
    return format_date(datetime.fromtimestamp(line.at, UTC), "d MMM y" if language() == "en" else "dd.MM.y", language())


def _subject(line: TallyLine) -> str:
    if line.replaces:
        return _("game, in place of no. {number}").format(number=line.replaces)
    return (
        pgettext("tally", "game")
        if line.game
        else pgettext("tally", "payment")
        if line.what == "payment"
        else pgettext("tally", "by agreement")
    )


def _heading(line: TallyLine) -> str:
    return f"<b>{line.number}. {_day(line)} · {_subject(line)}</b>"


def _effect(line: TallyLine, party: int) -> str:
    moved = next(each for each in line.movements if each.party == party)
    return _("{change}, which makes {balance}").format(
        change=cash(moved.change, signed=True), balance=cash(moved.balance, signed=True)
    )


def _details(reading: Reading, line: TallyLine) -> str:
    if line.game:
        return _game(reading, line.game)
    debtor, creditor, amount = line.debts[0]
    witness = line.witness is not None and _("Witness: {name}").format(name=reading.name(line.witness))
    return lines(
        f"{reading.name(debtor)} → {reading.name(creditor)}: {cash(amount)}",
        note_text(line.note),
        witness or None,
    )


def note_text(note: Note | None) -> str | None:
    return f"<i>{as_html(note.text)}</i>" if note else None


def _game(reading: Reading, game: GameShares) -> str:
    if not game.shares:
        return _("It no longer makes any debts.")
    results = ", ".join(f"{reading.name(each.party)} {terms.number(each.whists, signed=True)}" for each in game.shares)
    awaited = ", ".join(reading.name(each.party) for each in game.shares if not each.confirmed)
    return lines(
        _("Whists at {stake}: {results}").format(stake=terms.number(game.stake), results=results),
        awaited and _("Left out until the sheet is confirmed: {names}").format(names=awaited),
    )
