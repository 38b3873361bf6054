"""The payments that would settle a tally, and those that wait for a word."""

from collections.abc import Sequence

from bot.club.debts.business import token
from bot.club.debts.model import Assertion
from bot.club.debts.netting import Debt, balances
from bot.dialogs.debts.accounts import back, note_text, turns
from bot.dialogs.debts.reading import Reading, amount_word, cash, ends_word
from bot.dialogs.frame import Choice, Screen
from bot.display.i18n import _, pgettext
from bot.display.names import mention
from bot.display.text import lines, paragraphs

_DEBTS_A_PAGE = 6


def overview(reading: Reading, start: int) -> Screen:
    tally, me = reading.tally, reading.me
    items: list[tuple[Debt, Assertion | None]] = [(each.debt, each) for each in tally.assertions]
    items += ((debt, None) for debt in tally.debts if not _being_paid(reading, debt))
    items = sorted((each for each in items if reading.is_open(*each[0].ends)), key=lambda each: me not in each[0].ends)
    start = start if start < len(items) else 0
    shown = items[start : start + _DEBTS_A_PAGE]
    rest = len(items) - len(shown)
    awaited = {party for parties in tally.unconfirmed.values() for party in parties if reading.is_open(party)}
    names = ", ".join(map(reading.name, sorted(awaited)))
    text = [
        None if me is None else _("Your balance: {amount}").format(amount=cash(balances(tally.debts)[me], signed=True)),
        lines(*(_pays(reading, debt) for debt, stated in shown if not stated)),
        lines(*(f"⏳ {_asserted(reading, stated)}" for _debt, stated in shown if stated)),
        _("On other pages: {count}").format(count=rest) if rest else None,
        _("Debts are netted, so pay by this list. Tap a line to see where it came from, or to mark it paid.")
        if items
        else _nothing_owed(reading),
        names and _("A sheet is not counted in full until they confirm it: {names}").format(names=names),
    ]
    rows = [[_opener(reading, debt, stated)] for debt, stated in shown]
    rows += turns(reading.address("from"), start, _DEBTS_A_PAGE, len(items))
    return Screen(" · ".join(filter(None, (_("💰 Debts"), _where(reading)))), paragraphs(text), rows + _tools(reading))


def _where(reading: Reading) -> str:
    """The group's own screens need not say."""
    return "" if reading.me is None else reading.group.title


def _being_paid(reading: Reading, debt: Debt) -> bool:
    waiting = reading.tally.waiting("payment", debt.ends)
    return bool(waiting and waiting.debt == debt)


def _nothing_owed(reading: Reading) -> str:
    if reading.outsider:
        return _("You owe nothing here, and are owed nothing.")
    return _(
        "Nobody owes anything. A game for a stake, with no computer's own seat, is entered here when it ends, or with "
        "real cards once it is confirmed. I only keep count, and never handle money."
    )


def _tools(reading: Reading) -> list[list[Choice]]:
    if reading.outsider:
        return [[Choice(_("My account"), go=reading.address("account", reading.me))]]
    return [
        [
            Choice(_("Balances"), go=reading.address("balances")),
            Choice(_("All entries"), go=reading.address("history")),
        ],
        [Choice(_("Add an entry"), do=reading.address("add"))],
    ]


def _opener(reading: Reading, debt: Debt, stated: Assertion | None) -> Choice:
    label = f"{reading.names[debt.debtor]} → {reading.names[debt.creditor]} · {cash(debt.amount)}"
    if stated:  # in a message of its own, or a double tap would land on Confirm
        return Choice(f"⏳ {label}", go=reading.address("asked", stated.id), anew=True)
    return Choice(label, go=reading.address("debt", ends_word(debt.ends)))


def _pays(reading: Reading, debt: Debt) -> str:
    return f"{reading.name(debt.debtor)} → {reading.name(debt.creditor)}: <b>{cash(debt.amount)}</b>"


