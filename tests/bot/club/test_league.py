"""Ratings, and a game's counting once whatever befalls it."""

import asyncio
from contextlib import suppress
from io import BytesIO
from itertools import count
from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.club import league
from bot.club.finished import at_table, count_table
from bot.club.ledger import Ledger, every_game, latest_games
from bot.club.standings import tally
from bot.store.backups import restore_backup, write_backup
from bot.store.base import StoreUnavailableError
from bot.store.documents import Documents, UnreadableError
from bot.store.opening import open_store
from bot.tables.document import TableDocument
from bot.tables.model import Room, Totals
from tests.support.leagues import GROUP, finished, old_game, old_games, old_league, some_results

KEY, SUPERGROUP = league.league_key(GROUP), -100


@pytest.fixture
async def documents(tmp_path):
    store = await open_store(None, tmp_path)
    yield Documents(store)
    await store.close()


def tables(number, prefix="t", **how):
    random = Random(prefix)
    return [finished(f"{prefix}{each}", some_results(random), **how) for each in range(number)]


async def count_all(documents, played):
    for table in played:
        await count_table(documents, table)
    return played


async def rows(documents, key=KEY):
    ledger = await league.load(documents, key)
    return {ledger.members[number].user: row for number, row in ledger.standings()["people"].items()}


async def check_holds(documents, played, key=KEY, erased=None):
    """Just these games in this order, with the totals of one plain pass over them."""
    ledger, expected = await league.load(documents, key), {}
    for table in played:
        game = league.as_played(await at_table(documents, table), Ledger())
        tally(expected, game.renumbered([seat.user for seat in table.seats]))
    assert await rows(documents, key) == {
        None if user == erased else user: row for user, row in expected["people"].items()
    }
    assert [game.table async for game in every_game(documents, ledger)] == [table.id for table in played]
    listed = [game for skip in range(0, len(played) + 7, 7) for game in await latest_games(documents, ledger, skip, 7)]
    assert [game.table for game in listed] == [table.id for table in reversed(played)]


async def with_every_write_failing_once(documents, work):
    """Each attempt dies just after its first write that the attempts before did not reach."""
    put, reached = documents.store.put, set()

    async def put_and_die(key, body, revision, due=None):
        written = await put(key, body, revision, due)
        if written and (mark := (key, len(body))) not in reached:
            reached.add(mark)
            raise StoreUnavailableError
        return written

    documents.store.put = put_and_die
    for _attempt in range(200):
        with suppress(StoreUnavailableError):
            await work()
            break
    documents.store.put = put
    assert reached


async def test_an_exact_tie_moves_both_ratings_alike_and_is_a_win_for_both(documents):
    await count_all(documents, [finished(f"t{each}", (30, -20, -10)) for each in range(4)])
    before = await rows(documents)
    # 7⅓ each, shown as +8 and +7.
    tied = finished("tie", (0, 0), totals=Totals(pool=[0] * 3, mountain=[0, 0, 1], whists=[[0, 0, 4]] * 2 + [[0] * 3]))
    await count_table(documents, tied)
    after = await rows(documents)
    assert [after[user].whists - before[user].whists for user in (1, 2)] == [8, 7]
    assert [after[user].wins - before[user].wins for user in (1, 2, 3)] == [1, 1, 0]
    assert after[1].mu - before[1].mu == pytest.approx(after[2].mu - before[2].mu)
    assert after[1].mu > before[1].mu


async def test_half_a_whist_decides_a_place_and_a_draw_of_all_is_nobodys_win(documents):
    await count_all(documents, [finished("draw", (0, 0)), finished("close", (10, 10.5))])
    after = await rows(documents)
    assert [after[user].wins for user in (1, 2, 3)] == [0, 1, 0]
    assert after[2].rating > after[1].rating


async def test_erasing_a_member_moves_no_rating_now_or_when_all_are_worked_out_again(documents):
    played = await count_all(documents, tables(1, "old", users=(2, 3, 4)) + tables(20))
    before = await rows(documents)
    await league.erase_member(documents, KEY, 1)
    assert await rows(documents) == {None if user == 1 else user: row for user, row in before.items()}
    again = finished("old0", (1, 2), users=(2, 3, 4), endings=2)
    await count_table(documents, again)
    await check_holds(documents, [*played[1:], again], erased=1)


async def test_a_game_counts_once_though_it_is_repeated_or_ends_again_however_much_later(documents):
    played = await count_all(documents, tables(27))
    await count_all(documents, [played[0], played[12], played[26]])
    await check_holds(documents, played)
    for place, endings in zip((25, 12, 0, 3, -1), count(2)):
        played.append(finished(played.pop(place).id, (place, 500), endings=endings))
        await count_all(documents, [played[-1]] * 2)
    for key in (KEY, league.figures_key(2)):
        await check_holds(documents, played, key)


async def test_a_game_counts_once_whichever_write_a_crash_follows(documents):
    played = await count_all(documents, tables(13))
    for table in tables(3, "later"):
        await with_every_write_failing_once(documents, lambda table=table: count_table(documents, table))
        played.append(table)
    await check_holds(documents, played)


async def test_replicas_that_count_at_once_lose_and_double_nothing(documents):
    played = tables(26)
    await asyncio.gather(*(count_all(Documents(documents.store), played[start::2]) for start in (0, 1, 0)))
    order = [game.table async for game in every_game(documents, await league.load(documents, KEY))]
    await check_holds(documents, sorted(played, key=lambda table: order.index(table.id)))


