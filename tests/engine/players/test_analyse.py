"""The moves that `strong` weighs, with their whists and reasons."""

from random import Random

import pytest

from engine import analyse
from engine.analysis.appraisal import Code
from engine.cards import parse_cards
from engine.players import choose
from engine.players.arena import settlement
from tests.support.positions import dealt, holding, positions

DEPARTURES = {Code.OPENING_MARGIN, Code.SURE_CATCH, Code.TRAP, Code.NATURAL}
HANDS = "As Ks Qs Js Ac Kc Ad 7d 7h 8h", "9s 8s Qc Jc Tc Kd Qd Jd Ah Kh", "Ts 7s 9c 8c 7c 9d 8d 9h Th Jh"


def analysed(deal, **options):
    return analyse(deal.view(deal.actor), Random(0), **options)


def reasons(deal, move):
    return {reason.code: reason for each in analysed(deal) if str(each.move) == move for reason in each.reasons}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_strong_makes_the_first_move_and_the_order_is_by_whists_unless_it_says_why(players):
    for seed in range(100, 105):
        for deal in list(positions(seed, players))[:-1]:
            view, ranked = deal.view(deal.actor), analysed(deal, effort=0.05)
            moves = [each.move for each in ranked]
            assert moves[0] == choose("strong", view, Random(0), effort=0.05)
            assert len(moves) == len(set(moves) & {*view.legal_moves, *view.free_moves})
            assert not deal.board.play or set(moves) == set(view.legal_moves)
            whists = [round(each.whists, 5) for each in ranked if not DEPARTURES & {why.code for why in each.reasons}]
            assert whists == sorted(whists, reverse=True)


def test_the_last_card_is_worth_what_the_deal_then_writes():
    endings = [list(positions(seed))[-2:] for seed in range(30)]
    endings = [(last, over) for last, over in endings if last.board.play]
    assert len(endings) > 10
    for last, over in endings:
        assert analysed(last)[0].whists == pytest.approx(float(settlement(over)[last.actor]))


def test_a_contract_comes_with_its_chance_and_its_tricks():
    deal = dealt(*HANDS).after("bid 6s", "pass", "pass", "discard 7h 8h")
    six, nine = reasons(deal, "declare 6s"), reasons(deal, "declare 9s")
    assert six[Code.MAKES].figure > 0.95 > 0.1 > nine[Code.MAKES].figure
    assert six[Code.DECLARER_TRICKS].figure == pytest.approx(7, abs=0.4)


def test_a_whist_on_nothing_risks_a_fine():
    deal = dealt(*HANDS).after("bid 6s", "pass", "pass", "discard 7h 8h", "declare 8s", "whist")
    whist = reasons(deal, "whist")
    assert whist[Code.FINE].figure > 0.05
    assert whist[Code.OWN_TRICKS].figure < 0.5
    assert Code.FINE not in reasons(deal, "pass")


def test_a_misere_names_its_holes():
    deal = holding("7s 8s 9s 7c 9c 7d 8d 7h 8h Kh")
    assert reasons(deal, "bid misere")[Code.HOLES].cards == parse_cards("Kh")


def test_only_the_seat_on_turn_gets_advice():
    with pytest.raises(ValueError, match="no move to make"):
        analyse(dealt(*HANDS).view(1), Random(0))
