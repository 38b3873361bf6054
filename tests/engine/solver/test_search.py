import importlib.util
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine.solver
from engine.cards import DECK, SUITS, Card, Suit, parse_cards, playable, strength, to_bits
from engine.errors import IllegalMoveError, Rule
from engine.solver import (
    Position,
    PositionError,
    best_contract,
    best_discard,
    best_line,
    card_values,
    card_values_bits,
    clean_discards,
    discard_values,
    is_caught,
    solve,
    solve_bits,
    values,
    without,
)

GAMES = ("trump", "no trump", "misere", "all-pass", "all-pass of four")


def hands(*texts):
    return tuple(map(parse_cards, texts))


def minimax(position):
    """Each legal card's value, by trying everything under the engine's rules of play."""
    declarer, trump = position.declarer, position.trump

    def options(held, leader, trick, talon):
        seat = (leader + len(trick)) % 3
        led = (talon or trick)[0].suit if talon or trick else None
        found = {}
        for card in playable(held[seat], led, trump):
            rest = tuple(tuple(other for other in hand if other != card) for hand in held)
            played = (*trick, card)
            if len(played) < 3:
                found[card] = best(rest, leader, played, talon)
                continue
            powers = [strength(each, led, trump) for each in played]
            to_beat = strength(talon[0], led, trump) if talon and position.talon_wins else 7
            winner = (leader + powers.index(max(powers))) % 3 if max(powers) > to_beat else None
            found[card] = (winner == declarer) + best(rest, leader if talon else winner, (), talon[1:])
        return found

    @cache
    def best(held, leader, trick, talon):
        wants_tricks = ((leader + len(trick)) % 3 == declarer) != position.misere
        return (max if wants_tricks else min)(options(held, leader, trick, talon).values(), default=0)

    start = (position.hands, position.leader, position.trick, position.talon)
    return best(*start), options(*start)


