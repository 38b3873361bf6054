# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# mypy: allow-untyped-decorators, no-warn-return-any, disable-error-code="import-untyped,import-not-found"
"""Counting hands, weighing layouts and walking among them, in Python that Cython compiles.

It is one module so that the C compiler can inline across it. A trump is a suit's number, or `NO_TRUMP`.
Weights are logarithms of likelihoods.
"""

from array import array
from collections.abc import Sequence

import cython
from cython import bint, double, uint
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.math import exp, log

from engine.analysis import holding_tables

COMPILED: bool = cython.compiled
NO_TRUMP = 4

ONE = cython.declare(uint, 1)
SUIT = cython.declare(uint, 255)
ALL = cython.declare(u64, 0xFFFFFFFFFFFFFFFF)
GOLDEN = cython.declare(u64, 0x9E3779B97F4A7C15)
MULTIPLIER = cython.declare(u64, 6364136223846793005)
ASIDE = cython.declare(i32, 3)
IMPOSSIBLE = cython.declare(double, -1e9)
# Minus the logarithm of how much less likely a hand is for each card that it should have played.
ODD_CARD = cython.declare(double, 1.6)
# The same for naming a short suit beside a longer one. The count flatters such a hand.
SHORT_TRUMPS = cython.declare(double, 5)
# A discard or a trump that is worse by this many tricks is e times rarer. A misère's is often meant to mislead.
TEMPERATURE = cython.declare(double, 0.15)
MISERE_TEMPERATURE = cython.declare(double, 0.45)
# What a card in an all-pass is still given where the policy would never play it.
WHIM = cython.declare(double, 0.06)

