"""Nothing is missed: what matters arrives as a new message, at the bottom."""

import pytest

from bot.tables.model import Room
from tests.support.buttons import live
from tests.support.game_clock import pass_time

pytestmark = pytest.mark.usefixtures("rigged")


def bottoms(*chats):
    return [chat.last.id for chat in chats]


def renewed(chats, before):
    return [chat.last is live(chat) and chat.last.id > earlier for chat, earlier in zip(chats, before, strict=True)]


async def test_a_result_lands_below_the_groups_talk_and_in_each_hand(club):
    first, *_ = await club.declare("6s", "pass")
    talk = club.admin.say("как игра?", club.group)
    await club.step("pass")
    assert [message.text[:7] for message in club.group.messages if message.id > talk.id] == ["Сдача 1", "🃏 Сочин"]
    assert "Сдача 1" in live(first.chat).text
    assert any(button.data.startswith("w:") for button in live(first.chat).buttons if button.data)


async def test_a_proposal_and_its_refusal_come_as_new_messages(club):
    first, second, third = await club.start()
    chats = (club.group, second.chat, third.chat)
    before = bottoms(*chats)
    await club.say(first, "/pause")
    assert renewed(chats, before) == [True] * 3
    before = bottoms(club.group, first.chat)
    await club.press(second, "no")
    assert renewed((club.group, first.chat), before) == [True] * 2
    assert f"Перерыва не будет: {second.name} против." in first.chat.last.text


async def test_whoever_owes_an_answer_is_reminded_and_then_called_in_the_group(club):
    first, second, third = await club.start()
    await club.step("bid 6s")
    for step in ("menu more", "undo"):
        await club.press(first, step)
    await club.press(second, "yes")
    before = bottoms(third.chat)
    await club.wait(181)
    assert renewed([third.chat], before) == [True]
    assert f"{third.name}, стол ждёт вашего ответа" in club.group.last.text


async def test_the_question_says_that_stopping_voids_the_deal_and_what_silence_leads_to(club):
    first, *_ = await club.start()
    asked = (await club.say(first, "/stop")).text
    assert "эту сдачу не считать" in asked and "игра закончится" in asked and "(10 мин)" in asked


async def test_in_private_the_pulka_and_the_record_are_of_the_game_that_moved_last(club):
    anna = club.people[0]
    club.room = Room(anna.id)
    await club.say(anna, "/new ростов easy", anna.chat)
    club.room = None
    await pass_time(club.services, 5)
    await club.start(options="питер")
    assert "Ленинградка" in (await club.say(anna, "/pulka", anna.chat)).text
    assert (await club.table()).id in (await club.say(anna, "/export", anna.chat)).document.name


async def test_a_spectator_and_a_bystander_are_told_what_is_true(club):
    anna, gleb = club.people[0], club.people[3]
    await club.say(anna, "/new")
    assert "любой, кто сидит" in await club.press(gleb, "go", club.group)
    await club.say(anna, "/stop")
    first, *_ = await club.start(options="2")
    gleb.open(live(club.group).button("Мои карты"))
    await club.settle()
    assert "следить в её группе" in gleb.chat.last.text
    hand = live(first.chat)
    await club.declare("8s", "pass", "pass")
    assert "уже расписана" in (await first.press(hand, "pass")).text


async def test_the_pulka_button_posts_a_picture_once_a_deal_and_then_shows_the_balance(club):
    first, *_ = await club.declare("6s", "pass", "pass")
    answers = [await club.press(person, "pulka", club.group) for person in (first, club.admin)]
    assert (answers[0], f"{first.name}: +14" in answers[1]) == ("", True)
    await club.declare("6s", "pass", "pass")
    await club.press(first, "pulka", club.group)
    assert len([message for message in club.group.messages if message.photo]) == 2


async def test_my_cards_leaves_a_hand_that_is_there_and_brings_down_one_that_is_buried(club):
    first, *_ = await club.start()
    hand, link = live(first.chat), live(club.group).button("Мои карты")
    first.open(link)
    await club.settle()
    assert first.chat.messages[-1].id == hand.id
    await club.say(first, "/rules", first.chat)
    first.open(link)
    await club.settle()
    assert first.chat.messages[-1] is live(first.chat)


async def test_someone_removed_from_the_group_loses_his_seat_in_the_lobby_but_not_in_a_game(club):
    anna, boris, vera, _gleb = club.people
    await club.say(anna, "/new 2")
    for person in (boris, vera):
        await club.say(person, "/join")
    club.group.remove(boris)
    assert [seat.name for seat in (await club.settle()).seats] == ["Анна", "Вера"]
    await club.say(anna, "/go")
    club.group.remove(vera)
    assert all(seat.present for seat in (await club.settle()).seats)


async def test_a_departure_that_telegram_did_not_report_is_found_before_the_deal(club):
    anna, boris, vera, _gleb = club.people
    await club.say(anna, "/new")
    for person in (boris, vera):
        await club.say(person, "/join")
    club.group.remove(boris)
    club.sandbox.world.updates.pending.clear()
    assert "больше нет в группе" in await club.press(anna, "go", club.group)
    assert not await club.press(anna, "go", club.group)
    assert len((await club.table()).seats) == 2
