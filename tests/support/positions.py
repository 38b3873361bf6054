"""Deals for the tests of the computer players."""

from dataclasses import replace
from random import Random

from engine.cards import DECK, parse_cards
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.players import choose
from engine.rules import Rules
from engine.terms import Terms
from tests.support.deals import random_move, random_rules


def dealt(first, second, third, players=3, allpasses=0, bombs=(1, 1, 1, 1), **options):
    """Seat 0 is the first hand, and the two cards left over are the talon."""
    terms = Terms(Rules(**options), players, players - 1, allpasses, bombs=bombs)
    hands = dict(zip(terms.order, map(parse_cards, (first, second, third)), strict=True))
    talon = tuple(card for card in DECK if not any(card in hand for hand in hands.values()))
    assert len(talon) == 2
    return Deal.start(terms, Layout(tuple(hands.get(seat, ()) for seat in range(terms.seats)), talon))


def holding(hand, place=0, **options):
    """A deal in which only one hand matters."""
    rest = [str(card) for card in Random(0).sample(DECK, 32) if card not in parse_cards(hand)]
    hands = [" ".join(rest[:10]), " ".join(rest[10:20])]
    hands.insert(place, hand)
    return dealt(*hands, **options)


def played(deal, cards):
    return deal.after(*(f"play {card}" for card in cards.split()))


def choice(deal, level="strong", seed=0, **options):
    return str(choose(level, deal.view(deal.actor), Random(seed), **options))


def positions(seed, players=None):
    """Every position of a deal under random rules, in which sensible moves and wild ones are mixed."""
    random = Random(seed)
    players = players or random.choice([2, 3, 4])
    terms = Terms(random_rules(random), players, random.randrange(players), random.randrange(3))
    deal = Deal.start(terms, Layout.shuffled(terms, random))
    while not deal.over:
        yield deal
        wild = random.random() < 0.3
        deal = deal.after(random_move(deal, random) if wild else choose("easy", deal.view(deal.actor), random))
    yield deal


def reshuffled(deal, seat, random):
    """The same moves from another layout that the seat cannot tell from this one; the deal itself if none is found."""
    terms, view, other = deal.board.terms, deal.view(seat), deal
    seen = {card for hand in view.hands for card in hand or ()} | {*view.talon, *view.discard}
    seen |= {card for _, card in deal.board.play.played} if deal.board.play else set()
    hidden = [card for card in DECK if card not in seen]
    for _ in range(8 if len(hidden) > 1 else 0):
        one, two = random.sample(hidden, 2)

        def swapped(cards, trade={one: two, two: one}):  # noqa: B006
            return tuple(trade.get(card, card) for card in cards)

        trial = Deal.start(terms, Layout(tuple(map(swapped, other.layout.hands)), swapped(other.layout.talon)))
        for move in other.moves:
            move = replace(move, cards=swapped(move.cards))
            if trial.refusal(move):
                break
            trial = trial.after(move)
        else:
            other = trial if trial.view(seat) == view else other
    return other
