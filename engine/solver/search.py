# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# mypy: allow-untyped-decorators, no-warn-return-any, disable-error-code="import-untyped"
"""The search, in Python that Cython compiles. It is one module so that the C compiler can inline across it.

Seat 0 is the declarer. A word has 16 bits a suit:
  cards   each suit's code (see `suits`), so only relative ranks exist and played cards leave no gaps;
  shape   a nibble a seat with its length in the suit;
  a hand, a card or a set of cards uses the suits' low bytes.

The one question is "does the declarer take at least `need` tricks?". Its answer is a proof: the `REACHED` bit and
each suit's top cards down to the lowest whose rank mattered. It holds for every position of the same shape and
leader in which those cards lie the same way, and that is what the table stores.
"""

from array import array

import cython
from cython import bint, uint
from cython import int as i32
from cython import ulonglong as u64

from engine.solver import ordering, suits

COMPILED: bool = cython.compiled

ONE = cython.declare(cython.const[u64], 1)
ALL = cython.declare(u64, 0xFFFFFFFFFFFFFFFF)
BYTES = cython.declare(cython.const[u64], 0x00FF00FF00FF00FF)
REACHED = cython.declare(cython.const[u64], 1 << 15)
UNKNOWN = cython.declare(cython.const[u64], 1 << 14)
# In `suits.FACTS`: the ducks, the exits and the bit of a clean suit.
SUMMED = cython.declare(cython.const[u64], 0x000F0F000F0F0001)
GOLDEN = cython.declare(u64, 0x9E3779B97F4A7C15)
SLOTS = cython.declare(cython.const[uint], 1 << 13)
ENTRIES = cython.declare(uint, 1 << 17)
# Strides in `ordering.WEIGHTS`.
SEAT = cython.declare(cython.const[i32], 64)
KIND = cython.declare(cython.const[i32], 3 * 64)
DISCARDS = cython.declare(cython.const[i32], 24 * 64)
FOLLOWS = cython.declare(cython.const[i32], 48 * 64)
DUCKS = cython.declare(cython.const[i32], 72 * 64)

