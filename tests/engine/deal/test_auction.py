import pytest

from engine.errors import Rule
from tests.support.deals import broken_rule, dealt, legal, visible


def test_after_two_passes_the_third_hand_still_speaks():
    deal = dealt().after("pass", "pass")
    assert deal.actor == 2
    assert deal.after("pass").board.allpass
    assert deal.after("bid 6s").board.declarer == 2


def test_a_pass_is_final():
    assert dealt().after("pass", "bid 6s", "bid 6c").actor == 1


def test_misere_lies_between_eight_no_trump_and_nine_spades():
    assert broken_rule(dealt().after("bid 8nt"), "bid misere") is None
    assert broken_rule(dealt().after("bid 9s"), "bid misere") is Rule.BID_HIGHER
    assert broken_rule(dealt().after("bid misere"), "bid 8nt") is Rule.BID_HIGHER


def test_misere_must_be_the_first_call():
    assert broken_rule(dealt().after("bid 6s", "bid 6c", "pass"), "bid misere") is Rule.MISERE_FIRST


def test_an_overcalled_misere_bidder_is_out():
    assert dealt().after("bid misere", "bid 9s", "pass").board.declarer == 1


def test_only_the_earlier_of_two_bidders_may_hold():
    assert "hold" not in legal(dealt().after("bid 6s", "bid 6c", "bid 6d"))
    held = dealt().after("bid 6s", "bid 6c", "pass", "hold")
    assert broken_rule(held, "hold") is Rule.HOLD
    assert broken_rule(held, "bid 6c") is Rule.BID_HIGHER
    assert held.after("pass").board.declarer == 0
    assert "hold" in legal(dealt().after("bid 6s", "bid 6c", "bid 6d", "pass"))


def test_misere_cannot_be_held_and_holding_can_be_off():
    assert "hold" not in legal(dealt().after("bid 6s", "bid misere", "pass"))
    assert "hold" not in legal(dealt(hold=False).after("bid 6s", "bid 6c", "pass"))


def test_without_jumps_a_bid_is_the_next_step():
    assert legal(dealt(jumps=False)) == {"pass", "bid 6s", "bid misere"}
    assert legal(dealt(jumps=False).after("bid misere")) == {"pass", "bid 9s"}
    assert legal(dealt(jumps=False, allpasses=1, allpass_exit=[6, 7])) == {"pass", "bid 7s", "bid misere"}


def test_misere_without_talon_is_the_misere_bidders_one_rebid():
    deal = dealt(no_talon_bids=True).after("bid misere", "bid 9s", "pass")
    assert legal(deal) == {"pass", "bid misere notalon"}
    deal = deal.after("bid misere notalon")
    assert {"bid 9s notalon", "bid 10s"} < legal(deal)
    assert "bid 9nt" not in legal(deal)
    deal = deal.after("pass")
    assert deal.board.phase == "play"
    assert deal.view(0).talon == ()


def test_the_contract_is_at_or_above_the_last_bid():
    deal = dealt().after("bid 7d", "pass", "pass", "discard 7h 8h")
    assert {"declare 7d", "declare 7h", "declare 8s"} < legal(deal)
    assert broken_rule(deal, "declare 7c") is Rule.CONTRACT_LOW
    assert broken_rule(deal, "declare misere") is Rule.CONTRACT_LOW


@pytest.mark.parametrize("discard", ["discard 7h 7h", "discard 7h Qs"])
def test_a_discard_is_two_cards_of_ones_own(discard):
    assert broken_rule(dealt().after("bid 6s", "pass", "pass"), discard) is Rule.NOT_HELD


def test_concession_is_at_the_last_bid_and_never_on_misere():
    outcome = dealt(concession=True).after("bid 7c", "pass", "pass", "concede").outcome
    assert (str(outcome.contract), outcome.undertricks) == ("7c", 3)
    assert "concede" not in legal(dealt(concession=True).after("bid misere", "pass", "pass"))
    assert "concede" not in legal(dealt().after("bid 7c", "pass", "pass"))


def classic(**state):
    return dealt(convention="classic", **state)


def test_a_classic_hand_is_shown_only_when_its_owner_asks():
    assert visible(classic(), 1) == set()
    assert visible(classic().after("look 1"), 1) == {1}
    assert broken_rule(classic().after("look 0"), "dark pass") is Rule.DARK_SEEN


@pytest.mark.parametrize(("before", "level", "factor"), [(0, 7, 2), (1, 8, 4), (2, 9, 8), (5, 9, 8)])
def test_dark_passes_escalate_up_to_eightfold(before, level, factor):
    deal = classic(dark_allpasses=before).after("dark pass")
    assert broken_rule(deal, f"bid {level - 1}nt") is Rule.BID_LEVEL
    assert {f"bid {level}s", "bid misere"} < legal(deal)
    assert deal.after("pass", "pass").board.multiplier == factor


def test_a_dark_winner_hides_the_talon_doubles_and_must_be_whisted_on_a_six():
    deal = classic(bombs=(4, 1, 1)).after("dark bid 6s", "pass", "pass")
    assert (deal.view(1).talon, len(deal.view(0).talon)) == ((), 2)
    deal = deal.after("discard 7h 8h", "declare 6d")
    assert (deal.board.multiplier, legal(deal)) == (8, {"whist"})


def test_looking_forfeits_the_double():
    assert classic().after("dark bid 6s", "look 0", "pass", "pass").board.multiplier == 1


def test_a_dark_misere_yields_only_to_a_dark_nine_or_a_ten_and_is_defended_closed():
    deal = classic().after("dark bid misere")
    assert broken_rule(deal, "bid 9h") is Rule.DARK_MISERE
    assert {"dark bid 9h", "bid 10s"} < legal(deal)
    deal = deal.after("pass", "pass", "discard 7h 8h", "play 9h")
    assert (visible(deal, None), deal.view(1).misere_cards, deal.board.multiplier) == (set(), (), 2)
