"""Erasing a person's name and figures. Every step can be repeated, and what lists the rest goes last."""

from contextlib import suppress

from bot.club import league
from bot.club.directory import Directory, account_key, room_key
from bot.club.league import Figures, Ledger
from bot.store.documents import Documents
from bot.tables import archive
from bot.tables.commands import SYSTEM, ErasePerson
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Tables


async def erase(documents: Documents, tables: Tables, directory: Directory, user: int) -> None:
    seated = [each.table for each in await directory.tables_of(user, every=True)]
    for table in seated:
        require(table.endings == table.endings_counted and not table.active, Why.STILL_PLAYING)
    games = (await league.of_person(documents, user)).games

    def from_ledger(ledger: Ledger) -> None:
        for game in ledger.games.values():
            for player in game.players:
                if player.user == user:
                    player.user, player.name, player.figures = None, "", Figures()

    for companion in {player.user for game in games.values() for player in game.players if player.user} - {user}:
        await documents.update(Ledger, league.figures_key(companion), from_ledger)
    for chat in {game.chat for game in games.values()} - {user}:
        ledger = await documents.update(Ledger, league.league_key(chat), from_ledger)
        if ledger.moved_to:
            await documents.update(Ledger, league.league_key(ledger.moved_to), from_ledger)
    for table_id in {*games, *(table.id for table in seated)}:
        found = await tables.load(table_id)
        if found and found.table.solo:
            for number in range(1, found.table.series.deals + 1):
                await documents.remove(archive.deal_key(table_id, number))
            await documents.remove(found.key)
        else:
            with suppress(RefusedError):
                await tables.execute(table_id, SYSTEM, ErasePerson(user))
    for key in (room_key(Room(user)), league.figures_key(user), account_key(user)):
        await documents.remove(key)
