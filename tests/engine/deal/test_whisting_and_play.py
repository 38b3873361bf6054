import pytest

from engine.analysis.knowledge import Knowledge, fits
from engine.cards import parse_cards, to_bits
from engine.deal.offers import affected, claimed_result, distinct_results
from engine.errors import IllegalMoveError, Rule
from tests.support.deals import broken_rule, dealt, declared, legal, visible


def test_two_passes_make_the_contract_without_play():
    assert declared("6s").after("pass", "pass").outcome.tricks is None


def test_a_half_whist_follows_a_pass_on_a_six_or_seven():
    assert legal(declared("7s")) == {"whist", "pass"}
    assert legal(declared("7s").after("pass")) == {"whist", "pass", "half"}
    assert legal(declared("7s").after("whist")) == {"whist", "pass"}
    assert legal(declared("8s").after("pass")) == {"whist", "pass"}
    assert legal(declared("7s", half_whist=False).after("pass")) == {"whist", "pass"}


def test_a_half_whist_stands_or_is_returned():
    deal = declared("6s").after("pass", "half")
    assert deal.after("pass").over
    returned = deal.after("whist")
    assert (returned.actor, legal(returned)) == (1, {"open", "closed"})


def test_a_gentleman_may_drop_to_half_whist_which_his_partner_may_return():
    assert "half" not in legal(declared("6s").after("whist", "pass"))
    deal = declared("6s", whist_style="gentleman").after("whist", "pass", "half")
    assert deal.after("pass").outcome.calls == (None, "half", "pass")
    assert (deal.after("whist").actor, legal(deal.after("whist"))) == (2, {"open", "closed"})


def test_stalingrad_and_open_whist_leave_one_forced_move():
    assert str(declared("6s", stalingrad=True).forced_move) == "whist"
    assert declared("6c", stalingrad=True).forced_move is None
    assert str(declared("6s", lone_whist="open").after("pass", "whist").forced_move) == "open"


def test_a_lone_whister_in_open_play_moves_both_hands():
    deal = declared("6s").after("pass", "whist", "open")
    assert visible(deal, None) == {1, 2}
    deal = deal.after("play Ac")
    assert (deal.board.turn, deal.actor) == (1, 2)


def test_the_hands_may_open_only_after_the_declarers_lead():
    deal = declared("6s", expose="after_declarer_lead").after("pass", "whist", "open")
    assert visible(deal, 0) == {0}
    assert visible(deal.after("play Ac"), 0) == {0, 1, 2}


def test_the_dealer_looks_at_one_hand_privately_and_may_whist():
    deal = declared("6s", players=4).after("pass", "half", "pass")
    assert (deal.actor, visible(deal, 3)) == (3, set())
    deal = deal.after("peek 2")
    assert (visible(deal, 3), visible(deal, None), legal(deal)) == ({2}, set(), {"whist", "pass"})
    assert deal.after("whist", "play Ac").actor == 3
    assert declared("6s", players=4, dealer_whists=False).after("pass", "pass").over


def test_with_two_players_the_defender_calls_before_seeing_the_dummy_and_then_plays_it():
    deal = declared("6s", players=2)
    assert (visible(deal, 1), legal(deal)) == ({1}, {"whist", "pass", "half"})
    assert deal.after("half").over
    deal = deal.after("whist", "play Ac")
    assert (deal.board.turn, deal.actor, visible(deal, None)) == (2, 1, {1, 2})


def test_a_checked_ten_is_played_open_with_no_calls():
    deal = declared("10s", ten="checked")
    assert (deal.board.phase, visible(deal, None)) == ("play", {1, 2})


def test_follow_suit_and_trump_when_void():
    deal = declared("6s").after("whist", "whist")
    assert legal(deal.after("play Ad")) == {"play 7s", "play Qs"}
    assert broken_rule(deal.after("play Ad"), "play Kh") is Rule.MUST_TRUMP
    assert broken_rule(deal.after("play Ac"), "play 7s") is Rule.FOLLOW_SUIT
    assert deal.after("play Ad", "play 7s", "play Qd").actor == 1


def test_the_first_hand_leads_whoever_declares():
    assert dealt().after("pass", "pass", "bid 6d", "discard 7h 8h", "declare 6d", "whist", "whist").actor == 0


def test_a_hidden_singleton_is_not_a_forced_move():
    cards = ("play As", "play 7s", "play 8s", "play Ks")
    assert declared("6s").after("whist", "whist", *cards).forced_move is None
    assert str(declared("6s").after("whist", "pass", "open", *cards).forced_move) == "play Qs"


