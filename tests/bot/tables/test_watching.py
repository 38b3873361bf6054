"""Letting a watcher, or the dealer of four, see a hand."""

from bot.tables import commands
from bot.tables.commands import LookAtHand, ShowHand, Watch
from bot.tables.refusals import Why
from bot.tables.view import view_of
from engine.moves import WHIST
from tests.support.bare_table import STRANGER, BareTable

WATCHER, DEALER = STRANGER, 4


def watched(words="", people=3):
    return BareTable(words, people).do(WATCHER, Watch("Zoe"))


def seen_by(table, user):
    view = view_of(table.table, table.table.seat_of(user), watcher=user)
    return [seat for seat, hand in enumerate(view.game.deal.cards.hands) if hand]


def test_a_named_watcher_sees_that_hand_in_every_deal_until_it_is_taken_back_and_all_are_told():
    table = watched().do(77, Watch("Yan")).do(2, ShowHand(1, WATCHER))
    assert [seen_by(table, user) for user in (WATCHER, 77, None, 1)] == [[1], [], [], [0]]
    assert table.view().game.looks == ((WATCHER, 1),)
    assert seen_by(table.declare("6s", "pass", "pass"), WATCHER) == [1]
    assert (seen_by(table.do(2, ShowHand(2, WATCHER, shown=False)), WATCHER), table.view().game.looks) == ([], ())


def test_nobody_sees_two_hands_of_one_deal_even_one_after_the_other():
    table = watched().do(1, ShowHand(1, WATCHER))
    assert table.refusal(2, ShowHand(1, WATCHER)) is Why.ONE_HAND
    assert table.do(1, ShowHand(1, WATCHER, shown=False)).refusal(2, ShowHand(1, WATCHER)) is Why.ONE_HAND
    assert seen_by(table.declare("6s", "pass", "pass").do(2, ShowHand(2, WATCHER)), WATCHER) == [1]


def test_a_player_with_cards_can_be_shown_no_other_hand():
    table = watched()
    assert [table.refusal(1, ShowHand(1, 2)), table.refusal(2, Watch("P2"))] == [Why.STALE] * 2


def test_a_dark_hand_is_shown_only_once_its_owner_has_seen_it_and_never_with_its_discard():
    table = watched("classic opening_rounds=0").do(1, ShowHand(1, WATCHER))
    assert seen_by(table.move("dark bid 6s"), WATCHER) == []
    table.move("pass", "pass", "discard 7h 8h")
    cards = view_of(table.table, None, watcher=WATCHER).game.deal.cards
    assert (len(cards.hands[0]), cards.talon, cards.discard) == (10, (), ())


def test_the_dealer_sees_an_offered_hand_only_if_he_chooses_to_and_then_cannot_whist():
    def offered():
        return BareTable(people=4, pause=1).do(2, ShowHand(1, DEALER))

    assert seen_by(table := offered().declare("6s", "pass", "pass"), DEALER) == []
    assert commands.MakeMove(table.turn, WHIST) in table.view(DEALER).may
    table = offered().do(DEALER, LookAtHand(1, 1)).declare("6s", "pass", "pass")
    assert (seen_by(table, DEALER), table.view(DEALER).allowed(commands.MakeMove)) == ([1], [])
    assert table.refusal(DEALER, commands.MakeMove(table.turn, WHIST)) is Why.DEALER_LOOKED
    assert table.wait(1).table.last.record.calls[3] == "pass"


def test_a_dealer_who_has_looked_or_whisted_is_shown_no_further_hand():
    table = BareTable(people=4).do(2, ShowHand(1, DEALER)).do(DEALER, LookAtHand(1, 1))
    assert table.refusal(1, ShowHand(1, DEALER)) is Why.STALE
    for call in ("peek 1", "whist"):
        table = BareTable(people=4).do(1, ShowHand(1, DEALER)).declare("6s", "pass", "pass", call)
        assert table.refusal(DEALER, LookAtHand(1, 0)) is Why.ONE_HAND
