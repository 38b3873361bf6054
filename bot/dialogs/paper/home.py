"""The sheet itself: what was written last, the score, and what is to be done next."""

from collections.abc import Iterator

from bot.club.paper.notes import Carried, Halt
from bot.club.paper.questions import ALLPASS, DEALER
from bot.club.paper.writing import awaits_start
from bot.dialogs.frame import Choice, Screen
from bot.dialogs.paper import company
from bot.dialogs.paper.desk import Desk
from bot.dialogs.paper.taps import NEW, tap
from bot.display import terms
from bot.display.i18n import _
from bot.display.options import difference_lines
from bot.display.paper.lines import amendment_text, what_it_wrote
from bot.display.settlement import settlement_text
from bot.display.text import lines, paragraphs
from engine.rules import MAX_TARGET
from engine.score.sheet import whole

_RAISES = (5, 10)


def home_screen(desk: Desk) -> Screen:
    sheet, course = desk.sheet, desk.course
    if sheet.online:
        return _gone_online(desk)
    if course.settled:
        assert desk.view.game
        text = [_latest(desk), settlement_text(desk.view, desk.view.game, final=True), company.confirmations(desk)]
        rows = [company.confirm_row(desk), _higher_targets(desk)]
    elif awaits_start(course):
        text = [_standing(desk, with_whists=True), _next_deal(desk), company.start_question(desk)]
        agree = desk.do("✅ " + _("The figures are right"), "agree", sheet.version, style="success")
        rows = [[agree], [tap(desk, _("Another dealer"), NEW, [DEALER])]]
    else:
        text = [_latest(desk), _standing(desk), _next_deal(desk), None if sheet.lines else _how(desk)]
        rows = _declarers(desk)
    if course.going and sheet.going_online:
        agreed = f"{len(sheet.going_online)}/{len(sheet.columns)}"
        rows.append([desk.go(_("Go on online") + f"? {agreed}", "online")])
    if not sheet.lines and course.going:
        rows.append([desk.go(_("Go on from paper"), "carry")])
    why = desk.go(_("❓ Why"), "why", sheet.deals, anew=True) if sheet.deals else Choice("·")
    rows += [
        *company.claim_rows(desk),
        [desk.do(_("↩️ Undo"), "to", "undo"), why, desk.go(_("The pulka"), "pulka", anew=True)],
        [desk.go(_("Lines"), "lines"), desk.go(_("Players"), "players"), desk.go(_("More…"), "more")],
    ]
    return Screen(desk.heading, paragraphs(text), [row for row in rows if row], typed=desk.field)


def _gone_online(desk: Desk) -> Screen:
    rows = [
        [desk.do(_("To the table"), "table", style="primary")],
        [desk.go(_("Lines"), "lines"), desk.go(_("The pulka"), "pulka", anew=True)],
    ]
    return Screen(desk.heading, paragraphs([_standing(desk), _("This game has gone on online.")]), rows)


def _latest(desk: Desk) -> str | None:
    sheet, worked = desk.sheet, desk.course.lines
    if sheet.amendments and (change := sheet.amendments[-1]).version == sheet.version:
        corrected = sheet.place_of_deal(change.deal) if change.now else None
        wrote = None if corrected is None else what_it_wrote(sheet, desk.view, worked[corrected])
        return paragraphs([amendment_text(sheet, change, desk.names), wrote])
    if not worked:
        return lines(*difference_lines(desk.view.rules, desk.view.tempo))
    return None if isinstance(worked[-1].line.note, Halt | Carried) else what_it_wrote(sheet, desk.view, worked[-1])


def _standing(desk: Desk, with_whists: bool = False) -> str:
    game, written = desk.course.game, []
    for seat, (name, balance) in enumerate(zip(desk.names, whole(game.results), strict=True)):
        figures = _("pool {pool}, mountain {mountain}").format(
            pool=terms.number(game.sheet.pool[seat]), mountain=terms.number(game.sheet.mountain[seat])
        )
        written.append(f"{name}: {figures} · <b>{terms.number(balance, signed=True)}</b>")
        if with_whists:
            on = (
                f"{desk.names[on]} {terms.number(own)}" for on, own in enumerate(game.sheet.whists[seat]) if on != seat
            )
            written.append("→ " + ", ".join(on))
    return lines(*written)


def _next_deal(desk: Desk) -> str:
    game = desk.course.game
    table, dealer = game.terms, _("{name} deals").format(name=desk.names[game.series.dealer])
    price = terms.whists(table.allpass_price) if game.rules.traits.allpass_in_whists else table.allpass_price
    facts = [_("All-pass at {price} a trick").format(price=price)]
    facts += [_("compulsory, ×2")] if table.compulsory else []
    facts += [_("exit at {level}").format(level=table.lowest_level)] if table.lowest_level > 6 else []
    return lines(
        "<b>" + _("Deal {number}").format(number=game.series.deals + 1) + f"</b> · {dealer}",
        ", ".join(facts),
        *_bombs(desk),
    )


def _bombs(desk: Desk) -> Iterator[str]:
    for name, own in zip(desk.names, desk.course.game.series.bombs, strict=True):
        if own:
            yield f"💣 {name}: " + " ".join(f"×{factor}" for factor in own)


def _how(desk: Desk) -> str | None:
    if desk.course.game.terms.compulsory:
        return None
    first, second = (desk.names[seat] for seat in desk.course.game.terms.bidders[:2])
    example = _("<code>/write {declarer} 7h, {whister} whist 3</code>").format(declarer=first, whister=second)
    return _("After each deal tap its declarer, or type a line: {example}").format(example=example)


def _declarers(desk: Desk) -> list[list[Choice]]:
    """Who cannot declare still keeps his place."""
    table = desk.course.game.terms
    names = [
        Choice("·") if table.compulsory or seat == table.sitting_out else tap(desk, name, NEW, [str(seat)])
        for seat, name in enumerate(desk.sheet.names)
    ]
    return [[] if table.compulsory else names, [tap(desk, terms.capital(_("all-pass")), NEW, [ALLPASS])]]


def _higher_targets(desk: Desk) -> list[Choice]:
    sheet, game = desk.sheet, desk.course.game
    targets = [game.rules.target + more for more in _RAISES if game.over and not sheet.halted]
    return [
        desk.do(_("Play on to {target}").format(target=target), "write", f"{sheet.version}:target {target}")
        for target in targets
        if target <= MAX_TARGET
    ]
