"""`across_ID_ROUND_DEAL_PAGE` is a finished board at every table, and `across_ID_ROUND` one's own table's record."""

from bot.club.tournament.model import Tournament, TournamentRound, address
from bot.dialogs.board_across import TABLES_A_PAGE, TablePlay, board_screen
from bot.dialogs.frame import Caller, Choice, Screen
from bot.dialogs.tournament import words
from bot.dialogs.tournament.access import number_up_to
from bot.display.boards import standings_label
from bot.display.i18n import _
from bot.display.names import plain_names
from bot.tables import archive
from bot.tables.refusals import RefusedError, Why, require
from engine.records.text import write_record


def own_address(tournament: Tournament, *words: int) -> str:
    """Pressed in the group, it opens in the reader's private chat."""
    return "_".join(map(str, ("across", tournament.id, *words)))


def opener(tournament: Tournament, number: int) -> Choice:
    return Choice("🔍 " + _("Deal by deal"), go=own_address(tournament, number, 1, 1), anew=True)


def plays(tournament: Tournament, played: TournamentRound, board: int) -> list[TablePlay]:
    tables = enumerate(played.tables, 1)
    return [TablePlay(number, words.table_names(tournament, table), table.results[board]) for number, table in tables]


async def record(caller: Caller, tournament: Tournament, word: str) -> Screen:
    """Of the reader's own table in that round."""
    drawn = tournament.rounds[number_up_to(word, len(tournament.rounds)) - 1].table_of(
        tournament.entrant_of(caller.who.id)
    )
    if not (drawn and (found := await caller.study.tables.load(drawn.id))):
        raise RefusedError(Why.NOT_ENTERED)
    written = await archive.load_record(caller.study.documents, found.table, plain_names(found.table.seats))
    return Screen(
        words.round_name(tournament, int(word)), file=(f"pulka-{drawn.id}.json", write_record(written).encode())
    )


def across(caller: Caller, tournament: Tournament, details: list[str]) -> Screen:
    """The reader's own table comes first."""
    require(len(details) == 3, Why.STALE)
    rounds, number = tournament.played_rounds, number_up_to(details[0], tournament.round_count)
    require(number <= len(rounds), Why.BOARDS_SEALED)
    played = rounds[number - 1]
    deal, pages = number_up_to(details[1], len(played.boards)), -(-len(played.tables) // TABLES_A_PAGE)
    page, own = number_up_to(details[2], pages), played.table_of(tournament.entrant_of(caller.who.id))
    order = sorted(range(len(played.tables)), key=lambda place: played.tables[place] is not own)
    every = [(at, board) for at, each in enumerate(rounds, 1) for board in range(1, len(each.boards) + 1)]

    def step(label: str, by: int) -> Choice:
        place = every.index((number, deal)) + by
        return Choice(label, go=own_address(tournament, *every[place], 1)) if 0 <= place < len(every) else Choice("·")

    more = _("More tables ({page} of {pages})").format(page=page, pages=pages)
    review = Choice(_("🔍 Review deal {number}").format(number=deal), go=f"review_{own and own.id}_{deal}", anew=True)
    rows = [
        *[[Choice(more, go=own_address(tournament, number, deal, page % pages + 1))]] * (pages > 1),
        *[[review, Choice("📄 " + _("The record"), go=own_address(tournament, number), anew=True)]] * bool(own),
        [
            step("‹ " + _("Earlier"), -1),
            Choice(standings_label(), go=address(tournament.id), anew=True),
            step(_("Later") + " ›", 1),
        ],
    ]
    title = _("Round {round}, deal {deal}").format(round=number, deal=deal)
    shown = order[(page - 1) * TABLES_A_PAGE :][:TABLES_A_PAGE]
    return board_screen(f"🃏 {title}", played.boards[deal - 1], plays(tournament, played, deal - 1), shown, rows)
