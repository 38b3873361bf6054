"""The pulka, statistics, earlier games and erasure."""

import json

import pytest

from bot.club.finished import count_table
from bot.tables.model import Room
from engine.rules import Rules
from tests.support.leagues import finished

pytestmark = pytest.mark.usefixtures("rigged")


async def finished_game(club):
    people = await club.start(options="2")
    await club.declare("8s", "pass", "pass")
    return people


async def test_the_pulka_is_a_picture_with_its_figures_and_text_alone_where_pictures_are_forbidden(club):
    first, *_ = await club.declare("8s", "pass", "pass")
    picture = await club.say(first, "/pulka")
    assert picture.photo.data.startswith(b"\x89PNG")
    assert f"{first.name}: +40 вистов\nпуля 6, гора 0" in picture.text
    club.group.allow_bot(photos=False)
    alone = await club.say(first, "/pulka")
    assert (alone.photo, alone.text) == (None, picture.text)
    club.sandbox.refusals.clear()


async def test_export_holds_finished_deals_only_and_falls_back_to_the_last_game(club):
    first, *_ = await club.declare("7s", "pass", "pass")
    await club.step("bid 6s")
    record = await club.export()
    assert (len(record["deals"]), record["rules"].keys()) == (1, Rules.model_fields.keys())
    assert (await club.table()).current.salt not in json.dumps(record)
    for person in club.people[:3]:
        await club.say(person, "/stop")
    await club.say(first, "/new")
    assert (await club.export())["deals"] == record["deals"]


async def test_stats_rank_the_group_and_call_up_earlier_games(club):
    winner, *_ = await finished_game(club)
    stats = await club.say(winner, "/stats")
    assert f"1. {winner.name}: 1 партия, +40 вистов, рейтинг 11" in stats.text
    assert "Сыграно игр: 1 из 1" in stats.text
    await winner.press(stats, "Прошлые партии")
    await club.settle()
    games = club.group.last
    await winner.press(games, "1: запись")
    await club.settle()
    assert json.loads(club.group.last.document.data)["deals"][0]["contract"] == "8s"
    outsider = club.people[3]
    assert (await outsider.forge(outsider.chat.last, games.button("1: пуля").data)).text == "Эта кнопка устарела."


async def test_erasing_leaves_no_name_or_id_in_the_store_and_the_others_keep_their_figures(club):
    leaver, other, _third = await club.start(options="2")
    question = await club.say(leaver, "/forget", leaver.chat)
    assert "Сначала доиграйте" in (await leaver.press(question, "Да, удалить")).text
    await club.declare("8s", "pass", "pass")
    club.room = Room(leaver.id)
    for command in ("/new easy", "/stop", "/stop"):
        await club.say(leaver, command, leaver.chat)
    club.room = None
    assert not (await leaver.press(question, "Да, удалить")).text
    await club.settle()
    stored = "".join([document.key + document.body async for document in club.services.documents.store.scan()])
    assert other.name in stored
    assert leaver.name not in stored
    assert str(leaver.id) not in stored
    assert f"{other.name}: 1 партия, −20 вистов" in (await club.say(other, "/stats")).text
    assert leaver.name not in (await club.export())["players"]


async def test_namesakes_have_the_same_labels_in_the_lobby_the_game_and_the_league(club):
    for person, surname in zip(club.people, ("Ли", "Ким"), strict=False):
        person.name, person.last_name = "Саша", surname
    winner, *_ = await finished_game(club)
    label = f"{winner.name} {winner.last_name}" if winner.last_name else winner.name
    stats = await club.say(winner, "/stats")
    assert f"1. {label}: 1 партия" in stats.text and f"{label}: партии" in stats.text
    await winner.press(stats, "Прошлые партии")
    await club.settle()
    for text in (stats.text, club.group.last.text, club.group.find("Роспись").text):
        assert "Саша Ли" in text and "Саша Ким" in text


async def test_a_game_with_moves_taken_back_is_marked_in_the_figures_and_the_history(club):
    person = club.people[0]
    for table_id, took_back in (("undone", True), ("straight", False)):
        table = finished(table_id, (1, 2), (person.id, 0, 0), person.id, took_back=took_back)
        await count_table(club.services.documents, table)
    stats = await club.say(person, "/stats", person.chat)
    assert "2 партии (1 с возвратом ходов)" in stats.text
    await person.press(stats, "Прошлые партии")
    await club.settle()
    assert ["с возвратом ходов" in game for game in person.chat.last.text.split("\n\n")[1:]] == [False, True]
