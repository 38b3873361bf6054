"""The one way by which a finished game reaches the club's books."""

from bot.club import league
from bot.club.debts import tallies
from bot.club.finished_game import FinishedGame, Finisher, figures_of
from bot.club.games import calendar_time
from bot.store.documents import Documents
from bot.tables import archive
from bot.tables.table import Table
from engine.score.sheet import whole

__all__ = ["FinishedGame", "Finisher", "at_table", "count", "count_table", "figures_of"]


async def count(documents: Documents, game: FinishedGame) -> None:
    """Enter it in place of whatever was entered under its id, or take that out if it is void. May be repeated.

    The latest call stands. So count a sheet again whenever one more member confirms it, but count a correction only
    once all for whom the game already counts have confirmed that: else a loser could shed his loss by silence.
    """
    await tallies.count(documents, game)
    await league.count(documents, game)


async def count_table(documents: Documents, table: Table) -> None:
    if game := await at_table(documents, table):
        await count(documents, game)


async def at_table(documents: Documents, table: Table) -> FinishedGame | None:
    """None if no deal was finished."""
    deals = (await archive.load_record(documents, table, [seat.name for seat in table.seats])).deals
    if not (deals or table.carried):
        return None
    results = table.game.results
    players = tuple(
        Finisher(
            user=owner.user,
            name=owner.name,
            surname=owner.surname,
            level=owner.level,
            exact=exact,
            result=result,
            figures=figures_of(deals, seat),
        )
        for seat, (owner, exact, result) in enumerate(zip(table.seats, results, whole(results), strict=True))
    )
    return FinishedGame(
        id=table.id,
        room=table.room,
        ending=table.endings,
        ended=calendar_time(),
        rules=table.rules,
        deals=table.length,
        players=players,
        pool_closed=table.game.sheet.closed(table.rules),
        took_back=table.took_back,
    )