LOWEST = cython.declare(cython.uchar[::1], array("B", [max(0, (n & -n).bit_length() - 1) for n in range(256)]))
COUNT = cython.declare(cython.uchar[::1], array("B", [n.bit_count() for n in range(256)]))
TOP_RUN = cython.declare(cython.uchar[::1], array("B", [8 - (255 - n).bit_length() for n in range(256)]))
FACTS = cython.declare(cython.ulonglong[::1], suits.FACTS)
LOSERS = cython.declare(cython.ushort[::1], suits.LOSERS)
WEIGHTS = cython.declare(cython.short[::1], ordering.WEIGHTS)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hand(cards: u64, seat: i32) -> u64:
    return (cards if seat != 1 else ~cards) & (cards if seat != 0 else ~cards) >> 8 & BYTES


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _remove(cards: u64, card: u64, below: u64) -> u64:
    return cards & ~((card | below) * 257) | (cards & below * 257) << 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _size(bits: uint) -> i32:
    return COUNT[bits & 255] + COUNT[bits >> 8 & 255] + COUNT[bits >> 16 & 255] + COUNT[bits >> 24]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _top(count: i32, shift: i32) -> u64:
    return cython.cast(u64, 0xFF00 >> count & 255) << shift


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _widen(proof: u64, hand: u64) -> u64:
    """A run of cards was tried as one, so a proof that ends inside it must take in the rest."""
    edge: u64 = (proof & hand) >> 1 & hand & ~proof
    while edge:
        proof |= edge
        edge = edge >> 1 & hand
    return proof


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _standing(card: uint, other: uint) -> i32:
    """Against another hand's cards of the suit: 0 it has none, 1 above them all, 2 among them, 3 below them all."""
    return (other != 0) + (other > card) + ((other != 0) & (other & card - 1 == 0))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sure_exits(cards: u64, seat: i32, leader: i32, wanted: i32) -> u64:
    """The proof that the declarer loses `wanted` tricks by playing under one defender's lowest cards.

    Whenever he is thrown in he exits to that defender, who may have discarded once in the meantime.
    """
    discards: i32 = wanted - (leader == 0 or leader == seat)
    exits: i32 = 0
    spare: i32 = 7
    proof: u64 = 0
    hand: u64 = _hand(cards, seat)
    shift: i32
    for shift in range(0, 64, 16):
        facts: i32 = FACTS[cards >> shift & 0xFFFF] >> 8 + 8 * seat & 255
        if facts & 15:
            exits += facts & 15
            spare = min(spare, facts >> 4)
            needed: u64 = _top(8 - LOWEST[hand >> shift & 255], shift)
            if (facts & 15) - max(0, discards - (facts >> 4)) >= wanted:
                return needed
            proof |= needed
            if exits - max(0, discards - spare) >= wanted:
                return proof
    return UNKNOWN


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clean_exit(cards: u64, need: i32) -> u64:
    """The proof that the declarer, on lead and with at most one suit unclean, gets off lead for good in time."""
    proof: u64 = 0
    way_out: u64 = UNKNOWN
    shift: i32
    for shift in range(0, 64, 16):
        facts: u64 = FACTS[cards >> shift & 0xFFFF]
        escape: i32 = facts >> 32 & 15
        proof |= _top(facts >> 4 & 15, shift)
        if escape and escape + need > 5:
            if way_out == UNKNOWN or not facts & 1:
                way_out = _top(facts >> 36 & 15, shift)
        elif not facts & 1:
            return UNKNOWN
    return proof | way_out


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _misere_bound(cards: u64, leader: i32, left: i32, need: i32) -> u64:
    """The answer on misère, if the suits taken one by one give it; else `UNKNOWN`."""
    shift: i32
    seat: i32
    wanted: i32 = left - need + 1
    totals: u64 = 0
    some: u64 = 0
    for shift in range(0, 64, 16):
        facts: u64 = FACTS[cards >> shift & 0xFFFF]
        totals += facts & SUMMED
        some |= facts
    proof: u64 = 0
    clean: i32 = totals & 7
    if not leader and clean >= 3:
        way_out: u64 = _clean_exit(cards, need)
        if not way_out & UNKNOWN:
            return way_out
    if not leader and need == 1 and not totals & 0x0F0F0000:
        # He has no exit: whatever he leads, both defenders play under it or discard.
        own: u64 = _hand(cards, 0)
        for shift in range(0, 64, 16):
            proof |= _top(8 - LOWEST[own >> shift & 255] if own >> shift & 255 else 0, shift)
        return proof | REACHED
    if leader and clean == 4:
        for shift in range(0, 64, 16):
            proof |= _top(FACTS[cards >> shift & 0xFFFF] >> 4 & 15, shift)
        return proof
    if leader and need == 1 and some >> leader & 1:
        for shift in range(0, 64, 16):
            facts = FACTS[cards >> shift & 0xFFFF]
            if facts >> leader & 1:
                return REACHED | _top(facts >> 4 * leader + 4 & 15, shift)
    for seat in range(1, 3):
        if cython.cast(i32, totals >> 32 + 8 * seat & 255) - 16 >= wanted:
            for shift in range(0, 64, 16):
                proof |= _top(FACTS[cards >> shift & 0xFFFF] >> 36 + 8 * seat & 15, shift)
            return proof
    for seat in range(1, 3):
        if cython.cast(i32, totals >> 8 + 8 * seat & 15) >= wanted:
            proof = _sure_exits(cards, seat, leader, wanted)
            if proof != UNKNOWN:
                return proof
    return UNKNOWN


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _misere_guess(cards: u64, left: i32) -> i32:
    """The declarer's likely tricks, by a line fitted to his exits on random deals."""
    exits: i32 = 0
    shift: i32
    for shift in range(0, 64, 16):
        facts: u64 = FACTS[cards >> shift & 0xFFFF]
        exits += (facts >> 16 & 15) + (facts >> 24 & 15)
    return (17 * left - 12 * exits) // 20


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _misere_kind(left: i32, need: i32) -> i32:
    """Which of `ordering`'s kinds a question is."""
    return 3 if need == 1 else 5 if need == left else 6 if need == 2 else 7 if need == left - 1 else 4


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rank_cards(code: uint, shift: i32, seat: i32, row: i32, ruffs: i32, misere: bint) -> u64:
    """One suit's leads or discards, the least promising highest: ten bits of demerit and six of place for each.

    `ordering` says what each of a row's weights is for.
    """
    own: uint = _hand(code, seat)
    one: uint = _hand(code, (seat + 1) % 3)
    two: uint = _hand(code, (seat + 2) % 3)
    suit_score: i32 = (
        WEIGHTS[row + 19 + min(COUNT[own], 4)]
        + WEIGHTS[row + 24 + min(COUNT[one], 3)]
        + WEIGHTS[row + 28 + min(COUNT[two], 3)]
        + WEIGHTS[row + 32 + (COUNT[own] > COUNT[one]) + 2 * (COUNT[own] > COUNT[two])]
        + WEIGHTS[row + 36 + (one >> 7) + 2 * (two >> 7)]
    )
    ducks_row: i32 = DUCKS + (row if row < DISCARDS else row - DISCARDS + 32)
    ducks1: i32 = FACTS[code] >> 40 & 15
    ducks2: i32 = FACTS[code] >> 48 & 15
    if misere:
        suit_score += WEIGHTS[row + 40 + (FACTS[code] & 7)]
        suit_score += WEIGHTS[ducks_row + 4 * max(0, min(3, ducks1 - 3)) + max(0, min(3, ducks2 - 3))]
    else:
        suit_score += WEIGHTS[row + 40 + (ruffs & (one == 0) + 2 * (two == 0))] + WEIGHTS[row + 44 + ruffs]
    ranked: u64 = 0
    choices: uint = own & ~(own << 1)
    while choices:
        rank: i32 = LOWEST[choices]
        card: uint = 1 << rank
        choices ^= card
        score: i32 = (
            suit_score
            + WEIGHTS[row + 4 * _standing(card, one) + _standing(card, two)]
            + WEIGHTS[row + 16 + (own & card - 1 == 0) + 2 * (choices == 0)]
            + WEIGHTS[row + 56 + rank]
        )
        if misere:
            after: u64 = FACTS[_remove(code, card, card - 1)]
            after1: i32 = after >> 40 & 15
            after2: i32 = after >> 48 & 15
            change: i32 = 3 * ((after1 >= ducks1) + (after1 > ducks1)) + (after2 >= ducks2) + (after2 > ducks2)
            score += WEIGHTS[row + 48 + (after & 7)] + WEIGHTS[ducks_row + 16 + change]
        else:
            score += WEIGHTS[row + 48 + (one >> 6 & 1) + 2 * (two >> 6 & 1) + 4 * (choices == 0)]
        key: u64 = max(1, min(1023, 512 - score)) << 6 | shift + rank
        place: i32 = 48
        while ranked >> place & 0xFFFF > key:
            place -= 16
        ahead: u64 = ranked >> place >> 16 << 16 << place
        ranked = ahead | key << place | (ranked ^ ahead) >> 16
    return ranked


