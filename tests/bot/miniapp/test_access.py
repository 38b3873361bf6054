"""Who may watch, and which game opens."""

import pytest

from tests.support.buttons import live
from tests.support.card_table import controls_in
from tests.support.club import Club

pytestmark = pytest.mark.usefixtures("rigged")


def hands(page):
    return [seat["name"] for seat in page.scene["seats"] if seat["hand"]]


async def test_a_member_watches_the_public_view_with_no_control_and_an_outsider_sees_nothing(club):
    await club.start()
    table, outsider = (await club.table()).id, club.sandbox.person("Чужой", language="ru")
    watcher, stranger = await club.page(club.admin, table), await club.page(outsider, table)
    assert (hands(watcher), [each for each in controls_in(watcher.scene) if "do" in each]) == ([], [])
    assert await watcher.move("pass") and await watcher.do(":pause") and await watcher.say("привет")
    assert stranger.scene is None and "для участников" in stranger.home["blocks"][0]["lines"][0]
    assert await stranger.show("pulka") is None


async def test_where_members_are_hidden_a_press_in_the_group_lets_a_watcher_in(club):
    await club.start()
    club.group.hidden_members, gleb = True, club.people[3]
    page = await club.page(gleb, (await club.table()).id)
    assert page.scene is None
    await club.press(gleb, "pulka", club.group)
    await page.send(type="table", table=next(controls_in(page.home))["table"])
    await page.until(lambda: page.scene)


async def test_a_game_against_computers_is_its_players_alone(club):
    own = await club.page(club.people[0])
    assert not await own.tap("Лёгкий")
    assert (await club.page(club.people[1], own.scene["table"])).scene is None


async def test_a_player_in_the_chat_lets_a_watcher_see_his_hand_and_all_are_told(club):
    first, second, _third = await club.start()
    watcher = await club.page(club.admin, (await club.table()).id)
    await watcher.until(lambda: any(each["type"] == "scene" for each in watcher.received[2:]))
    for step in ("menu more", "menu show", f"reveal {club.admin.id}"):
        await club.press(first, step)
    await watcher.until(lambda: hands(watcher) == [first.name])
    assert ["👁 Админ" in seat["notes"] for seat in watcher.scene["seats"]].count(True) == 1
    assert all(f"Админ смотрит в карты: {first.name}" in live(chat).text for chat in (club.group, second.chat))


async def test_with_no_table_named_the_game_that_waits_for_him_opens_and_is_listed_first(club):
    other = Club(club.sandbox, club.services, title="Дача")
    other.people = club.people
    for person in club.people:
        other.group.add(person)
    first, *_ = await club.start()
    for person, command in ((first, "/new"), (next(p for p in club.people if p is not first), "/join")):
        await other.say(person, command)
    page = await club.page(first)
    listed = [each for each in controls_in(await page.show("games")) if "table" in each]
    assert (page.scene["title"], [each["label"] for each in listed]) == ("Клуб", ["Клуб", "Дача"])
