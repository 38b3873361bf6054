# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# mypy: allow-untyped-decorators, no-warn-return-any, disable-error-code="import-untyped"
"""What one suit decides, tabulated for all 9,841 ways in which up to eight cards lie in three hands.

Only relative ranks matter, so a suit's cards are pushed to the top of a byte. Its code is two such bytes: the low
one marks the cards of seats 0 and 2, the high one those of seats 1 and 2. Seat 0 is the declarer.

`FACTS[code]` has three bits and then a nibble for each, which says how many top cards the fact depends on:
  bit 0     the suit is clean: whatever is led or discarded, the declarer need never take a trick in it;
  bit 1, 2  that defender, on lead, catches him by playing this suit alone.
Bytes 2 and 3, one a defender, hold a nibble with the declarer's exits, the rounds that this defender cannot help
winning against his lowest cards, and a nibble with the cards that the defender can discard before one is lost.
Bytes 4 to 6 each hold a figure's nibble, under a nibble with the top cards that it depends on:
  byte 4     5 less the tricks that he takes by leading this suit until he is off lead and it is clean; 0 if he cannot;
  byte 5, 6  4 more than the suit's ducks against that defender. The four suits' ducks add up to tricks that he is sure
             to lose, whoever leads: `_gauge` has the proof.

`LOSERS[code]`, for trick games, has three nibbles: how many of the declarer's cards lie under one defender's masters,
how many top cards that depends on, and the depth of a defender's guarded stopper, or 0 if there is none.
"""

from array import array

import cython
from cython import bint
from cython import int as i32
from cython import ulonglong as u64

LOSERS = array("H", [0]) * 65536
FACTS = array("Q", [0]) * 65536
_losers = cython.declare(cython.ushort[::1], LOSERS)
_facts = cython.declare(cython.ulonglong[::1], FACTS)

# The last three figures are worked out together, each as so many ones in ten bits: `&` is then min, and `|` max.
_gauges = cython.declare(cython.uint[::1], array("I", [0]) * 65536)
FULL = cython.declare(cython.int, 1023)
NO_DUCKS = cython.declare(cython.int, 15 << 10 | 15 << 20)


@cython.cfunc
def _hand(code: i32, seat: i32) -> i32:
    return (code if seat != 1 else ~code) & (code if seat != 0 else ~code) >> 8 & 255


@cython.cfunc
def _count(cards: i32) -> i32:
    return 1 + _count(cards & cards - 1) if cards else 0


@cython.cfunc
def _without(code: i32, cards: i32) -> i32:
    while cards:
        card: i32 = cards & -cards
        code = code & ~((2 * card - 1) * 257) | (code & (card - 1) * 257) << 1
        cards ^= card
    return code


@cython.cfunc
def _caught(code: i32, leader: i32, order: i32, trick: i32, by_force: bint) -> bint:
    """Whether a trick in this suit, played from its `order`th card on, leaves the declarer caught or catchable."""
    if order == 3:
        winner: i32 = 0
        while 2 * (trick & _hand(code, winner)) <= trick:
            winner += 1
        after: i32 = _facts[_without(code, trick)] & 7
        return winner == 0 or (after >> winner & 1 if by_force else ~after & 1) != 0
    seat: i32 = (leader + order) % 3
    hand: i32 = _hand(code, seat)
    if not hand:
        return order > 0 and _caught(code, leader, order + 1, trick, by_force)
    options: i32 = hand & ~(hand << 1)
    while options:
        if _caught(code, leader, order + 1, trick | options & -options, by_force) == (seat != 0):
            return seat != 0
        options &= options - 1
    return seat == 0


@cython.cfunc
def _judge(code: i32) -> i32:
    """The three bits of `FACTS`. Those of every shorter suit are already known."""
    own: i32 = _hand(code, 0)
    if not own:
        return 1
    catches: i32 = 2 * _caught(code, 1, 0, 0, True) + 4 * _caught(code, 2, 0, 0, True)
    if catches:
        return catches
    can_discard: bint = False
    rank: i32
    for rank in range(8):
        if own >> rank & 1:
            can_discard |= _facts[_without(code, 1 << rank)] & 1
        elif code >> 8 + rank & 1 and not _facts[_without(code, 1 << rank)] & 1:
            return 0
    return can_discard and not _caught(code, 1, 0, 0, False) and not _caught(code, 2, 0, 0, False)


@cython.cfunc
def _gauge_trick(code: i32, leader: i32, order: i32, trick: i32) -> i32:
    """The gauges after a trick in this suit, played from its `order`th card on, with the trick itself counted."""
    seat: i32
    if order == 3:
        rest: i32 = _without(code, trick)
        lost: bint = 2 * (trick & _hand(code, 0)) <= trick
        gauges: i32 = 31 * (_facts[rest] & 1) if lost else (_gauges[rest] & FULL) >> 1
        for seat in range(1, 3):
            ducks: i32 = _gauges[rest] >> 10 * seat & FULL
            gauges |= (ducks << lost | lost) >> (not _hand(code, seat)) << 10 * seat
        return gauges
    seat = (leader + order) % 3
    hand: i32 = _hand(code, seat)
    if not hand:
        return _gauge_trick(code, leader, order + 1, trick)
    best: i32 = -1 if seat else 0
    options: i32 = hand & ~(hand << 1)
    while options:
        gauges = _gauge_trick(code, leader, order + 1, trick | options & -options)
        best = best & gauges if seat else best | gauges
        options &= options - 1
    return best


