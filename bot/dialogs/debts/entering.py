"""The dialog `iou`, in which one person enters a new debt or a payment of any amount; and the same typed in a line.

iou_GROUP[_from_N], iou_GROUP_with_PARTY    with whom, and what
iou_GROUP_owe|pay_PAIR[_DIGITS]             how much
"""

import re
from decimal import Decimal

from bot.club.debts.business import token
from bot.club.debts.netting import Debt
from bot.club.debts.refusals import DebtError, Objection, insist
from bot.dialogs.debts import dialog
from bot.dialogs.debts.accounts import back, turns
from bot.dialogs.debts.reading import Reading, ends_word, read_amount, reading_for
from bot.dialogs.debts.screens import statement
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, read_number
from bot.display.i18n import _, language
from bot.display.rows import in_rows
from bot.display.text import paragraphs
from bot.tables.refusals import RefusedError, Why

_NAMES_A_PAGE = 12
_DIGITS = re.compile(r"(?:(?:0|[1-9][0-9]{0,8})(?:p[0-9]{0,2})?)?")


async def _show(caller: Caller, words: str) -> Screen:
    word, *rest = words.split("_")
    reading = await reading_for(caller, word)
    match rest:
        case ["owe" | "pay" as verb, pair, *digits] if _DIGITS.fullmatch("_".join(digits)):
            return _keypad(reading, verb, reading.ends(pair), "".join(digits))
        case [] if not reading.outsider:
            return _with_whom(reading, 0)
        case ["from", start] if not reading.outsider:
            return _with_whom(reading, read_number(start))
        case ["with", other] if reading.me is not None and not reading.outsider:
            return _what(reading, reading.me, reading.party(other))
    raise RefusedError(Why.STALE)


def _with_whom(reading: Reading, start: int) -> Screen:
    others = [number for number, party in enumerate(reading.tally.parties) if party.user and number != reading.me]
    others.sort(key=lambda each: reading.names[each].casefold())
    text = [
        _("With whom? The entry counts once you both agree.") if others else None,
        _("Someone who has not played in the group appears here after pressing “Add an entry” in /debts."),
        _("Or type it in the group: <code>/debts Boris Anna 500 pizza</code>, if Boris owes Anna."),
    ]
    shown = others[start : start + _NAMES_A_PAGE]
    names = in_rows([Choice(reading.names[each], go=reading.address("with", each, dialog="iou")) for each in shown], 2)
    pages = turns(reading.address("from", dialog="iou"), start, _NAMES_A_PAGE, len(others))
    return Screen(_("Add an entry"), paragraphs(text), [*names, *pages, back(reading)])


def _what(reading: Reading, me: int, other: int) -> Screen:
    def choice(label: str, verb: str, debtor: int, creditor: int) -> Choice:
        return Choice(label, go=reading.address(verb, ends_word((debtor, creditor)), dialog="iou"))

    rows = [
        [choice(_("I owe"), "owe", me, other), choice(_("I am owed"), "owe", other, me)],
        [choice(_("I have paid"), "pay", me, other), choice(_("I have been paid"), "pay", other, me)],
    ]
    return Screen(reading.names[other], _("A new debt, or a payment?"), [*rows, back(reading)])


def _keypad(reading: Reading, verb: str, ends: tuple[int, int], digits: str) -> Screen:
    point = "," if language() == "ru" else "."

    def key(label: str, result: str) -> Choice:
        words = (verb, ends_word(ends), result if _DIGITS.fullmatch(result) else digits)
        return Choice(label, go=reading.address(*filter(None, words), dialog="iou"))

    rows = [[key(digit, digits + digit) for digit in row] for row in ("123", "456", "789")]
    rows.append([key(point, (digits or "0") + "p"), key("0", digits + "0"), key("⌫", digits[:-1])])
    receives = verb == "pay" and reading.me != ends[0]
    stating, amount = "got" if receives else verb, Decimal(digits.replace("p", ".") or 0)
    label = _("Yes, received") if receives else _("Ask to confirm")
    done = Choice(label, do=statement(reading, stating, Debt(*ends, amount)), style="primary")
    shown = f"{reading.name(ends[0])} → {reading.name(ends[1])}: <b>{digits.replace('p', point) or '…'}</b>"
    return Screen(
        _("💰 A payment") if verb == "pay" else _("💰 A new debt"),
        paragraphs([shown, _("This counts at once, and cannot be undone.") if receives else None]),
        [*rows, [*back(reading), done]],
        typed=Choice(
            _("Or type the amount, and what it is for"), do=statement(reading, stating, Debt(*ends, Decimal()))
        ),
    )


async def take_line(caller: Caller, text: str) -> str:
    """`Boris Anna 500 pizza`: the first owes the second. Returns the address to show."""
    insist(not caller.room.private, Objection.DEBT_LINE)
    reading = await dialog.with_company(caller, await reading_for(caller, ""))
    debtor, text = _take_name(reading, " ".join(text.split()))
    creditor, text = _take_name(reading, text)
    insist(debtor != creditor, Objection.DEBT_LINE)
    amount, note = read_amount(text)
    debt = Debt(debtor, creditor, amount)
    return await dialog.state(caller, reading, "owe", debt, note, token(reading.tally, *debt.ends))


def _take_name(reading: Reading, text: str) -> tuple[int, str]:
    """The member whose name it begins with, as the tally shows it, and the rest."""
    names = {name: number for number, name in enumerate(reading.names) if reading.tally.parties[number].user}
    for name in sorted(names, key=len, reverse=True):
        pattern = re.sub("[её]", "[её]", re.escape(name))
        if found := re.match(rf"{pattern}(?![^\s,:→])[\s,:→]*", text, re.IGNORECASE):
            return names[name], text[found.end() :]
    raise DebtError(Objection.DEBT_LINE)


IOU = Dialog(_show)
