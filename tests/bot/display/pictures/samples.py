"""Seeded sheets and a layout to draw."""

import random
from fractions import Fraction
from itertools import accumulate

from bot.display.pictures import Hand, LayoutPicture, PulkaPicture, Sector
from engine.cards import parse_cards

RANKS = ("7", "8", "9", "10", "В", "Д", "К", "Т")


def sheet(names, deals, seed=1, scale=1):
    chance = random.Random(seed)

    def column(often, *steps):
        return tuple(accumulate(scale * chance.choice(steps) for _ in range(deals) if chance.random() < often))

    swings = [[Fraction(chance.randint(-40, 40) * scale) for _ in names] for _ in range(deals)]
    sectors = []
    for seat, name in enumerate(names):
        history = tuple(accumulate(swing[seat] - sum(swing) / len(names) for swing in swings))
        sectors.append(
            Sector(
                name=name,
                seat_label=f"Игрок {seat + 1}",
                mountain=column(0.35, 2, 4, 6, -2, Fraction(1, 2)),
                pool=column(0.25, 2, 2, 4),
                whists=tuple(column(0.3, 4, 8, 12, 20) for _ in names),
                balance=round(history[-1]) if history else 0,
                history=history,
            )
        )
    return PulkaPicture(tuple(sectors), 20, "гора", "пуля", f"Сочи до 20 · сдач: {deals}")


def layout(
    west="As Ks 7s Qc Jc Td 9d 8d 8h 7h",
    east="Qs Js Ts Ac Kc 7d Qh Jh Th 9h",
    south="9s 8s Tc 9c Ad Kd Qd Jd Ah Kh",
    **rest,
):
    names = ("Запад", "Восток", "Юг")
    hands = tuple(Hand(name, name, parse_cards(cards)) for name, cards in zip(names, (west, east, south), strict=True))
    return LayoutPicture(hands, RANKS, **rest)