@cython.final
@cython.cclass
class Search:
    """One thread's search and its table of 4 MB."""

    nodes = cython.declare(u64, visibility="readonly")
    heads: cython.uint[::1]
    entries: cython.ulonglong[::1]
    orders: cython.ulonglong[::1]
    epoch: u64
    base: uint
    used: uint
    trump: i32
    trumps: u64
    misere: bint

    def __init__(self) -> None:
        self.heads = array("I", [0]) * SLOTS
        self.entries = array("Q", [0]) * (4 * ENTRIES)
        self.orders = array("Q", [0]) * (2 << 11)
        self.base = self.used = self.epoch = 0

    def start(self, trump: i32, misere: bint) -> None:
        """Forgets everything. `trump` is a suit's number, or -1."""
        self.trump = 16 * trump
        self.trumps = _top(8, self.trump) if trump >= 0 else 0
        self.misere = misere
        self.nodes = 0
        self.epoch = self.epoch + (ONE << 28) & ALL
        self._forget()

    def tricks(
        self, own: uint, second: uint, third: uint, leader: i32, table: uint, guess: i32, low: i32 = 0, high: i32 = 10
    ) -> int:
        """The declarer's tricks, or the nearer of `low` and `high` if they lie outside.

        The hands are bit sets that still include `table`, the current trick's cards. The search starts
        from `guess`, or from its own if that is negative.
        """
        suit: i32
        rank: i32
        seat: i32
        if own & second or (own | second) & third or not _size(own) == _size(second) == _size(third):
            raise ValueError("the hands overlap or are unequal")
        with cython.nogil:
            cards: u64 = 0
            shape: u64 = 0
            played: u64 = 0
            left: i32 = _size(own)
            for suit in range(4):
                place: u64 = ONE << 16 * suit + 7
                for rank in range(8):
                    bit: u64 = ONE << 8 * suit + 7 - rank
                    if (own | second | third) & bit:
                        seat = 0 if own & bit else 1 if second & bit else 2
                        cards |= place * (1 if seat == 0 else 256 if seat == 1 else 257)
                        shape += ONE << 16 * suit + 4 * seat
                        played |= place if table & bit else 0
                        place >>= 1
            allowed: u64 = ALL
            for seat in range(3):
                hand: u64 = _hand(cards, seat)
                card: u64 = hand & played
                if card:
                    while hand & card >> 1:
                        card >>= 1
                    allowed &= ~hand | card
            high = min(high, left)
            if guess < 0:
                guess = _misere_guess(cards, left) if self.misere else 5
            while low < high:
                guess = max(low + 1, min(high, guess))
                if table:
                    proof: u64 = self._trick(cards, shape, leader, left, guess, allowed)
                else:
                    proof = self._search(cards, shape, leader, left, guess)
                if proof & REACHED:
                    low = guess
                else:
                    high = guess - 1
        return low

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _forget(self) -> cython.void:
        """Links count on from `base`, so moving it empties the table without touching it."""
        slot: uint
        self.base += self.used
        self.used = 0
        if self.base > 1 << 30:
            self.base = 0
            for slot in range(SLOTS):
                self.heads[slot] = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _trump_tricks(self, cards: u64, shape: u64, seat: i32, wanted: i32) -> u64:
        """The proof that a seat's trumps are worth `wanted` tricks however they fall: a foe's beats one at most."""
        lengths: i32 = shape >> self.trump & 0xFFF
        length: i32 = lengths >> 4 * seat & 15
        if wanted > length:
            return UNKNOWN
        if wanted <= length - (lengths & 15 if seat else (lengths >> 4 & 15) + (lengths >> 8)):
            return 0
        own: u64 = _hand(cards, seat) >> self.trump
        foes: u64 = (_hand(cards, 0) if seat else cards >> 8) >> self.trump
        lead: i32 = 0
        depth: i32
        for depth in range(1, 9):
            lead += cython.cast(i32, own >> 8 - depth & 1) - cython.cast(i32, foes >> 8 - depth & 1)
            if lead >= wanted:
                return _top(depth, self.trump)
        return UNKNOWN

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _winners(self, cards: u64, shape: u64, seat: i32, on_lead: bint, wanted: i32) -> u64:
        """The proof that a seat cashes `wanted` tricks, drawing trumps first if it can.

        Off lead it needs a top trump to spare: bound to ruff, it then discards nothing before it gets in.
        """
        hand: u64 = _hand(cards, seat)
        one: i32 = 4 if seat == 0 else 0
        two: i32 = 4 if seat == 2 else 8
        proof: u64 = 0
        one_ruffs: bint = False
        two_ruffs: bint = False
        draws: bint = True
        shift: i32
        if self.trumps:
            lengths: i32 = shape >> self.trump & 0xFFF
            one_ruffs = lengths >> one & 15 != 0
            two_ruffs = lengths >> two & 15 != 0
            rounds: i32 = max(lengths >> one & 15, lengths >> two & 15) + (not on_lead)
            draws = TOP_RUN[hand >> self.trump & 255] >= rounds
            if draws:
                proof = _top(min(rounds, wanted) if one_ruffs or two_ruffs else 0, self.trump)
                wanted -= lengths >> 4 * seat & 15
        if on_lead or draws:
            for shift in range(0, 64, 16):
                first: i32 = shape >> shift + one & 15
                second: i32 = shape >> shift + two & 15
                longest: i32 = max(first, second)
                count: i32 = TOP_RUN[hand >> shift & 255]
                count = shape >> shift + 4 * seat & 15 if count >= longest else count
                unruffed: i32 = min(first if one_ruffs else 8, second if two_ruffs else 8)
                count = count if draws and (on_lead or unruffed) else min(count, unruffed)
                count = max(0, min(count, wanted)) if shift != self.trump else 0
                proof |= _top(min(count, longest), shift)
                wanted -= count
        if wanted <= 0:
            return proof
        return UNKNOWN if draws else proof | self._trump_tricks(cards, shape, seat, wanted)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _losers(self, cards: u64, shape: u64, seat: i32, wanted: i32) -> u64:
        """The proof that the declarer has `wanted` losers: side cards under a defender's masters, and a seat's trumps.

        A loser falls to its master or on another of the defenders' tricks, and a defender who keeps no more of a suit
        than the declarer holds cannot be squeezed. Side losers add to the seat's trump tricks only if it follows
        suit to them, and if its partner has no trump to take the lead from it with. Seat 0 counts no trumps.
        """
        proof: u64 = 0
        shift: i32
        for shift in range(0, 64, 16):
            facts: i32 = LOSERS[cards >> shift & 0xFFFF] if shift != self.trump and wanted > 0 else 0
            proof |= _top(facts >> 4 & 15, shift)
            wanted -= min(facts & 15, cython.cast(i32, shape >> shift + 4 * seat & 15))
        if wanted <= 0:
            return proof
        return proof | self._trump_tricks(cards, shape, seat, wanted) if seat else UNKNOWN

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _game_bound(self, cards: u64, shape: u64, leader: i32, left: i32, need: i32) -> u64:
        """The answer in a trick game, if counting gives it; else something with the `UNKNOWN` bit."""
        wanted: i32 = left - need + 1
        shift: i32
        seat: i32
        proof: u64 = self._winners(cards, shape, leader, True, wanted if leader else need)
        if not proof & UNKNOWN:
            return proof if leader else proof | REACHED
        if wanted == 1 and not leader:
            for shift in range(0, 64, 16):
                stopper: i32 = LOSERS[cards >> shift & 0xFFFF] >> 8
                if stopper:
                    return _top(stopper, shift)
        proof = self._losers(cards, shape, 0, wanted)
        if not (proof & UNKNOWN and self.trumps):
            return proof
        for seat in range(1, 3):
            if shape >> self.trump + 4 * seat & 15:
                if shape >> self.trump + 4 * (3 - seat) & 15:
                    proof = self._trump_tricks(cards, shape, seat, wanted)
                else:
                    proof = self._losers(cards, shape, seat, wanted)
                if not proof & UNKNOWN:
                    return proof
        return self._winners(cards, shape, 0, False, need) | REACHED if leader else UNKNOWN

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _search(self, cards: u64, shape: u64, leader: i32, left: i32, need: i32) -> u64:
        """Answers at the start of a trick: by a bound, from the table, or else by playing."""
        if need <= 0:
            return REACHED
        if need > left:
            return 0
        # Read before the bounds, which hide the wait for memory; `volatile` keeps the read here.
        key: u64 = shape | leader << 12
        slot: uint = (key * GOLDEN & ALL) >> 51
        head: cython.volatile[uint] = self.heads[slot]
        if self.misere:
            proof: u64 = _misere_bound(cards, leader, left, need)
        else:
            proof = self._game_bound(cards, shape, leader, left, need)
        if not proof & UNKNOWN:
            return proof

        # An entry is four words: the key, the proof's cards, how they lie, and its bound above the next link.
        link: uint = head
        while link > self.base:
            at: uint = 4 * (link - self.base - 1)
            tail: u64 = self.entries[at + 3]
            if cards & self.entries[at + 1] == self.entries[at + 2] and self.entries[at] == key:
                if cython.cast(i32, tail >> 32 & 15) >= need:
                    return self.entries[at + 1] & BYTES | REACHED
                if cython.cast(i32, tail >> 36) < need:
                    return self.entries[at + 1] & BYTES
            link = tail & ALL >> 32

        proof = self._trick(cards, shape, leader, left, need, ALL)
        if self.used == ENTRIES:
            self._forget()
        at = 4 * self.used
        self.used += 1
        self.entries[at] = key
        self.entries[at + 1] = (proof & BYTES) * 257
        self.entries[at + 2] = cards & (proof & BYTES) * 257
        tail = need | 15 << 4 if proof & REACHED else need - 1 << 4
        self.entries[at + 3] = tail << 32 | self.heads[slot]
        self.heads[slot] = self.base + self.used
        return proof

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _suit_order(self, cards: u64, shift: i32, seat: i32, row: i32, ruffs: i32) -> u64:
        """`_rank_cards`, remembered until the next `start`."""
        code: uint = cards >> shift & 0xFFFF
        row += KIND * (shift == self.trump)
        key: u64 = self.epoch | cython.cast(u64, row + 4 * (shift >> 4) + ruffs) << 16 | code
        at: uint = 2 * ((key * GOLDEN & ALL) >> 53)
        if self.orders[at] != key:
            self.orders[at] = key
            self.orders[at + 1] = _rank_cards(code, shift, seat, row, ruffs, self.misere)
        return self.orders[at + 1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _order(self, cards: u64, seat: i32, row: i32) -> u64:
        """A seat's leads or discards, six bits each and the most promising lowest."""
        after: i32 = seat + 1 if seat < 2 else 0
        ruffs: i32 = (_hand(cards, after) & self.trumps != 0) + 2 * (_hand(cards, 3 - seat - after) & self.trumps != 0)
        row += SEAT * seat
        # Suits that the seat lacks are blanked, so that they share one remembered order.
        cards &= (_hand(cards, seat) + BYTES >> 8 & BYTES) * 0xFFFF
        spades: u64 = self._suit_order(cards, 0, seat, row, ruffs)
        clubs: u64 = self._suit_order(cards, 16, seat, row, ruffs)
        diamonds: u64 = self._suit_order(cards, 32, seat, row, ruffs)
        hearts: u64 = self._suit_order(cards, 48, seat, row, ruffs)
        order: u64 = 0
        while spades | clubs | diamonds | hearts:
            worst: u64 = max(spades, clubs, diamonds, hearts)
            order = order << 6 | worst >> 48 & 63
            spades = spades << 16 * (spades == worst) & ALL
            clubs = clubs << 16 * (clubs == worst) & ALL
            diamonds = diamonds << 16 * (diamonds == worst) & ALL
            hearts = hearts << 16 * (hearts == worst) & ALL
        return order

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _follow(self, options: u64, shift: i32, beats: u64, last_hand: u64, row: i32) -> u64:
        """The most promising of one suit's `options`, of which `beats` would head the trick."""
        if not options & options - 1:
            return options
        choices: uint = options >> shift
        other: uint = last_hand >> shift & 255
        best: i32 = -1000000
        choice: i32 = 0
        while choices:
            rank: i32 = LOWEST[choices]
            choices &= choices - 1
            at: i32 = row + 8 * cython.cast(i32, beats >> shift + rank & 1) + 2 * _standing(1 << rank, other)
            score: i32 = 4 * WEIGHTS[at] + WEIGHTS[at + 1] * (rank - 4)
            if score > best:
                best, choice = score, rank
        return ONE << shift + choice

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _trick(self, cards: u64, shape: u64, leader: i32, left: i32, need: i32, allowed: u64) -> u64:
        """Plays out one trick; names ending in 1, 2 and 3 belong to its first, second and third player.

        The lowest card of a run stands for the run. When a card below a proof's cards fails, so do the other cards
        of that suit below them. And a misère that can afford no trick is never better for keeping a higher card,
        so when a card that ducked fails, so do those under it.
        """
        self.nodes += 1
        second: i32 = leader + 1 if leader < 2 else 0
        third: i32 = 3 - leader - second
        hand1: u64 = _hand(cards, leader)
        hand2: u64 = _hand(cards, second)
        hand3: u64 = _hand(cards, third)
        goal1: u64 = REACHED if (leader == 0) != self.misere else 0
        goal2: u64 = REACHED if (second == 0) != self.misere else 0
        goal3: u64 = REACHED if (third == 0) != self.misere else 0
        spotless: bint = self.misere and need == 1
        row: i32 = KIND * (_misere_kind(left, need) if self.misere else 1 if self.trumps else 0)
        runs2: u64 = hand2 & ~(hand2 << 1) & allowed
        runs3: u64 = hand3 & ~(hand3 << 1) & allowed
        discards2: u64 = ALL
        discards3: u64 = ALL
        winner: i32 = 0

        open1: u64 = hand1 & ~(hand1 << 1) & allowed
        order1: u64 = self._order(cards, leader, row)
        proof1: u64 = 0
        while open1:
            while not open1 >> (order1 & 63) & 1:
                order1 >>= 6
            card1: u64 = ONE << (order1 & 63)
            shift1: i32 = order1 & 48
            base1: u64 = ONE << shift1
            suit1: u64 = base1 * 255
            below1: u64 = card1 - base1
            cards1: u64 = _remove(cards, card1, below1)
            legal2: u64 = hand2 & suit1 or hand2 & self.trumps
            legal3: u64 = hand3 & suit1 or hand3 & self.trumps
            beats2: u64 = (base1 << 8) - 2 * card1 | self.trumps & ~suit1
            open2: u64 = runs2 & legal2 if legal2 else runs2
            if not legal2 and discards2 == ALL:
                discards2 = self._order(cards, second, DISCARDS + row)
            if not legal3 and discards3 == ALL:
                discards3 = self._order(cards, third, DISCARDS + row)
            order2: u64 = discards2
            proof2: u64 = 0
            while open2:
                if legal2:
                    shift2: i32 = shift1 if legal2 & suit1 else self.trump
                    ruffed: bint = shift2 != self.trump and legal3 & self.trumps != 0
                    at: i32 = FOLLOWS + row + KIND * (shift2 == self.trump) + SEAT * second + 16 * ruffed
                    card2: u64 = self._follow(open2, shift2, beats2, legal3, at)
                else:
                    while not open2 >> (order2 & 63) & 1:
                        order2 >>= 6
                    card2 = ONE << (order2 & 63)
                    shift2 = order2 & 48
                base2: u64 = ONE << shift2
                moved2: u64 = card2 + (card2 & below1)
                below2: u64 = moved2 - base2
                cards2: u64 = _remove(cards1, moved2, below2)
                takes2: bint = card2 & beats2 != 0
                best_card: u64 = card2 if takes2 else card1
                best_base: u64 = base2 if takes2 else base1
                beats3: u64 = (best_base << 8) - 2 * best_card | self.trumps & ~(best_base * 255)
                open3: u64 = runs3 & legal3 if legal3 else runs3
                order3: u64 = discards3
                proof3: u64 = 0
                while open3:
                    if legal3:
                        shift3: i32 = shift1 if legal3 & suit1 else self.trump
                        at = FOLLOWS + row + KIND * (shift3 == self.trump) + SEAT * third + 32 + 16 * takes2
                        card3: u64 = self._follow(open3, shift3, beats3, (hand1 ^ card1) | (hand2 ^ card2), at)
                    else:
                        while not open3 >> (order3 & 63) & 1:
                            order3 >>= 6
                        card3 = ONE << (order3 & 63)
                        shift3 = order3 & 48
                    base3: u64 = ONE << shift3
                    moved3: u64 = card3 + (card3 & below1)
                    moved3 += moved3 & below2
                    below3: u64 = moved3 - base3
                    takes3: bint = card3 & beats3 != 0
                    winner = third if takes3 else second if takes2 else leader
                    proof: u64 = self._search(
                        _remove(cards2, moved3, below3),
                        shape - (base1 << 4 * leader) - (base2 << 4 * second) - (base3 << 4 * third),
                        winner,
                        left - 1,
                        need - (winner == 0),
                    )
                    # Put the three cards back among the proof's, then add the winner if its rank decided the trick.
                    proof |= (proof & (moved3 | below3)) >> 1
                    proof |= (proof & (moved2 | below2)) >> 1
                    proof |= (proof & (card1 | below1)) >> 1
                    won_base: u64 = base3 if takes3 else best_base
                    if (base1 == won_base) + (base2 == won_base) + (base3 == won_base) > 1:
                        proof |= (won_base << 8) - (card3 if takes3 else best_card)
                    if proof & REACHED == goal3:
                        proof3 = proof
                        break
                    if spotless and third == 0 and winner:
                        open3 &= ~(card3 - base3)
                    open3 &= ~card3 if proof & card3 else ~(base3 * 255) | proof
                    proof3 |= proof if proof & card3 else _widen(proof, hand3 & base3 * 255)
                if proof3 & REACHED == goal2:
                    proof2 = proof3
                    break
                if spotless and second == 0 and winner:
                    open2 &= ~(card2 - base2)
                open2 &= ~card2 if proof3 & card2 else ~(base2 * 255) | proof3
                proof2 |= proof3 if proof3 & card2 else _widen(proof3, hand2 & base2 * 255)
            if proof2 & REACHED == goal1:
                return proof2
            open1 &= ~card1 if proof2 & card1 else ~suit1 | proof2
            proof1 |= proof2 if proof2 & card1 else _widen(proof2, hand1 & suit1)
        return proof1
