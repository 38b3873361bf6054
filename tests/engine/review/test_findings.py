from random import Random

import pytest

from engine.deal.deal import Deal
from engine.moves import Move
from engine.players import analyse, choose
from engine.players.arena import settlement
from engine.review.findings import decisions, mistakes, review
from engine.review.judging import judge
from engine.rules import Rules
from engine.solver import Position, best_line
from tests.support.positions import dealt, played, positions, reshuffled

# Nine top tricks, and the talon is 7♥ 8♥.
SOLID = ("As Ks Qs Js Ac Kc Ad Ah Kh 7d", "9s 8s Qc Jc Tc Kd Qd Jd 9h Th", "Ts 7s 9c 8c 7c 9d 8d Td Jh Qh")
# Eight tricks unless all four missing trumps lie in one hand, as they do. The talon is 7♥ 8♥.
BAD_BREAK = ("As Ks Qs 7s Ac Kc Qc Ad 7d 8d", "Js Ts 9s 8s Kd Qd Jd Ah Kh Qh", "Jc Tc 9c 8c 7c Td 9d Jh Th 9h")


def won(hands=SOLID, **options):
    return dealt(*hands, **options).after("bid 6s", "pass", "pass")


def played_best(deal):
    board = deal.board
    line = best_line(Position(deal.hands, board.declarer, 0, board.contract.trump, board.misere))
    return deal.after(*map(Move.play, line))


def finding(deal, move):
    return next((each for each in review(deal).findings if str(each.move) == move), None)


def test_a_discard_that_cost_a_trick_is_found_though_no_card_gave_one_away():
    deal = played_best(won().after("discard Ac Kc", "declare 9s", "whist", "whist"))
    found = finding(deal, "discard Kc Ac")
    assert not review(deal).play.lost
    assert (found.mistake, found.regret.tricks) == (True, 1)


def test_a_pass_with_nine_tricks_is_a_mistake_and_so_is_a_bid_with_none():
    deal = dealt(*SOLID).after("pass", "bid 6s", "pass", "discard 7h 8h", "declare 6s", "pass", "pass")
    found = finding(deal, "pass")
    assert (found.seat, found.mistake, str(found.better[0])) == (0, True, "bid 6s")
    assert finding(deal, "bid 6s").mistake


def test_naming_too_little_costs_most_of_the_difference_between_the_games():
    discarded = won().after("discard 7h 8h")
    six, nine = (discarded.after(f"declare {game}", "pass", "pass") for game in ("6s", "9s"))
    found = finding(six, "declare 6s")
    assert found.mistake and found.better[0].contract.level == 9
    assert 0.5 < found.cost / (settlement(nine)[0] - settlement(six)[0]) <= 1  # a nine is not quite certain


def test_a_sound_contract_that_a_bad_break_beats_is_bad_luck():
    discarded = won(BAD_BREAK).after("discard 7h 8h")
    sound = analyse(discarded.view(0), Random(0))[0].move
    deal = played_best(discarded.after(sound, "whist", "whist"))
    found = finding(deal, str(sound))
    assert deal.board.contract.undertricks(deal.board.tricks[0])
    assert (found.mistake, found.turned) == (False, True)
    assert found.cost > 0 and found.better[0].contract.level < sound.contract.level


def test_the_passes_that_let_a_failing_contract_go_turned_it():
    deal = won(BAD_BREAK).after("discard 7h 8h", "declare 9s", "pass", "pass")
    (turning,) = (each for each in review(deal).findings if each.turned)
    assert (str(turning.move), str(turning.better[0])) == ("pass", "whist")


def test_the_last_card_to_change_the_contracts_fate_turned_it():
    deal = played(won().after("discard 7h 7d", "declare 10s", "whist", "whist"), "8h 9h Jh").agreed((9, 0, 1))
    assert [str(each.move) for each in review(deal).findings if each.turned] == ["play 8h"]


def test_nothing_turned_a_contract_that_was_agreed_against_the_cards():
    deal = won().after("discard 7h 7d", "declare 10s", "whist", "whist").agreed((9, 0, 1))
    assert not any(each.turned for each in review(deal).findings)


def test_a_bomb_doubles_the_price_of_a_whist_call():
    def cost(bomb):
        deal = dealt(*BAD_BREAK, convention="classic", bombs=(bomb, 1, 1, 1)).after("look 0", "look 1", "look 2")
        deal = deal.after("bid 6s", "pass", "pass", "discard 7h 8h", "declare 7s")
        return judge(deal.view(1), Move.parse("pass")).cost

    assert cost(2) == pytest.approx(2 * cost(1)) and cost(1) > 0


def test_a_verdict_does_not_depend_on_the_hidden_cards():
    deal = dealt(*BAD_BREAK)
    other = reshuffled(deal, 0, Random(1))
    assert other.layout != deal.layout
    assert judge(other.view(0), Move.parse("pass")) == judge(deal.view(0), Move.parse("pass"))


def test_strong_makes_no_mistakes():
    for seed in range(2):
        random = Random(seed)
        deal = Deal.shuffled(Rules(), random)
        while not deal.over:
            deal = deal.after(choose("strong", deal.view(deal.actor), random))
        assert not any(each.mistake for each in review(deal).findings)


@pytest.mark.parametrize("seed", range(3))
def test_wild_play_under_any_rules_is_judged(seed):
    *_, deal = positions(seed)
    findings, before = review(deal).findings, {index: position for index, _, position, _ in decisions(deal)}
    assert findings and sum(each.turned for each in findings) <= 1
    for each in findings:
        assert each.cost >= 0 and each.move == deal.moves[each.index]
        assert each.move not in each.better and set(each.better) <= set(before[each.index].legal_moves)
    seat = findings[0].seat
    assert [own.index for own in mistakes(deal, seat)] == [f.index for f in findings if f.mistake and f.seat == seat]
