"""Today's bot is started on what the release of format 1 left, and every game goes on from its old buttons.

Nothing here reads the store or a screen's wording: only callback data, which messages there are, and /export.
"""

import json
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import pytest_asyncio

from engine import score_record
from tests.support.buttons import moves
from tests.support.old_chats import OldChats, fill_data_dir, fill_redis, offered
from tests.support.processes import open_stage

pytestmark = pytest.mark.asyncio(loop_scope="module")
SAMPLES = Path(__file__).parent.parent / "samples" / "format-1"
DAY = 24 * 3600


@asynccontextmanager
async def upgraded(folder, source, downtime, redis=None):
    async with open_stage(folder, redis and redis.url) as stage:
        old = OldChats(SAMPLES, stage.sandbox, restored=source == "backup")
        if source == "sqlite":
            fill_data_dir(SAMPLES, folder / "data")
        elif source == "redis":
            redis.flush()
            fill_redis(SAMPLES, redis.client)
        else:
            restore = await stage.launch("restore", str(SAMPLES / "preferans.backup"), code=old.clock(downtime))
            assert await restore.exited() == 0, restore.log
        await stage.start(code=old.clock(downtime))
        if old.restored:
            await sent_afresh(*(scene for scene in old.scenes() if scene.active))
        yield old
        assert " ERROR " not in stage.bot.log, stage.bot.log
        assert not [call for call in stage.sandbox.refusals if call.status == 400 and "not modified" not in call.error]


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=["sqlite", "redis", "backup"])
async def old(request, tmp_path_factory):
    """One bot for all the scenes, which share no chat. Three days would end every wait, were they not downtime."""
    redis = request.getfixturevalue("shared_redis") if request.param == "redis" else None
    async with upgraded(tmp_path_factory.mktemp("upgrade"), request.param, 3 * DAY, redis) as chats:
        yield chats


async def sent_afresh(*scenes):
    def replaced(scene, chat):
        return len(screens := scene.screens(chat)) == 1 and screens[0].id > scene.old_screen(chat).id

    for scene in scenes:
        chats = [chat for chat in scene.chats if scene.old_screen(chat) and not getattr(chat, "blocked", False)]
        await scene.until(lambda scene=scene, chats=chats: all(replaced(scene, chat) for chat in chats))


async def one_screen_each(scene):
    await scene.until(lambda: all(len(scene.screens(chat)) == 1 for chat in scene.chats))


def check_edited_in_place(old, scene):
    """Each chat still has one live message: the old one, or the one that a restore put in its place."""
    for chat in scene.chats:
        assert len(scene.screens(chat)) == (1 if scene.old_screen(chat) else 0)
        assert scene.added(chat) == (scene.screens(chat) if old.restored else [])


async def test_an_auction_goes_on_with_its_menus_open(old):
    scene = old.scene("auction")
    _first, second, third, _dealer = scene.people
    assert not await scene.press(third, "menu")  # stale, unless a menu is open
    await scene.offers(third.chat, "menu more")
    assert "bid 9h" in offered(scene.screen(second.chat))
    assert not await scene.press(second, "bid 9h")
    await scene.offers(third.chat, "pass")
    check_edited_in_place(old, scene)
    assert (await scene.finish_deal("bid 9h"))["contract"] == "9h"
    assert await scene.press(second, "bid 9h")  # now stale


async def test_the_marked_cards_are_discarded(old):
    scene = old.scene("discard")
    declarer = scene.people[0]
    assert not await scene.press(declarer, "unpick 8h")
    assert "unpick 7h" in offered(await scene.offers(declarer.chat, "pick 8h"))
    assert not await scene.press(declarer, "discard 7h 8h")
    await scene.offers(declarer.chat, "declare 6s")
    check_edited_in_place(old, scene)
    await scene.finish_deal("discard 7h 8h")


async def test_the_last_answer_to_an_offer_ends_the_deal(old):
    scene = old.scene("offer")
    assert not await scene.press(scene.people[2], "yes")
    await scene.until(lambda: scene.result(1))
    deal = await scene.finish_deal()
    assert (deal["agreed"], deal["tricks"], deal["moves"]) == (True, [8, 2, 0], scene.moves)
    assert len(scene.result(1)) == 1


