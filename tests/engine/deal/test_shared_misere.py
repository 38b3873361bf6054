"""Inviting the dealer of four to share a misère. Seat 3 deals."""

import pytest

from engine.deal.offers import affected
from engine.errors import Rule
from tests.support.deals import broken_rule, dealt, legal, visible

LOOKED = ("invite", "peek 0")


def table(*moves, **options):
    return dealt(4, shared_misere=True, **options).after(*moves)


@pytest.mark.parametrize(
    ("deal", "rule"),
    [
        (dealt(4), Rule.NOT_IN_RULES),
        (dealt(3, shared_misere=True), Rule.NOT_IN_RULES),
        (table("bid 6s", "bid 6c", "pass"), Rule.MISERE_FIRST),
        (table("bid 9s"), Rule.BID_HIGHER),
        (table("invite", "decline"), Rule.INVITE),
        (table(*LOOKED, "decline", "pass"), Rule.INVITE),
        (table("invite", "decline", "pass"), None),
        (table("bid 8nt"), None),
    ],
)
def test_whoever_may_bid_misere_may_invite_once_until_the_dealer_has_seen_a_hand(deal, rule):
    assert broken_rule(deal, "invite") is rule


def test_the_dealer_sees_the_hand_only_once_he_looks_and_nobody_else_does():
    asked, looked = table("invite"), table(*LOOKED)
    assert (asked.actor, legal(asked), visible(asked, 3)) == (3, {"decline", "peek 0"}, set())
    assert (looked.actor, legal(looked), visible(looked, 3)) == (3, {"decline", "share"}, {0})
    assert [visible(looked, viewer) for viewer in (None, 1, 2)] == [set(), {1}, {2}]


def test_his_agreement_is_the_bid_and_gives_him_a_say_in_an_offer():
    agreed = table(*LOOKED, "share")
    assert (str(agreed.board.auction.standing), agreed.board.auction.holder, agreed.actor) == ("misere", 0, 1)
    playing = agreed.after("pass", "pass", "discard As Ks")
    assert visible(playing, 3) == {0} and 3 in affected(playing.board)
    assert playing.agreed((1, 9, 0, 0)).outcome.shared


def test_after_a_refusal_the_player_calls_as_he_likes_and_his_hand_is_closed_again():
    refused = table(*LOOKED, "decline")
    assert {"pass", "bid 6s", "bid misere"} <= legal(refused) and refused.actor == 0
    alone = refused.after("bid misere", "pass", "pass", "discard As Ks")
    assert visible(refused, 3) == visible(alone, 3) == set()
    assert not alone.agreed((1, 9, 0, 0)).outcome.shared


@pytest.mark.parametrize(("answer", "speaks"), [(("decline",), True), (("peek 0", "decline"), False)])
def test_a_dealer_who_has_looked_may_not_whist(answer, speaks):
    deal = table("invite", *answer, "bid 6s", "pass", "pass", "discard 7h 8h", "declare 7s", "pass", "pass")
    assert deal.actor == (3 if speaks else None)


def test_an_overcall_ends_the_partnership():
    overcalled = table(*LOOKED, "share", "bid 9s", "pass", no_talon_bids=True)
    assert visible(overcalled, 3) == set()
    assert not overcalled.after("bid misere notalon", "pass").agreed((0, 10, 0, 0)).outcome.shared


def test_in_classic_an_invitation_is_made_with_the_cards_in_sight():
    agreed = table(*LOOKED, "share", convention="classic", opening_rounds=0)
    assert visible(agreed, 0) == {0} and not agreed.board.auction.dark
