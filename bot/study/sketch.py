"""A problem in the making, and what each tap does to it. A tap names a card and no place, so it is never stale."""

from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import Any, Literal, Self

from pydantic import ConfigDict

from bot.store.documents import Part
from bot.tables.refusals import Why, require
from engine.cards import DECK, SUITS, Card, Cards, Suit, parse_cards, write_cards
from engine.contracts import GAMES
from engine.deal.play import TRICKS
from engine.problems import Compass, GameKind, Problem
from engine.problems.notation import write_card
from engine.problems.problem import USUAL_POINTS, Point, Points

ASIDE = 3  # the pile after the three hands
Question = Literal["game", "talon", "declarer", "leader"]
QUESTIONS = ("game", "declarer", "leader")  # those that he may ask for
Game = tuple[GameKind, Suit | None, int | None]  # with its trump and level

GAME_WORDS: dict[str, Game] = {
    **{str(game): (GameKind.TRICKS, game.trump, game.level) for game in GAMES},
    **{suit.letter: (GameKind.TRICKS, suit, None) for suit in SUITS},
    "nt": (GameKind.TRICKS, None, None),
    "misere": (GameKind.MISERE, None, None),
    "allpass": (GameKind.ALL_PASS, None, None),
    "best": (GameKind.UNNAMED, None, None),
}


def game_word(*game: object) -> str:
    return next(word for word, meaning in GAME_WORDS.items() if meaning == game)


@lru_cache(maxsize=256)
def _piles(placed: tuple[str, ...], filled_in: int | None) -> tuple[Cards, ...]:
    piles = list(map(parse_cards, placed))
    if filled_in is not None:
        piles[filled_in] += tuple(card for card in DECK if not any(card in pile for pile in piles))
    return tuple(piles)


