"""/forget is true: afterwards the whole store is searched."""

import json
import re

import pytest

from bot.club.directory import account_key
from bot.study.problems import Solved
from bot.tables.model import Room
from bot.telegram.table.state import chat_state
from tests.support.buttons import live, moves
from tests.support.club import Club, open_club
from tests.support.leagues import old_games, old_league

pytestmark = pytest.mark.usefixtures("rigged")
ERASED = "Ваше имя и статистика удалены."


@pytest.fixture(params=["embedded", "redis"])
async def club(request, tmp_path, cards):
    redis_url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    async with open_club(tmp_path, cards=cards, redis_url=redis_url) as opened:
        yield opened


async def traces(club, person):
    """The keys of the documents that know him, in any spelling."""
    words = [word for word in (person.name, person.last_name, person.username, str(person.id)) if word]
    words += [json.dumps(word)[1:-1] for word in words]
    stored = [each async for each in club.services.documents.store.scan()]
    return [each.key for each in stored if any(word in each.key + each.body for word in words)]


async def forget(club, person):
    question = await club.say(person, "/forget", person.chat)
    answer = await person.press(question, "Да, удалить")
    await club.settle()
    return answer.text or person.chat.get(question.id).text


async def abandon_solo_games(club, person, times):
    club.room = Room(person.id)
    for _ in range(times):
        for command in ("/new easy", "/stop", "/stop"):
            await club.say(person, command, person.chat)
    club.room = None


def another_group(club):
    other = Club(club.sandbox, club.services, names=())
    other.people, other.group = club.people, club.sandbox.group("Другой клуб", club.people)
    return other


def ratings(stats):
    return re.findall(r"(\w+): \d+ парт.*рейтинг (\d+)", stats.text)


async def test_nothing_is_left_of_a_rich_history_and_the_others_ratings_stay(club, monkeypatch):
    leaver, other, *_ = club.people
    leaver.last_name, leaver.username = "Забытова", "gone_for_good"
    for _ in range(2):
        await club.start(options="2")
        for speaker, words in ((leaver, "Я Забытова"), (other, f"{leaver.name}, ходи"), (leaver, "У Забытова туз пик")):
            await club.say(speaker, words, speaker.chat)
        await club.say(leaver, "/hand", leaver.chat)  # below the question whether to pass the last on
        document = await club.document()
        assert len(document.table.talk) == 2 and chat_state(document).unsent
        await club.declare("8s", "pass", "pass")
    await leaver.press(await club.say(leaver, "/settings", leaver.chat), "Быстро")
    await abandon_solo_games(club, leaver, 2)
    await club.say(leaver, "/language ru", leaver.chat)
    await leaver.press(await club.say(leaver, "/puzzle", leaver.chat), "resign")
    await leaver.press(await club.say(leaver, "/puzzle"), "try")
    for chat in (leaver.chat, club.group):
        await club.say(leaver, "/solve", chat)
    await club.services.documents.save("problem:old", Solved(chat=leaver.id, text="", best=0))
    left, cancelled = another_group(club), another_group(club)
    await left.say(leaver, "/new")
    await left.press(other, "join", left.group)
    with monkeypatch.context() as broken:
        broken.setattr(club.services.seating, "sit_down", None)
        await left.say(leaver, "/join")
        lobby = next(message for message in reversed(left.group.messages) if message.buttons)
        await left.say(club.people[2], "/join", reply_to=lobby)  # it quotes his name
    assert not await left.press(leaver, "menu stake", left.group)
    await left.say(leaver, "/leave")
    for command in ("/new", "/stop"):
        await cancelled.say(leaver, command)
    before, kinds = await club.say(other, "/stats"), {key.split(":")[0] for key in await traces(club, leaver)}
    assert kinds >= {"chat", "draft", "failed", "figures", "league", "person", "problem", "sitting", "solving", "table"}
    assert kinds >= {"puzzle", "puzzler"}

    assert await forget(club, leaver) == ERASED
    assert await traces(club, leaver) == []
    assert ratings(await club.say(other, "/stats")) == [row for row in ratings(before) if row[0] != leaver.name]
    assert len(ratings(before)) == 3
    assert not (await left.table()).superseded
    assert len([each async for each in club.services.documents.store.scan("puzzle:")]) == 1


async def test_nothing_is_left_of_a_history_that_format_1_began_and_whose_list_it_cut_short(club):
    leaver, store = (await club.start(options="2"))[0], club.services.documents.store
    await abandon_solo_games(club, leaver, 2)
    people = [(person.id, person.name) for person in club.people[:3]]
    for key in (f"league:{club.group.id}", "league:-5", *(f"figures:{user}" for user, _name in people)):
        assert await store.put(key, old_league(old_games(17, people, club.group.id)), 0)

    async def overflow():
        account = {"format": 1, "started": True, "language": None, "tables": [f"{each:012x}" for each in range(50)]}
        assert await store.put(key := account_key(leaver.id), json.dumps(account), (await store.get(key)).revision)

    await overflow()
    hand = live(leaver.chat)
    await club.say(leaver, "/hand", leaver.chat)
    assert moves(leaver.chat.last) and leaver.chat.last.id > hand.id
    await overflow()
    assert "Сначала доиграйте" in await forget(club, leaver)
    await club.declare("8s", "pass", "pass")
    await overflow()
    assert await forget(club, leaver) == ERASED
    assert await traces(club, leaver) == []
    assert len([each async for each in store.scan("table:")]) == 1
    assert len([each async for each in store.scan("games:")]) == 4


async def test_success_is_not_reported_while_a_damaged_document_has_his_id(club):
    leaver = club.people[0]
    await abandon_solo_games(club, leaver, 1)
    await club.services.documents.store.put("table:damaged", f'{{"seats": [{leaver.id},', 0)
    assert await forget(club, leaver) != ERASED
    assert await traces(club, leaver) == ["table:damaged"]
