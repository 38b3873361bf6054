import pytest

from tests.support.buttons import live
from tests.support.club import Club, open_club

pytestmark = pytest.mark.usefixtures("rigged")


def said(club):
    return [
        line for message in club.group.messages if message.text.startswith("💬") for line in message.text.split("\n")
    ]


async def test_text_under_a_hand_goes_to_the_table_as_text_under_its_authors_name(club):
    first, second, _third = await club.start()
    await club.say(first, "ну <b>что</b>,\nдумаем?", first.chat)
    assert said(club) == [f"💬 {first.name}: ну <b>что</b>, думаем?"]
    assert said(club)[0] in live(second.chat).text
    assert "длинновато" in (await club.say(first, "а" * 301, first.chat)).text


@pytest.mark.parametrize(
    "text",
    [
        "у меня туз пик",
        "7ч",
        "ТК и две малки",
        "♤Т",
        "I have the queen",
        "As Kd",
        "пас",
        "Да!",
        "6 бк",
        "7",
        "снёс бубну",
    ],
)
async def test_text_that_names_cards_or_answers_the_bot_is_passed_on_only_when_asked(club, text):
    first, *_ = await club.start()
    question = await club.say(first, text, first.chat)
    assert not said(club)
    assert not (await first.press(question, "say")).text
    assert (await first.press(question, "say")).text
    await club.settle()
    assert said(club) == [f"💬 {first.name}: {text}"]


async def test_a_reply_to_the_bot_a_problem_and_a_command_are_not_talk(club):
    first, *_ = await club.start()
    rules = await club.say(first, "/rules", first.chat)
    await first.press(await club.say(first, "не понимаю", first.chat, reply_to=rules), "unsay")
    await club.say(first, "/nonsense", first.chat)
    await club.say(first, "Запад: ♠ Т Восток: ♠ К Юг: ♠ Д", first.chat)
    await club.say(club.people[3], "привет", club.people[3].chat)
    assert not said(club)


async def test_at_two_tables_he_is_asked_which_unless_he_replies_to_a_hand(club):
    other = Club(club.sandbox, club.services, title="Дача")
    other.people[0] = anna = club.people[0]
    other.group.add(anna)
    await club.start()
    await other.start()
    await club.settle()
    hand = anna.chat.find("🃏 Клуб")
    await club.say(anna, "сюда", anna.chat, reply_to=hand)
    await anna.press(await club.say(anna, "туда", anna.chat), "Сказать в «Дача»")
    await other.settle()
    assert (said(club), said(other)) == (["💬 Анна: сюда"], ["💬 Анна: туда"])


async def test_a_chatterer_is_held_to_his_share_of_the_groups_budget_and_told(tmp_path, cards):
    async with open_club(tmp_path, cards=cards, group_per_minute=600) as club:
        first, *_ = await club.start()
        for number in range(12):
            first.say(f"слово {number}")
        await club.settle()
        assert 3 <= len(said(club)) < 12
        assert first.chat.find("Не передано")


async def test_a_hand_has_a_button_back_to_its_supergroup(club):
    club.group.upgrade()
    first, *_ = await club.start()
    assert live(first.chat).button("💬 Чат").url == f"https://t.me/c/{str(club.group.id)[4:]}/999999999"