def _asserted(reading: Reading, stated: Assertion) -> str:
    words = _("Payment: {debt}") if stated.what == "payment" else _("New debt: {debt}")
    return words.format(debt=_pays(reading, stated.debt))


def debt_screen(reading: Reading, debt: Debt, accounts: Sequence[str]) -> Screen:
    tally, ends = reading.tally, ends_word(debt.ends)
    how = (
        _("A guest's debts stay between him and those he played with.")
        if tally.with_guest(debt)
        else _("Debts are netted into few payments, so these two need not have played together.")
    )
    paid = Choice(_("I have paid"), do=statement(reading, "pay", debt), style="primary")
    received = Choice(_("I have been paid"), go=reading.address("got", ends, amount_word(debt.amount)))
    if not any(tally.parties[end].user for end in debt.ends):
        marks = [received._replace(label=_("It has been paid"))]
    else:
        sides = zip((paid, received), debt.ends, strict=True)
        marks = [mark for mark, end in sides if tally.parties[end].user and reading.me in (None, end)]
    part = [Choice(_("Another amount"), go=reading.address("pay", ends, dialog="iou"))] if marks else []
    named = [
        Choice(reading.names[end], go=reading.address("account", end)) for end in debt.ends if reading.is_open(end)
    ]
    rows = [*filter(None, [marks]), named, [*back(reading), *part]]
    return Screen(_("💰 A debt"), paragraphs([_pays(reading, debt), *accounts, how]), rows)


def statement(reading: Reading, verb: str, debt: Debt) -> str:
    """The action that states it. With no amount, one is to be typed after it."""
    amount = amount_word(debt.amount) if debt.amount else ""
    return reading.address(verb, ends_word(debt.ends), token(reading.tally, *debt.ends), amount)


def receipt_question(reading: Reading, debt: Debt) -> Screen:
    text = [_pays(reading, debt), _("Has it been received? This counts at once, and cannot be undone.")]
    no = Choice(_("Not yet"), go=reading.address("debt", ends_word(debt.ends)))
    yes = Choice(_("Yes, received"), do=statement(reading, "got", debt), style="success")
    return Screen(_("💰 A payment"), paragraphs(text), [[no], [yes]])


def assertion_screen(reading: Reading, stated: Assertion) -> Screen:
    title = " · ".join(
        filter(None, (_("💰 A payment") if stated.what == "payment" else _("💰 A new debt"), _where(reading)))
    )
    text = [lines(_pays(reading, stated.debt), note_text(stated.note))]
    if stated.outcome:
        outcome = {
            "confirmed": _("✅ Confirmed, and entered in the tally."),
            "denied": _("❌ Not confirmed. The tally stays as it was."),
            "withdrawn": _("Taken back. The tally stays as it was."),
        }[stated.outcome]
        return Screen(title, paragraphs([*text, outcome]), [back(reading)])
    yes = Choice(
        _("Yes, received") if stated.what == "payment" else pgettext("tally", "I agree"),
        do=reading.address("yes", stated.id),
        style="success",
    )
    no = Choice(
        pgettext("tally", "Take it back") if reading.me == stated.by else pgettext("tally", "No"),
        do=reading.address("no", stated.id),
    )
    answers = [no] if reading.me == stated.by else [yes, no]
    return Screen(title, paragraphs([*text, _awaiting(reading, stated)]), [back(reading), answers])


def _awaiting(reading: Reading, stated: Assertion) -> str:
    user = reading.tally.parties[stated.awaited].user
    names = {"author": reading.name(stated.by), "name": mention(reading.name(stated.awaited), user)}
    if not user:
        words = _("{author} says that it is paid. {name} cannot confirm it here, so any other member who knows may.")
    elif stated.what == "payment":
        words = _("{author} says that it is paid. It counts once {name} confirms.")
    else:
        words = _("{author} proposes to write this down. It counts once {name} agrees.")
    return words.format(**names)
