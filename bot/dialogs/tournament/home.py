"""A tournament as it stands, for one reader or for its group, and the questions before leaving or ending it."""

from bot.club.board_scores import board_scores
from bot.club.tournament.course import closing_round
from bot.club.tournament.model import Tournament, address
from bot.dialogs.frame import Caller, Choice, Screen
from bot.dialogs.tournament import boards, notices, words
from bot.dialogs.tournament.access import organises
from bot.display.boards import tenths
from bot.display.i18n import _
from bot.display.text import lines, paragraphs
from bot.tables.refusals import Why, require


async def home(caller: Caller, tournament: Tournament) -> Screen:
    private, user = caller.room.private, caller.who.id
    may_end = private and tournament.active and await organises(caller, tournament)
    ending = [Choice(_("End the tournament"), go=address(tournament.id, "stop"))] * may_end
    if not tournament.rounds:
        screen = await notices.notice(caller, tournament)
        return Screen(screen.title, screen.text, [*screen.rows, *[ending] * may_end])
    own, played = tournament.entrant_of(user) if private else None, len(tournament.played_rounds)
    text: list[str | None] = [lines(words.terms_line(tournament), _progress(tournament), words.cut_line(tournament))]
    if played:
        text += [
            lines(f"<b>{words.standings_title(tournament, played)}</b>", words.standings_text(tournament, played, own))
        ]
        text += [_own_scores(tournament, own)]
    table = tournament.rounds[-1].table_of(own)
    rows = [
        [Choice(_("My cards"), do=address(tournament.id, "table"), style="primary")]
        if table and not table.results
        else [],
        [boards.opener(tournament, played)] if played else [],
        [
            *[Choice(_("Withdraw"), go=address(tournament.id, "withdraw"))] * (private and tournament.plays(user)),
            *ending,
        ],
    ]
    return Screen(words.title(), paragraphs(text), [row for row in rows if row])


def withdrawal(caller: Caller, tournament: Tournament) -> Screen:
    require(tournament.stage == "playing", Why.TOURNAMENT_OVER)
    if (own := tournament.entrant_of(caller.who.id)) is None or not tournament.plays(caller.who.id):
        require(own is not None, Why.NOT_ENTERED)
        return Screen(words.title(), _("You are out of these deals, and cannot come back."))
    text = _("{name}, withdraw for good? A stand-in finishes your round, and you take no place in the standings.")
    yes = Choice(_("Yes, withdraw"), do=address(tournament.id, "withdraw", caller.who.id), style="danger")
    return Screen(words.title(), text.format(name=words.entrant_names(tournament)[own]), [[yes, _no(tournament)]])


async def ending(caller: Caller, tournament: Tournament) -> Screen:
    require(tournament.active, Why.TOURNAMENT_OVER)
    require(await organises(caller, tournament), Why.ORGANISER_ONLY)
    last = closing_round(tournament)
    if not tournament.rounds:
        text = _("Cancel the tournament, and its sign-ups?")
    elif last < tournament.round_count:
        text = _("End the tournament with round {number}? That round is played out, and then the standings are final.")
    else:
        text = _("Round {number} is the last already. It is played out, by stand-ins for whoever is not there.")
        return Screen(words.title(), text.format(number=last))
    yes = Choice(_("Yes, end it"), do=address(tournament.id, "stop"), style="danger")
    return Screen(words.title(), text.format(number=last), [[yes, _no(tournament)]])


def _no(tournament: Tournament) -> Choice:
    return Choice(_("No, back"), go=address(tournament.id))


def _progress(tournament: Tournament) -> str | None:
    if not tournament.active:
        return None
    busy = [
        _("Table {number}").format(number=number)
        for number, table in enumerate(tournament.rounds[-1].tables, 1)
        if not table.results
    ]
    if not busy:
        return _("The next round is about to begin.")
    tables = _("Still playing: {names}").format(names=", ".join(busy))
    return f"{words.round_name(tournament, len(tournament.rounds))}. {tables}"


def _own_scores(tournament: Tournament, own: int | None) -> str | None:
    found = []
    for number, played in enumerate(tournament.played_rounds, 1):
        if table := played.table_of(own):
            place, seat = played.tables.index(table), table.seats.index(own)
            by_board = zip(*(each.results for each in played.tables), strict=True)
            scores = " · ".join(tenths(board_scores(results)[place][seat]) for results in by_board)
            found.append(_("Round {number}: {scores}").format(number=number, scores=scores))
    return lines(f"<b>{_('Your scores, deal by deal')}</b>", *found) if found else None