async def test_a_move_is_taken_back(old):
    scene = old.scene("undo")
    first, second, third = scene.people
    assert not await scene.press(third, "yes")
    await scene.offers(first.chat, "bid 6s")
    await scene.drops(second.chat, "pass")
    await one_screen_each(scene)
    assert await scene.press(second, "pass")
    assert scene.moves.pop() == "bid 6d"
    await scene.finish_deal("bid 6s")


async def test_a_vote_to_stop_now_voids_the_deal_and_settles(old):
    scene = old.scene("stop now")
    assert not await scene.press(scene.people[2], "yes", scene.chat)
    await scene.offers(scene.chat, "rematch")
    assert len([message for message in scene.added(scene.chat) if message.photo]) == 1
    assert await scene.export() == scene.exported | {"stopped": True}
    reader, salt = scene.people[0], scene.exported["deals"][0]["salt"]
    await scene.press(reader, f"r:{scene.table}:1", scene.chat)  # the review, under the first deal's old result
    await scene.until(lambda: any(salt in message.text for message in scene.added(reader.chat)))
    assert await scene.games_in_stats(scene.people[0], scene.chat) == [scene.table]


async def test_a_vote_to_stop_after_the_round_lets_it_be_played(old):
    scene = old.scene("stop round")
    assert not await scene.press(scene.people[2], "yes")
    await sent_afresh(scene)
    await scene.drops(scene.chat, "yes")
    await scene.finish_deal()
    await scene.play_until(lambda: "rematch" in offered(scene.screen(scene.chat)))
    record = await scene.export()
    assert (len(record["deals"]), record["stopped"]) == (3, True)


async def test_a_vote_raises_the_target(old):
    scene = old.scene("target")
    assert not await scene.press(scene.people[1], "yes")
    await scene.drops(scene.chat, "yes")
    check_edited_in_place(old, scene)
    assert (await scene.export())["targets"] == [{"from_deal": 1, "target": 15}]
    await scene.finish_deal()


async def test_a_vote_pauses_the_game(old):
    scene = old.scene("pause vote")
    first, second = scene.people
    assert not await scene.press(second, "yes")
    for chat in scene.chats:
        await scene.offers(chat, "resume")
    await one_screen_each(scene)
    assert await scene.press(first, "play As")


async def test_a_vote_seats_a_stand_in_for_a_silent_player(old):
    scene = old.scene("standin vote")
    silent, _asker, other = scene.people
    assert not await scene.press(other, "yes")
    await scene.offers(silent.chat, "back")
    await scene.drops(silent.chat, "pass")
    assert len((await scene.finish_deal())["stand_ins"]) == 1


async def test_a_vote_has_an_absent_declarers_deal_finished(old):
    scene = old.scene("finish")
    declarer, defender, _other = scene.people
    assert not await scene.press(defender, "yes")
    await scene.drops(declarer.chat, "declare 6s")
    deal = await scene.finish_deal()
    assert deal["stand_ins"] == [deal["declarer"]]
    await scene.offers(scene.chat, "rematch")


async def test_a_paused_game_resumes(old):
    scene = old.scene("paused")
    assert not await scene.press(scene.people[2], "resume", scene.chat)
    await scene.offers(scene.people[1].chat, "pass")
    await sent_afresh(scene)
    await scene.finish_deal()


async def test_a_stand_in_plays_on_until_the_seat_is_taken_back(old):
    scene = old.scene("standin")
    declarer, away, third = scene.people
    assert not await scene.press(declarer, "declare 10s")
    await scene.offers(third.chat, "pass")
    assert not await scene.press(away, "back")
    await scene.drops(away.chat, "back")
    check_edited_in_place(old, scene)
    assert (await scene.finish_deal("declare 10s"))["stand_ins"] == [scene.exported["players"].index(away.name)]


async def test_a_player_who_blocked_the_bot_gets_his_turn_on_coming_back(old):
    scene = old.scene("blocked")
    blocker = scene.people[1]
    blocker.unblock()
    await scene.offers(blocker.chat, "pass")
    await scene.until(lambda: len(scene.screens(blocker.chat)) == 1)
    assert old.restored or not scene.added(scene.chat)  # the group is not told again
    await scene.finish_deal()


async def test_an_unsent_result_is_announced_once_and_its_deal_kept(old):
    scene = old.scene("unsent")
    await scene.until(lambda: scene.result(1) and scene.screen(scene.chat))
    await one_screen_each(scene)
    assert not await scene.press(scene.people[0], "bid 6c")
    await scene.drops(scene.people[0].chat, "bid 6c")
    await scene.finish_deal("bid 6c")
    assert len(scene.result(1)) == 1