@pytest.mark.parametrize("early", [0, 2], ids=["copied", "merged"])
async def test_a_league_follows_its_group_to_a_new_id_with_games_counted_on_either_side(documents, early):
    played = await count_all(documents, tables(16) + tables(early, "new", users=(4, 1, 2), group=SUPERGROUP))
    await with_every_write_failing_once(documents, lambda: league.move(documents, GROUP, SUPERGROUP))
    played += await count_all(documents, [*tables(1, "late"), finished(played.pop(0).id, (1, 2), endings=2)])
    await league.move(documents, GROUP, SUPERGROUP)
    await check_holds(documents, played, league.league_key(SUPERGROUP))
    assert not (await league.load(documents, KEY)).games
    rooms = map(Room, (SUPERGROUP, -7, 1, 7))
    assert [await league.belongs_to(documents, played[0], room) for room in rooms] == [True, False, True, False]


async def test_a_backup_made_while_a_page_turns_is_whole_and_can_be_gone_on_from(documents):
    played, during, scan = await count_all(documents, tables(14)), tables(1, "during"), documents.store.scan

    async def scan_in_the_worst_order(prefix=""):
        for pages in (True, False):
            async for document in scan(prefix):
                if document.key.startswith("games:") == pages:
                    yield document
            if KEY.startswith(prefix):
                await count_all(documents, during)

    documents.store.scan, file = scan_in_the_worst_order, BytesIO()
    await write_backup(documents.store, file)
    assert b'"games:' in file.getvalue()
    await count_all(documents, tables(10, "lost"))
    await restore_backup(documents.store, file, overwrite=True)
    # The page of the lost stretch is still in the store, and gives way.
    played += await count_all(documents, [finished("during0", (1, 2), endings=2), *tables(10, "after")])
    await check_holds(documents, played)


async def test_a_ledger_is_no_larger_for_more_games(documents):
    sizes = []
    for chat, games in ((-1, 25), (-2, 425)):
        await documents.store.put(league.league_key(chat), old_league(old_games(games)), 0)
        await league.of_group(documents, chat)
        sizes.append(len((await documents.store.get(league.league_key(chat))).body))
    assert sizes[1] < 1.1 * sizes[0]


async def test_a_league_of_format_1_opens_whole_with_its_ratings_through_any_crash(documents):
    games, model = old_games(38), PlackettLuce()
    await documents.store.put(KEY, old_league(dict(reversed(games.items()))), 0)
    await with_every_write_failing_once(documents, lambda: league.load(documents, KEY))
    ledger, skills = await league.load(documents, KEY), [[model.rating()] for _ in range(3)]
    async for game in every_game(documents, ledger):
        assert game.table == next(iter(games))
        old, results = games.pop(game.table), [player.result for player in game.players]
        assert old == old_game(results, [(each.user, each.name) for each in ledger.seated(game)], game.ended)
        assert [player.figures.model_dump() for player in game.players] == [each["figures"] for each in old["players"]]
        skills = model.rate(skills, scores=results)
    assert not games
    assert [row.rating for row in (await rows(documents)).values()] == [round(40 * skill.mu) for (skill,) in skills]
    assert len([page async for page in documents.store.scan("games:")]) == ledger.pages == 3
    await count_table(documents, finished(f"{0:012x}", (1, 2), endings=2))
    assert (await rows(documents))[1].games == 38


async def test_games_of_format_1_get_their_exact_places_and_their_marks_from_their_tables(documents):
    totals = Totals(pool=[0] * 3, mountain=[0, 0, 1], whists=[[0, 0, 4]] * 2 + [[0] * 3])
    for table in (finished("tie", (0, 0), totals=totals), finished("undone", (9, 1), (1, 0, 0), took_back=True)):
        await documents.save(f"table:{table.id}", TableDocument(table=table))
    games = {
        "tie": old_game((8, 7, -15), ((1, "A"), (2, "B"), (None, "erased")), 1),
        "undone": old_game((9, 1, -10), ((1, "A"), (None, ""), (None, "")), 2),
    }
    await documents.store.put(KEY, old_league(games), 0)
    tie, undone = (await league.load(documents, KEY)).recent
    assert ([player.place for player in tie.players], tie.took_back, undone.took_back) == ([1, 1, 3], False, True)


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        '{"format":1,"games":[1]}',
        '{"format":1,"games":{"a":{"ended":1}}}',
        '{"games":{},"x":1}',
        '{"format":3}',
    ],
)
async def test_a_league_that_cannot_be_read_is_left_as_it_is(documents, body):
    await documents.store.put(KEY, body, 0)
    with pytest.raises(UnreadableError, match="newer" if "3" in body else "corrupt"):
        await count_table(documents, finished("t", (1, 2)))
    assert (await documents.store.get(KEY)).body == body


async def test_a_game_that_format_1_began_to_count_long_ago_counts_once(documents):
    """After going back, that release counts a game for some, and is refused by a league in today's format."""
    table = finished(f"{0:012x}", (1, 2))
    await documents.save(f"table:{table.id}", TableDocument(table=table), due=1)
    await documents.store.put(league.figures_key(1), old_league(old_games(20)), 0)
    await count_table(documents, table)
    assert [(await league.of_person(documents, user)).games for user in (1, 2)] == [20, 1]
