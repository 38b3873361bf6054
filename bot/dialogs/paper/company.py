"""Whose column is whose, and who has confirmed what."""

from collections.abc import Iterable

from bot.club.paper.people import holding_up
from bot.dialogs.frame import Choice, Screen
from bot.dialogs.paper.desk import Desk, address_of
from bot.display.i18n import _
from bot.display.names import as_html
from bot.display.paper.lines import scribe_name
from bot.display.text import lines, paragraphs


def players_screen(desk: Desk) -> Screen:
    sheet, listed, rows = desk.sheet, [], []
    for seat, column in enumerate(sheet.columns):
        if column.member is None:
            listed.append(f"{desk.names[seat]} — " + _("a guest"))
            rows.append([desk.do(_("I am {name}").format(name=column.name), "me", seat)])
        else:
            listed.append(f"{desk.names[seat]} — 👤 {as_html(scribe_name(sheet, column.member))}")
            free = not column.counted and not sheet.online
            label = _("Untie: {name}").format(name=column.name)
            rows.append([desk.do(label, "to", "untie", seat) if free else Choice(f"✅ {column.name}")])
    opener = _("The sheet is kept by: {name}").format(name=as_html(scribe_name(sheet, 0)))
    how = _(
        "If you play here, tap your name; unless it is your name in Telegram too, a player must say yes. Then you "
        "may write, and once you confirm the settlement it counts for you in the league and the debts."
    )
    link = desk.caller.study.link(address_of(sheet, "players"))
    invitation = _("Send the others this link: {link}").format(link=link) if sheet.room.private else None
    text = paragraphs([lines(*listed), opener, how, invitation])
    return Screen(desk.titled(_("Players")), text, [*rows, *claim_rows(desk), desk.back()])


def untie_screen(desk: Desk, seat: int) -> Screen:
    column = desk.sheet.columns[seat]
    if column.member is None:
        return players_screen(desk)
    text = _("Make {name} a guest again? {member} will no longer write here.").format(
        name=desk.names[seat], member=as_html(scribe_name(desk.sheet, column.member))
    )
    yes = desk.do(_("Yes, untie"), "away", seat, column.member, style="danger")
    return Screen(desk.titled(_("Players")), text, [desk.back("players"), [yes]])


def whose_screen(desk: Desk, seat: int) -> Screen:
    text = _("Is {name} you? Only then confirm: this result will be your own. A guest need not confirm.")
    yes = desk.do(_("I am {name}").format(name=desk.sheet.names[seat]), "ok", desk.sheet.version, seat, "sure")
    return Screen(desk.titled(_("Players")), text.format(name=desk.names[seat]), [desk.back(), [yes]])


def claim_rows(desk: Desk) -> list[list[Choice]]:
    return [
        [
            desk.do(
                _("{name} is {member}? Yes").format(name=column.name, member=scribe_name(desk.sheet, column.claimant)),
                "admit",
                seat,
                column.claimant,
            ),
            desk.do(_("No"), "away", seat, column.claimant),
        ]
        for seat, column in enumerate(desk.sheet.columns)
        if column.claimant is not None
    ]


def confirm_row(desk: Desk, page: str = "") -> list[Choice]:
    version = desk.sheet.version
    return [
        desk.do(f"{'✅' if column.confirmed == version else '☐'} {column.name}", "ok", version, seat, page)
        for seat, column in enumerate(desk.sheet.columns)
    ]


def confirmations(desk: Desk) -> str:
    sheet = desk.sheet
    if all(column.confirmed == sheet.version for column in sheet.columns):
        return "✅ " + _("Everyone has confirmed it.")
    bound = holding_up(sheet)
    if any(sheet.user_at(seat) is None for seat in bound):
        return _("The earlier result stays: one who confirmed it has had their name erased, and cannot confirm this.")
    if bound:
        waiting = _("The earlier result stands until these confirm the new one: {names}. Tap your name.")
        return waiting.format(names=_listed(desk, bound))
    return _("If it is right, tap your name. Only then does it count for you. If not, correct it under Lines.")


def start_question(desk: Desk) -> str:
    sheet = desk.sheet
    waiting = [
        seat
        for seat, column in enumerate(sheet.columns)
        if sheet.user_at(seat) and column.member not in sheet.start_agreed
    ]
    question = _("Check these figures against the paper, and type in any that are missing.")
    return lines(question, _("To confirm: {names}").format(names=_listed(desk, waiting)) if waiting else None)


def _listed(desk: Desk, seats: Iterable[int]) -> str:
    return ", ".join(desk.names[seat] for seat in seats)
