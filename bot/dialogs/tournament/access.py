"""Who may see a tournament, and who may end it."""

from bot.club.tournament.model import Tournament
from bot.club.tournament.service import Tournaments
from bot.dialogs.frame import Caller, Study, read_number
from bot.dialogs.groups import group_of
from bot.tables.refusals import RefusedError, Why, require


def tournaments_of(study: Study) -> Tournaments:
    return Tournaments(study.documents, study.scheduler, study.clock)


async def find(caller: Caller, tournament_id: str) -> Tournament:
    """For its entrants, the members of its group, and its own posts."""
    require(tournament_id.isascii() and tournament_id.isalnum(), Why.STALE)
    if not (tournament := await tournaments_of(caller.study).load(tournament_id)):
        raise RefusedError(Why.NO_TOURNAMENT)
    if caller.who.id and not (caller.room.private and tournament.entrant_of(caller.who.id) is not None):
        await group_of(caller, str(tournament.room.id))
    return tournament


async def organises(caller: Caller, tournament: Tournament) -> bool:
    return caller.who.id == tournament.opener or await caller.is_admin(tournament.room)


def number_up_to(word: str, most: int) -> int:
    require(1 <= read_number(word, digits=3) <= most, Why.STALE)
    return int(word)