async def test_an_unsent_settlement_is_posted_once_and_its_game_counted(old):
    scene = old.scene("unsettled")
    await scene.offers(scene.chat, "rematch")
    assert await scene.games_in_stats(scene.people[0], scene.chat) == [scene.table]
    assert await scene.export() == scene.exported
    assert len([message for message in scene.added(scene.chat) if message.photo]) == 1


async def test_a_lobby_keeps_its_menu_and_waits_for_its_opener(old):
    scene = old.scene("lobby")
    opener, seated, newcomer = scene.people
    await scene.press(newcomer, "join", scene.chat)
    lobby = await scene.until(lambda: newcomer.name in (shown := scene.screen(scene.chat)).text and shown)
    assert "set stake=2" in offered(lobby)
    check_edited_in_place(old, scene)
    assert await scene.press(seated, "set stake=5", scene.chat)  # only the opener may
    assert not await scene.press(opener, "set stake=2", scene.chat)
    assert any(button.url for button in (await scene.drops(scene.chat, "set stake=2")).buttons)
    opener.open(next(button for button in scene.old_screen(scene.chat).buttons if button.url))
    await scene.until(lambda: not any(button.url for button in scene.screen(scene.chat).buttons))
    assert await scene.press(opener, "go", scene.chat)  # the others have not seen the higher stake
    for person in (seated, newcomer):
        assert not (await person.press(await scene.offers(scene.chat, "confirm"), "confirm")).text
    assert not await scene.press(opener, "go", scene.chat)
    await scene.until(lambda: all(map(scene.screen, scene.chats)))
    record = await scene.export()
    assert sorted(record["players"]) == sorted(person.name for person in scene.people)
    assert [record["rules"][name] for name in ("convention", "target", "stake")] == ["leningrad", 30, 2]


async def test_a_finished_game_is_in_the_figures_and_its_rematch_needs_the_other_two(old):
    scene = old.scene("rematch")
    tapped, second, third = scene.people
    for chat in (scene.chat, tapped.chat):
        assert await scene.games_in_stats(tapped, chat) == [scene.table]
    assert not await scene.press(second, "rematch")
    assert await scene.export() == scene.exported
    assert score_record(json.dumps(scene.exported)).finished
    assert not await scene.press(third, "rematch", scene.chat)
    await scene.until(lambda: any(moves(person.chat.live) for person in scene.people))
    record = await scene.export()
    assert (record["rules"], record.get("deals", [])) == (scene.exported["rules"], [])


async def test_a_solo_game_goes_on(old):
    scene = old.scene("solo")
    assert not await scene.press(scene.people[0], "declare 10s")
    await scene.finish_deal("declare 10s")


async def test_a_topics_table_stays_in_its_topic(old):
    scene = old.scene("topic")
    assert not await scene.press(scene.people[2], "pass")
    await scene.finish_deal("pass")
    assert {message.topic for message in scene.added(scene.chat)} == {scene.topic}


async def test_a_table_that_was_restored_just_before_is_sent_afresh(old):
    scene = old.scene("restored")
    _first, second, third = scene.people
    await sent_afresh(scene)
    await scene.offers(second.chat, "bid 6c")
    assert await scene.press(third, "bid 6d")  # it answers a bid that the restore undid
    await scene.finish_deal("pass")


async def test_a_puzzle_goes_on_and_a_solved_problem_can_be_played(old):
    scene = old.scene("puzzle")
    solver, chat = scene.people[0], scene.chat
    puzzle = scene.old(chat, "again")
    assert not await scene.press(solver, "play Qc")
    now = await scene.until(lambda: (shown := chat.get(puzzle.id)).version > 1 and shown)
    assert "Trick 2: A♣ is a mistake" in now.text and "again" in offered(now)  # the release let a lost puzzle go on
    assert not scene.added(chat)
    assert not await scene.press(solver, "declarer")
    await scene.until(lambda: any(map(moves, scene.added(chat))))


async def test_ten_years_on_only_the_puzzle_is_forgotten(tmp_path):
    async with upgraded(tmp_path, "sqlite", 3650 * DAY) as old:
        await test_the_marked_cards_are_discarded(old)
        await test_a_vote_has_an_absent_declarers_deal_finished(old)
        await test_a_lobby_keeps_its_menu_and_waits_for_its_opener(old)
        scene = old.scene("puzzle")
        assert await scene.press(scene.people[0], "play Qc")
