import re

import pytest

from bot.club.directory import room_key
from bot.tables.commands import SYSTEM, Tick
from bot.tables.model import Room
from tests.support.buttons import action, live, moves
from tests.support.club import Club
from tests.support.game_clock import pass_time


async def test_a_newcomers_join_button_seats_them_and_opens_the_private_chat(club):
    newcomer = club.sandbox.person("Дина")
    club.group.add(newcomer)
    await club.say(club.people[0], "/NEW@" + club.sandbox.username.upper())
    answer = await newcomer.press(live(club.group), "join")
    await club.settle()
    assert "2. Дина ❗" in live(club.group).text
    newcomer.open(answer.url)
    assert [seat.name for seat in (await club.settle()).seats] == ["Анна", "Дина"]
    outsider = club.sandbox.person("Чужой")
    outsider.open(answer.url)
    assert len((await club.settle()).seats) == 2
    assert "для участников" in outsider.chat.last.text


async def test_each_topic_has_its_own_tables(club):
    anna = club.people[0]
    await club.say(anna, "/new")
    assert "уже открыт" in (await club.say(club.people[1], "/new")).text
    forum = Club(club.sandbox, club.services, forum=True)
    for name in ("one", "two"):
        topic = forum.group.open_topic(name)
        forum.room = Room(forum.group.id, topic)
        await forum.say(forum.people[0], "/new", topic=topic)
        assert live(forum.group).topic == topic


@pytest.mark.parametrize("closer", ["opener", "admin", "anonymous admin"])
async def test_the_opener_or_an_admin_cancels_a_lobby_and_a_bystander_cannot(club, closer):
    anna, boris = club.people[:2]
    await club.say(anna, "/new")
    assert "или админ" in await club.press(boris, "menu close", club.group)
    assert "или админ" in (await club.say(boris, "/stop")).text
    await club.say(anna if closer == "opener" else club.admin, "/stop", anonymous=closer == "anonymous admin")
    assert not await club.table()
    await club.say(boris, "/new")
    assert (await club.table()).opener == boris.id


async def test_seats_come_and_go_until_the_deal(club):
    anna, boris, vera, gleb = club.people
    assert "Анонимные" in (await club.say(club.admin, "/new", anonymous=True)).text
    await club.say(anna, "/new")
    assert "хотя бы двое" in (await club.say(anna, "/go")).text
    for person in (boris, vera, gleb):
        await club.say(person, "/join")
    assert "мест нет" in (await club.say(club.admin, "/join")).text
    assert "нажмите «Сесть»" in (await club.say(club.admin, "/go")).text
    await club.say(anna, "/leave")
    assert (await club.table()).opener == boris.id
    await club.say(vera, "/go")
    assert [b.text for b in (await club.say(anna, "/join")).buttons] == ["На четвёртое место", "Открыть следующий стол"]


async def test_the_menu_sets_the_rules_and_the_chat_remembers_them(club):
    anna, boris = club.people[:2]
    await club.say(boris, "/start", boris.chat)
    await club.say(anna, "/new")
    await club.press(boris, "join", club.group)
    assert "выбирает тот" in await club.press(boris, "menu stake", club.group)
    for step in (
        *("menu target", "set target=10", "menu stake", "set stake=0.5", "menu convention", "set convention=leningrad"),
        *("menu house", "menu whisting", "set stalingrad=on"),
    ):
        assert not await club.press(anna, step, club.group)
    lobby = live(club.group)
    await club.press(boris, "confirm", club.group)
    await club.press(anna, "go", club.group)
    assert "не меняются" in (await anna.press(lobby, "set stalingrad=off")).text
    rules = (await club.say(boris, "/rules")).text
    assert "\n\nЛенинградка до 10, вист по 0,5" in rules
    assert "Отличия от обычных правил:\n• Сталинград: да\n\n" in rules
    agreed = (await club.table()).rules
    for person, command in ((anna, "/stop"), (boris, "/stop"), (boris, "/new")):
        await club.say(person, command)
    assert (await club.table()).rules == agreed


