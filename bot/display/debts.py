"""A tally's refusals, as plain text."""

from bot.club.debts.refusals import Objection
from bot.display.i18n import _


def objection_text(objection: Objection) -> str:
    return {
        Objection.NOT_YOUR_DEBT: _("That is between two other people. Only they can enter it or answer it."),
        Objection.PAYER_MARKS: _("That button is for the one who pays. The one who is paid has the other."),
        Objection.OTHER_SIDE_CONFIRMS: _("You cannot confirm this yourself. It needs the other side's word."),
        Objection.ANSWER_AWAITED: _(
            "Another amount between you two is waiting for an answer. Answer it or take it back first: /debts."
        ),
        Objection.MANY_AWAITED: _("Five of your entries are waiting for an answer. Take one back first: /debts."),
        Objection.TALLY_CHANGED: _("The tally has changed since this was shown. See /debts for how it stands now."),
        Objection.NOT_AN_AMOUNT: _("I need an amount above zero, with no spaces in it: 1500 or 12.50."),
        Objection.DEBT_LINE: _(
            "In the group, write who owes whom how much: /debts Boris Anna 500 pizza. "
            "“Add an entry” in /debts lists the names that I know."
        ),
    }[objection]
