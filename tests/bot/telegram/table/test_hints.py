from bot.sandbox import SentButton
from bot.tables.model import Room
from tests.support.buttons import action, live, moves


async def solo(club, rules=""):
    anna = club.people[0]
    club.room = Room(anna.id)
    await club.say(anna, f"/new 10 easy {rules}", anna.chat)
    await club.sandbox.until(lambda: moves(live(anna.chat)))
    await club.settle()
    return anna


def linked_terms(message):
    return {each.url.partition("=term_")[2] for each in message.entities if "=term_" in (each.url or "")}


async def test_advice_is_the_same_typed_and_pressed_and_leaves_the_hand_alone(club):
    anna = await solo(club)
    hand, before = live(anna.chat), (await club.table()).current
    pressed = await club.press(anna, "hint")
    assert anna.chat.last is hand
    typed = await club.say(anna, "/hint", anna.chat)
    assert typed.text.splitlines()[0] == pressed.splitlines()[0]
    assert "в среднем" in pressed
    assert (await club.table()).current == before


async def test_advice_does_not_depend_on_the_cards_that_he_cannot_see(club):
    anna = await solo(club)
    first = await club.press(anna, "hint")

    def swap_the_others(document, events):
        table = document.table
        hands, (one, other) = list(table.current.hands), (seat for seat in range(3) if seat != table.seat_of(anna.id))
        hands[one], hands[other] = hands[other], hands[one]
        table.current.hands = tuple(hands)

    await club.services.tables.amend((await club.table()).id, swap_the_others)
    assert await club.press(anna, "hint") == first


async def test_there_is_no_advice_against_people_or_for_a_stake(club):
    first, *_others = await club.start()
    assert "hint" not in map(action, live(first.chat).buttons)
    assert "без ставки" in (await club.say(first, "/hint", first.chat)).text
    forged = await first.press(live(first.chat), SentButton("", f"t:{(await club.table()).id}::hint"))
    assert "без ставки" in forged.text
    gleb = club.people[3]
    club.people.insert(0, gleb)
    await solo(club, "stake=1")
    assert "без ставки" in (await club.say(gleb, "/hint", gleb.chat)).text


async def test_a_newcomers_hints_outlast_his_first_game_until_he_turns_them_off(club, rigged):
    await club.declare("6s", "pass", "pass")
    for person in club.people[:3]:
        await club.say(person, "/stop")
    await club.say(club.people[0], "/stats")
    assert not await club.services.seating.is_novice(club.people[0].id)
    first, *_others = await club.start()
    assert "Заявка" in live(first.chat).text
    assert {"auction", "trump", "pass"} <= linked_terms(live(first.chat))
    assert not linked_terms(live(club.group))
    await first.press(await club.say(first, "/start settings", first.chat), "Без подсказок")
    await club.settle()
    assert "Заявка" not in live(first.chat).text
    assert not linked_terms(live(first.chat))


async def test_rules_open_with_the_game_and_lead_to_every_term(club):
    anna = club.people[0]
    await club.say(anna, "/start", anna.chat)
    rules = await club.say(anna, "/rules")
    assert rules.text.startswith("Преферанс — игра на взятки")
    await anna.press(rules, "📖 Словарь")
    await club.settle()
    index = anna.chat.last
    await anna.press(index, "Прикуп")
    await club.settle()
    assert anna.chat.last.id == index.id
    assert anna.chat.last.text.startswith("Прикуп\n")
    mountain = await club.say(anna, "/start term_mountain", anna.chat)
    assert mountain.text.startswith("Гора\n")
    assert "Распасы" in [button.text for button in mountain.buttons]
    assert (await club.say(anna, "/rules консоляция")).text.startswith("Консоляция\n")
    assert "Мизер\n" in (await club.say(anna, "/rules", reply_to=rules)).text


async def test_advice_too_long_for_a_pop_up_is_cut_as_telegram_counts(club, monkeypatch):
    anna = await solo(club)
    monkeypatch.setattr("bot.telegram.table.hints.advice_lines", lambda *_given: ["я" * 198, "more"])
    assert await club.press(anna, "hint") == "💡 " + "я" * 196 + "…"
