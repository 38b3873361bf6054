"""A misère in halves, in the chat and at the card table."""

import json

from bot.tables import commands
from bot.tables.refusals import Why
from engine import Move, score_record
from tests.support.bare_table import BareTable
from tests.support.buttons import live
from tests.support.card_page import Seats
from tests.support.card_table import open_card_club
from tests.support.secrecy import Censor, cards_on


async def test_in_the_chat_the_dealer_alone_sees_the_hand_and_the_record_keeps_the_halves(club):
    censor = Censor(club.sandbox)
    first, second, third, dealer = await club.start(4, "мизер пополам, без консоляции")
    hand = cards_on(live(first.chat))

    async def press(person, *buttons):
        for button in buttons:
            assert not await club.press(person, button)
            censor(await club.table())

    await press(first, "menu ask invite?", "invite")
    assert not cards_on(live(dealer.chat))
    await press(dealer, f"peek {(await club.table()).seat_of(first.id)}")
    assert cards_on(live(dealer.chat)) == hand
    await press(dealer, "menu ask share?", "share")
    await press(second, "pass")
    await press(third, "pass")
    table = await club.play_until(lambda table: table.series.deals, censor)
    assert f"{dealer.name}: мизер пополам" in club.group.find("Сдача 1").text
    record = await club.export()
    score = score_record(json.dumps(record))
    assert record["deals"][0]["shared"] and (score.sheet, score.warnings) == (table.totals.sheet, ())
    assert score.results[table.seat_of(first.id)] == score.results[table.seat_of(dealer.id)] != 0


async def test_at_the_card_table_each_step_is_offered_and_the_hand_goes_to_the_dealer_alone(tmp_path):
    async with open_card_club(tmp_path) as club:
        seats = await Seats().start(club, 4, "shared misère")
        first, *others, dealer = seats.pages
        await seats.caught_up()
        seat = first.scene["me"]
        assert next(each for each in first.scene["deal"]["moves"] if each["move"] == "invite")["ask"]
        await seats.play("invite")
        assert await seats.on_turn() is dealer and dealer.scene["seats"][seat]["hand"] is None
        await seats.play(f"peek {seat}")
        assert (await seats.on_turn()).moves == ["decline", "share"]
        hand = first.scene["seats"][seat]["hand"]
        assert dealer.scene["seats"][seat]["hand"] == hand
        await seats.play("share")
        assert await seats.on_turn() is others[0]
        assert not [card for card in hand for page in others if f'"{card}"' in json.dumps(page.received)]


def test_a_dealer_who_was_shown_one_hand_is_not_shown_another():
    shown = BareTable("shared_misere", 4).do(2, commands.ShowHand(1, 4)).do(4, commands.LookAtHand(1, 1))
    assert shown.move("invite").moves == ("invite", "decline")
    looked = BareTable("shared_misere", 4).move("invite", "peek 0", "decline")
    assert looked.refusal(2, commands.ShowHand(1, 4)) is Why.ONE_HAND


def test_a_look_cannot_be_taken_back():
    bare = BareTable("shared_misere", 4).move("invite", "peek 0")
    assert bare.refusal(4, commands.TakeBack(bare.turn)) is Why.CARDS_UNCOVERED
    assert bare.refusal(1, commands.MakeMove(bare.turn, Move.parse("share"))) is Why.NOT_YOUR_TURN
