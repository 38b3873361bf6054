"""Several tables in one chat."""

import pytest

from bot.tables.model import Room
from bot.telegram.inbound import routes
from bot.telegram.table.addressee import Contender, Nearness, shared
from tests.support.buttons import live
from tests.support.club import NAMES, Club


@pytest.fixture
def seven(club):
    return Club(club.sandbox, club.services, (*NAMES, "Дина", "Егор", "Жанна"))


async def tables(club):
    return [each.table for each in await club.services.directory.tables_at(Room(club.group.id))]


async def companies(club):
    return {table.number: sorted(seat.name for seat in table.seats) for table in await tables(club)}


async def tap(club, person, message, label):
    answer = await person.press(message, label)
    await club.settle()
    return answer.text


async def two_games(club):
    """Анна, Борис and Вера at table 1; Глеб and Дина at table 2."""
    await club.start()
    await tap(club, club.people[3], await club.say(club.people[3], "/join"), "Открыть следующий стол")
    await club.say(club.people[4], "/join")
    await club.say(club.people[4], "/go")


async def test_a_fifth_is_offered_the_next_table_by_the_same_rules_and_the_first_is_labelled_only_then(seven):
    await seven.say(seven.people[0], "/new ленинград 30")
    for person in seven.people[1:4]:
        await seven.say(person, "/join")
    first = live(seven.group)
    assert "Стол" not in first.text
    assert "уже за столом" in await tap(seven, seven.people[3], first, "nt:next")  # the second tap of a double
    offer = await seven.say(seven.people[4], "/join")
    for person in seven.people[4:6]:
        await tap(seven, person, offer, "nt:next")
    assert await companies(seven) == {1: sorted(NAMES), 2: ["Дина", "Егор"]}
    assert {(table.rules.convention, table.rules.target) for table in await tables(seven)} == {("leningrad", 30)}
    await seven.group.until(lambda: seven.group.find("Стол 1 · Ленинград") and seven.group.find("Стол 2 · Ленинград"))


async def test_a_second_new_asks_first_and_no_number_of_taps_opens_more_than_one(seven):
    anna, boris = seven.people[:2]
    await seven.say(anna, "/new")
    await seven.say(boris, "/join")
    await tap(seven, boris, await seven.say(boris, "/new ростов"), "Не надо")
    question = await seven.say(boris, "/new ростов 7")
    assert len(await tables(seven)) == 1
    for _ in range(2):
        await tap(seven, boris, question, question.buttons[0])
    assert await companies(seven) == {1: ["Анна"], 2: ["Борис"]}
    assert (await tables(seven))[1].rules.target == 7


async def test_a_command_goes_to_its_senders_own_table_and_a_watcher_names_one(seven):
    await two_games(seven)
    anna, dina, watcher = seven.people[0], seven.people[4], seven.people[6]
    for person, number in ((anna, 1), (dina, 2)):
        await person.chat.until(lambda person=person, number=number: f"Стол {number}" in live(person.chat).text)
        assert f"Стол {number}" in (await seven.say(person, "/export")).text
    assert "номер" in (await seven.say(watcher, "/export")).text
    assert "нет" in (await seven.say(watcher, "/export 3")).text
    assert "Стол 1" in (await seven.say(watcher, "/pulka 1")).text
    assert "Стол 2" in (await seven.say(anna, "/export", reply_to=live(seven.group))).text
    await seven.say(anna, "/pause")
    assert [bool(table.votes) for table in await tables(seven)] == [True, False]


async def test_a_rematch_keeps_its_number_and_the_next_lone_table_has_none(seven):
    await two_games(seven)

    async def stop(people):
        for person in people:
            await seven.say(person, "/stop")

    await stop(seven.people[3:5])
    over = await seven.group.until(lambda: seven.group.find("Стол 2 · Пуля расписана"))
    assert [message.text[:9] for message in seven.group.messages if message.photo] == ["🃏 Стол 2 "]
    await tap(seven, seven.people[3], over, "rematch")
    assert [(table.number, table.stage) for table in await tables(seven)] == [(1, "playing"), (2, "playing")]
    await stop(seven.people[:5])
    await seven.wait(3600)
    await seven.say(seven.people[6], "/new")
    assert await companies(seven) == {None: ["Жанна"]}


async def test_all_follow_a_group_that_becomes_a_supergroup(seven):
    await two_games(seven)
    before = await companies(seven)
    seven.group.upgrade()
    await seven.group.until(lambda: seven.group.find("Стол 1") and seven.group.find("Стол 2"))
    assert await companies(seven) == before


async def test_a_rival_gets_a_shared_command_only_where_it_is_nearer_than_any_table(club, monkeypatch):
    served = []

    def server(name):
        async def serve(request):
            served.append(name)

        return serve

    async def open_sheet(request):
        return Contender(Nearness.OPEN, float("inf"), server("sheet"))

    monkeypatch.setitem(routes.COMMANDS, "pulka", shared(server("table"), open_sheet))
    await club.say(club.people[0], "/new")
    for person in club.people[:2]:
        await club.say(person, "/pulka")
    assert served == ["table", "sheet"]
