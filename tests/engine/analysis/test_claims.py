from random import Random

from engine.analysis.claims import claim_holds, inevitable, plain_claim
from engine.deal.offers import scored_seats
from tests.support.positions import dealt, played, positions, reshuffled

WEST, EAST = "9s 8s Qc Jc Tc Kd Qd Jd 9h Th", "Ts 7s 9c 8c 7c 9d 8d Td Jh Qh"
ALL_TOP = "As Ks Qs Js Ac Kc Ad Ah Kh 7d"


def game(*calls, hands=(ALL_TOP, WEST, EAST), discard="7h 8h"):
    return dealt(*hands).after("bid 6s", "pass", "pass", f"discard {discard}", "declare 6s", *calls)


def results(deal):
    """Every way in which the deal can end."""
    if deal.over:
        return {tuple(deal.board.tricks[seat] for seat in scored_seats(deal.board))}
    return set().union(*(results(deal.after(move)) for move in deal.legal_moves))


def gets_the_rest(deal, seat):
    """By plain search, with all cards open and everyone else against him."""
    board = deal.board

    def search(now):
        if now.over:
            more = [after - before for after, before in zip(now.board.tricks, board.tricks, strict=True)]
            if board.allpass or board.misere:
                return not more[seat]
            if seat != board.declarer and len(scored_seats(board)) == 1:
                return not more[board.declarer]
            return more[seat] == board.play.left
        return (any if now.actor == seat else all)(search(now.after(move)) for move in now.legal_moves)

    return search(deal)


def endings(seeds, tricks):
    return [
        deal for seed in seeds for deal in positions(seed) if deal.board.play and 0 < deal.board.play.left <= tricks
    ]


def test_inevitable_agrees_with_playing_every_line():
    answers = [(inevitable(deal), len(results(deal)) == 1) for deal in endings(range(40), 3)]
    assert set(answers) == {(True, True), (False, False)}


def test_top_cards_are_inevitable_only_once_the_trumps_are_drawn():
    hands = (ALL_TOP, "9s 8s Qc Jc Tc Kd Qd Jd 9c Th", "Ts 7s 9h 8c 7c 9d 8d Td Jh Qh")
    deal = played(game("whist", "whist", hands=hands), "7d Jd 8d Qd Td Ad")
    assert not inevitable(deal)
    assert inevitable(played(deal, "As 8s 7s Ks 9s Ts"))


def test_nothing_is_inevitable_or_claimed_outside_play():
    assert not inevitable(game())
    assert not claim_holds(game().view(0))
    assert not claim_holds(game("whist", "whist").view(None))


def test_a_claim_that_holds_is_true_however_the_hidden_cards_lie():
    held, random = 0, Random(0)
    for deal in endings(range(40, 80), 3):
        for seat in range(deal.board.terms.players):
            if claim_holds(deal.view(seat)):
                held += 1
                assert gets_the_rest(deal, seat)
                assert held % 5 or gets_the_rest(reshuffled(deal, seat, random), seat)
    assert held > 100


def test_in_closed_play_top_cards_and_enough_trumps_hold():
    deal = game("whist", "whist")
    assert not claim_holds(deal.view(0))
    assert claim_holds(played(deal, "7d Jd 8d Qd Td Ad").view(0))
    assert not claim_holds(played(deal, "7d Jd 8d Qd Td Ad").view(1))


def test_a_lucky_break_holds_only_once_it_is_seen():
    hands = ("As Ks 9s 8s 7s Ac Kc Ad Ah Kh", "Qs Js Qc Jc Tc Kd Qd Jd 9h Th", "Ts 9c 8c 7c 9d 8d 7d Td Jh Qh")
    assert not claim_holds(game("whist", "whist", hands=hands).view(0))
    assert claim_holds(game("whist", "pass", "open", hands=hands).view(0))


def test_a_defender_may_not_guess_the_discard():
    hands = ("As Ks Qs Js Ts 9s 8s 7c 7d 8h", "Ac Ad 9h Th Jh Qh Kh Ah Kc Kd", "8c 9c Tc Jc Qc 8d 9d Td Jd Qd")
    trumps = "As 9h 8c Ks Th 9c Qs Jh Tc Js Qh Jc Ts Kh 8d 9s Kc 9d 8s Kd Td"
    last_trump_played = played(game("whist", "pass", "open", hands=hands), f"{trumps} 7s Ah Jd 7c")
    assert claim_holds(last_trump_played.view(1))
    last_trump_put_away = played(game("whist", "pass", "open", hands=hands, discard="7s 7h"), f"{trumps} 7c")
    assert gets_the_rest(last_trump_put_away, 1)
    assert not claim_holds(last_trump_put_away.view(1))


def test_a_clean_misere_holds_before_the_defence_is_seen():
    hands = ("7s 9s Js 7c 8c 7d 9d 7h 8h 9h", "8s Ts Qs 9c Tc Jc 8d Td Th Jh", "Ks As Qc Kc Ac Jd Qd Kd Qh Kh")
    deal = dealt(*hands).after("bid misere", "pass", "pass")
    assert claim_holds(deal.after("discard Ad Ah").view(0))
    assert not claim_holds(deal.after("discard 7d Ah").view(0))
    assert not claim_holds(deal.after("discard Ad Ah").view(1))


def test_a_plain_claim_is_made_with_top_cards_and_not_with_a_loser():
    tops = dealt("As Ks Qs Js Ac Kc Ad Ah Kh 7d", WEST, EAST).after("bid 6s", "pass", "pass", "discard 7h 8h")
    assert plain_claim(tops.after("declare 6s", "whist", "whist").view(0)) is None
    solid = dealt("As Ks Qs Js 7s Ac Kc Ad Ah Kh", WEST, "Ts 7d 9c 8c 7c 9d 8d Td Jh Qh")
    solid = solid.after("bid 6s", "pass", "pass", "discard 7h 8h", "declare 6s", "whist", "whist")
    assert [plain_claim(solid.view(seat)) for seat in range(3)] == [(10, 0, 0), None, None]


def test_every_plain_claim_is_true_with_all_cards_open():
    claims = [deal for deal in endings(range(60), 3) if plain_claim(deal.view(deal.actor))]
    assert len(claims) > 5
    assert all(gets_the_rest(deal, deal.actor) for deal in claims)
