"""Making moves, and presses that must change nothing."""

import asyncio

import pytest

from tests.support.buttons import action, live, moves
from tests.support.club import open_club
from tests.support.secrecy import cards_on

pytestmark = pytest.mark.usefixtures("rigged")


async def stored_moves(club):
    return (await club.settle()).current.moves


async def test_the_auction_shows_the_next_bids_with_the_rest_a_tap_away(club):
    first, *_ = await club.start()
    nearest = [f"bid {level}{suit}" for level in (6, 7) for suit in ("s", "c", "d", "h", "nt")]
    assert [action(button) for button in moves(live(first.chat))] == [*nearest, "pass"]
    await club.press(first, "menu bids")
    assert len(moves(live(first.chat))) == 26


async def test_misere_asks_twice(club):
    first, *_ = await club.start()
    await club.press(first, "menu ask bid misere?")
    assert not await stored_moves(club)
    await club.press(first, "bid misere")
    assert await stored_moves(club) == ("bid misere",)


async def test_a_discard_is_marked_and_then_confirmed(club):
    first, *_ = await club.start()
    await club.step("bid 6s", "pass", "pass", "pick As")
    before = live(first.chat)
    await club.step("pick 7h")
    assert (await first.press(before, "pick 7h")).text
    await club.press(first, "unpick As")
    await club.step("pick 8h")
    assert len(await stored_moves(club)) == 3
    await club.step("discard 7h 8h")
    assert "Ваш снос: 7♥️ 8♥️" in live(first.chat).text


async def test_cards_keep_their_places_and_an_illegal_one_says_why(club):
    first, second, third = await club.declare("6s", "whist", "whist")
    shape = [len(row) for row in live(first.chat).keyboard]
    await club.step("play Ad")
    assert [len(row) for row in live(first.chat).keyboard] == shape
    assert {action(b) for b in live(second.chat).buttons if b.style} == {"play Qs", "play 7s"}
    assert await club.press(second, "why Kh") == "Нужно бить козырем."
    assert await club.press(third, "why 9s") == "Сейчас не ваш ход."


async def test_stale_doubled_foreign_and_forged_presses_change_nothing(club):
    first, second, third = await club.declare("6s", "whist", "whist")
    screen = live(first.chat)
    answers = await asyncio.gather(first.press(screen, "play Ad"), first.press(screen, "play Ad"))
    assert [answer.text for answer in answers] == ["", "Эта кнопка устарела."]
    assert (await first.press(screen, "play As", inaccessible=True)).text == "Эта кнопка устарела."
    made, table = await stored_moves(club), await club.table()
    prefix = live(second.chat).button("play Qs").data.removesuffix("play Qs")
    refusal = "Это для тех, кто сидит за столом, а вы смотрите со стороны."
    # The reason must be the same whether or not the hand on turn holds the card.
    for card in ("Qs", "Kh", "9s"):
        assert (await third.forge(live(third.chat), f"{prefix}play {card}")).text == "Сейчас не ваш ход."
        assert (await club.admin.forge(live(club.group), f"{prefix}play {card}")).text == refusal
    junk = ["", "x", "t", "t:", "t:::", "t:nope::join", "h:pulka:x", "h:games:-1", "l:xx", f"t:{table.id}"]
    actions = ["play 9s", "play", "show 0", "look 0", "offer 1 1 1", "offer x", "target 5", "standin 9", "yes", "go"]
    for data in [*junk, *(prefix + forged for forged in [*actions, "rematch", "undo", "pick Qs", "back", "resume"])]:
        assert (await second.forge(live(second.chat), data)).text, data
    assert await stored_moves(club) == made
    assert not (await club.table()).votes


async def test_a_lone_whister_in_open_play_moves_both_hands(club):
    _first, second, third = await club.declare("6s", "pass", "whist", "open", "play Ac")
    assert (moves(live(second.chat)), "картами партнёра" in live(third.chat).text) == ([], True)
    assert len(cards_on(live(club.group))) == 20 + 2 + 1
    await club.step("play 8c", "play 7c")
    assert "Прикуп" not in live(club.group).text


async def test_only_a_move_that_all_can_see_is_forced_is_made_for_the_player(club):
    cards = ("play As", "play 7s", "play 8s", "play Ks")
    _first, second, _third = await club.declare("6s", "whist", "whist", *cards)
    assert [action(button) for button in moves(live(second.chat))] == ["play Qs"]
    await club.play_deal()
    await club.declare("6s", "whist", "pass", "open", *cards)
    assert (await stored_moves(club))[-2:] == ("play Qs", "play 9s")


async def test_a_forced_move_waits_for_the_pause(tmp_path, cards):
    async with open_club(tmp_path, cards=cards, pause_seconds=20) as club:
        await club.start(options="stalingrad")
        for move in ("bid 6s", "pass", "pass", "pick 7h", "pick 8h", "discard 7h 8h", "declare 6s"):
            await club.wait(11)  # no double tap
            await club.step(move)
        assert (await stored_moves(club))[-1] == "declare 6s"
        assert (await club.wait(21)).current.moves[-2:] == ("declare 6s", "whist")


async def test_the_result_says_what_was_written_and_stays_through_the_next_auction(club):
    first, second, _third = await club.declare("7d", "whist", "pass", "closed")
    await club.press(first, "menu offer")
    await club.press(first, next(action(b) for b in live(first.chat).buttons if b.text == "без одной"))
    for person in club.people[:3]:
        if person is not first:
            await club.press(person, "yes")
    written = f"{first.name}: 7♦️ без одной, 4 в гору\n{second.name}: вист, 4 взятки, 20 вистов с консоляцией"
    assert written in club.group.find("Сдача 1").text
    await club.step("bid 6s", "pass")
    assert written in live(first.chat).text
    assert club.group.last is live(club.group)


async def test_a_classic_hand_stays_face_down_until_asked_for(club):
    await club.start(options="classic opening_rounds=0")
    first, second, _third = await club.seated()
    assert not cards_on(live(first.chat))
    await club.press(second, f"look {(await club.table()).seat_of(second.id)}")
    assert len(cards_on(live(second.chat))) == 10
    await club.step("dark pass")
    assert action(moves(live(second.chat))[0]) == "bid 7s"


async def test_hand_and_table_bring_the_live_messages_down(club):
    first, *_ = await club.start()
    for command, chat in (("/hand", first.chat), ("/table", club.group)):
        before = live(chat)
        await club.say(first, command)
        assert (chat.last.text, chat.get(before.id)) == (before.text, None)


async def test_a_hand_buried_in_its_chat_comes_down_with_its_players_turn(club):
    first, second, _third = await club.start()
    await club.say(second, "/rules", second.chat)
    assert not moves(second.chat.last)
    await club.press(first, "pass")
    assert moves(second.chat.last)
