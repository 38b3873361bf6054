"""One table, two front ends."""

import pytest

from bot.runtime.game_clock import GameClock
from tests.support.buttons import live, moves
from tests.support.card_table import open_card_club

pytestmark = pytest.mark.usefixtures("rigged")


def writes(club, chat):
    return [
        call for call in club.sandbox.calls if call.fields.get("chat_id") == chat.id and call.method != "getChatMember"
    ]


async def test_a_player_changes_over_at_any_move(club):
    first, second, third = await club.start()
    page = await club.page(first)
    assert not await page.move("bid 6s")
    await club.settle()
    assert not moves(live(first.chat))
    await club.step("bid 6c", "pass")
    await page.until(lambda: "hold" in page.moves)
    await club.press(first, "here")
    await club.step("hold")
    assert not await (await club.page(second)).move("pass")
    await page.until(lambda: page.scene["deal"]["discarding"])
    assert not await page.move("discard 7h 8h")
    await page.close()
    await first.chat.until(lambda: moves(live(first.chat)))
    assert "Прикуп берёт" in live(third.chat).text


async def test_a_company_at_the_card_table_costs_its_chats_nothing_but_results(club):
    people = await club.start()
    pages = [await club.page(person) for person in people]
    await club.settle()
    chats = [club.group, *(person.chat for person in people)]
    before = [len(writes(club, chat)) for chat in chats]
    assert not await pages[1].say("всем привет")
    for seat, move in (
        (0, "bid 6s"),
        (1, "pass"),
        (2, "pass"),
        (0, "discard 7h 8h"),
        (0, "declare 6s"),
        (1, "pass"),
        (2, "pass"),
    ):
        await pages[seat].until(lambda seat=seat: pages[seat].moves)
        assert not await pages[seat].move(move)
    await club.settle()
    after = [[call.method for call in writes(club, chat)[count:]] for chat, count in zip(chats, before, strict=True)]
    assert after == [["sendMessage", "deleteMessage"], [], [], []]
    assert club.group.last.text.startswith("Сдача 1") and club.group.last.button("🃏 Карточный стол")
    assert "Торговля" in (await club.say(club.admin, "/table")).text


async def test_someone_who_never_started_the_bot_sits_down_and_plays(club):
    newcomer, anna = club.sandbox.person("Дина"), club.people[0]
    club.group.add(newcomer)
    await club.say(anna, "/start", anna.chat)
    await club.say(anna, "/new")
    page = await club.page(newcomer, (await club.table()).id)
    assert not await page.tap("Сесть", "Начать")
    await club.settle()
    if not page.moves:
        await club.press(anna, "pass")
    assert not await page.move((await page.until(lambda: page.moves))[0])
    await club.settle()
    assert not club.group.find("не могу вам написать") and not writes(club, newcomer.chat)


async def test_whoever_has_left_the_page_on_his_turn_is_reminded_in_the_chat(club):
    first, *_ = await club.start()
    await club.page(first)  # and its socket stays open, as a locked phone's may
    await club.settle()
    stub = live(first.chat)
    await club.wait(46)
    assert moves(live(first.chat)) and live(first.chat).id > stub.id


async def test_the_clock_runs_for_someone_who_has_left_the_page_and_cannot_be_reached(club):
    first, second, third = await club.start()
    page = await club.page(first)
    first.block()
    await page.close()
    await club.group.until(lambda: club.group.find("не могу вам написать"))
    for person in (second, third):
        await club.say(person, "/stop")
    assert (await club.wait(601)).closing


async def test_talk_and_reactions_cross_between_the_page_and_the_chat(club):
    first, second, _third = await club.start()
    page = await club.page(first)
    assert not await page.say("👍")
    await club.settle()
    assert f"{first.name}: 👍" in live(second.chat).text and club.group.find(f"{first.name}: 👍")
    await club.say(second, "<b>ну-ну", second.chat)
    await page.until(lambda: page.scene["talk"][-1]["text"] == "<b>ну-ну")


async def test_one_tap_opens_it_from_the_group_and_from_a_hand(club):
    first, *_ = await club.start()
    table = (await club.table()).id
    assert live(first.chat).button("🃏 Стол").app == f"{club.address}?table={table}"
    assert live(club.group).button("🃏 Карточный стол").url.endswith((f"startapp={table}", f"start=table_{table}"))
    assert (await club.say(first, f"/start table_{table}", first.chat)).buttons[0].app.endswith(table)


async def test_a_rematch_takes_every_page_along(club):
    people = await club.start(options="2")
    await club.declare("8s", "pass", "pass")
    pages, old = (
        [await club.page(person, (await club.table()).id) for person in (*people, club.admin)],
        await club.table(),
    )
    assert not await pages[0].tap("Реванш")
    for page in pages:
        await page.until(lambda page=page: page.scene["table"] != old.id and page.scene["stage"] == "playing")


async def test_computers_go_on_at_the_card_table_while_the_clock_stands_still_for_telegram(tmp_path, monkeypatch):
    async with open_card_club(tmp_path, pause_seconds=1000) as club:
        monkeypatch.setattr(GameClock, "standing", True)
        page = await club.page(club.people[0])
        assert not await page.tap("Лёгкий")
        for _ in range(2):
            assert not await page.move((await page.until(lambda: page.moves))[0])