def ending(rng, game, size, *, played=None):
    # Fewer suits make long holdings, where the bounds have most to get wrong.
    suits = rng.sample(SUITS, rng.randint(max(2, (3 * size + 9) // 8), 4))
    cards = rng.sample([card for card in DECK if card.suit in suits], 3 * size + 2)
    position = Position(
        tuple(tuple(cards[seat * size : seat * size + size]) for seat in range(3)),
        declarer=rng.randrange(3),
        leader=rng.randrange(3),
        trump=rng.choice(suits) if game == "trump" else None,
        misere="trump" not in game,
        talon=tuple(cards[-min(size, rng.randint(1, 2)) :]) if "all-pass" in game else (),
        talon_wins=game == "all-pass of four",
    )
    for _ in range(rng.randrange(3) if played is None else played):
        position = position.play(rng.choice(position.legal))
    return position


def plain_module(name):
    """A compiled module's source, run as it is where there is no C compiler."""
    spec = importlib.util.spec_from_file_location(name, Path(engine.solver.__file__).with_name(f"{name}.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150, derandomize=True, deadline=None)
@given(seed=st.integers(0, 2**32), size=st.integers(1, 5))
def test_endings_agree_with_plain_minimax(game, seed, size):
    position = ending(random.Random(seed), game, size)
    assert (solve(position), card_values(position)) == minimax(position)


@pytest.mark.parametrize("game", GAMES[:3])
def test_a_full_deal_is_worth_its_best_card_and_its_best_line(game):
    rng = random.Random(game)
    for _ in range(40):
        position = ending(rng, game, 10)
        tricks = solve(position)
        afresh = {
            card: (position.taker(card) == position.declarer) + solve(position.play(card)) for card in position.legal
        }
        assert card_values(position) == afresh
        assert (max if (position.turn == position.declarer) != position.misere else min)(afresh.values()) == tricks
        for card in best_line(position):
            tricks -= position.taker(card) == position.declarer
            position = position.play(card)
        assert (tricks, position.legal) == (0, ())


def test_the_slow_path_gives_the_same_answers(monkeypatch):
    rng = random.Random(1)
    positions = [ending(rng, game, size) for game in GAMES for size in (2, 4, 5, 6, 7) for _ in range(3)]
    positions += [ending(rng, game, 10) for game in GAMES[:3]]
    expected = [card_values(position) for position in positions]
    suits = plain_module("suits")
    assert (suits.FACTS, suits.LOSERS) == (engine.solver.suits.FACTS, engine.solver.suits.LOSERS)
    monkeypatch.setitem(sys.modules, "engine.solver.suits", suits)
    search = plain_module("search")
    assert not search.COMPILED
    # So small a table fills and is emptied many times in a search.
    search.ENTRIES = 500
    monkeypatch.setattr(values._thread, "search", search.Search())
    assert [card_values(position) for position in positions] == expected


def test_nothing_is_remembered_between_positions():
    position = ending(random.Random(2), "misere", 10)
    work = []
    for _ in range(2):
        solve(position)
        work.append(values._thread.search.nodes)
    assert work[0] == work[1] > 0


def test_threads_do_not_disturb_each_other():
    rng = random.Random(3)
    positions = [ending(rng, game, 9) for game in GAMES[:3] for _ in range(30)]
    rng.shuffle(positions)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, positions)) == [solve(position) for position in positions]


def test_bit_sets_give_the_same_answers():
    position = ending(random.Random(4), "trump", 8, played=2)
    bits = ([to_bits(hand) for hand in position.hands], position.declarer, position.leader, position.trump, False)
    assert solve_bits(*bits, position.trick) == solve(position)
    assert card_values_bits(*bits, position.trick) == card_values(position)


def test_a_void_must_trump_even_its_partner_s_winner():
    position = Position(hands("7h 8d", "Ah 7d", "7s Ad"), declarer=0, leader=1, trump=Suit.SPADES)
    position = position.play(Card.parse("Ah"))
    assert position.legal == parse_cards("7s")
    with pytest.raises(IllegalMoveError) as refusal:
        position.play(Card.parse("Ad"))
    assert refusal.value.rule == Rule.MUST_TRUMP


def test_an_unbeaten_talon_card_wins_only_at_a_table_of_four():
    position = Position(hands("Ks", "7s", "8s"), declarer=0, leader=1, misere=True, talon=parse_cards("As"))
    assert (solve(position), solve(replace(position, talon_wins=True))) == (1, 0)


@pytest.mark.parametrize("misere", [False, True])
def test_every_discard_agrees_with_plain_minimax(misere):
    rng = random.Random(5)
    for _ in range(10):
        cards = rng.sample(DECK, 11)
        held = (tuple(cards[:3]), tuple(sorted(cards[3:8])), tuple(cards[8:]))
        game = (1, rng.randrange(3), None if misere else rng.choice(SUITS), misere)
        expected = {pair: minimax(Position(without(held, pair), *game))[0] for pair in combinations(held[1], 2)}
        assert discard_values(held, *game) == expected
        pair, tricks = best_discard(held, *game)
        assert expected[pair] == tricks == (min if misere else max)(expected.values())
        if misere:
            assert clean_discards(held, *game[:2]) == [pair for pair in expected if not expected[pair]]


def test_of_equal_discards_the_most_natural_is_chosen():
    held = hands("7s 8s Qd Kd Ah", "9s Ts Js", "Qs Ks As")
    assert best_discard(held, 0, 1, None, True) == (parse_cards("Kd Ah"), 0)
    assert best_discard(held, 0, 1, None, False) == (parse_cards("7s 8s"), 0)


def test_a_misere_is_caught_when_it_is_worth_a_trick():
    rng = random.Random(6)
    positions = [ending(rng, "misere", rng.randint(1, 10)) for _ in range(200)]
    assert [is_caught(position) for position in positions] == [solve(position) > 0 for position in positions]


def test_ducks_are_not_counted_on_a_discard_that_the_next_defender_can_answer():
    # Each of his cards lies under the next hand's, but that hand throws a cover from a suit which he keeps.
    position = Position(hands("8s 8d 8h", "9s 9d 9h", "7s 7d 7c"), declarer=0, leader=2, misere=True)
    assert solve(position) == minimax(position)[0] > 0


def test_the_best_contract_is_the_most_valuable_that_makes():
    strong = hands(
        "As Ks Qs Js Ts 9s Ac Kc Ad Ah 7h 7d", "7s 7c 8c 9c 8d 9d Td 8h 9h Th", "8s Tc Jc Qc Jd Qd Kd Jh Qh Kh"
    )
    plan = best_contract(strong, 0, 1)
    assert (str(plan.contract), plan.discard, plan.tricks) == ("10nt", parse_cards("7d 7h"), 10)
    weak = hands(
        "7s 8s 9s 7c 8c 9c 7d 8d 7h 8h Ah Ad", "Ts Js Tc Jc Qc 9d Td Jd 9h Th", "Qs Ks As Kc Ac Qd Kd Jh Qh Kh"
    )
    plan = best_contract(weak, 0, 1)
    assert (str(plan.contract), plan.discard, plan.tricks) == ("misere", parse_cards("Ad Ah"), 0)


@pytest.mark.parametrize(
    ("held", "changes", "cause"),
    [
        (("As", "As", "7h"), {}, "As appears twice"),
        (("As Ks", "Qs", "7h"), {}, "2, 1 and 1"),
        (("As", "Ks"), {}, "three hands"),
        (("As", "Ks", "7h"), {"leader": 3}, "leader must be"),
        (("As", "Ks", "7h"), {"misere": True, "trump": Suit.SPADES}, "no trump"),
        (("As", "Ks", "7h"), {"talon": parse_cards("7d")}, "only an all-pass"),
        (("As", "Ks", "7h 8h"), {"trick": parse_cards("7s 7d")}, "7d is on the table"),
    ],
)
def test_an_impossible_position_is_named(held, changes, cause):
    with pytest.raises(PositionError, match=cause):
        Position(hands(*held), **{"declarer": 0, "leader": 0, **changes})