class Sketch(Part):
    model_config = ConfigDict(frozen=True)

    placed: tuple[str, str, str, str] = ("", "", "", "")  # by the person: three hands, and up to two cards aside
    size: int = TRICKS  # of a hand, after which the next is begun
    filling: int | None = 0  # the pile that taps go to; with none, two taps swap two cards
    last: str = ""  # the card that the last tap moved
    marked: str = ""  # the first of two cards to be swapped
    talon: bool = False  # the declarer has yet to take the cards aside; otherwise they are out of play
    game: str = ""  # one of GAME_WORDS
    declarer: int | None = None
    leader: int | None = None
    lead_after: int | None = None  # the leader's steps from the declarer, until both are known
    first_card: str = ""
    talon_leads: str | None = None  # in an all-pass: those cards in order, or none; None until he has been asked
    talon_wins: bool = False
    seats: tuple[int, int, int] = USUAL_POINTS  # their names
    asking: Question | None = None
    words: str = ""  # all that he has typed
    passed_over: tuple[str, ...] = ()  # of those

    @classmethod
    def of(cls, problem: Problem) -> Self:
        west, east, south = map(write_cards, problem.hands)
        return cls(
            placed=(west, east, south, write_cards(problem.talon)),
            size=min(map(len, problem.hands)),
            filling=None,
            game=game_word(problem.game, problem.trump, problem.level),
            declarer=problem.declarer,
            leader=problem.leader,
            first_card=str(problem.first_card or ""),
            talon_leads=write_cards(problem.talon) if problem.game is GameKind.ALL_PASS else None,
            talon_wins=problem.talon_wins,
            seats=problem.points,
        )

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    @property
    def points(self) -> Points:
        first, second, third = map(Point, self.seats)
        return first, second, third

    @property
    def filled_in(self) -> int | None:
        """The pile that gets all the other cards: the third hand after two whole ones, or else the last two cards."""
        sizes = [len(pile.split()) for pile in self.placed]
        if sorted(min(size, TRICKS) for size in sizes[:ASIDE]) == [0, TRICKS, TRICKS]:
            return sizes.index(0)
        return ASIDE if sizes[:ASIDE] == [TRICKS] * 3 else None

    @property
    def own_piles(self) -> list[Cards]:
        return list(map(parse_cards, self.placed))

    @property
    def piles(self) -> list[Cards]:
        return list(_piles(self.placed, self.filled_in))

    def pile_of(self, card: Card) -> int | None:
        return next((place for place, pile in enumerate(self.piles) if card in pile), None)

    @property
    def long_hand(self) -> int | None:
        """The one that has two cards to discard."""
        sizes = [len(hand) for hand in self.piles[:ASIDE]]
        size = min(sizes)
        return sizes.index(size + 2) if size and sorted(sizes) == [size, size, size + 2] else None

    @property
    def player(self) -> int | None:
        return self.long_hand if self.declarer is None and self.game != "allpass" else self.declarer

    @property
    def cards_ready(self) -> bool:
        *sizes, aside = map(len, self.piles)
        if self.talon and aside and self.game != "allpass" and (aside == 1 or self.long_hand is not None):
            return False
        if self.long_hand is not None:
            return self.game != "allpass" and self.player == self.long_hand
        return 0 < min(sizes) == max(sizes) <= TRICKS

    @property
    def is_ending(self) -> bool:
        return (min(map(len, self.piles[:ASIDE])) if self.cards_ready else self.size) < TRICKS

    @property
    def talon_orders(self) -> list[str]:
        """The ways in which the cards aside may lead in an all-pass."""
        aside = self.piles[ASIDE]
        return [write_cards(order) for order in permutations(aside)] if 0 < len(aside) <= len(self.piles[0]) else []

    @property
    def question(self) -> Question | None:
        """The first that is still open."""
        if not self.game or (self.game == "best" and self.is_ending):
            return "game"
        if self.game == "allpass" and self.talon_orders and self.talon_leads not in ("", *self.talon_orders):
            return "talon"
        return "declarer" if self.player is None else "leader" if self.leader is None else None

    def problem(self) -> Problem | None:
        if not self.cards_ready or self.question or self.player is None or self.leader is None:
            return None
        (*hands, aside), (game, trump, level) = self.piles, GAME_WORDS[self.game]
        all_pass = game is GameKind.ALL_PASS
        if self.talon and not all_pass:
            hands[self.player] += aside
        talon = parse_cards(self.talon_leads or "") if all_pass and self.talon_orders else ()
        west, east, south = (tuple(sorted(hand)) for hand in hands)
        seats = Compass(self.player), Compass(self.leader)
        problem = Problem(
            (west, east, south), *seats, game, trump, level, talon, self.talon_wins and bool(talon), points=self.points
        )
        may_be_led = () if problem.must_discard or game is GameKind.UNNAMED else problem.position().legal
        first_card = next((card for card in may_be_led if str(card) == self.first_card), None)
        not_led = () if first_card else map(write_card, parse_cards(self.first_card))
        return replace(problem, first_card=first_card, passed_over=(*self.passed_over, *not_led))

    def tapped(self, card: Card) -> Self:
        """A card goes to the pile that is being filled, or leaves it. Where there is no room, it is to be swapped."""
        place, filling = self.pile_of(card), self.filling
        if self.marked:
            return self._swapped(Card.parse(self.marked), card)
        if filling is None or (
            place != filling and len(self.piles[filling]) >= (2 if filling == ASIDE else TRICKS + 2)
        ):
            return self.but(marked=str(card), last="")
        piles = self.piles if filling == self.filled_in else self.own_piles
        piles = [tuple(other for other in pile if other != card) for pile in piles]
        piles[filling] += () if place == filling else (card,)
        moved = self.holding(piles).but(last=str(card))
        return moved.moved_on() if len(piles[filling]) == (2 if filling == ASIDE else self.size) else moved

    def _swapped(self, first: Card, second: Card) -> Self:
        other = {first: second, second: first}
        piles = [tuple(other.get(card, card) for card in pile) for pile in self.piles]
        return (self if first == second else self.holding(piles)).but(marked="")

    def holding(self, piles: list[Cards]) -> Self:
        return self.but(placed=tuple(map(write_cards, piles)))

    def moved_on(self) -> Self:
        """To the next hand that lacks cards, or to setting two aside from the hand that was filled in."""
        piles, start = self.piles, (self.filling or 0) % ASIDE
        short = [seat % ASIDE for seat in range(start, start + ASIDE) if len(piles[seat % ASIDE]) < self.size]
        short.sort(key=lambda seat: not piles[seat])  # one that has lost a card comes before one not yet begun
        overfull = self.filled_in is not None and len(piles[self.filled_in]) > TRICKS
        return self.but(filling=next(iter(short), ASIDE if overfull else None))

    def filling_in(self, pile: int) -> Self:
        """Choosing the pile that is being filled lets go of it, for a swap."""
        return self.but(filling=None if pile == self.filling else pile, marked="", last="")

    def setting_aside(self, *, talon: bool) -> Self:
        return (self if talon == self.talon else self.but(filling=None, talon=talon)).filling_in(ASIDE)

    def as_ending(self) -> Self:
        """The hand that is being filled is whole, and the others are to be as long."""
        size = 0 if self.filling in (None, ASIDE) else len(self.piles[self.filling or 0])
        require(0 < size < TRICKS, Why.ENDING_HAND_FIRST)
        return self.but(size=size, last="").moved_on()

    def next_question(self) -> Self:
        """Or back to the cards, if an answer does not suit them."""
        if self.leader is None and self.lead_after is not None and self.player is not None:
            return self.but(leader=(self.player + self.lead_after) % ASIDE, lead_after=None).next_question()
        if self.cards_ready:
            return self.but(asking=self.question, marked="", last="")
        return self.but(asking=None, **({} if self.long_hand is None else {"filling": ASIDE}))
