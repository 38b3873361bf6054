"""What is seldom needed, and the manual of lines."""

from bot.club.paper.questions import DEALER, FINE
from bot.dialogs.frame import Screen
from bot.dialogs.paper.desk import Desk
from bot.dialogs.paper.taps import NEW, tap
from bot.display.i18n import _
from bot.display.names import as_html
from bot.display.options import rules_text
from bot.display.text import lines, paragraphs


def more_screen(desk: Desk) -> Screen:
    going = desk.course.going
    rows = [
        [tap(desk, _("A fine"), NEW, [FINE]), *[tap(desk, _("Another dealer"), NEW, [DEALER])] * going],
        [desk.go(_("How to type"), "help"), desk.go(_("Rules"), "rules")],
        [desk.go(_("The record as a file"), "record", anew=True)],
        [desk.do(_("Go on online"), "to", "online")] * (going and not desk.sheet.room.private),
        [desk.do(_("🏁 Stop and settle"), "to", "stop")] * going,
        desk.back(),
    ]
    return Screen(desk.heading, "", [row for row in rows if row])


def rules_screen(desk: Desk) -> Screen:
    return Screen(desk.titled(_("Rules")), rules_text(desk.view.rules, desk.view.tempo), [desk.back("more")])


def stop_screen(desk: Desk) -> Screen:
    yes = desk.do(_("Yes, settle"), "stop", desk.sheet.version, style="danger")
    return Screen(desk.heading, _("Settle the sheet as it stands? Undo reopens it."), [desk.back(), [yes]])


def help_screen(desk: Desk) -> Screen:
    deals = _(
        "Boris 7h, Anna whist 2, Vera whist 1\nBoris 6, Anna pass, Vera whist 5\nBoris 8nt, pass pass\n"
        "Boris misère 2\nall-pass 2 3 5\nAnna mountain 2\nVera deals"
    )
    text = [
        lines(_("Send a line after /write, or as a reply to the sheet:"), _as_code(deals)),
        _("The declarer has the tricks that are left. An all-pass's tricks go in the order of the names."),
        _("To correct deal 3, begin with its number: <code>3: …</code>"),
    ]
    return Screen(desk.titled(_("How to type")), paragraphs(text), [desk.back()], typed=desk.field)


def carry_screen(desk: Desk) -> Screen:
    """Its lines are there to be copied and filled in."""
    sector = _("{name} pool 0 mountain 0 whists {zeros}")
    zeros = " ".join("0" * (len(desk.sheet.columns) - 1))
    form = [sector.format(name=as_html(name), zeros=zeros) for name in desk.sheet.names]
    # The card table's field takes one line.
    typed = ", ".join(form) if desk.caller.who.connection else "/write " + lines(*form)
    text = [
        _("Copy this, put in the figures from the paper, and send it:"),
        f"<code>{typed}</code>",
        _("A player's whists go in the order of the other names."),
        _("If all-passes are running, then write <code>all-pass in a row 2</code>."),
    ]
    return Screen(desk.titled(_("Go on from paper")), paragraphs(text), [desk.back()], typed=desk.field)


def _as_code(examples: str) -> str:
    return lines(*(f"<code>{line}</code>" for line in examples.splitlines()))
