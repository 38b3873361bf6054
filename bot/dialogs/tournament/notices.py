"""What a tournament posts in its group. Of a round that any table still plays, only the draw is told."""

from bot.club.tournament.model import Tournament, address
from bot.dialogs.board_across import boards_in_brief
from bot.dialogs.frame import Caller, Choice, Screen
from bot.dialogs.tournament import boards, words
from bot.display.boards import standings_label
from bot.display.i18n import _
from bot.display.names import as_html, mention, shortened
from bot.display.text import lines, paragraphs

PRESS = "u"  # the prefix of the group's own buttons, which answer with a pop-up and so cost it no message


async def notice(caller: Caller, tournament: Tournament) -> Screen:
    if tournament.stage == "lobby":
        return await lobby(caller, tournament)
    standings = Choice(standings_label(), go=boards.own_address(tournament), anew=True)
    if not tournament.active:
        ended = _("It is over.") if tournament.rounds else _("It is cancelled.")
        return Screen(
            words.title(), lines(words.terms_line(tournament), ended), [[standings]] * bool(tournament.rounds)
        )
    tables = (
        f"{number}. {', '.join(as_html(shortened(name)) for name in words.table_names(tournament, table))}"
        for number, table in enumerate(tournament.rounds[-1].tables, 1)
    )
    text = [
        lines(_("Your cards are in our private chat. The tables:"), *tables),
        await _unreachable_line(caller, tournament),
        words.cut_line(tournament),
    ]
    cards = Choice(_("My cards"), url=caller.study.link("hand"))
    return Screen(f"🏆 {words.round_name(tournament, len(tournament.rounds))}", paragraphs(text), [[cards, standings]])


async def lobby(caller: Caller, tournament: Tournament) -> Screen:
    def choice(label: str, verb: str, offered: bool = True) -> Choice:
        if caller.room.private:
            return Choice(label, do=address(tournament.id, verb)) if offered else Choice("·")
        return Choice(label, go=address(tournament.id), in_chat=f"{PRESS}:{tournament.id}:{verb}")

    entered, names = tournament.plays(caller.who.id), words.entrant_names(tournament)
    text = [
        lines(words.rules_lines(tournament), _("To change: <code>/tournament leningrad deals=6</code>")),
        _("Every table gets the same cards. Your score is your whists less the mean of your seat at all tables."),
        f"<b>{_('Entered: {count}').format(count=len(names))}</b>\n{', '.join(names)}",
        await _unreachable_line(caller, tournament),
    ]
    rows = [
        [choice(_("Enter"), "join", not entered), choice(_("Drop out"), "leave", entered)],
        [choice(_("Start the tournament"), "go", entered)],
    ]
    if not caller.room.private:
        rows.append([Choice(_("Open in our chat"), url=caller.study.link(address(tournament.id)))])
    return Screen(words.title(), paragraphs(text), rows)


def round_standings(tournament: Tournament, number: int) -> Screen:
    last = number == tournament.round_count
    text = paragraphs([words.standings_text(tournament, number), words.cut_line(tournament) if last else None])
    return Screen(f"🏆 {words.standings_title(tournament, number)}", text, [[boards.opener(tournament, number)]])


def round_boards(tournament: Tournament, number: int) -> Screen:
    played = tournament.played_rounds[number - 1]
    text = boards_in_brief([(board, boards.plays(tournament, played, at)) for at, board in enumerate(played.boards)])
    title = _("The deals of round {number} at every table").format(number=number)
    return Screen(f"🃏 {title}", text, [[boards.opener(tournament, number)]])


async def _unreachable_line(caller: Caller, tournament: Tournament) -> str | None:
    names = [
        mention(name, each.user)
        for name, each in zip(words.entrant_names(tournament), tournament.entrants, strict=True)
        if each.user and not each.withdrawn and not (await caller.study.directory.account(each.user)).started
    ]
    text = "⚠️ " + _("{names}: I cannot write to you. Open our chat and press Start, or a stand-in will play.")
    return text.format(names=", ".join(names)) if names else None
