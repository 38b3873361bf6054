"""The buttons that explain a deal's entries and the settlement."""

import re

import pytest

from bot.study.scored_deals import load_scored
from tests.support.buttons import live
from tests.support.club import open_club

pytestmark = pytest.mark.usefixtures("rigged")
WHY, WORKING = "Запись сдачи", "Как посчитано"


def offering(chat, label):
    """The first message with that button, and the button."""
    return next((message, button) for message in chat.messages for button in message.buttons if label in button.text)


async def press(club, person, message, button):
    answer = await person.press(message, button)
    await club.settle()
    return answer.text


def answers(chat, label):
    return [message for message in chat.messages if label in message.text]


async def test_why_is_answered_once_in_the_group_and_leaves_the_result_as_it_is(club):
    first, second, _third = await club.declare("7s", "pass", "half", "pass")
    result, button = offering(club.group, WHY)
    assert not await press(club, club.admin, result, button)
    assert all(["уже есть" in await press(club, person, result, button) for person in (first, second, club.admin)])
    (answer,) = answers(club.group, WHY)
    assert "полвиста, половина обязательных взяток: 1 × 4 = 4" in answer.text
    assert offering(club.group, WHY)[0].html == result.html


async def test_a_result_keeps_the_decks_hash_folded_away(club):
    await club.start()
    published = re.search("[0-9a-f]{64}", live(club.group).text)[0]
    await club.declare("6s", "pass", "pass")
    assert published in offering(club.group, WHY)[0].html.partition("<blockquote expandable>")[2]


async def test_a_pulkas_working_is_that_of_its_own_time(club):
    first, *_others = await club.declare("8s", "pass", "pass")
    await club.say(first, "/pulka")
    await club.declare("6s", "pass", "pass")
    await press(club, first, *offering(club.group, WORKING))
    (answer,) = answers(club.group, WORKING)
    assert "1 сдача" in answer.text
    assert f"{first.name}: 40 + 0 − 0 = +40" in answer.text


async def test_the_settlement_has_its_working(club):
    first, *_others = await club.start(options="2 stake=0,5")
    await club.declare("8s", "pass", "pass")
    assert offering(club.group, WORKING)[0].photo
    await press(club, first, *offering(club.group, WORKING))
    assert f"{first.name}: +40 × 0,5 = +20" in club.group.last.text


async def test_help_is_explained_by_the_target_of_its_time(club):
    people = await club.start(options="2")
    await club.declare("8s", "pass", "pass")
    await club.press(people[0], "target 7")
    for person in people[1:]:
        await club.press(person, "yes")
    await club.declare("8s", "pass", "pass")
    table = await club.table()
    deals = [await load_scored(club.services.documents, table, number) for number in (1, 2)]
    assert [deal.reasons.board.terms.rules.target for deal in deals] == [2, 7]


async def test_in_private_a_player_gets_it_and_his_hand_comes_down_on_his_turn(club):
    await club.declare("6s", "pass", "pass")
    _first, second, _third = await club.seated()
    assert not await press(club, second, live(second.chat), offering(club.group, WHY)[1])
    assert WHY in second.chat.last.text
    await club.step("pass")
    assert second.chat.last.id == live(second.chat).id


async def test_a_stranger_elsewhere_and_a_made_up_button_get_nothing(club):
    first, *_others = await club.declare("6s", "pass", "pass")
    result, button = offering(club.group, WHY)
    private = await club.say(club.admin, "/help", club.admin.chat)
    assert await press(club, club.admin, private, button)
    table = (await club.table()).id
    for data in (f"why:{table}:0", f"why:{table}:2", f"working:{table}:2", "why:none:1", f"how:{table}:1", ""):
        assert await press(club, first, result, button._replace(data=f"w:{data}"))
    assert not [
        answer for chat in (club.group, club.admin.chat) for answer in answers(chat, WHY) + answers(chat, WORKING)
    ]


async def test_on_redis_too_a_double_tap_is_answered_once(redis_url, tmp_path, cards):
    async with open_club(tmp_path, cards=cards, redis_url=redis_url) as club:
        first, *_others = await club.declare("6s", "pass", "pass")
        for _ in range(2):
            await press(club, first, *offering(club.group, WHY))
        assert len(answers(club.group, WHY)) == 1


async def test_classics_opening_all_pass_brings_everyone_a_bomb(club):
    await club.start(options="classic")
    await club.play_deal()
    result, button = offering(club.group, WHY)
    assert "Новая бомба ×2: " + ", ".join(seat.name for seat in (await club.table()).seats) in result.text
    await press(club, club.admin, result, button)
    assert "Вся запись ×2: обязательные распасы" in answers(club.group, WHY)[0].text
