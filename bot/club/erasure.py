"""Erasing a person's name and figures. Every step can be repeated, and what lists the rest goes last."""

from contextlib import suppress

from bot.club import league
from bot.club.directory import Directory, Room, person_key
from bot.club.league import Figures, Ledger
from bot.tables import archive
from bot.tables.model import Seat
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Tables
from bot.tables.table import Now, Table


async def erase(tables: Tables, directory: Directory, user: int) -> None:
    documents = tables.documents
    seated = await directory.tables_of(user)
    for table in seated:
        counted = table.game and table.game.endings == table.game.endings_counted
        require(counted and not table.active, Why.STILL_PLAYING)
    games = (await league.of_person(documents, user)).games

    def from_ledger(ledger: Ledger) -> None:
        for game in ledger.games.values():
            for player in game.players:
                if player.user == user:
                    player.user, player.name, player.figures = None, "", Figures()

    def from_table(table: Table, now: Now) -> None:
        table.seats = [Seat() if seat.user == user else seat for seat in table.seats]
        table.screens.pop(user, None)
        table.opener = None if table.opener == user else table.opener
        table.superseded = True

    for companion in {player.user for game in games.values() for player in game.players if player.user} - {user}:
        await documents.update(Ledger, league.figures_key(companion), from_ledger)
    for chat in {game.chat for game in games.values()} - {user}:
        ledger = await documents.update(Ledger, league.league_key(chat), from_ledger)
        if ledger.moved_to:
            await documents.update(Ledger, league.league_key(ledger.moved_to), from_ledger)
    for table_id in {*games, *(table.id for table in seated)}:
        found = await tables.load(table_id)
        if found and found.private:
            for number in range(1, found.started.series.deals + 1):
                await documents.remove(archive.deal_key(table_id, number))
            await documents.remove(found.key)
        else:
            with suppress(RefusedError):
                await tables.change(table_id, from_table)
    for key in (Room(user).key, league.figures_key(user), person_key(user)):
        await documents.remove(key)