@cython.cfunc
def _gauge(code: i32) -> i32:
    """The last three figures of `FACTS`. Those of every shorter suit are already known.

    Score 1 for a trick that the declarer loses, and -1 for one in which the chosen defender is void. A suit's ducks
    are the most for which, counting that score:
      - he keeps them whichever defender leads the suit, and if they are above 0, by leading it himself;
      - a discard from it costs at most one if it is that defender's, which the -1 pays for, and none if the other's;
      - he can discard from it for nothing if he is longer in it than that defender.
    So while the suits' sum is above 0 he has a lead, and it falls only by the tricks that he loses. He has a discard
    too, being longer somewhere, unless he plays before that defender, who is then seat 1, and their lengths are all
    equal. For that case an unclean suit of equal length must have a free discard; with all clean he loses every trick.
    """
    own: i32 = _hand(code, 0)
    if not own:
        return NO_DUCKS
    gauges: i32 = _gauge_trick(code, 0, 0, 0) | NO_DUCKS
    discard: i32 = 0
    seat: i32
    rank: i32
    for rank in range(8):
        after: i32 = _gauges[_without(code, 1 << rank)]
        if own >> rank & 1:
            discard |= after
        for seat in range(1, 3):
            if _hand(code, seat) >> rank & 1:
                gauges &= after | (after << 1 | 1 << 10 * seat) & FULL << 10 * seat | FULL
    for seat in range(1, 3):
        if _hand(code, seat):
            gauges &= _gauge_trick(code, seat, 0, 0) | FULL
        if _count(own) + (seat == 1 and not _facts[code] & 1) > _count(_hand(code, seat)):
            gauges &= discard | ~(FULL << 10 * seat)
    return gauges


@cython.cfunc
def _exits(code: i32, seat: i32) -> i32:
    hand: i32 = _hand(code, seat)
    under: i32 = _hand(code, 0) & (hand & -hand) - 1
    exits: i32 = min(_count(hand), _count(under))
    return exits | (_count(hand) - exits if exits else 7) << 4


@cython.cfunc
def _count_losers(code: i32) -> i32:
    own: i32 = _hand(code, 0)
    length: i32 = _count(own)
    losers: i32 = 0
    stopper: i32 = 0
    seat: i32
    depth: i32
    for seat in range(1, 3):
        hand: i32 = _hand(code, seat)
        masters: i32 = 0
        above: i32 = 0
        for depth in range(1, 9):
            above += own >> 8 - depth & 1
            if hand >> 8 - depth & 1:
                masters += 1
                if not above and losers & 15 < masters <= length:
                    losers = masters | depth << 4
                if above < min(length, _count(hand)) and not 0 < stopper < depth:
                    stopper = depth
    return losers | stopper << 8


@cython.cfunc
def _family(code: i32, depth: i32) -> i32:
    """A number shared by the codes with the same lengths and the same `depth` top cards."""
    family: i32 = code & (0xFF00 >> depth & 255) * 257
    place: i32 = 128 >> depth
    seat: i32
    for seat in range(3):
        small: i32 = _hand(code, seat) & 255 >> depth
        while small:
            family |= place * (1 if seat == 0 else 256 if seat == 1 else 257)
            place >>= 1
            small &= small - 1
    return family


@cython.cfunc
def _tabulate() -> cython.void:
    code: i32
    depth: i32
    fact: i32
    family: i32
    codes, longest = [0], [0]
    for depth in range(8):
        longest = [shorter | owner << 7 - depth for shorter in longest for owner in (1, 256, 257)]
        codes += longest
    for code in codes:
        _facts[code] = _judge(code) | _exits(code, 1) << 16 | _exits(code, 2) << 24
        _losers[code] = _count_losers(code)
        _gauges[code] = _gauge(code)
        for fact in range(3):
            _facts[code] |= cython.cast(u64, _count(_gauges[code] >> 10 * fact & FULL)) << 8 * fact + 32
    for depth in range(8):
        shared: cython.uchar[::1] = array("B", [7]) * 65536
        least: cython.uint[::1] = array("I", [0xFFFFFFFF]) * 65536
        families = [(code, _family(code, depth)) for code in codes]
        for code, family in families:
            shared[family] &= _facts[code] & 7
            least[family] &= _gauges[code]
        for code, family in families:
            unsettled: i32 = _facts[code] & 7 & ~shared[family]
            excess: i32 = _gauges[code] & ~least[family]
            for fact in range(3):
                _facts[code] += (unsettled >> fact & 1) << 4 * fact + 4
                _facts[code] += cython.cast(u64, excess >> 10 * fact & FULL != 0) << 8 * fact + 36


_tabulate()
