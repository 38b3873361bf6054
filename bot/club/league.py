"""Each group's league and each person's figures: opening them, counting a game, following a group to its new id."""

from typing import Literal

from bot.club import old_leagues
from bot.club.finished_game import FinishedGame
from bot.club.games import Member, Participant, PlayedGame, places
from bot.club.ledger import Ledger, book_for, enter, every_game, turn_page, write_out
from bot.club.standings import Season, weight
from bot.store.documents import Documents, Stored
from bot.tables.model import Room
from bot.tables.table import Table

LEAGUES, FIGURES = "league:", "figures:"
_TODAYS = Ledger().model_dump_json(include={"format"}).replace("}", ",")  # how a ledger in today's format begins


class CountBegun(Stored):
    """Where there is none, the game is in no ledger yet, and no page need be searched for it."""

    kind = "counted"
    format: Literal[1] = 1

    since: float = 0  # none of its results ended earlier


def league_key(chat: int) -> str:
    return f"{LEAGUES}{chat}"


def figures_key(user: int) -> str:
    return f"{FIGURES}{user}"


def counted_key(table_id: str) -> str:
    return f"{CountBegun.kind}:{table_id}"


async def load(documents: Documents, key: str) -> Ledger:
    """One of format 1 is put into pages on its first use."""
    async with documents.lock(f"opening {key}"):
        while stored := await documents.store.get(key):
            current = stored.body.startswith(_TODAYS)
            ledger = Ledger.read(key, stored.body) if current else await old_leagues.paged(documents, stored)
            ledger.revision = stored.revision
            if current or await documents.save(key, ledger):
                return ledger
    return Ledger()


async def of_person(documents: Documents, user: int) -> Ledger:
    return await load(documents, figures_key(user))


async def of_group(documents: Documents, chat: int) -> Ledger:
    return await load(documents, league_key(chat))


async def has_played(documents: Documents, user: int) -> bool:
    """A person's ledger begins with his first game."""
    return await documents.store.get(figures_key(user)) is not None


async def belongs_to(documents: Documents, table: Table, room: Room) -> bool:
    """Whether it is one of the finished games of that group, under either of its ids, or of that person."""
    if not table.endings or room.private:
        return bool(table.endings) and table.lineup.place_of(room.id) is not None
    return table.room.id == room.id or (await of_group(documents, table.room.id)).moved_to == room.id


async def count(documents: Documents, game: FinishedGame) -> None:
    """Write it into its players' figures and its group's league. `finished.count` is the way here."""
    since = await _begin_count(documents, game)
    for user, confirmed in {player.user: player.confirmed for player in game.players}.items():
        if user:
            await _count_in(documents, figures_key(user), game, since, wanted=confirmed and not game.void)
    group = None if game.room.private else game.room.id
    while group and (moved_to := await _count_in(documents, league_key(group), game, since, wanted=not game.void)):
        await move(documents, group, moved_to)
        group = moved_to


async def _begin_count(documents: Documents, game: FinishedGame) -> float | None:
    """From when the ledgers may hold an earlier result of it, or None if they hold none."""
    unmarked = game.ending > 1 and not game.paper  # format 1 may have counted it, and left no mark
    if await documents.save(counted_key(game.id), CountBegun(since=0 if unmarked else game.ended)):
        return 0 if unmarked else None

    def widen(mark: CountBegun) -> None:
        mark.since = min(mark.since, game.ended)

    return (await documents.update(CountBegun, counted_key(game.id), widen)).since


async def _count_in(
    documents: Documents, key: str, game: FinishedGame, since: float | None, wanted: bool
) -> int | None:
    """If the league has moved, it is left alone, and its group's new id is returned."""
    async with documents.lock(key):
        while not (ledger := await load(documents, key)).moved_to:
            if not await enter(documents, ledger, game.id, as_played(game, ledger) if wanted else None, since):
                break
            if await documents.save(key, ledger):
                await turn_page(documents, key, ledger)
                break
    return ledger.moved_to


def as_played(game: FinishedGame, ledger: Ledger) -> PlayedGame:
    """Its members are enrolled in the ledger."""
    players = [
        Participant(
            member=ledger.enrol(Member(user=each.user, name=each.name, surname=each.surname)) if each.user else None,
            level=each.level,
            result=each.result,
            place=place,
            figures=each.figures,
            deals=deals,
            weight=weight(deals, game.deals, game.pool_closed),
            guest=each.name if game.paper and not (each.user or each.level) else "",
            confirmed=each.confirmed,
        )
        for each, place in zip(game.players, places([each.exact for each in game.players]), strict=True)
        for deals in [game.deals if each.deals is None else each.deals]
    ]
    return PlayedGame(
        table=game.id,
        group=None if game.room.private else game.room.id,
        ended=game.ended,
        convention=game.rules.convention,
        target=game.rules.target,
        stake=game.rules.stake,
        took_back=game.took_back,
        paper=game.paper,
        players=players,
    )


async def move(documents: Documents, old: int, new: int) -> None:
    """Every step can be repeated. The old league is closed first, so that no game is counted behind the copy."""
    while not (closed := await of_group(documents, old)).moved_to:
        closed.moved_to = new
        await documents.save(league_key(old), closed)
    if not (closed.games or closed.seasons or closed.season_name):
        return
    while (there := await of_group(documents, new)).book != closed.book:
        joined = await _merged(documents, closed, there) if there.games or there.seasons else closed.model_copy()
        joined.moved_to, joined.revision = there.moved_to, there.revision
        if await documents.save(league_key(new), joined):
            break
    await documents.save(league_key(old), Ledger(moved_to=new, revision=closed.revision))


async def _merged(documents: Documents, old: Ledger, new: Ledger) -> Ledger:
    """A game that both have counts as it ended last."""
    book = book_for(old.model_dump_json() + new.model_dump_json())
    merged = Ledger(book=book, unconfirmed=old.unconfirmed + new.unconfirmed)
    games: dict[str, PlayedGame] = {}
    seasons: dict[float, Season] = {}
    for ledger in (old, new):
        numbers = [merged.enrol(member) for member in ledger.members]
        for season in ledger.seasons:
            podium = [each.model_copy(update={"member": numbers[each.member]}) for each in season.podium]
            seasons.setdefault(season.closed, season.model_copy(update={"podium": podium}))
        async for game in every_game(documents, ledger):
            if game.table not in games or games[game.table].ended <= game.ended:
                games[game.table] = game.renumbered(numbers)
    merged.seasons = [seasons[closed] for closed in sorted(seasons)]
    merged.season_name = new.season_name or old.season_name
    await write_out(documents, merged, sorted(games.values(), key=lambda game: game.ended))
    return merged


async def erase_member(documents: Documents, key: str, user: int) -> None:
    while (number := (ledger := await load(documents, key)).number_of(user)) is not None:
        ledger.members[number] = Member()
        await documents.save(key, ledger)
