"""Offers, claims, take-backs, stops, a higher target and a rematch."""

import json

import pytest

from engine.records.replay import score_record
from tests.support.buttons import action, live, moves
from tests.support.secrecy import cards_on

pytestmark = pytest.mark.usefixtures("rigged")


async def tap(club, person, *labels):
    for label in labels:
        await club.press(person, next(action(b) for b in live(person.chat).buttons if b.text.startswith(label)))


async def test_an_offer_opens_the_hand_and_play_goes_on_if_it_is_declined(club):
    first, second, third = await club.declare("6s", "whist", "whist")
    await tap(club, first, "Согласие", "своя +1", "2")
    assert len(cards_on(live(club.group))) == 12
    await club.press(second, "yes")
    await club.press(third, "no")
    assert moves(live(first.chat))
    await tap(club, first, "Согласие", "своя +1", "2")
    await club.step("play As")
    assert not (await club.table()).votes


async def test_an_accepted_offer_is_written_and_replays(club):
    first, second, third = await club.declare("6s", "whist", "whist", "play As")
    await tap(club, second, "Согласие", "своя +1", "2")
    for person in (first, third):
        await club.press(person, "yes")
    record, table = await club.export(), await club.table()
    assert [record["deals"][0]["tricks"][table.seat_of(p.id)] for p in (first, second, third)] == [7, 2, 1]
    assert score_record(json.dumps(record)).sheet == table.totals.sheet


async def test_a_claim_that_holds_is_written_at_once_and_another_is_put_to_the_opponents(club, rigged):
    rigged[:3] = "As Ks Qs Js Ac Kc Ad Kd Ah Kh", "Ts 7s Qc Jc 9c 8c 9h Qh Jh Th", rigged[2]
    first, _second, _third = await club.declare("6s", "whist", "whist")
    await tap(club, first, "Согласие", "Остальные мои")
    assert "при любой игре" in club.group.find("Сдача 1").text
    rigged[:2] = "As Ks Ts Js Ac Kc Ad Kd Ah Kh", "Qs 7s Qc Jc 9c 8c 9h Qh Jh Th"
    await club.step("pass", "pass", "bid 6s", "pick 7h", "pick 8h", "discard 7h 8h", "declare 6s", "pass", "pass")
    # The queen does fall, but the claimant cannot know that.
    first, _second, _third = await club.declare("6s", "whist", "whist")
    await tap(club, first, "Согласие", "Остальные мои")
    assert [vote.proposal.kind for vote in (await club.table()).votes] == ["offer"]


async def test_a_deal_that_nothing_can_change_is_finished_and_shown(club, rigged):
    rigged[:2] = "As Ks Qs Js Ts 9s 8s 7s Ac Kc", "Ad Kd Qc Jc 9c 8c Kh Qh Jh Th"
    rigged[2] = "Ah 9h Tc 7c Qd Jd Td 9d 8d 7d"
    await club.declare("6s", "whist", "whist")
    assert len(cards_on(club.group.find("Остальное ясно"))) == 30
    assert sum(move.startswith("play") for move in (await club.export())["deals"][0]["moves"]) == 30


async def test_a_misere_defender_hands_his_cards_over(club):
    first, second, third = await club.start()
    await club.press(first, "menu ask bid misere?")
    await club.step("bid misere", "pass", "pass", "pick As", "pick Ks", "discard Ks As", "play Ac")
    await tap(club, second, "Ещё", "Отдать", "Да, отдать")
    assert club.on_turn() is third


async def test_a_slip_is_taken_back_if_all_agree_and_nothing_was_uncovered(club):
    first, second, third = await club.start()
    await club.step("bid 6nt")
    await tap(club, first, "Ещё", "Взять ход")
    await club.press(second, "yes")
    assert (await club.table()).current.moves
    await club.press(third, "yes")
    await club.step("bid 6s", "pass", "pass")
    await club.press(third, "menu more")
    assert "undo" not in map(action, live(third.chat).buttons)
    assert (await club.table()).current.moves == ("bid 6s", "pass", "pass")


async def test_a_stop_needs_everyone_and_voids_the_deal(club):
    first, second, third = await club.declare("6s", "pass", "pass")
    await club.say(first, "/stop")
    assert "кто сидит за столом" in await club.press(club.admin, "yes", club.group)
    await club.press(second, "no", club.group)
    assert "Админ может закрыть" in (await club.say(club.admin, "/stop")).text
    await club.step("bid 6s")
    for person in (first, second):
        await club.say(person, "/stop")
    await club.press(third, "yes")
    assert "эту сдачу не считать" in live(first.chat).text
    await club.press(first, "yes")
    record = await club.export()
    assert (len(record["deals"]), score_record(json.dumps(record)).finished) == (1, True)


async def test_the_last_to_agree_cannot_play_on_and_then_void_a_failing_contract(club):
    first, second, third = await club.start()
    for person in (second, third):
        await club.say(person, "/stop")
    asked = live(first.chat)
    await club.declare("10d", "whist", "whist")
    assert (await first.press(asked, "yes")).text
    await club.press(first, "yes")
    assert (await club.play_out()).series.deals == 1


@pytest.mark.parametrize(("when", "deals"), [("deal", 1), ("round", 3)])
async def test_a_stop_after_this_deal_or_round(club, when, deals):
    first, second, third = await club.start()
    await club.say(first, "/stop")
    await tap(club, second, "Ещё", "Закончить")
    await club.press(second, f"stop {when}")
    for person in (third,) if when == "deal" else (first, third):
        await club.press(person, "yes")
    for _ in range(deals):
        await club.declare("6s", "pass", "pass")
    assert (await club.table()).stage == "finished"


async def test_a_timed_game_ends_with_its_round(club):
    await club.start(options="duration=5")
    await club.declare("6s", "pass", "pass")
    assert (await club.wait(301)).stop_after == "round"
    for _ in range(2):
        await club.declare("6s", "pass", "pass")
    assert (await club.table()).stage == "finished"


async def test_the_target_is_raised_after_the_pools_close_and_the_game_counts_once(club):
    first, second, third = await club.start(options="2")
    await club.declare("8s", "pass", "pass")
    await club.press(first, "target 7", club.group)
    for person in (second, third):
        await club.press(person, "yes")
    for _ in range(2):
        await club.declare("10s", "pass", "pass")
    score, table = score_record(json.dumps(await club.export())), await club.table()
    assert (score.sheet, score.rules.target, score.warnings) == (table.totals.sheet, 7, ())
    assert (await club.say(first, "/stats")).text.count("1 партия") == 4


async def test_a_rematch_is_one_tap_and_the_old_game_is_still_exported_until_then(club):
    first, *_ = await club.start(options="2")
    await club.declare("8s", "pass", "pass")
    over, old = live(club.group), await club.table()
    await club.press(first, "rematch", club.group)
    table = await club.table()
    assert (table.stage, table.rules, {s.user for s in table.seats}) == (
        "playing",
        old.rules,
        {s.user for s in old.seats},
    )
    assert (await first.press(over, "target 7")).text
    assert (await first.press(over, "rematch")).text


async def test_with_a_stake_the_settlement_says_who_pays_and_each_taps_for_a_rematch(club):
    first, second, third = await club.start(options="2 stake=0,5")
    await club.declare("8s", "pass", "pass")
    text = club.group.find("Роспись").text
    assert f"{first.name}: +40 вистов · деньги +20" in text
    assert all(f"{person.name} платит игроку {first.name}: 10" in text for person in (second, third))
    for person in (first, second, third):
        assert (await club.table()).stage == "finished"
        await club.press(person, "rematch")
    assert (await club.table()).stage == "playing"
