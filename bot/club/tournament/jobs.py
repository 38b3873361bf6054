"""What a tournament is owed: its tables, its posts, and its next round. Each step is noted only once it is done."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from bot.club.boards import BoardTable, open_table
from bot.club.directory import Visitor
from bot.club.posts import Posts
from bot.club.seating import Seating
from bot.club.tournament import course
from bot.club.tournament.model import DrawnTable, Tournament, address
from bot.club.tournament.service import Tournaments
from bot.runtime.jobs import Begin, Job, Planner, Result
from bot.store.documents import UnreadableError
from bot.tables.board_model import Billing, Duplicate
from bot.tables.commands import SYSTEM, Command, GiveUpBoards, ReleaseBoards, Supersede
from bot.tables.refusals import RefusedError
from bot.tables.service import Tables

_LOBBY_SECONDS = 14 * 24 * 3600  # untouched, after which it is cancelled
_CANCELLED_SECONDS = 24 * 3600
_INTERVAL_PAUSES = 15  # between rounds, for the last table to read its result and for all to read the standings
_BOARD_SECONDS = 10 * 60  # a live table that takes longer is hurried
_CHECK_SECONDS = 5 * 60  # a backup of a running bot may hold a tournament without a table, or without its report


@dataclass(frozen=True)
class TournamentPlanner(Planner[Tournament]):
    tournaments: Tournaments
    tables: Tables
    seating: Seating
    posts: Posts

    def update(self, document: Tournament) -> bool:
        if (at := self._moves_on_at(document)) is None or at > self.tables.clock.now():
            return False
        (course.next_round if document.rounds else course.end_early)(document)
        return True

    def jobs(self, document: Tournament) -> Iterator[Job[Tournament]]:
        if document.posted < document.edition:
            yield Job("notice", self._post_notice)
        if not document.rounds:
            return
        last, check_at = document.rounds[-1], _check_at(document)
        if last.checked_at is None or (check_at is not None and check_at <= self.tables.clock.now()):
            yield Job("round", self._open_tables)
        elif last.played and last.announced_at is None:
            yield Job("round", self._announce)
        elif _leavers(document):
            yield Job("round", self._give_up_seats)

    def next_wake(self, document: Tournament) -> float | None:
        moments = (self._moves_on_at(document), _check_at(document))
        return min((at for at in moments if at is not None and at > self.tables.clock.now()), default=None)

    def expires_at(self, document: Tournament) -> float | None:
        return document.touched + _LOBBY_SECONDS + _CANCELLED_SECONDS if document.stage == "cancelled" else None

    def _moves_on_at(self, tournament: Tournament) -> float | None:
        if tournament.stage == "lobby":
            return tournament.touched + _LOBBY_SECONDS
        announced_at = tournament.rounds[-1].announced_at if tournament.stage == "playing" else None
        return None if announced_at is None else announced_at + _INTERVAL_PAUSES * self.tables.pause

    async def _post_notice(self, begin: Begin[Tournament]) -> Result[Tournament] | None:
        if not (tournament := await begin()):
            return None
        edition, anew = tournament.edition, tournament.announced > tournament.posted
        notice = address(tournament.id, "notice")
        await self.posts.post(notice, tournament.room, notice, tournament.language, edition=edition, anew=anew)
        return lambda document: setattr(document, "posted", max(document.posted, edition))

    async def _open_tables(self, begin: Begin[Tournament]) -> Result[Tournament] | None:
        if not (tournament := await begin()):
            return None
        index, now = len(tournament.rounds) - 1, self.tables.clock.now()
        for drawn in (each for each in tournament.rounds[index].tables if not each.results):
            await self._see_to(tournament, drawn, now)
        if index and tournament.rounds[index].checked_at is None:
            await self._tell(tournament.rounds[index - 1].tables, Supersede())  # a card table follows that to the next
        return lambda document: setattr(document.rounds[index], "checked_at", now)

    async def _see_to(self, tournament: Tournament, drawn: DrawnTable, now: float) -> None:
        try:
            found = await self.tables.load(drawn.id)
        except UnreadableError as error:
            if not error.newer:
                await self.tournaments.change(tournament.id, partial(course.replace_table, table_id=drawn.id))
            raise  # it is logged, and the job is done again
        if not found:
            await open_table(self.tables, self.seating, _wanted(tournament, drawn, now))
        elif found.table.stage == "finished":
            await self.tournaments.report(found.table)

    async def _announce(self, begin: Begin[Tournament]) -> Result[Tournament] | None:
        if not (tournament := await begin()):
            return None
        number = len(tournament.rounds)
        for shown in (address(tournament.id, "round", number), address(tournament.id, "boards", number)):
            await self.posts.post(shown, tournament.room, shown, tournament.language)
        await self._tell(tournament.rounds[number - 1].tables, ReleaseBoards())
        if tournament.stage == "finished":
            await self._tell(tournament.rounds[number - 1].tables, Supersede())
        now = self.tables.clock.now()
        return lambda document: setattr(document.rounds[number - 1], "announced_at", now)

    async def _give_up_seats(self, begin: Begin[Tournament]) -> Result[Tournament] | None:
        if not (tournament := await begin()):
            return None
        index, leavers = len(tournament.rounds) - 1, _leavers(tournament)
        for entrant, table in leavers.items():
            await self._tell([table], GiveUpBoards(tournament.entrants[entrant].user or 0))
        return partial(_note_given_up, index, tuple(leavers))

    async def _tell(self, tables: Iterable[DrawnTable], command: Command) -> None:
        for table in tables:
            try:
                await self.tables.execute(table.id, SYSTEM, command)
            except (RefusedError, UnreadableError) as error:
                if isinstance(error, UnreadableError) and error.newer:
                    raise


def _check_at(tournament: Tournament) -> float | None:
    last = tournament.rounds[-1] if tournament.rounds else None
    return last.checked_at + _CHECK_SECONDS if last and last.checked_at is not None and not last.played else None


def _leavers(tournament: Tournament) -> dict[int, DrawnTable]:
    last = tournament.rounds[-1]
    seated = ((entrant, table) for table in last.tables if not table.results for entrant in table.seats)
    return {
        entrant: table
        for entrant, table in seated
        if entrant is not None and tournament.entrants[entrant].withdrawn and entrant not in last.given_up
    }


def _note_given_up(index: int, entrants: tuple[int, ...], tournament: Tournament) -> None:
    tournament.rounds[index].given_up = sorted({*tournament.rounds[index].given_up, *entrants})


def _wanted(tournament: Tournament, drawn: DrawnTable, now: float) -> BoardTable:
    *earlier, last = tournament.rounds
    billing = Billing(
        occasion="tournament",
        owner=tournament.id,
        back=address(tournament.id),
        round=len(tournament.rounds),
        rounds=tournament.round_count,
    )
    hurry_at = now + _BOARD_SECONDS * len(last.boards) if tournament.tempo.pace == "live" else None
    seated = (None if entrant is None or drawn.lost else tournament.entrants[entrant] for entrant in drawn.seats)
    absent = (
        tournament.entrants[each].user for one in earlier[-1:] for table in one.tables for each in table.absentees
    )
    return BoardTable(
        id=drawn.id,
        players=[
            Visitor(each.user, each.name, each.language, each.surname) if each and each.user else None
            for each in seated
        ],
        rules=tournament.rules,
        duplicate=Duplicate(billing=billing, boards=last.boards, hurry_at=hurry_at),
        tempo=tournament.tempo,
        title=tournament.room.title,
        absentees=frozenset(filter(None, absent)),
    )
