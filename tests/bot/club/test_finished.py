"""What a finished game does to the league, wherever it was played."""

from dataclasses import replace

import pytest

from bot.club import league
from bot.club.finished import count, figures_of
from bot.store.documents import Documents
from bot.store.opening import open_store
from engine.records.record import DealRecord
from tests.support.leagues import GROUP, finished_game, finisher


@pytest.fixture
async def documents(tmp_path):
    store = await open_store(None, tmp_path)
    yield Documents(store)
    await store.close()


async def whists(documents):
    ledger = await league.of_group(documents, GROUP)
    return {ledger.members[number].user: row.whists for number, row in ledger.standings().get("people", {}).items()}


async def test_a_sheet_counts_for_a_member_once_he_has_confirmed_it_and_never_for_a_guest(documents):
    await count(documents, finished_game("s", (1, 30), finisher(2, -20, confirmed=False), ("Vera", -10), paper=True))
    assert await whists(documents) == {1: 30}
    assert not await league.has_played(documents, 2)
    await count(documents, finished_game("s", (1, 30), (2, -20), ("Vera", -10), paper=True))
    assert await whists(documents) == {1: 30, 2: -20}
    own = await league.of_person(documents, 2)
    assert [[each.name for each in own.seated(game)] for game in own.recent] == [["P1", "P2", "Vera"]]


@pytest.mark.parametrize("since", [0, 16], ids=["recent", "paged"])
async def test_a_void_game_is_taken_out_of_the_league_and_of_everyones_figures(documents, since):
    await count(documents, game := finished_game("s", (1, 30), (2, -20), (3, -10)))
    for number in range(since):
        await count(documents, finished_game(f"t{number}", (1, 1), (2, -1)))
    for _repeat in range(2):
        await count(documents, replace(game, ending=2, void=True))
    assert await whists(documents) == ({1: since, 2: -since} if since else {})
    assert [(await league.of_person(documents, user)).games for user in (1, 3)] == [since, 0]


async def test_a_substitute_and_the_leaver_each_have_a_result(documents):
    await count(documents, finished_game("t", (1, 30), (2, -20), finisher(3, -15, deals=8), finisher(4, 5, deals=22)))
    assert await whists(documents) == {1: 30, 2: -20, 3: -15, 4: 5}


def test_an_all_pass_with_real_cards_counts_for_all_but_the_dealer_of_four():
    deal = DealRecord(dealer=3, contract="allpass", tricks=(2, 3, 4, 1))
    assert [figures_of([deal], seat).allpass_tricks for seat in range(4)] == [2, 3, 4, 0]


async def test_a_game_stopped_early_moves_ratings_by_its_share_of_a_full_one(documents):
    async def gain(group, *players, **how):
        await count(documents, finished_game(str(group), *players or [(1, 30)], (2, -30), group=group, **how))
        return (await league.of_group(documents, group)).standings()["people"][0].mu - 25

    full = await gain(-1, deals=20)
    assert await gain(-2, deals=2) == pytest.approx(full / 10) != 0
    assert await gain(-3, deals=60) == await gain(-4, deals=5, pool_closed=True) == await gain(-5, deals=None) == full
    assert await gain(-6, finisher(1, 30, deals=2), deals=8, pool_closed=True) == pytest.approx(full / 4)


async def test_a_guest_tied_to_a_member_long_after_leaves_no_name_behind(documents):
    await count(documents, finished_game("s", (1, 30), ("Vera", -30), paper=True))
    for number in range(16):
        await count(documents, finished_game(f"t{number}", (1, 1), (2, -1), ended=1e9 + 1e6 * number))
    await count(documents, finished_game("s", (1, 30), (3, -30), paper=True, ended=1.1e9))
    assert await whists(documents) == {1: 46, 2: -16, 3: -30}
    assert "Vera" not in "".join([each.body async for each in documents.store.scan()])