async def test_every_option_can_be_reached_from_the_menu(club):
    anna, reached = club.people[0], set()
    await club.say(anna, "/new classic")
    await club.press(anna, "menu house", club.group)
    for section in [action(button) for button in live(club.group).buttons if action(button).startswith("menu ")]:
        await club.press(anna, section, club.group)
        for setting in [action(button) for button in live(club.group).buttons if "=" in action(button)]:
            assert not await club.press(anna, setting, club.group)
            reached.add(re.split("[ =]", setting)[1])
        await club.press(anna, "menu house", club.group)
    rules = (await club.table()).rules
    assert (
        set(rules.house_rules())
        == set(dict(rules)) - {"convention", "target", "stake"}
        == reached - {"pace", "standin"}
    )


async def test_a_wrong_word_gets_the_nearest_right_one(club):
    assert "«питер»?" in (await club.say(club.people[0], "/new питр 30")).text
    assert "«<b>»" in (await club.say(club.people[0], "/new <b>")).text
    assert not await club.table()


async def test_a_gusarik_is_for_two_in_private_and_no_error_in_a_group(club):
    anna = club.people[0]
    assert "«игроков=2»" in (await club.say(anna, "/new игроков=2")).text
    await club.say(anna, "/new гусарик, джентльменский")
    assert (await club.table()).rules.whist_style == "gentleman"
    await club.say(anna, "/new гусарик", anna.chat)
    assert len((await club.services.directory.game_at(Room(anna.id))).table.seats) == 2


async def test_an_idle_lobby_expires_and_a_game_does_not(club):
    await club.say(club.people[0], "/new")
    table = await club.table()
    await pass_time(club.services, 90_000)
    await club.services.tables.execute(table.id, SYSTEM, Tick())
    await club.group.until(lambda: "Стол закрыт" in club.group.last.text)
    await club.services.documents.remove(room_key(Room(club.group.id)))
    await club.start()
    assert (await club.wait(400 * 86_400)).stage == "playing"


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("<b>&amp;", "_*[x](y)`", "🂡👩‍👩‍👧"), ("<b>&amp;", "_*[x](y)`", "🂡👩‍👩‍👧")),
        (("שרה", "Ян", "Ян"), ("\u2068שרה\u2069", "Ян #")),
        (("", "\u3164", "{name}" + "Я" * 58), ("Игрок", "Игрок", "{name}" + "Я" * 58)),
    ],
)
async def test_any_name_shows_as_typed(club, names, shown):
    for person, name in zip(club.people, names, strict=False):
        person.name = name
    await club.start()
    await club.play_deal()
    for person in club.people[:3]:
        await club.say(person, "/stop")
    for text in (club.group.find("Сдача 1").text, club.group.find("Роспись").text):
        assert all(name in text for name in shown)
    assert len(set((await club.export())["players"])) == 3


async def test_one_person_at_two_tables_gets_two_labelled_hands(club):
    other = Club(club.sandbox, club.services, title="Дача")
    other.people[0] = anna = club.people[0]
    other.group.add(anna)
    await club.start()
    await other.start()
    await club.say(anna, "/hand", anna.chat)
    await other.settle()
    hands = [message for message in anna.chat.messages if "Ваши карты" in message.text]
    assert sorted(re.search(r"🃏 (\w+)", message.text)[1] for message in hands) == ["Дача", "Клуб"]
    assert "несколькими столами" in (await club.say(anna, "/stop", anna.chat)).text


async def test_computers_fill_seats_and_a_doubled_press_adds_one(club):
    anna = club.people[0]
    await club.say(anna, "/new")
    await club.press(anna, "menu computers", club.group)
    menu = live(club.group)
    assert [bool((await anna.press(menu, "addbot easy 0")).text) for _ in range(2)] == [False, True]
    await club.say(anna, "/addbot обычный")
    assert "«strong»?" in (await club.say(anna, "/addbot strog")).text
    assert [seat.level for seat in (await club.table()).seats] == [None, "easy", "normal"]
    await club.say(anna, "/go")
    await club.play_deal()
    assert moves(live(anna.chat))


