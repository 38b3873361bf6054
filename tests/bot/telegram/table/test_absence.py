"""Reminders, silence, stand-ins, leaving and breaks."""

import pytest

from tests.support.buttons import action, live, moves

pytestmark = pytest.mark.usefixtures("rigged")


@pytest.fixture(autouse=True)
def quick_stand_ins(monkeypatch):
    monkeypatch.setattr("bot.tables.computers.DEFAULT_LEVEL", "easy")


def mentions(club):
    return [message for message in club.group.messages if "ваш ход" in message.text]


@pytest.mark.parametrize(("pace", "mention_after"), [("live", 180), ("correspondence", 86_400)])
async def test_one_reminder_and_then_one_mention(club, pace, mention_after):
    first, *_ = await club.start(options=f"pace={pace}")
    prompt = live(first.chat)
    await club.wait(50)
    reminder = live(first.chat)
    assert (reminder.id > prompt.id, first.chat.get(prompt.id)) == (True, None)
    await club.wait(mention_after - 80)
    assert not mentions(club)
    await club.wait(10 * mention_after)
    assert [f"tg://user?id={first.id}" in message.html for message in mentions(club)] == [True]
    assert live(first.chat).id == reminder.id


async def test_a_silent_player_cannot_block_a_stop_after_ten_minutes(club):
    _first, second, third = await club.start()
    for person in (second, third):
        await club.say(person, "/stop")
    assert (await club.wait(570)).stage == "playing"
    assert (await club.wait(31)).current.stand_ins
    assert (await club.play_out()).series.deals == 1


async def test_only_then_may_an_admin_close_the_table(club):
    await club.start()
    await club.wait(570)
    assert "/stop через 1 мин" in (await club.say(club.admin, "/stop")).text
    await club.wait(31)
    assert "кто сидит за столом" in (await club.say(club.people[3], "/stop")).text
    await club.say(club.admin, "/stop")
    assert "последняя сдача" in live(club.group).text
    # Whoever else stays silent is played for in his turn.
    while (await club.wait(601)).stage == "playing":
        pass
    assert club.group.find("Роспись")


@pytest.mark.parametrize("leaves", [True, False])
async def test_an_absent_declarer_does_not_escape_his_contract(club, leaves):
    first, second, third = await club.declare("10d", "whist", "whist")
    await (club.say(first, "/leave") if leaves else club.wait(601))
    for person in (second, third):
        await club.say(person, "/stop")
    table = await club.play_out()
    seat = table.seat_of(first.id)
    assert table.totals.mountain[seat] > 0
    assert [deal["stand_ins"] for deal in (await club.export())["deals"]] == [[seat]]


async def test_a_stand_in_is_voted_in_and_the_owner_takes_the_seat_back(club):
    first, second, third = await club.start()
    seat = (await club.table()).seat_of(first.id)
    prefix = live(club.group).button("pulka").data.removesuffix("pulka")
    assert "на месте" in (await second.forge(live(club.group), f"{prefix}standin {seat}")).text
    await club.say(first, "/leave")
    await club.press(second, f"standin {seat}", club.group)
    assert not (await club.table()).current.moves
    await club.press(third, "yes")
    assert (await club.table()).current.moves
    assert [action(button) for button in live(first.chat).buttons] == ["back", "menu more"]
    await club.press(first, "back")
    table = await club.play_deal()
    assert (table.seat_of(first.id), table.seats[seat].present, table.last.record.stand_ins) == (
        seat,
        True,
        (seat,),
    )


async def test_by_agreement_a_stand_in_moves_for_a_silent_player(club):
    await club.start(options="standin")
    assert not (await club.wait(570)).current.moves
    assert (await club.wait(31)).current.moves


async def test_a_prompt_that_was_not_delivered_brings_no_stand_in(club):
    first, second, _third = await club.start(options="standin")
    second.block()
    await club.settle()
    await club.press(first, "pass")
    assert (await club.wait(5000)).current.moves == ("pass",)
    second.open(club.group.find("не могу вам написать").buttons[0])
    assert (await club.settle()).current.moves == ("pass",)
    assert moves(live(second.chat))


async def test_a_table_with_no_person_left_pauses(club):
    anna = club.people[0]
    for command in ("/new", "/addbot easy", "/addbot easy", "/go"):
        await club.say(anna, command)
    await club.press(anna, "menu more")
    made = (await club.table()).current.moves
    await club.press(anna, "away")
    assert (await club.wait(100)).current.moves == made
    assert "никого нет" in live(club.group).text
    await club.say(anna, "/join")
    assert moves(live(anna.chat))


async def test_a_break_stops_every_clock_until_someone_resumes(club):
    first, second, third = await club.start(options="standin duration=60")
    prompt = live(first.chat)
    for person in (first, second, third):
        await club.say(person, "/pause")
    await club.wait(5 * 86_400)
    assert "перерыв" in (await first.press(prompt, "pass")).text
    await club.say(third, "/go")
    table = await club.wait(10)
    assert (table.current.moves, table.stop_after, mentions(club)) == ((), None, [])
    assert live(first.chat).id > prompt.id


async def test_an_admin_cannot_void_his_own_contract_over_a_present_defenders_head(club):
    club.people[0] = club.admin
    await club.start()
    while (await club.seated())[0] is not club.admin:
        await club.declare("6s", "pass", "pass")
    await club.declare("10d", "whist", "whist", "play As")
    await club.wait(601)
    await club.say(club.admin, "/stop")
    assert (await club.play_out()).last.record.contract == "10d"
