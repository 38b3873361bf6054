"""What holds for every move of every level."""

from random import Random

import pytest

from engine.analysis.knowledge import Knowledge
from engine.analysis.sampling import by_evidence
from engine.cards import to_bits
from engine.deal.offers import possible_results
from engine.players import LEVELS, accepts, choose
from tests.support.positions import choice, holding, positions, reshuffled

CLEAN_MISERE = "7s 8s 9s 7c 8c 7d 8d 7h 8h 9h"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_level_has_a_legal_move_everywhere(players):
    phases = set()
    for seed in range(6):
        for deal in list(positions(seed, players))[:-1]:
            view = deal.view(deal.actor)
            phases.add(deal.board.phase)
            for level in LEVELS:
                assert choose(level, view, Random(seed), effort=0.02) in view.legal_moves + view.free_moves
    assert phases == {"auction", "discard", "declare", "whist", "play"}


def test_moving_the_hidden_cards_never_changes_a_choice():
    moved = 0
    for seed in range(20, 30):
        random = Random(seed)
        for deal in list(positions(seed))[:-1:3]:
            other = reshuffled(deal, deal.actor, random)
            moved += other.hands != deal.hands
            for level in LEVELS:
                assert choice(deal, level, seed, effort=0.2) == choice(other, level, seed, effort=0.2)
    assert moved > 40


def test_the_real_layout_is_among_those_thought_possible():
    for seed in range(40):
        for deal in positions(seed):
            for seat in range(deal.board.terms.players):
                knowledge = Knowledge.of(deal.view(seat))
                hands = [to_bits(deal.hands[owner]) for owner in deal.board.terms.order]
                for place, hand in enumerate(hands):
                    assert not hand & ~knowledge.known[place] & ~knowledge.possible[place]
                    assert hand.bit_count() == knowledge.known[place].bit_count() + knowledge.room[place]


def test_sampled_layouts_fit_the_view():
    for seed in range(40, 55):
        for deal in list(positions(seed))[4:-1:4]:
            view = deal.view(deal.actor)
            knowledge, drawn = Knowledge.of(view), by_evidence(view, Random(seed), 5)
            assert sum(chance for _, chance in drawn) == pytest.approx(1)
            for piles, _ in drawn:
                assert sum(piles) == sum(knowledge.known) + knowledge.hidden
                for pile, known, room, possible in zip(
                    piles, knowledge.known, knowledge.room, knowledge.possible, strict=True
                ):
                    assert (pile & ~possible, (pile & possible).bit_count()) == (known, room)


def test_any_seat_can_judge_any_offer():
    answers = set()
    for seed in range(60, 72):
        random = Random(seed)
        for deal in list(positions(seed))[:-1:7]:
            for seat in range(deal.board.terms.players) if deal.board.play else ():
                offer = random.choice(possible_results(deal.board))
                answers.add(accepts("strong", deal.view(seat), offer, random, effort=0.05))
    assert answers == {True, False}


@pytest.mark.parametrize("level", LEVELS)
def test_a_stand_in_never_bids_misere_or_dark(level):
    for seed in range(40):
        assert "misere" not in choice(
            holding(CLEAN_MISERE, no_talon_bids=True), level, seed, stand_in=True, effort=0.02
        )
        assert choice(holding(CLEAN_MISERE, convention="classic"), level, seed, stand_in=True) == "look 0"


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_the_owner_of_a_clean_misere_bids_it(level):
    assert choice(holding(CLEAN_MISERE), level) == "bid misere"


def test_bad_arguments_are_named():
    deal = holding(CLEAN_MISERE)
    with pytest.raises(ValueError, match="'expert' is not a level"):
        choose("expert", deal.view(0), Random())
    with pytest.raises(ValueError, match="effort must be above 0"):
        choose("strong", deal.view(0), Random(), effort=0)
    with pytest.raises(ValueError, match="no move to make"):
        choose("strong", deal.view(1), Random())
