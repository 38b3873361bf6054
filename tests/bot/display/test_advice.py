from random import Random

import pytest

from bot.display.advice import advice, advice_lines
from bot.display.i18n import speaking
from engine import Deal, Rules, analyse
from engine.analysis.appraisal import Appraisal, Code, Reason
from engine.moves import Move


def test_a_contract_is_advised_with_its_chance_and_its_whists():
    deal = Deal.shuffled(Rules(), Random(1)).after("bid 6s", "pass", "pass")
    seven = Appraisal(Move.parse("declare 7h"), 20.6, (Reason(Code.MAKES, 0.82), Reason(Code.DECLARER_TRICKS, 7.1)))
    with speaking("ru"):
        assert advice(deal.view(deal.actor), seven) == "7♥\ufe0f: выходит в 8 случаях из 10, в среднем +21 вист"


@pytest.mark.parametrize(("convention", "players"), [("sochi", 3), ("classic", 4), ("rostov", 2)])
def test_every_move_that_is_weighed_has_a_reason_that_fits_a_pop_up(convention, players):
    random, verbs = Random(5), set()
    for number in range(3):
        deal = Deal.shuffled(Rules(convention=convention, opening_rounds=0), random, players=players)
        while not deal.over:
            view = deal.view(deal.actor)
            weighed = analyse(view, random, effort=0.05)
            for each in weighed:
                with speaking("ru"):
                    move, _colon, reason = advice(view, each).partition(": ")
                assert move and reason and len(move + reason) < 190
            verbs |= {each.move.verb for each in weighed}
            opening = Move.parse("bid 6s")
            deal = deal.after(
                opening
                if number and opening in view.legal_moves and not view.board.auction.standing
                else weighed[0].move
            )
    assert {"pass", "bid", "discard", "declare", "play"} <= verbs


def test_moves_that_are_good_for_the_same_reasons_share_a_line():
    deal = Deal.shuffled(Rules(), Random(1)).after("pass", "pass", "pass")
    weighed = [
        Appraisal(Move.parse(f"play {card}"), whists, ()) for card, whists in (("7s", 2.1), ("8s", 1.9), ("As", 0))
    ]
    with speaking("en"):
        first, second = advice_lines(deal.view(deal.actor), weighed)
    assert (first.replace("\ufe0f", ""), second[0]) == ("7♠ / 8♠: +2 whists on average", "A")
