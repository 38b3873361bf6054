import pytest

from engine.cards import parse_cards
from engine.review.open_play import open_play
from tests.support.positions import dealt, played, positions

HANDS = ("As Ks Qs Js Ac Kc Ad Ah Kh 7d", "9s 8s Qc Jc Tc Kd Qd Jd 9h Th", "Ts 7s 9c 8c 7c 9d 8d Td Jh Qh")


def won(**options):
    return dealt(*HANDS, **options).after("bid 6s", "pass", "pass")


def test_a_card_that_gave_away_a_trick_is_named_with_those_that_would_not():
    deal = won().after("discard 7h 7d", "declare 9s", "whist", "whist")
    found = open_play(played(deal, "8h 9h Jh").agreed((9, 0, 1)))
    assert (found.measure, found.best) == ("contract", {0: 10})
    lost = found.lost[0]
    assert (lost.trick, lost.seat, str(lost.card), lost.cost) == (1, 0, "8h", 1)
    assert set(parse_cards("As Ks")) <= set(lost.better)
    assert found.discard == parse_cards("7d 7h")


def test_an_unplayed_deal_has_a_best_result_and_loses_no_trick():
    found = open_play(won().after("discard 7h 8h", "declare 9s", "pass", "pass"))
    assert (found.best, found.lost, found.tricks) == ({0: 9}, (), ())


def test_a_concession_before_the_discard_is_judged_with_the_best_one():
    found = open_play(won(concession=True).after("concede"))
    assert found.best == {0: 10}
    assert [len(hand) for hand in found.hands] == [10, 10, 10]


def test_a_deal_in_progress_is_refused():
    with pytest.raises(ValueError, match="only a finished deal"):
        open_play(won())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_lost_tricks_account_for_the_result(players):
    measures = set()
    for seed in range(16):
        *_, deal = positions(seed, players)
        board, found = deal.board, open_play(deal)
        if not board.play:
            continue
        measures.add(found.measure)
        for seat, best in found.best.items():
            own = sum(lost.cost for lost in found.lost if lost.seat == seat)
            others = sum(lost.cost for lost in found.lost) - own
            if board.contract:
                assert board.tricks[seat] == best + (own - others) * (1 if board.misere else -1)
            elif players == 2:
                assert board.tricks[seat] == best + own - others
            else:
                assert board.tricks[seat] <= best + own
    assert measures == {"contract", "allpass"}