async def test_new_in_private_starts_a_game_against_computers_at_once(club):
    anna = club.people[0]
    club.room = Room(anna.id)
    await club.say(anna, "/new 1 easy players=4", anna.chat)
    assert [seat.level for seat in (await club.table()).seats].count("easy") == 3
    await club.play_out()
    assert anna.chat.find("Роспись").photo
    assert "партии с компьютером" in (await club.say(anna, "/stats", anna.chat)).text


async def test_the_lobby_asks_an_opener_who_never_started_the_bot_to_do_so(club):
    newcomer = club.sandbox.person("Дина")
    club.group.add(newcomer)
    lobby = await club.say(newcomer, "/new")
    assert "Дина: откройте чат" in lobby.text
    newcomer.open(lobby.button("Открыть чат с ботом"))
    await club.settle()
    assert "откройте чат" not in live(club.group).text


@pytest.mark.usefixtures("rigged")
async def test_the_longest_names_never_make_a_screen_too_long_to_send(club):
    for person, letter in zip(club.people, "🐙🦊🐝🐳", strict=True):
        person.name = letter * 64
    await club.start(4, "3 dealer_whists=off")
    await club.declare("10s", "pass", "pass", "pass")
    first = (await club.seated())[0]
    await club.press(first, "menu more")
    await club.press(first, "undo")
    for command in ("/stop", "/pause"):
        await club.say(first, command)
    await club.press(first, "menu more")
    await club.press(first, "menu target")
    await club.press(first, "target 8")
    assert "🐙" * 7 + "…" in live(first.chat).text


async def test_any_target_and_stake_can_be_set_by_buttons(club):
    anna = club.people[0]
    await club.say(anna, "/new")
    for option, keys in (("target", ["3", "9", "erase", "7"]), ("stake", [".", "0", ".", "3"])):
        for step in (f"menu {option}", f"menu keypad {option}", *(f"key {key}" for key in keys), "key enter"):
            assert not await club.press(anna, step, club.group)
    assert live(club.group).text.startswith("🃏 Сочинка до 37, вист по 0,03")
    for step in ("menu target", "menu keypad target", "key 9", "key 9", "key 9"):
        await club.press(anna, step, club.group)
    assert "выбирает тот" in await club.press(club.admin, "key 1", club.group)
    assert "от 1 до 200" in await club.press(anna, "key enter", club.group)


async def test_rules_typed_into_an_open_lobby_apply_to_it(club):
    anna, boris = club.people[:2]
    await club.say(anna, "/new")
    await club.say(boris, "/join")
    assert (await club.say(anna, "/new питер 30")).text.startswith("🃏 Ленинградка до 30")
    for person, text in ((anna, "сейчас начнём"), (boris, "ставка=9"), (anna, "ставка=10коп")):
        await club.say(person, text, reply_to=live(club.group))
    assert (lobby := club.group.last).text.startswith("🃏 Ленинградка до 30, вист по 0,1") and "❔ Борис" in lobby.text
    await club.say(boris, "/join")
    assert not await club.press(anna, "go", club.group)


async def test_the_solo_button_offers_length_and_level_and_a_newcomers_first_game_is_short(club):
    anna, boris = club.people[:2]
    await anna.press(await club.say(anna, "/start", anna.chat), "Сыграть с компьютером")
    await club.settle()
    assert anna.chat.last.button("✓ До 4")
    for label in ("До 20", "Лёгкий", "Гусарик", "Сдавать"):
        await anna.press(anna.chat.last, label)
        await club.settle()
    await club.say(boris, "/new", boris.chat)
    chosen, first = [(await club.services.directory.table_at(Room(who.id))).table for who in (anna, boris)]
    assert (chosen.rules.target, {seat.level for seat in chosen.seats}, len(chosen.seats)) == (20, {None, "easy"}, 2)
    assert first.rules.target == 4