def test_a_misere_shows_twelve_cards_and_opens_after_the_declarers_lead():
    deal = dealt().after("bid misere", "pass", "pass", "discard As Ks")
    assert (visible(deal, None), len(deal.view(1).misere_cards), deal.view(1).discard) == (set(), 12, ())
    deal = deal.after("play 7h")
    assert (visible(deal, None), len(deal.view(1).misere_cards), deal.actor) == ({1, 2}, 11, 1)
    assert deal.after("handover 1").actor == 2
    assert broken_rule(deal, "handover 0") is Rule.WRONG_PHASE


def test_a_miseres_twelve_cards_lose_a_suit_only_once_he_has_shown_out_of_it():
    deal = dealt().after("bid misere", "pass", "pass", "discard Ac Kc", "play 7h", "play Th", "play 7d", "play 8c")
    clubs = parse_cards("Kc Ac")
    assert set(clubs) <= set(deal.after("play 7c").view(1).misere_cards)
    deal = deal.after("play 7c", "play As")
    for viewer in (None, 0, 1, 2):
        view = deal.view(viewer)
        assert (view.misere_cards, view.misere_discard) == (deal.hands[0], clubs)
    knowledge = Knowledge.of(deal.view(1))
    assert knowledge.possible[0] == to_bits(deal.hands[0]) and fits(knowledge.room, knowledge.possible)


def test_a_discard_in_another_suit_stays_among_the_twelve():
    cards = ("play 9h", "play Th", "play 7d", "play Kh", "play 8d", "play 8h", "play Qh", "play 9d", "play Ah")
    deal = dealt().after("bid misere", "pass", "pass", "discard 7h Ks", *cards)
    deal = deal.after("play Ts", "play Qs", "play 8s", "play Jh", "play Td", "play As")
    assert (deal.view(1).misere_cards, deal.view(1).misere_discard) == (
        parse_cards("Js Ks Kc Ac Kd Ad"),
        parse_cards("7h"),
    )


def test_with_three_the_talon_only_sets_the_suit_and_the_first_hand_leads_three_tricks():
    deal = dealt(talon="Qd 8h", third="9s 8s Tc 7c 7h Jd Td 9d 8d 7d").after("pass", "pass", "pass")
    assert (deal.view(None).talon, legal(deal)) == (parse_cards("Qd"), {"play Kd", "play Ad"})
    deal = deal.after("play Kd", "play Qs", "play 7d", "play 9h", "play Kh", "play 7h")
    assert (deal.board.tricks, deal.actor, len(legal(deal))) == ((1, 1, 0), 0, 8)


def test_with_four_the_dealers_talon_card_wins_if_unbeaten():
    deal = dealt(4).after("pass", "pass", "pass", "play 9h", "play Th", "play 9s")
    assert deal.board.tricks == (0, 1, 0, 0)
    high = dealt(4, talon="Qd 8h", third="9s 8s Tc 7c 7h Jd Td 9d 8d 7d").after("pass", "pass", "pass").board.play
    for card in parse_cards("7s Qs 7d"):
        high = high.after(card)
    assert (high.taken, high.turn) == ((0, 0, 0, 1), 0)


@pytest.mark.parametrize(("deal", "passes"), [(dealt(convention="rostov"), 3), (dealt(2), 2)])
def test_in_rostov_and_with_two_the_talon_stays_closed(deal, passes):
    deal = deal.after(*["pass"] * passes)
    assert (deal.view(0).talon, len(legal(deal)), len(deal.board.play.order)) == ((), 10, passes)


def test_an_offer_needs_everyone_whose_entries_it_affects():
    deal = declared("6s", players=4).after("pass", "whist", "open")
    assert affected(deal.board) == {0, 1, 2, 3}
    assert affected(declared("6s", 4, dealer_consolation=False).after("pass", "whist", "open").board) == {0, 1, 2}
    assert len(distinct_results(deal.board)) == 11


def test_an_agreed_result_keeps_the_tricks_already_taken():
    deal = declared("6s").after("whist", "whist", "play Ad", "play 7s", "play Qd")
    assert deal.agreed((9, 1, 0)).outcome.tricks == (9, 1, 0)
    with pytest.raises(IllegalMoveError):
        deal.agreed((10, 0, 0))


def test_a_claim_names_a_result_only_where_it_settles_every_score():
    both, alone = declared("6s").after("whist", "whist").board, declared("6s").after("pass", "whist", "open").board
    assert [claimed_result(both, seat) for seat in range(3)] == [(10, 0, 0), (0, 10, 0), (0, 0, 10)]
    assert (claimed_result(alone, 2)[0], claimed_result(alone, 1)) == (0, None)
    assert claimed_result(dealt().after("pass", "pass", "pass").board, 0) is None
    assert claimed_result(dealt(2).after("pass", "pass").board, 0) == (0, 10)
