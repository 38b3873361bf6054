# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
from array import array

import cython
from cython import bint, uint
from cython import int as i32
from cython import ulonglong as u64

COMPILED: bool = cython.compiled

BYTES = cython.declare(u64, 0x00FF00FF00FF00FF)
ALL = cython.declare(u64, 0xFFFFFFFFFFFFFFFF)
ONE = cython.declare(u64, 1)
REACHED = cython.declare(u64, 1 << 15)
LOW = cython.declare(cython.uchar[::1], array("B", [(n & -n).bit_length() - 1 if n else 0 for n in range(256)]))
HIGH = cython.declare(cython.uchar[::1], array("B", [n.bit_length() - 1 if n else 0 for n in range(256)]))
SLOTS = cython.declare(uint, 1 << 14)
ENTRIES = cython.declare(uint, 1 << 17)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hand(cards: u64, seat: i32) -> u64:
    first: u64 = cards if seat != 1 else ~cards
    second: u64 = cards if seat != 0 else ~cards
    return first & second >> 8 & BYTES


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
def _widen(proof: u64, hand: u64) -> u64:
    edge: u64 = (proof & hand) >> 1 & hand & ~proof
    while edge:
        proof |= edge
        edge = edge >> 1 & hand
    return proof


@cython.final
@cython.cclass
class Search:
    heads: cython.uint[::1]
    entries: cython.ulonglong[::1]
    base: uint
    used: uint
    trumps: u64
    misere: bint
    nodes = cython.declare(u64, visibility="public")
    cards: u64
    shape: u64
    allowed: u64
    left: i32

    def __init__(self) -> None:
        self.heads = array("I", [0]) * SLOTS
        self.entries = array("Q", [0]) * (4 * ENTRIES)
        self.base = self.used = self.nodes = 0

    def start(self, trump: i32, misere: bint) -> None:
        self.trumps = ONE * 0xFF << 16 * trump if trump >= 0 else 0
        self.misere = misere
        self._forget()

    def tricks(self, a: u64, b: u64, c: u64, leader: i32, table: u64, guess: i32) -> int:
        reached: bint
        with cython.nogil:
            self._load(a, b, c, table)
            low: i32 = 0
            high: i32 = self.left
            while low < high:
                guess = max(low + 1, min(high, guess))
                if self._search(self.cards, self.shape, leader, self.left, guess, self.allowed) & REACHED:
                    low = guess
                else:
                    high = guess - 1
        return low

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _forget(self) -> cython.void:
        slot: uint
        self.base += self.used
        self.used = 0
        if self.base > 1 << 30:
            self.base = 0
            for slot in range(SLOTS):
                self.heads[slot] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _load(self, a: u64, b: u64, c: u64, table: u64) -> cython.void:
        suit: i32
        rank: i32
        seat: i32
        self.cards = self.shape = 0
        self.left = 0
        self.allowed = ALL
        for suit in range(4):
            place: u64 = ONE << 16 * suit + 7
            for rank in range(8):
                bit: u64 = ONE << 8 * suit + 7 - rank
                if (a | b | c) & bit:
                    seat = 0 if a & bit else 1 if b & bit else 2
                    self.cards |= place * (1 if seat == 0 else 256 if seat == 1 else 257)
                    self.shape += ONE << 16 * suit + 4 * seat
                    self.left += seat == 0
                    if table & bit:
                        self.allowed &= ~place
                    place >>= 1
        played: u64 = ~self.allowed & BYTES
        self.allowed = ALL
        for seat in range(3):
            hand: u64 = _hand(self.cards, seat)
            card: u64 = hand & played
            if card:
                while hand & card >> 1:
                    card >>= 1
                self.allowed &= ~hand | card

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _pick(self, cards: u64, hand: u64, options: u64, beat: u64, lead: bint) -> i32:
        shift: i32
        best: i32 = -1000
        choice: i32 = 0
        for shift in range(0, 64, 16):
            byte: uint = options >> shift & 0xFF
            while byte:
                rank: i32 = LOW[byte]
                byte &= byte - 1
                wins: bint = beat != 0 and (beat >> shift & 0xFF) != 0 and ONE << shift + rank > beat
                if self.misere:
                    score: i32 = -rank if lead else rank - 10 * wins
                else:
                    score = 20 if lead and (hand >> shift | (1 << rank) - 1) & 0xFF == 0xFF else 10 * wins - rank
                if score > best:
                    best, choice = score, shift + rank
        return choice

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _search(self, cards: u64, shape: u64, leader: i32, left: i32, need: i32, allowed: u64) -> u64:
        if need <= 0:
            return REACHED
        if need > left:
            return 0
        self.nodes += 1
        key: u64 = shape | leader << 12
        slot: uint = (key * cython.cast(u64, 0x9E3779B97F4A7C15) & ALL) >> 50
        if allowed == ALL:
            link: uint = self.heads[slot]
            while link > self.base:
                at: uint = 4 * (link - self.base - 1)
                tail: u64 = self.entries[at + 3]
                if cards & self.entries[at + 1] == self.entries[at + 2] and self.entries[at] == key:
                    if cython.cast(i32, tail >> 32 & 15) >= need:
                        return self.entries[at + 1] & BYTES | REACHED
                    if cython.cast(i32, tail >> 36) < need:
                        return self.entries[at + 1] & BYTES
                link = tail & ALL >> 32
        second: i32 = leader + 1 if leader < 2 else 0
        third: i32 = 3 - leader - second
        hand1: u64 = _hand(cards, leader)
        hand2: u64 = _hand(cards, second)
        hand3: u64 = _hand(cards, third)
        goal1: u64 = REACHED if (leader == 0) != self.misere else 0
        goal2: u64 = REACHED if (second == 0) != self.misere else 0
        goal3: u64 = REACHED if (third == 0) != self.misere else 0
        open1: u64 = hand1 & ~(hand1 << 1) & allowed
        proof1: u64 = 0
        while open1:
            at1: i32 = self._pick(cards, hand1, open1, 0, True)
            card1: u64 = ONE << at1
            base1: u64 = ONE << (at1 & 48)
            suit1: u64 = base1 * 255
            below1: u64 = card1 - base1
            cards1: u64 = _remove(cards, card1, below1)
            open2: u64 = (hand2 & suit1 or hand2 & self.trumps or hand2) & ~(hand2 << 1) & allowed
            legal3: u64 = (hand3 & suit1 or hand3 & self.trumps or hand3) & ~(hand3 << 1) & allowed
            proof2: u64 = 0
            while open2:
                at2: i32 = self._pick(cards, hand2, open2, card1, False)
                card2: u64 = ONE << at2
                base2: u64 = ONE << (at2 & 48)
                moved2: u64 = card2 + (card2 & below1)
                below2: u64 = moved2 - base2
                cards2: u64 = _remove(cards1, moved2, below2)
                takes2: bint = card2 > card1 if base2 == base1 else card2 & self.trumps != 0
                best2: u64 = card2 if takes2 else card1
                bestbase: u64 = base2 if takes2 else base1
                open3: u64 = legal3
                proof3: u64 = 0
                while open3:
                    at3: i32 = self._pick(cards, hand3, open3, best2, False)
                    card3: u64 = ONE << at3
                    base3: u64 = ONE << (at3 & 48)
                    moved3: u64 = card3 + (card3 & below1)
                    moved3 += moved3 & below2
                    below3: u64 = moved3 - base3
                    takes3: bint = card3 > best2 if base3 == bestbase else card3 & self.trumps != 0
                    winner: i32 = third if takes3 else second if takes2 else leader
                    proof: u64 = self._search(
                        _remove(cards2, moved3, below3),
                        shape - (base1 << 4 * leader) - (base2 << 4 * second) - (base3 << 4 * third),
                        winner,
                        left - 1,
                        need - (winner == 0),
                        ALL,
                    )
                    proof |= (proof & (moved3 | below3)) >> 1
                    proof |= (proof & (moved2 | below2)) >> 1
                    proof |= (proof & (card1 | below1)) >> 1
                    winbase: u64 = base3 if takes3 else bestbase
                    if (base1 == winbase) + (base2 == winbase) + (base3 == winbase) > 1:
                        proof |= (winbase << 8) - (card3 if takes3 else best2)
                    if proof & REACHED == goal3:
                        proof3 = proof
                        break
                    open3 &= ~card3 if proof & card3 else ~(base3 * 255) | proof
                    proof3 |= proof if proof & card3 else _widen(proof, hand3 & base3 * 255)
                if proof3 & REACHED == goal2:
                    proof2 = proof3
                    break
                open2 &= ~card2 if proof3 & card2 else ~(base2 * 255) | proof3
                proof2 |= proof3 if proof3 & card2 else _widen(proof3, hand2 & base2 * 255)
            if proof2 & REACHED == goal1:
                proof1 = proof2
                break
            open1 &= ~card1 if proof2 & card1 else ~(base1 * 255) | proof2
            proof1 |= proof2 if proof2 & card1 else _widen(proof2, hand1 & base1 * 255)
        if allowed == ALL:
            if self.used == ENTRIES:
                self._forget()
            at = 4 * self.used
            self.used += 1
            self.entries[at] = key
            self.entries[at + 1] = (proof1 & BYTES) * 257
            self.entries[at + 2] = cards & (proof1 & BYTES) * 257
            tail = need | 15 << 4 if proof1 & REACHED else need - 1 << 4
            self.entries[at + 3] = tail << 32 | self.heads[slot]
            self.heads[slot] = self.base + self.used
        return proof1
