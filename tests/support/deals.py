"""Positions for rule tests, and random games."""

from random import Random

from engine.cards import parse_cards
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.errors import IllegalMoveError
from engine.moves import INVITE
from engine.rules import Rules
from engine.terms import Terms

FIRST = "As Ks Js Ts Ac Kc Ad Kd Ah 9h"
SECOND = "Qs 7s Qc Jc 9c 8c Kh Qh Jh Th"
THIRD = "9s 8s Tc 7c Qd Jd Td 9d 8d 7d"
TALON = "7h 8h"


def dealt(players=3, allpasses=0, dark_allpasses=0, bombs=(1, 1, 1, 1), talon=TALON, third=THIRD, **options):
    """Seat 0 is the first hand; with two players the dummy holds the second."""
    terms = Terms(Rules(**options), players, players - 1, allpasses, dark_allpasses, bombs)
    hands = dict(zip(terms.order, map(parse_cards, (FIRST, SECOND, third)), strict=True))
    return Deal.start(terms, Layout(tuple(hands.get(seat, ()) for seat in range(terms.seats)), parse_cards(talon)))


def declared(contract, players=3, **options):
    passes = ["pass"] * (min(players, 3) - 1)
    return dealt(players, **options).after("bid 6s", *passes, "discard 7h 8h", f"declare {contract}")


def legal(deal):
    return {str(move) for move in deal.legal_moves}


def broken_rule(deal, move):
    try:
        deal.after(move)
    except IllegalMoveError as error:
        return error.rule
    return None


def visible(deal, viewer):
    return {seat for seat, hand in enumerate(deal.view(viewer).hands) if hand}


def random_rules(random):
    convention = random.choice(["sochi", "leningrad", "rostov", "classic"])
    options = {"convention": convention, "target": random.randint(1, 12)}
    for name, field in Rules.model_fields.items():
        choices = (True, False) if field.annotation is bool else getattr(field.annotation, "__args__", ())
        if name not in options and choices and ... not in choices and random.random() < 0.4:
            options[name] = random.choice(choices)
    if random.random() < 0.3:
        options["allpass_prices"] = [random.randint(1, 6) for _ in range(random.randint(1, 3))]
        options["allpass_exit"] = random.choice([[6], [6, 7], [6, 7, 8], [7]])
    if convention == "classic":
        options["opening_rounds"] = random.randint(0, 1)
    return Rules(**options)


def random_move(deal, random: Random):
    """Leans to passes and low bids, so that every kind of deal comes up."""
    free = [move for seat in range(deal.board.terms.players) for move in deal.view(seat).free_moves]
    if free and random.random() < 0.15:
        return random.choice(free)
    moves = deal.legal_moves
    if INVITE in moves and random.random() < 0.25:
        return INVITE
    if deal.board.phase in ("auction", "declare") and random.random() < 0.85:
        passes = [move for move in moves if move.verb == "pass"]
        return random.choice(passes if passes and random.random() < 0.65 else moves[:3])
    return random.choice(moves)
