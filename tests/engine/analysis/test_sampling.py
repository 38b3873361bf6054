"""The layouts that a seat imagines, and the compiled loops under them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import engine
from engine.analysis.allpass_model import moments, policy
from engine.analysis.bits import SUIT_BITS
from engine.analysis.sampling import by_evidence, by_voids
from engine.cards import DECK, Card, to_bits
from engine.moves import PASS, Move
from engine.players.allpass import Rollouts
from tests.support.positions import dealt

HANDS = "As Ks Qs Js Ac Kc Ad 7d 7h 8h", "9s 8s Qc Jc Tc Kd Qd Jd Ah Kh", "Ts 7s 9c 8c 7c 9d 8d 9h Th Jh"
SAMPLES = f"""
import json
from random import Random
from engine.analysis import sampling
from tests.support.positions import dealt

sampling.COMPILED = True  # for a walk of the same length
game = dealt(*{HANDS}).after("bid 6s", "pass", "pass", "discard 7h 8h", "declare 7s", "whist")
allpass = dealt(*{HANDS}).after("pass", "pass", "pass", "play 7d", "play Kd")
print(json.dumps([sampling.by_evidence(deal.view(2), Random(0), 10) for deal in (game, allpass)]))
"""


def chance_of(card, place, layouts):
    return sum(chance for piles, chance in layouts if piles[place] >> Card.parse(card) & 1)


def test_without_evidence_a_card_lies_in_each_pile_by_its_size():
    layouts = by_voids(dealt(*HANDS).view(2), Random(0), 1500)
    assert [chance_of("As", place, layouts) for place in (0, 1, 3)] == pytest.approx([5 / 11, 5 / 11, 1 / 11], abs=0.07)


def test_the_declarer_is_expected_to_hold_his_trumps():
    view = dealt(*HANDS).after("bid 6s", "pass", "pass", "discard 7h 8h", "declare 7s").view(2)
    assert chance_of("As", 0, by_evidence(view, Random(0), 200)) > 0.8


def test_who_plays_a_seven_under_a_king_in_an_allpass_seldom_has_the_queen():
    deal = dealt("Kd As Ks Qs Js Ac Kc 7h 8h Ah", "7d 9s 8s Qc Jc Tc Ts Kh Qh Jh", "7s 9c 8c 7c 9h Th 8d Td Jd Ad")
    deal = deal.after("pass", "pass", "pass", "play Kd")
    before, after = (by_evidence(now.view(2), Random(0), 400) for now in (deal, deal.after("play 7d")))
    assert chance_of("Qd", 0, before) > 0.09  # the king may as well have come from king and queen
    assert chance_of("Qd", 1, after) < chance_of("Qd", 1, before) / 2


@pytest.mark.parametrize(("players", "convention"), [(2, "sochi"), (3, "sochi"), (4, "sochi"), (3, "rostov")])
def test_a_rollout_ends_as_the_deal_does_when_everyone_follows_the_policy(players, convention):
    for seed in range(10):
        deal = engine.Deal.shuffled(engine.Rules(convention=convention), Random(seed), players)
        deal, foreseen = deal.after(*[PASS] * min(3, players)), set()
        while not deal.over:
            piles = (*(to_bits(deal.hands[seat]) for seat in deal.board.terms.order), to_bits(deal.layout.talon))
            ((tricks, _, _),) = Rollouts(deal.view(deal.actor), [(piles, 1.0)]).results()
            foreseen.add(tricks[: len(deal.board.play.order)])
            card = policy(min(3, players)).card(to_bits(deal.hands[deal.actor]), moments(deal.board.play)[-1])
            deal = deal.after(Move.play(DECK[card]))
        assert foreseen == {tuple(deal.board.tricks[seat] for seat in deal.board.play.order)}


def test_the_source_draws_the_same_layouts_as_plain_python(tmp_path):
    root = Path(engine.__file__).parent.parent
    shutil.copytree(root / "engine", tmp_path / "engine", ignore=shutil.ignore_patterns("*.so", "*.pyd", "*.c"))
    (tmp_path / "tests").symlink_to(root / "tests")
    built, plain = (
        json.loads(subprocess.run([sys.executable, "-c", SAMPLES], cwd=folder, capture_output=True, check=True).stdout)
        for folder in (root, tmp_path)
    )
    assert built == plain
    assert all(len(layouts) > 5 for layouts in plain)


def test_the_declarer_is_not_imagined_with_three_trumps_beside_a_longer_suit():
    view = dealt(*HANDS).after("bid 6s", "pass", "pass", "discard 7h 8h", "declare 6c").view(2)
    layouts = by_evidence(view, Random(0), 200)
    lengths = [([(piles[0] & suit).bit_count() for suit in SUIT_BITS], chance) for piles, chance in layouts]
    assert sum(chance for suits, chance in lengths if suits[1] < 4 <= max(suits)) < 0.1