COUNT = cython.declare(cython.uchar[::1], array("B", [n.bit_count() for n in range(256)]))
HIGHEST = cython.declare(cython.uchar[::1], array("B", [1 << n.bit_length() >> 1 for n in range(256)]))
SIDE_ROLE = cython.declare(cython.uchar[::1], array("B", holding_tables.SIDE_ROLE))
HOLES = cython.declare(cython.double[::1], array("d", holding_tables.HOLES))
HONOURS = cython.declare(cython.double[::1], array("d", holding_tables.HONOUR_TRICKS))
TRUMP_DEFENCE = cython.declare(cython.double[::1], array("d", holding_tables.TRUMP_DEFENCE))
SIDE_DEFENCE = cython.declare(cython.double[::1], array("d", holding_tables.SIDE_DEFENCE))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _size(cards: uint) -> i32:
    return COUNT[cards & 255] + COUNT[cards >> 8 & 255] + COUNT[cards >> 16 & 255] + COUNT[cards >> 24]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _lowest(cards: uint) -> uint:
    return cards & ~(cards - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _longest(hand: uint) -> i32:
    return max(COUNT[hand & 255], COUNT[hand >> 8 & 255], COUNT[hand >> 16 & 255], COUNT[hand >> 24])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _with_lowest(discard: uint, cards: uint, suit: i32) -> uint:
    return discard | _lowest(cards & ~discard & SUIT << 8 * suit)


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def log_chance(lean: double) -> double:
    """The logarithm of the logistic function."""
    return -log(1 + exp(-lean))


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def misere_risk(hand: uint) -> double:
    """Roughly the tricks that a misère would take; 0 for a clean one."""
    return HOLES[hand & 255] + HOLES[hand >> 8 & 255] + HOLES[hand >> 16 & 255] + HOLES[hand >> 24]


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def safest_discard(twelve: uint) -> uint:
    """For a misère, from the top two cards of the suits."""
    suit: i32
    tops: uint = 0
    for suit in range(4):
        holding: uint = twelve >> 8 * suit & 255
        holding ^= HIGHEST[holding]
        tops |= twelve & (SUIT ^ holding ^ HIGHEST[holding]) << 8 * suit
    best: uint = 0
    least: double = 99
    while tops:
        first: uint = _lowest(tops)
        tops ^= first
        seconds: uint = tops
        while seconds:
            discard: uint = first | _lowest(seconds)
            seconds &= seconds - 1
            if misere_risk(twelve ^ discard) <= least:
                best, least = discard, misere_risk(twelve ^ discard)
    return best


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def whister_count(hand: uint, trump: i32) -> double:
    suit: i32
    tricks: double = 0
    for suit in range(4):
        holding: uint = hand >> 8 * suit & 255
        tricks += TRUMP_DEFENCE[holding] if suit == trump else HONOURS[holding] if trump == 4 else SIDE_DEFENCE[holding]
    return tricks


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def defender_tricks(own: uint, partner: uint, declarer: uint, trump: i32) -> double:
    """What one defender takes if the declarer leads each suit from the top, and what else may fall to him."""
    suit: i32
    tricks: double = 0.03
    trumps: i32 = COUNT[own >> 8 * trump & 255] if trump < 4 else 0
    for suit in range(4):
        mine: uint = own >> 8 * suit & 255
        his: uint = partner >> 8 * suit & 255
        leads: uint = declarer >> 8 * suit & 255
        stopped: bint = leads != 0
        while leads:
            led: uint = HIGHEST[leads]
            leads ^= led
            my_win: uint = _lowest(mine & ~(led - 1))
            his_win: uint = _lowest(his & ~(led - 1))
            if my_win and his_win:
                tricks += 0.75 if HIGHEST[mine] > HIGHEST[his] else 0.25
                if my_win > his_win:
                    his_win = 0
                else:
                    my_win = 0
            elif my_win:
                tricks += 1
            elif not mine and trumps and suit != trump and his:
                tricks += 0.3
                trumps -= 1
            mine ^= my_win if my_win else _lowest(mine)
            his ^= his_win if his_win else _lowest(his)
        if suit == trump:
            tricks += COUNT[mine]
        elif HIGHEST[mine] > HIGHEST[his]:
            tricks += (0.3 if stopped else 0.8) * COUNT[mine] if trump == 4 else 0.03
    return tricks


@cython.final
@cython.cclass
class Estimator:
    """The tricks that a declarer can expect in open play, for one place at the table."""

    table: cython.double[::1]

    def __init__(self, by_shape: Sequence[Sequence[float]]) -> None:
        self.table = array("d", [row[holding_tables.shape(holding)] for row in by_shape for holding in range(256)])

    def tricks(self, hand: uint, trump: int | None) -> float:
        return self._tricks(hand, 4 if trump is None else trump)

    def surplus(self, hand: uint, needs: Sequence[float]) -> float:
        """The most by which the hand exceeds what is needed, which is given for each trump."""
        return self._surplus(hand, needs[0], needs[1], needs[2], needs[3], needs[4])

    def discards(self, twelve: uint, trump: int | None) -> list[tuple[float, int]]:
        """The tricks after each way of putting away the lowest cards of side suits, the best first."""
        one: i32
        other: i32
        number: i32 = 4 if trump is None else trump
        sides: uint = twelve if number == 4 else twelve & ~(SUIT << 8 * number)
        found = []
        for one in range(4):
            for other in range(one, 4):
                discard: uint = _with_lowest(_with_lowest(0, sides, one), sides, other)
                if discard & discard - 1:
                    found.append((self._tricks(twelve ^ discard, number), discard))
        found.sort(reverse=True)
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _tricks(self, hand: uint, trump: i32) -> double:
        trumps: uint = 0 if trump == 4 else hand >> 8 * trump & 255
        side: uint = 256 if trump == 4 else 256 * SIDE_ROLE[COUNT[trumps]]
        total: double = self.table[side + (hand & 255)] + self.table[side + (hand >> 8 & 255)]
        total += self.table[side + (hand >> 16 & 255)] + self.table[side + (hand >> 24)]
        return total if trump == 4 else total - self.table[side + trumps] + self.table[trumps]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _surplus(
        self, hand: uint, spades: double, clubs: double, diamonds: double, hearts: double, nt: double
    ) -> double:
        suit: i32
        most: double = self._tricks(hand, 4) - nt
        enough: i32 = min(4, _longest(hand))
        for suit in range(4):
            if COUNT[hand >> 8 * suit & 255] >= enough:
                need: double = spades if suit == 0 else clubs if suit == 1 else diamonds if suit == 2 else hearts
                most = max(most, self._tricks(hand, suit) - need)
        return most


@cython.final
@cython.cclass
class Scales:
    """Told what each closed hand has said and played, it weighs layouts. Told nothing, it finds them all alike."""

    first: Estimator
    later: Estimator
    played: cython.uint[::1]
    odd: cython.uint[::1]
    needs: cython.double[::1]  # for each place, five for its bid and five for its pass
    whists: cython.double[::1]  # for each place, the count at which it whists and how sharply; negative if it did not
    likings: cython.float[::1]
    likings_from: cython.int[::1]
    keys: cython.ulonglong[::1]
    weights: cython.double[::1]
    closed: i32  # these four have a bit for each place
    bidders: i32
    passers: i32
    miseres: i32
    trump: i32
    declarer: i32
    counter: Estimator
    level: i32
    levels: cython.int[::1]
    raised: bint
    dark: bint
    discarded: bint
    talon: uint
    possible: uint
    drawn_discard: uint
    luck: u64

    def __init__(self, first: Estimator, later: Estimator, played: Sequence[int], seed: u64) -> None:
        self.first, self.later, self.luck = first, later, seed
        self.played, self.odd = array("I", played), array("I", [0]) * 3
        self.needs, self.whists = array("d", [0]) * 30, array("d", [0]) * 6
        self.likings_from = array("i", [0]) * 4
        self.keys, self.weights = array("Q", [0]) * 4096, array("d", [0]) * 4096
        self.closed = self.bidders = self.passers = self.miseres = 0
        self.declarer = -1

    def hand(self, place: i32, odd: uint) -> None:
        """A hand to be weighed. `odd` are the cards that it would have preferred to those it played."""
        self.closed |= 1 << place
        self.odd[place] = odd

    def bid(self, place: i32, needs: Sequence[float], passed: bint = False) -> None:
        """What its highest bid needs in each trump, or the bid that it would not make."""
        self.bidders |= (not passed) << place
        self.passers |= passed << place
        trump: i32
        for trump in range(5):
            self.needs[10 * place + 5 * passed + trump] = needs[trump]

    def bid_misere(self, place: i32) -> None:
        self.miseres |= 1 << place

    def whist_call(self, place: i32, trump: i32, count: double, sharpness: double) -> None:
        self.trump, self.whists[2 * place], self.whists[2 * place + 1] = trump, count, sharpness

    def ducked(self, likings: Sequence[Sequence[float]]) -> None:
        """For each place, `Policy.likings` of the cards that it has played in an all-pass, end to end."""
        joined = array("f")
        place: i32
        for place in range(3):
            joined.extend(likings[place])
            self.likings_from[place + 1] = len(joined)
        self.likings = joined + array("f", [0])

    def declared(self, place: i32, level: i32, trump: i32, levels: Sequence[int], dark: bint) -> None:
        """`levels` are the lowest that his bid allowed in each trump, 0 where it allowed none."""
        self.declarer, self.counter = place, self.first if place == 0 else self.later
        self.level, self.trump, self.levels, self.dark = level, trump, array("i", levels), dark
        self.raised, self.discarded, self.talon = level > levels[trump], False, 0

    def took_talon(self, talon: uint, possible: uint) -> None:
        """`possible` are the hidden cards that the declarer may still hold."""
        self.discarded, self.talon, self.possible = True, talon, possible

    def weight(self, piles: Sequence[int]) -> float:
        aside: uint = piles[3]
        return self._part(0, piles[0], aside) + self._part(1, piles[1], aside) + self._part(2, piles[2], aside)

    def walk(
        self, start: Sequence[int], trades: Sequence[int], count: i32, spacing: i32, warm_up: i32
    ) -> list[tuple[int, ...]]:
        """Metropolis: two piles trade cards, and the trade stands as often as it makes the layout likely.

        `trades` lists, in threes, two piles and the cards that both may hold. A declarer's pile that
        includes his discard is weighed with every likely discard, and is given one when a layout is taken.
        """
        piles: cython.uint[::1] = array("I", start)
        pairs: cython.uint[::1] = array("I", trades)
        taken: cython.uint[::1] = array("I", [0]) * (4 * count)
        kinds: i32 = len(trades) // 3
        current: double = self.weight(start)
        step: i32
        place: i32
        with cython.nogil:
            for step in range(-warm_up, (count - 1) * spacing + 1):
                pair: i32 = 3 * self._under(kinds)
                one: i32 = pairs[pair]
                other: i32 = pairs[pair + 1]
                moved: uint = self._trade(piles[one] & pairs[pair + 2], piles[other] & pairs[pair + 2])
                if moved:
                    piles[one] ^= moved
                    piles[other] ^= moved
                    offered: double = 0
                    for place in range(3):
                        offered += self._part(place, piles[place], piles[ASIDE])
                    if offered >= current or self._chance() < exp(offered - current):
                        current = offered
                    else:
                        piles[one] ^= moved
                        piles[other] ^= moved
                if step >= 0 and step % spacing == 0:
                    row: i32 = 4 * (step // spacing)
                    for place in range(4):
                        taken[row + place] = piles[place]
                    if self.declarer >= 0 and not piles[ASIDE]:
                        self._any_discard(piles[self.declarer], True)
                        taken[row + ASIDE] = self.drawn_discard
                        taken[row + self.declarer] ^= self.drawn_discard
        return [
            (taken[4 * step], taken[4 * step + 1], taken[4 * step + 2], taken[4 * step + 3]) for step in range(count)
        ]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _under(self, limit: u64) -> i32:
        self.luck = self.luck * MULTIPLIER + GOLDEN & ALL
        return (self.luck >> 32) * limit >> 32

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _chance(self) -> double:
        return self._under(1 << 30) / 1073741824.0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _one_of(self, cards: uint) -> uint:
        skipped: i32 = self._under(_size(cards))
        while skipped:
            cards &= cards - 1
            skipped -= 1
        return _lowest(cards)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _trade(self, mine: uint, theirs: uint) -> uint:
        """The cards that change piles. Idling at times keeps a walk with one trade from swinging in step."""
        kind: i32 = self._under(20)
        if not mine or not theirs or kind == 0:
            return 0
        if kind < 17:
            moved: uint = self._one_of(mine)
            return moved | self._one_of(theirs)
        dealt: uint = 0
        while _size(dealt) < _size(mine):
            dealt |= self._one_of((mine | theirs) & ~dealt)
        return mine ^ dealt

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _part(self, place: i32, cards: uint, aside: uint) -> double:
        if not cards or not self.closed >> place & 1:
            return 0
        # Three bits are never a discard, so they can stand for a place.
        key: u64 = aside if place == self.declarer else 7 << place
        key = key << 32 | cards
        slot: i32 = (key * GOLDEN & ALL) >> 52
        if self.keys[slot] != key:
            self.keys[slot] = key
            self.weights[slot] = self._declarer(cards, aside) if place == self.declarer else self._other(place, cards)
        return self.weights[slot]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _other(self, place: i32, cards: uint) -> double:
        hand: uint = cards | self.played[place]
        weight: double = self._auction(place, hand) - ODD_CARD * _size(cards & self.odd[place])
        if self.whists[2 * place + 1]:
            lean: double = (whister_count(hand, self.trump) - self.whists[2 * place]) * self.whists[2 * place + 1]
            weight += log(0.05 + 1 / (1 + exp(-lean)))
        chance: double = 1
        row: i32 = self.likings_from[place]
        while row < self.likings_from[place + 1]:
            every: double = self.likings[row + (cards & 255)] + self.likings[row + 256 + (cards >> 8 & 255)]
            every += self.likings[row + 512 + (cards >> 16 & 255)] + self.likings[row + 768 + (cards >> 24)]
            suit: i32 = cython.cast(i32, self.likings[row + 1280])
            chance *= WHIM + self.likings[row + 1024 + (cards >> 8 * suit & 255)] / every
            row += 1281
        return weight if chance == 1 else weight + log(chance)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _auction(self, place: i32, dealt: uint) -> double:
        weight: double = 0
        if self.miseres >> place & 1:
            weight -= 4 * max(0.0, misere_risk(dealt) - 1.2)
        if self.bidders >> place & 1:
            weight += log_chance(self._margin(place, dealt, 10 * place) / 0.3)
        if self.passers >> place & 1:
            weight += log_chance(-self._margin(place, dealt, 10 * place + 5) / 0.35)
        return weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _margin(self, place: i32, dealt: uint, at: i32) -> double:
        spades: double = self.needs[at]
        clubs: double = self.needs[at + 1]
        diamonds: double = self.needs[at + 2]
        if place == 0:
            return self.first._surplus(dealt, spades, clubs, diamonds, self.needs[at + 3], self.needs[at + 4])
        return self.later._surplus(dealt, spades, clubs, diamonds, self.needs[at + 3], self.needs[at + 4])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _declarer(self, cards: uint, aside: uint) -> double:
        played: uint = self.played[self.declarer]
        dealt: uint = (cards | aside | played) & ~self.talon if self.talon else cards | played
        weight: double = self._auction(self.declarer, dealt)
        if not aside:
            return weight + self._any_discard(cards, False)
        return weight + self._contract(cards, aside, self._alternatives(cards | aside | played))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _contract(self, cards: uint, aside: uint, alternatives: double) -> double:
        """How well the declarer's hand and discard explain the contract that he named."""
        hand: uint = cards | self.played[self.declarer]
        weight: double = -ODD_CARD * _size(cards & self.odd[self.declarer])
        if self.level == 0:
            return weight - misere_risk(hand) / MISERE_TEMPERATURE - alternatives if self.discarded else weight
        tricks: double = self.counter._tricks(hand, self.trump)
        if self.trump < 4 and COUNT[hand >> 8 * self.trump & 255] < min(4, _longest(hand | aside)):
            weight -= SHORT_TRUMPS
        if self.level < 10:
            weight += log_chance((self.level + 1.05 - tricks) / 0.15)
        if self.raised:
            weight += log_chance((tricks - self.level + 0.05) / 0.12)
        elif not self.dark:
            weight += log_chance((tricks - self.level + 1.6) / 0.3)
        if not self.discarded:
            return weight
        suit: i32
        for suit in range(4):
            away: uint = aside >> 8 * suit & 255
            while away:
                weight -= 0.7 * COUNT[hand >> 8 * suit & _lowest(away) - 1] + 4 * (suit == self.trump)
                away &= away - 1
        return weight + min(0.0, (tricks - self.levels[self.trump]) / TEMPERATURE - alternatives)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _any_discard(self, cards: uint, draw: bint) -> double:
        """Cards of suits that he has failed to follow must be in it; the rest are the lowest of their suits."""
        one: i32
        other: i32
        forced: uint = cards & ~self.possible
        missing: i32 = 2 - _size(forced)
        if missing < 0:
            return IMPOSSIBLE
        free: uint = cards if self.trump == 4 else cards & ~(SUIT << 8 * self.trump)
        if _size(free | forced) < 2:
            free = cards
        alternatives: double = self._alternatives(cards | self.played[self.declarer])
        total: double = 0
        for one in range(4 if missing else 1):
            for other in range(one, 4 if missing == 2 else one + 1):
                discard: uint = _with_lowest(forced, free, one) if missing else forced
                if missing == 2:
                    discard = _with_lowest(discard, free, other)
                if discard & discard - 1:
                    chance: double = exp(self._contract(cards ^ discard, discard, alternatives)) + 1e-300
                    total += chance
                    if draw and self._chance() * total <= chance:
                        self.drawn_discard = discard
        return log(total)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _alternatives(self, twelve: uint) -> double:
        """The summed appeal of the trumps and discards that he might have chosen."""
        trump: i32
        one: i32
        other: i32
        if not self.discarded:
            return 0
        if self.level == 0:
            return -misere_risk(twelve ^ safest_discard(twelve)) / MISERE_TEMPERATURE
        appeal: double = 1e-300
        enough: i32 = min(4, _longest(twelve))
        for trump in range(5 if self.trump == 4 else 4):
            sides: uint = twelve if trump == 4 else twelve & ~(SUIT << 8 * trump)
            if self.levels[trump] and (trump == 4 or _size(twelve ^ sides) >= enough):
                for one in range(4):
                    first: uint = _with_lowest(0, sides, one)
                    for other in range(one, 4 if first else 0):
                        discard: uint = _with_lowest(first, sides, other)
                        if discard != first:
                            spare: double = self.counter._tricks(twelve ^ discard, trump) - self.levels[trump]
                            appeal += exp(spare / TEMPERATURE)
        return log(appeal)
