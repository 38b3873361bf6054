"""What people do to a tournament, and how it goes from round to round. Each either changes it or refuses."""

from random import Random

from bot.club.boards import board_rules, new_boards
from bot.club.directory import Visitor
from bot.club.tournament.draw import draw
from bot.club.tournament.model import (
    MOST_BOARDS,
    MOST_ENTRANTS,
    ROUND_BOARDS,
    Competitor,
    DrawnTable,
    Tournament,
    TournamentRound,
)
from bot.tables.model import Tempo
from bot.tables.options import TypedOptions
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from engine.rules import Rules

USUAL_BOARDS = 9


def terms(choice: TypedOptions) -> tuple[Rules, Tempo]:
    """A target means nothing on a blank sheet, so a number alone is that of the deals."""
    rules, tempo = choice.applied(Rules(), Tempo())
    if "target" in choice.written and not tempo.deals:
        tempo = tempo.model_copy(update={"deals": rules.target})
    fits = choice.players in (None, 3) and not choice.level and tempo.deals <= MOST_BOARDS
    require(fits and not rules.stake and not tempo.duration, Why.TOURNAMENT_TERMS)
    return board_rules(rules), Tempo(pace=tempo.pace, deals=tempo.deals or USUAL_BOARDS, standin=True)


def change_terms(tournament: Tournament, user: int, choice: TypedOptions) -> None:
    require(tournament.stage == "lobby" and user == tournament.opener, Why.TOURNAMENT_OPEN)
    tournament.rules, tournament.tempo = terms(choice)
    tournament.reissue(anew=True)


def join(tournament: Tournament, who: Visitor) -> None:
    """A second time changes nothing."""
    if not tournament.plays(who.id):
        _require_lobby(tournament)
        require(len(tournament.entrants) < MOST_ENTRANTS, Why.ENTRIES_FULL)
        tournament.entrants.append(Competitor(user=who.id, name=who.name, surname=who.surname, language=who.language))
        tournament.reissue()


def leave_lobby(tournament: Tournament, user: int) -> None:
    _require_lobby(tournament)
    del tournament.entrants[_own(tournament, user)]
    if not tournament.entrants:
        tournament.stage, tournament.opener = "cancelled", None
    elif tournament.opener == user:
        tournament.opener = tournament.entrants[0].user
    tournament.reissue()


def start(tournament: Tournament, user: int) -> None:
    """A second time changes nothing."""
    require(tournament.active, Why.TOURNAMENT_OVER)
    _own(tournament, user)
    if tournament.stage == "lobby":
        tournament.stage = "playing"
        next_round(tournament)


def withdraw(tournament: Tournament, user: int) -> None:
    """A stand-in finishes his round, and he is drawn in no other."""
    require(tournament.stage == "playing", Why.TOURNAMENT_OVER)
    tournament.entrants[_own(tournament, user)].withdrawn = True


def end_early(tournament: Tournament) -> None:
    """Once it has begun, with a round whose results nobody knows yet: so no leader can stop it while he is ahead."""
    require(tournament.active, Why.TOURNAMENT_OVER)
    if tournament.stage == "lobby":
        tournament.stage = "cancelled"
        tournament.reissue()
    elif (last := closing_round(tournament)) < tournament.round_count:
        tournament.cut_to = last
        tournament.reissue(anew=True)


def closing_round(tournament: Tournament) -> int:
    """The first with which it could be ended now."""
    return min(len(tournament.played_rounds) + 1, tournament.round_count)


def next_round(tournament: Tournament) -> None:
    number = len(tournament.rounds) + 1
    lots, left = f"{tournament.secret}:{number}", tournament.tempo.deals - ROUND_BOARDS * len(tournament.rounds)
    players = [place for place, each in enumerate(tournament.entrants) if not each.withdrawn]
    drawn = draw(players, (table.seats for each in tournament.rounds for table in each.tables), Random(lots))
    tables = [DrawnTable(id=f"{tournament.id}r{number}t{at}", seats=seats) for at, seats in enumerate(drawn, 1)]
    tournament.rounds.append(TournamentRound(boards=new_boards(lots, min(ROUND_BOARDS, left)), tables=tables))
    tournament.reissue(anew=True)


def note_table(tournament: Tournament, table: Table) -> None:
    """It has played all its boards."""
    drawn = next((each for one in tournament.rounds for each in one.tables if each.id == table.id), None)
    if not drawn or drawn.results or not table.duplicate:
        return
    people = tuple(seat for seat, entrant in enumerate(drawn.seats) if entrant is not None)
    drawn.results = [
        each.model_copy(update={"stand_ins": people}) if drawn.lost else each for each in table.duplicate.results
    ]
    seated = zip(drawn.seats, table.seats, strict=True)
    drawn.absentees = [entrant for entrant, seat in seated if entrant is not None and seat.stand_in]
    if tournament.rounds[-1].played:
        number = len(tournament.rounds)
        if number < tournament.round_count and all(each.withdrawn for each in tournament.entrants):
            tournament.cut_to = number
        if number == tournament.round_count:
            tournament.stage = "finished"
            tournament.reissue()


def replace_table(tournament: Tournament, table_id: str) -> None:
    """A corrupt one stays for repair, but must not hold up the round. Its people have seen the cards, so sit out."""
    for drawn in tournament.rounds[-1].tables:
        if drawn.id == table_id and not drawn.results:
            drawn.id, drawn.lost = f"{table_id}x", True


def _require_lobby(tournament: Tournament) -> None:
    require(tournament.stage == "lobby", Why.NO_ENTRY if tournament.active else Why.TOURNAMENT_OVER)


def _own(tournament: Tournament, user: int) -> int:
    if (own := tournament.entrant_of(user)) is None:
        raise RefusedError(Why.NOT_ENTERED)
    return own
