"""The one way by which a finished game reaches the club's books."""

from collections.abc import Iterator, Sequence

from bot.club import league
from bot.club.debts import tallies
from bot.club.finished_game import FinishedGame, Finisher, figures_in, figures_of
from bot.club.games import calendar_time
from bot.store.documents import Documents
from bot.tables import archive
from bot.tables.table import Table
from engine.records.record import DealRecord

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
    deals = (await archive.load_record(documents, table, [seat.name for seat in table.lineup.everyone])).deals
    if not (deals or table.carried):
        return None
    players = tuple(_finishers(table, deals))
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


def _finishers(table: Table, deals: Sequence[DealRecord]) -> Iterator[Finisher]:
    """A leaver and his substitute each answer for their own deals."""
    lineup, length = table.lineup, table.length
    for place, portion in enumerate(lineup.portions(table.totals.sheet, table.rules)):
        owner, (seat, played) = lineup.everyone[place], lineup.spell(place, len(deals))
        if played.start > 1 and not (played or portion.whole):
            continue  # the game was stopped as soon as he sat down
        # Whoever began here has also played what was carried over from real cards.
        count = len(played) if played.start > 1 else length and length - (len(deals) - len(played))
        yield Finisher(
            user=owner.user,
            name=owner.name,
            surname=owner.surname,
            level=owner.level,
            exact=portion.exact,
            result=portion.whole,
            figures=figures_in((deals[number - 1], lineup.seat_in(number, seat)) for number in played),
            deals=None if count == length else count,
        )
