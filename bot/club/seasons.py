"""Naming a group's open season, and closing it. Seasons lie in the league's ledger, so each change is one write."""

from hashlib import blake2b

from bot.club import league
from bot.club.games import calendar_time
from bot.club.ledger import Ledger
from bot.club.periods import Excerpt, season_period
from bot.club.standings import Order, Season, Standings, main_division, ranked
from bot.runtime.workers import Workers
from bot.store.documents import Documents
from bot.tables.refusals import Why, require

LONGEST_NAME = 40
_PODIUM = 3


def outcome(ledger: Ledger, standings: Standings, order: Order) -> Season:
    """The open season, were it closed now with these standings. Whoever has been erased takes no place."""
    division = main_division(standings)
    rows = {member: row for member, row in standings.get(division, {}).items() if ledger.members[member].user}
    known = {member: row for member, row in rows.items() if row.deals or order != "deal"}
    podium = [each for each in ranked(known, order) if each.place <= _PODIUM]
    return Season(name=ledger.season_name, closed=calendar_time(), order=order, division=division, podium=podium)


def token_of(season: Season) -> str:
    """Names an outcome, so that agreeing to it means the one that was shown."""
    return blake2b(season.model_dump_json(exclude={"closed"}).encode(), digest_size=4).hexdigest()


async def close(
    documents: Documents, workers: Workers, group: int, number: int, order: Order, token: str
) -> Season | None:
    """The season as it was closed, now or earlier. None if its outcome is no longer that of the token."""
    while number > len((ledger := await league.of_group(documents, group)).seasons):
        require(number == len(ledger.seasons) + 1 and not ledger.moved_to, Why.STALE)
        period = season_period(ledger)
        season = outcome(ledger, await Excerpt(documents, workers, ledger, period).standings(), order)
        require(season.podium, Why.SEASON_EMPTY)
        if token_of(season) != token:
            return None
        season.closed = max(season.closed, period.start + 1e-3)  # the system clock may have been set back
        ledger.seasons, ledger.season_name = [*ledger.seasons, season], ""
        await documents.save(league.league_key(group), ledger)
    return ledger.seasons[number - 1]


async def rename(documents: Documents, group: int, number: int, typed: str) -> None:
    name = " ".join(typed.split())
    require(0 < len(name) <= LONGEST_NAME and name.isprintable(), Why.SEASON_NAME)
    while True:
        ledger = await league.of_group(documents, group)
        require(number == len(ledger.seasons) + 1 and not ledger.moved_to, Why.STALE)
        ledger.season_name = name
        if await documents.save(league.league_key(group), ledger):
            return
