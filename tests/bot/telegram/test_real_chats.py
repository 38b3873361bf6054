"""Chats as Telegram really has them: hidden members, other bots, old messages, comment threads and private topics."""

import pytest

from bot.tables.model import Room
from tests.support.buttons import live, moves
from tests.support.club import Club

pytestmark = pytest.mark.usefixtures("rigged")


async def test_where_members_are_hidden_a_press_proves_membership_and_a_link_alone_does_not(club):
    club.group.hidden_members = True
    opener, newcomer, stranger = (club.sandbox.person(name) for name in ("Дина", "Егор", "Чужой"))
    for person in (opener, newcomer):
        club.group.add(person)
    link = (await club.say(opener, "/new")).button("Открыть чат с ботом")
    opener.open(link)
    newcomer.open((await newcomer.press(live(club.group), "join")).url)
    stranger.open(link)
    await club.settle()
    assert ("Вы за столом" in newcomer.chat.last.text, "нажмите там" in stranger.chat.last.text) == (True, True)
    assert not await club.press(opener, "go", club.group)
    assert sorted(seat.name for seat in (await club.table()).seats) == ["Дина", "Егор"]
    assert {call.method for call in club.sandbox.refusals} == {"getChatMember"}
    club.sandbox.refusals.clear()


async def test_where_members_are_hidden_a_spectator_reviews_a_deal(club):
    await club.declare("6s", "pass", "pass")
    club.group.hidden_members = True
    await club.people[3].press(club.group.find("Сдача 1"), "🔍 Разбор сдачи 1")
    await club.people[3].chat.until(lambda: club.people[3].chat.find("SHA-256"))


async def test_a_group_is_greeted_once_with_a_button_that_works_where_a_bare_command_is_lost(club):
    anna, name = club.people[0], club.sandbox.username
    club.group.kick_bot()
    club.group.add_bot()
    greeting = await club.say(anna, f"/start@{name} new")
    assert [message for message in club.group.messages if message.from_bot] == [greeting]
    assert f"/new@{name}" in greeting.text
    club.group.other_bot_says("Погода: снег")
    await club.say(anna, "/new")
    assert not await club.table()
    await anna.press(greeting, "Открыть стол")
    assert (await club.settle()).opener == anna.id


async def test_a_hand_too_old_to_delete_loses_its_cards_and_buttons(club):
    first, *_ = await club.start()
    old = live(first.chat)
    first.chat.age(49 * 3600)
    await club.say(first, "/hand", first.chat)
    assert (first.chat.get(old.id).buttons, "Ваши карты" in first.chat.get(old.id).text) == ([], False)
    assert moves(first.chat.last)
    assert "can't be deleted" in club.sandbox.refusals.pop().error


async def test_a_table_opened_in_a_posts_comments_stays_there_and_one_opened_by_a_plain_reply_quotes_nobody(club):
    club.group.upgrade()
    anna, boris = club.people[:2]
    post, other = club.group.channel_post("Пятница!"), club.group.channel_post("Суббота!")
    for person, command in ((anna, "/help"), (anna, "/new 1"), (boris, "/join"), (anna, "/go"), (anna, "/pulka")):
        await club.say(person, command, reply_to=post)
    await club.press(anna, "pulka", club.group)
    assert {message.thread for message in club.group.messages if message.from_bot} == {post.id}
    assert (await club.say(anna, "/table", reply_to=other)).thread == other.id
    plain = Club(club.sandbox, club.services, supergroup=True)
    assert (await plain.say(plain.people[0], "/new", reply_to=plain.admin.say("сыграем?", plain.group))).thread is None


async def test_a_private_topic_is_answered_in_that_topic_and_a_deleted_one_loses_no_hand(club):
    anna = club.people[0]
    club.room, topic = Room(anna.id), anna.chat.open_topic("Карты")
    for command in ("/help", "/new easy"):
        assert (await club.say(anna, command, anna.chat, topic=topic)).topic == topic
    anna.chat.delete_topic(topic)
    await club.wait(50)
    assert live(anna.chat).topic is None
    club.sandbox.refusals.clear()
