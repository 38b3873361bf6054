"""No problem is solved that holds the hand its sender is playing."""

from itertools import permutations
from random import Random

import pytest

from bot.study.guard import guarded_views
from bot.tables.commands import LookAtHand, MakeFreeMove, ShowHand, Watch
from engine.cards import DECK, parse_cards, write_cards
from engine.moves import Move
from engine.problems.resemblance import resembles
from tests.support.bare_table import STRANGER, BareTable
from tests.support.deals import FIRST, SECOND, TALON, THIRD

WHOLE = FIRST, SECOND, THIRD
SIX_TRICKS = "As 7s 8s Ks Qs 9s Ac 8c 7c Kc 9c Tc Ad Th 7d Kd Jh 8d"
ENDING = "Js Ts Ah 9h", "Qc Jc Kh Qh", "Qd Jd Td 9d"


def refused(table, user, hands):
    return any(resembles(tuple(map(parse_cards, hands)), view) for view in guarded_views(table.table, user))


def beside(hand, seed=0):
    """That hand, and two others of random cards."""
    own = parse_cards(hand)
    size = min(len(own), 10)
    rest = Random(seed).sample([card for card in DECK if card not in own], 2 * size)
    return hand, write_cards(rest[:size]), write_cards(rest[size:])


def renamed(hands, suits="hdsc"):
    return [hand.translate(str.maketrans("scdh", suits)) for hand in hands]


def in_the_ending(*calls):
    return BareTable(pause=1).declare("6s", *calls, *(f"play {card}" for card in SIX_TRICKS.split()))


@pytest.mark.parametrize(
    "hands",
    [
        *permutations(beside(FIRST)),
        renamed(beside(FIRST)),
        beside(FIRST.replace("9h", "8h")),
        beside(FIRST.replace("9h", "8h").replace("Ts", "7c")),
        renamed(beside(FIRST.replace("9h", "8h"))),
        beside(f"{FIRST} 7s 7c"),
        beside(FIRST.removeprefix("As Ks ")),
    ],
)
def test_a_hand_is_known_in_any_seat_with_other_suits_a_card_changed_or_cards_added_or_left_out(hands):
    assert refused(BareTable(), 1, hands)


def test_changing_all_the_small_cards_does_not_hide_a_hand():
    hand = "As 7s Kc 7c Qd Jd 7d Ah Th 7h"
    table = BareTable(cards=(*beside(hand), write_cards(set(DECK) - set(parse_cards(" ".join(beside(hand)))))))
    assert refused(table, 1, renamed(beside(hand.replace("7", "8"))))


def test_the_declarer_is_refused_his_twelve_cards_and_any_ten_of_them():
    table, twelve = BareTable().move("bid 6s", "pass", "pass"), f"{FIRST} {TALON}"
    for hand in (twelve, FIRST, twelve.removeprefix("As Ks ")):
        assert refused(table, 1, renamed(beside(hand)))
        assert refused(BareTable().declare("6s"), 1, renamed(beside(hand)))


@pytest.mark.parametrize("calls", [("whist", "whist"), ("whist", "pass", "open")])
def test_in_mid_deal_each_is_refused_both_the_whole_deal_and_what_is_left(calls):
    table = in_the_ending(*calls)
    for user in (1, 2, 3):
        assert all(refused(table, user, hands) for hands in (WHOLE, ENDING, renamed(ENDING[::-1])))
    assert refused(table, 1, ("Js Ts 9h", "Qc Jc Qh", "Qd Jd Td"))  # a trick ahead


def test_an_open_ending_is_known_in_other_ranks():
    assert refused(in_the_ending("whist", "pass", "open"), 1, ("As Ks Ah 7h", "8c 7c Kh Th", "Ad Kd 8d 7d"))


def test_the_open_hands_give_the_deal_away_without_ones_own():
    table = BareTable().declare("6s", "whist", "pass", "open", "play As")
    assert refused(table, 1, beside(SECOND))
    assert not refused(BareTable().declare("6s", "whist", "whist", "play As"), 1, beside(SECOND))


def test_a_misere_is_known_by_the_twelve_cards_that_were_shown():
    table = BareTable().move("bid misere", "pass", "pass", "discard As Ks")
    assert refused(table, 2, beside(f"{FIRST} {TALON}"))


def test_a_hidden_hand_counts_for_nothing_even_ones_own_in_the_dark():
    assert not refused(BareTable(), 1, beside(SECOND))
    dark = BareTable("classic opening_rounds=0")
    assert not refused(dark, 1, WHOLE)
    assert refused(dark.do(1, MakeFreeMove(1, Move.parse("look 0"))), 1, WHOLE)


@pytest.mark.parametrize("words", ["", "classic opening_rounds=0"])
def test_the_verdict_is_the_same_however_the_unseen_cards_lie(words):
    random, verdicts = Random(1), set()
    for _ in range(5):
        unseen = random.sample(f"{SECOND} {THIRD} {TALON}".split(), 22)
        cards = FIRST, " ".join(unseen[:10]), " ".join(unseen[10:20]), " ".join(unseen[20:])
        if words:
            cards = cards[1], cards[0], *cards[2:]
        asked = [WHOLE, cards[:3], *map(beside, (*WHOLE, cards[1], cards[2]))]
        usual, other = BareTable(words), BareTable(words, cards=cards)
        found = [refused(usual, 1, hands) for hands in asked]
        assert [refused(other, 1, hands) for hands in asked] == found
        verdicts |= set(found)
    assert verdicts == ({False} if words else {False, True})


def test_a_watcher_is_refused_the_hand_that_he_was_shown_even_after_it_is_taken_back():
    table = BareTable().do(STRANGER, Watch("Zoe"))
    assert not refused(table, STRANGER, WHOLE)
    assert refused(table.do(2, ShowHand(1, STRANGER)), STRANGER, beside(SECOND))
    assert refused(table.do(2, ShowHand(1, STRANGER, shown=False)), STRANGER, beside(SECOND))
    assert not refused(table, STRANGER, beside(FIRST))


def test_he_learns_nothing_of_what_became_of_it_afterwards():
    def seen(discard):
        table = BareTable().do(STRANGER, Watch("Zoe")).do(1, ShowHand(1, STRANGER))
        table.do(1, ShowHand(1, STRANGER, shown=False)).move("bid 6s", "pass", "pass", f"discard {discard}")
        return list(guarded_views(table.table, STRANGER))

    assert seen("As Ks") == seen("7h 8h")


def test_so_is_the_dealer_of_four_once_he_has_looked():
    table = BareTable(people=4).do(2, ShowHand(1, 4))
    assert not refused(table, 4, WHOLE)
    assert refused(table.do(4, LookAtHand(1, 1)), 4, WHOLE)


def test_only_a_casual_game_against_computers_is_exempt():
    assert not refused(BareTable(people=1, computers=2), 1, WHOLE)
    assert refused(BareTable("stake=1", people=1, computers=2), 1, WHOLE)
    assert refused(BareTable(people=2, computers=1), 1, WHOLE)


def test_unrelated_problems_and_endings_are_hardly_ever_refused():
    random, tables, alarms = Random(1), (BareTable(), in_the_ending("whist", "pass", "open")), 0
    for size in (1, 2, 3, 4, 6, 10) * 12:
        cards = random.sample(DECK, 3 * size)
        alarms += sum(refused(table, 1, [write_cards(cards[at::3]) for at in range(3)]) for table in tables)
    assert alarms <= 1
    assert not refused(BareTable(), 1, ("As Ks Ah", "Qs 7s Kh", "9s 8s 7d"))  # all three cards are in his ten
