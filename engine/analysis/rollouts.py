# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# mypy: allow-untyped-decorators, no-warn-return-any, disable-error-code="import-untyped,import-not-found"
"""The all-pass policy and its rollouts, in Python that Cython compiles. A missing card or suit is -1."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import cython
from cython import bint, double, uint
from cython import int as i32
from cython.cimports.libc.math import exp

from engine.analysis.allpass_features import CARDS, TrickState, stage

COMPILED: bool = cython.compiled

ONE = cython.declare(uint, 1)
ROWS = cython.declare(i32, len(CARDS))
LEAD = cython.declare(i32, int(TrickState.LEAD))
AFTER_TALON = cython.declare(i32, int(TrickState.AFTER_TALON))
DUCK = cython.declare(i32, int(TrickState.DUCK))
COVER = cython.declare(i32, int(TrickState.COVER))
DUCK_LAST = cython.declare(i32, int(TrickState.DUCK_LAST))
TAKE_LAST = cython.declare(i32, int(TrickState.TAKE_LAST))
DISCARD = cython.declare(i32, int(TrickState.DISCARD))
# The others follow the policy less strictly than it was trained to.
TEMPERATURE = cython.declare(double, 1.5)

LOWEST = cython.declare(cython.uchar[::1], array("B", [max(0, (n & -n).bit_length() - 1) for n in range(256)]))
STAGE = cython.declare(cython.uchar[::1], array("B", [stage(left) for left in range(11)]))


class Moment(NamedTuple):
    """What everyone knows when a card is due. Hands are numbered in their order of play; the dealer is 3."""

    hands: int
    turn: int
    after: int  # how many hands play after this one
    left: int  # tricks, this one included
    led: int
    best: int
    holder: int
    live: int  # the cards that nobody has seen played or turned
    voids: int  # four bits a hand


@cython.final
@cython.cclass
class Policy:
    """Scores each card from its suit's pattern and the kind of turn. A score is worked out when it is first wanted."""

    first_rows: cython.ushort[::1]
    by_card: cython.float[::1]
    by_situation: cython.float[::1]
    outputs: cython.float[::1]
    scores: cython.float[::1]
    units: i32

    def __init__(
        self,
        first_rows: cython.ushort[::1],
        by_card: Sequence[float],
        by_situation: Sequence[float],
        outputs: Sequence[float],
    ) -> None:
        self.first_rows, self.units = first_rows, len(by_card) // ROWS
        self.by_card, self.by_situation, self.outputs = (
            array("f", by_card),
            array("f", by_situation),
            array("f", outputs),
        )
        self.scores = array("f", [0]) * (len(by_situation) // self.units * ROWS)

    def card(self, hand: uint, now: Moment) -> int:
        voids: uint = _voids_ahead(now.voids, now.turn, now.hands)
        left: i32 = now.left
        return self._card(hand, now.live ^ hand, now.led, now.best, not now.after, voids, STAGE[left])

    def likings(self, now: Moment, card: i32, kept: uint, hidden: uint) -> Sequence[float]:
        """How a hand liked its cards when it played this one, for each way in which it may hold the hidden ones.

        `kept` are the others that it is known to have held. There are five tables by the holding: each suit's
        summed appeal, and the card's own. People choose at will among cards that play the same, so those share
        their appeal. The card's suit comes last.
        """
        tables = array("f", [0]) * 1281
        appeal: cython.float[::1] = tables
        voids: uint = _voids_ahead(now.voids, now.turn, now.hands)
        live: uint = now.live
        led: i32 = now.led
        best: i32 = now.best
        last: bint = not now.after
        left: i32 = now.left
        phase: i32 = STAGE[left]
        suit: i32
        with cython.nogil:
            appeal[1280] = card >> 3
            for suit in range(4):
                unseen: uint = hidden >> 8 * suit & 255
                holding: i32 = unseen if suit == led or card >> 3 != led else -1
                while holding >= 0:
                    own: uint = (kept | ONE << card) >> 8 * suit & 255 | holding
                    others: uint = live >> 8 * suit & 255 & ~own
                    row: i32 = self.first_rows[own << 8 | others]
                    dividers: uint = others << 8 * suit | (ONE << best if best >= 0 else 0)
                    equals: i32 = 0
                    while own:
                        other: i32 = 8 * suit + LOWEST[own]
                        liking: double = exp(self._score(row, other, led, best, last, voids, phase) / TEMPERATURE)
                        appeal[256 * suit + holding] += liking
                        if suit == card >> 3 and not dividers & (ONE << max(card, other)) - (ONE << min(card, other)):
                            equals += 1
                            appeal[1024 + holding] += (liking - appeal[1024 + holding]) / equals
                        own &= own - 1
                        row += 1
                    holding = holding - 1 & unseen if holding else -1
        return tables

    def results(
        self,
        now: Moment,
        card: i32,
        cards: cython.uint[::1],
        weights: cython.double[::1],
        talon_leads: bint,
        talon_wins: bint,
    ) -> dict[tuple[int, int, int], float]:
        """The chances of the tricks that the hands take from here on, each playing blind to the others.

        The hand on turn plays this card, or with -1 its own choice. `cards` has four a layout: the hands,
        and the talon's card that is still to be turned.
        """
        hands: cython.uint[::1] = array("I", [0]) * 3
        totals: cython.double[::1] = array("d", [0]) * 4096
        start: cython.longlong[::1] = array("q", now)
        count: i32 = now.hands
        layouts: i32 = len(weights)
        layout: i32
        turn: i32
        with cython.nogil:
            for layout in range(layouts):
                for turn in range(3):
                    hands[turn] = cards[4 * layout + turn]
                turn = start[1]
                after: i32 = start[2]
                left: i32 = start[3]
                led: i32 = start[4]
                best: i32 = start[5]
                holder: i32 = start[6]
                live: uint = start[7]
                voids: uint = start[8]
                played: i32 = card
                tricks: i32 = 0
                while left:
                    if played < 0:
                        hand: uint = hands[turn]
                        ahead: uint = _voids_ahead(voids, turn, count)
                        played = self._card(hand, live ^ hand, led, best, not after, ahead, STAGE[left])
                    if led < 0:
                        led = played >> 3
                    if played >> 3 != led:
                        voids |= ONE << 4 * turn + led
                    elif played > best:
                        best, holder = played, turn
                    hands[turn] ^= ONE << played
                    live ^= ONE << played
                    turn, played, after = 0 if turn + 1 == count else turn + 1, -1, after - 1
                    if after >= 0:
                        continue
                    tricks += 1 << 4 * holder
                    left -= 1
                    turn, after, led, best = 0 if talon_leads and left >= 8 else holder, count - 1, -1, -1
                    if talon_leads and left == 9:
                        turned: i32 = cards[4 * layout + 3]
                        led = turned >> 3
                        live ^= ONE << turned
                        if talon_wins:
                            best, holder = turned, 3
                totals[tricks & 4095] += weights[layout]
        found = {}
        for layout in range(0xA00 + 1):
            if totals[layout]:
                found[layout & 15, layout >> 4 & 15, layout >> 8] = totals[layout]
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _card(self, hand: uint, others: uint, led: i32, best: i32, last: bint, voids: uint, phase: i32) -> i32:
        suit: i32
        follows: bint = led >= 0 and hand >> 8 * led & 255 != 0
        top: double = -1e9
        choice: i32 = -1
        for suit in range(led if follows else 0, led + 1 if follows else 4):
            own: uint = hand >> 8 * suit & 255
            if follows and not own & own - 1:
                return 8 * suit + LOWEST[own]
            row: i32 = self.first_rows[own << 8 | others >> 8 * suit & 255]
            while own:
                card: i32 = 8 * suit + LOWEST[own]
                score: double = self._score(row, card, led, best, last, voids, phase)
                if score >= top:
                    top, choice = score, card
                own &= own - 1
                row += 1
        return choice

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _score(self, row: i32, card: i32, led: i32, best: i32, last: bint, voids: uint, phase: i32) -> double:
        suit: i32 = card >> 3
        kind: i32
        if suit != led:
            kind = LEAD if led < 0 else DISCARD
        elif best < 0:
            kind = AFTER_TALON
        elif card < best:
            kind = DUCK_LAST if last else DUCK
        else:
            kind = TAKE_LAST if last else COVER
        shown_out: i32 = (voids >> suit & 1) + (voids >> 4 + suit & 1 if kind != COVER else 0)
        situation: i32 = (3 * kind + shown_out) * 4 + phase
        cell: i32 = situation * ROWS + row
        if not self.scores[cell]:
            unit: i32
            score: double = 0
            for unit in range(self.units):
                level: double = self.by_card[row * self.units + unit] + self.by_situation[situation * self.units + unit]
                score += max(0.0, level) * self.outputs[kind * self.units + unit]
            self.scores[cell] = score
        return self.scores[cell]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _voids_ahead(voids: uint, turn: i32, hands: i32) -> uint:
    """The next hand's four bits, and above them those of the hand after it."""
    return (voids | voids << 4 * hands) >> 4 * turn + 4 & (255 if hands == 3 else 15)
