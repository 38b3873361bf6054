"""No slip does harm."""

import pytest

from bot.sandbox import Fault
from tests.support.buttons import action, live, moves
from tests.support.club import open_club
from tests.support.game_clock import pass_time

pytestmark = pytest.mark.usefixtures("rigged")
PAUSE = 20  # so that the guard, half of it, outlasts a slow test


def under_the_finger(before, wanted, after):
    """The actions of the buttons that overlap the one pressed. Keyboards stand on the bottom of the chat."""
    height, row = next((n, row) for n, row in enumerate(reversed(before.keyboard), 1) if wanted in map(action, row))
    place = [*map(action, row)].index(wanted)
    left, right = place / len(row), (place + 1) / len(row)
    now = after.keyboard[-height] if height <= len(after.keyboard) else ()
    return {action(button) for n, button in enumerate(now) if n / len(now) < right and (n + 1) / len(now) > left}


async def second_tap(club, person, wanted, chat=None):
    before = live(chat or person.chat)
    assert not (await club.press(person, wanted, chat)).startswith("Эта")
    return under_the_finger(before, wanted, live(chat or person.chat))


async def test_a_second_tap_in_the_lobby_finds_nothing_harmful(club):
    anna, boris = club.people[:2]
    await club.say(boris, "/start", boris.chat)
    await club.say(anna, "/new")
    assert await second_tap(club, boris, "join", club.group) == {"join"}
    for menu in ("convention", "target", "stake", "house", "computers", "close"):
        assert "cancel" not in await second_tap(club, anna, f"menu {menu}", club.group)
        assert {name.split()[0] for name in await second_tap(club, anna, "menu", club.group)} == {"menu"}
    assert (await club.table()).stage == "lobby"


async def test_a_second_tap_in_a_hand_makes_no_move(club):
    first, _second, third = await club.start()
    await club.step("bid 6s", "pass", "pass", "pick 7h", "pick 8h")
    assert await second_tap(club, first, "discard 7h 8h") == {"nothing"}
    await club.step("declare 6s", "pass")
    assert await second_tap(club, third, "whist") == {"nothing"}
    assert await second_tap(club, third, "menu more") == {"menu"}
    assert not {*map(action, moves(live(third.chat)))} & await second_tap(club, third, "menu")


async def test_a_second_tap_on_look_makes_no_call(club):
    first, *_ = await club.start(options="classic opening_rounds=0")
    look = f"look {(await club.table()).seat_of(first.id)}"
    assert await second_tap(club, first, look) <= {"pulka", "menu more"}


async def test_a_second_tap_posts_no_picture(tmp_path, cards):
    async with open_club(tmp_path, cards=cards, pause_seconds=PAUSE) as club:
        first, *_ = await club.start()
        await club.step("pass")
        assert "двойное нажатие" in await club.press(first, "pulka")


async def test_bids_keep_their_columns_and_calls_their_places(club):
    first, second, _third = await club.start()
    opening = live(first.chat).keyboard
    await club.step("bid 6d")
    rows = [[action(button) for button in row] for row in live(second.chat).keyboard]
    assert rows[0] == ["nothing", "nothing", "nothing", "bid 6h", "bid 6nt"]
    await club.step("bid 6h", "pass")
    assert [action(button) for button in opening[-2]] == ["pass", "nothing", "menu ask bid misere?", "menu bids"]
    assert [action(button) for button in live(first.chat).keyboard[-2]] == ["pass", "hold", "nothing", "menu bids"]


async def test_in_open_play_a_second_tap_does_not_play_the_partners_card(tmp_path, cards):
    async with open_club(tmp_path, cards=cards, pause_seconds=PAUSE) as club:
        *_, third = await club.start()
        for move in ("bid 6s", "pass", "pass", "pick 7h", "pick 8h"):
            await club.step(move)  # different people, or marks on different cards
            await pass_time(club.services, PAUSE * (move == "bid 6s"))
        for move in ("discard 7h 8h", "declare 6s", "pass", "whist", "open", "play Ac", "play 8c"):
            await pass_time(club.services, PAUSE)
            await club.step(move)
        assert "двойное нажатие" in await club.press(third, "play 7c")
        assert (await club.table()).current.moves[-1] == "play 8c"
        await pass_time(club.services, PAUSE / 2)
        assert not await club.press(third, "play 7c")


async def test_the_guard_runs_from_when_the_screen_changed_and_not_only_from_the_first_tap(tmp_path, cards):
    async with open_club(tmp_path, cards=cards, pause_seconds=PAUSE) as club:
        first, *_ = await club.start()
        club.sandbox.faults.held_seconds = 1
        club.sandbox.faults.next(Fault.HELD, "editMessageText")
        await first.press(live(first.chat), "menu more")
        await pass_time(club.services, PAUSE)
        early = await first.forge(live(first.chat), live(first.chat).button("menu more").data.replace("more", "stop"))
        assert "двойное нажатие" in early.text
        await club.settle()
        assert "двойное нажатие" in await club.press(first, "menu stop")


async def test_closing_the_table_asks_first_and_so_does_its_last_persons_leaving(club):
    anna = club.people[0]
    lobby = await club.say(anna, "/new")
    assert [action(lobby.button(label)) for label in ("Встать", "Закрыть стол")] == ["menu close"] * 2
    await club.press(anna, "menu close", club.group)
    await club.press(anna, "cancel", club.group)
    assert not await club.table()
    await club.say(anna, "/new")
    assert "уже закрыт" in (await anna.press(lobby, "go")).text


async def test_the_ticked_convention_keeps_the_house_rules(club):
    await club.say(club.people[0], "/new сочи сталинград")
    for step in ("menu convention", "set convention=sochi"):
        await club.press(club.people[0], step, club.group)
    assert (await club.table()).rules.stalingrad


async def test_a_lobbys_menu_is_its_openers_until_he_leaves_it_alone(club):
    anna, boris = club.people[:2]
    await club.say(anna, "/new")
    await club.press(anna, "menu house", club.group)
    await club.say(boris, "/join")
    assert "другой игрок" in await club.press(boris, "menu", club.group)
    await pass_time(club.services, 61)
    assert "кто сидит за столом" in await club.press(club.admin, "menu", club.group)
    assert not await club.press(boris, "menu", club.group)


async def test_opening_and_closing_menus_does_not_stop_the_clock(club):
    first, *_ = await club.start(options="standin")
    for step in ("menu more", "menu") * 2:
        await club.wait(140)
        await club.press(first, step)
    assert (await club.wait(45)).current.moves
