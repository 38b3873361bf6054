"""Turns lists of ranks and suits into cards, settling the letters that can mean two things."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from engine import spelling
from engine.cards import DECK, SUITS, Card, Cards, Suit
from engine.problems.problem import Compass, ProblemError, ProblemFault
from engine.problems.scanning import Pile
from engine.problems.tokens import Token
from engine.spelling import ACE, RANK_LETTERS, TEN, meaning

Owner = Compass | Pile
_CROSSES = {"x", "х"}


class Holding(NamedTuple):
    """One suit of one hand, its ranks as written but in lower case."""

    owner: Owner
    suit: Suit
    letters: list[str]


def _suit(token: Token) -> Suit:
    suit = meaning(token.text, spelling.SUITS)
    assert suit is not None
    return suit


def _directions(ranks: Iterable[int]) -> set[bool]:
    """Whether the ranks could be in rising order (True), in falling order (False), both or neither."""
    written = list(ranks)
    return {rising for rising in (True, False) if written == sorted(set(written), reverse=not rising)}


def _suits_first(owner: Owner, tokens: list[Token], clubs: int | None) -> list[Holding]:
    """♠ A K 7 ♣ Q J. Of the letters «т», the one at `clubs` is the suit."""
    holdings: list[Holding] = []
    for at, token in enumerate(tokens):
        if at == clubs or (token.is_suit and not token.is_rank):
            holdings.append(Holding(owner, _suit(token), []))
        elif holdings:
            holdings[-1].letters.append(token.text.lower())
        elif token.is_rank:
            raise ProblemError(ProblemFault.NO_SUIT, seat=owner)
    return holdings


def _suits_last(owner: Owner, tokens: list[Token]) -> list[Holding]:
    """A♠ K♠ Q♣, or AK♠ Q♣."""
    holdings = []
    letters: list[str] = []
    for token, after in zip(tokens, [*tokens[1:], Token("-")], strict=True):
        ends_word = token.glued and not after.glued and after.text not in "♠♣♦♥"
        if token.is_suit and (not token.is_rank or ends_word):
            holdings.append(Holding(owner, _suit(token), letters))
            letters = []
        elif token.is_rank:
            letters.append(token.text.lower())
    if letters:
        raise ProblemError(ProblemFault.NO_SUIT, seat=owner)
    return holdings


def _find_clubs(owner: Owner, tokens: list[Token]) -> int | None:
    """Where suits are single letters «т» is clubs as well as the ace: its place, its case or the order tells."""
    places = [at for at, token in enumerate(tokens) if token.is_suit and token.is_rank and not token.glued]
    if not places:
        return None
    if headings := [at for at in places if at == 0 or tokens[at].heading or tokens[at - 1].text == "-"]:
        return headings[0]
    suits = {token.text for token in tokens if token.is_suit and not token.is_rank}
    courts = {token.text.islower() for token in tokens if token.text.lower() in "вдк"}
    if len(courts) == 1 and {suit.islower() for suit in suits} == {True, False} - courts:
        places = [at for at in places if tokens[at].text.islower() not in courts]
        if len(places) == 1:
            return places[0]
    readings = []
    for clubs in (*places, None):
        orders = [
            _directions(RANK_LETTERS[letter] for letter in holding.letters if letter != "-")
            if holding.letters
            else set()
            for holding in _suits_first(owner, tokens, clubs)
        ]
        if set.intersection(*orders):
            readings.append(clubs)
    if len(readings) != 1:
        raise ProblemError(ProblemFault.AMBIGUOUS_CLUBS, seat=owner)
    return readings[0]


def _holdings(owner: Owner, tokens: list[Token]) -> list[Holding]:
    names = [token.text.lower() for token in tokens if token.is_suit and not token.is_rank]
    lettered = set(names) <= set("пбч")
    marks = [token for token in tokens if token.text != "-"]
    ends_in_suit = bool(marks) and marks[-1].is_suit and (marks[-1].glued or not marks[-1].is_rank)
    starts_with_clubs = lettered and bool(marks) and marks[0].is_suit and not (ends_in_suit and tokens[-1].text != "-")
    if marks and marks[0].is_rank and not starts_with_clubs:
        return _suits_last(owner, tokens)
    holdings = _suits_first(owner, tokens, _find_clubs(owner, tokens) if lettered else None)
    if any(token.spelled for token in tokens) and not all(holding.letters for holding in holdings):
        raise ProblemError(ProblemFault.NO_SUIT, seat=owner)  # «пиковый туз, дама треф» goes both ways
    if any(len(holding.letters) > 1 for holding in holdings):
        for suit, count in Counter(holding.suit for holding in holdings).items():
            if count > 1 and sum(len(holding.letters) for holding in holdings if holding.suit == suit) != count:
                raise ProblemError(ProblemFault.SUIT_TWICE, seat=owner, suit=suit)
    return [holding._replace(letters=[letter for letter in holding.letters if letter != "-"]) for holding in holdings]


def _settle(suit: list[Holding], written: set[str], directions: set[bool]) -> list[list[int]]:
    """The ranks of one suit's holdings.

    Cyrillic Т is the ace and Latin T the ten, unless the layout's other letters cast doubt on that. A doubtful one is
    what the suit's other cards leave free, what keeps the layout's order, and what the layout has no other sign for.
    """
    has_ten, has_ace = bool(written & {"10", "0", *_CROSSES}), bool(written & set("aа"))
    doubtful = {"t"} if has_ten or written & set("вд") else set()
    doubtful |= {"т"} if has_ace or written & set("jq") else set()
    typed = [[RANK_LETTERS[letter] for letter in holding.letters] for holding in suit]
    places = [
        (row, at) for row, held in enumerate(suit) for at, letter in enumerate(held.letters) if letter in doubtful
    ]
    if not 0 < len(places) <= 2:
        return typed
    readings = {}
    for choice in product((TEN, ACE), repeat=len(places)):
        ranks = [list(row) for row in typed]
        for (row, at), rank in zip(places, choice, strict=True):
            ranks[row][at] = rank
        dealt = [rank for holding, row in zip(suit, ranks, strict=True) if holding.owner in range(3) for rank in row]
        if dealt.count(TEN) < 2 and dealt.count(ACE) < 2:
            readings[choice] = ranks
    if list(readings.values()) in ([], [typed]):
        return typed
    if directions:
        readings = {
            choice: ranks
            for choice, ranks in readings.items()
            if all(_directions(ranks[row]) & directions for row, _ in places)
        }
    if len(readings) > 1 and has_ten != has_ace:
        readings = {choice: ranks for choice, ranks in readings.items() if (TEN if has_ten else ACE) not in choice}
    if len(readings) != 1:
        raise ProblemError(ProblemFault.AMBIGUOUS_T, seat=suit[places[0][0]].owner, suit=suit[0].suit)
    return readings.popitem()[1]


def _refuse_small_cards(holdings: list[Holding], written: set[str]) -> None:
    """Bridge players write x for any small card. It is the ten only if each suit has one and no other sign is used."""
    crossed = [held for held in holdings for letter in held.letters if letter in _CROSSES and held.owner in range(3)]
    if crossed and ("10" in written or len({held.suit for held in crossed}) < len(crossed)):
        raise ProblemError(ProblemFault.SMALL_CARDS, seat=crossed[0].owner)


def read_cards(lists: Mapping[Owner, list[Token]]) -> tuple[dict[Owner, Cards], Cards]:
    """Each list's cards, and those among them whose T was read as the other alphabet's."""
    holdings = [holding for owner, tokens in lists.items() for holding in _holdings(owner, tokens)]
    written = {letter for holding in holdings for letter in holding.letters}
    _refuse_small_cards(holdings, written)
    orders = [_directions(RANK_LETTERS[letter] for letter in held.letters if letter not in "tт") for held in holdings]
    directions = {True, False}.intersection(*orders)
    cards: dict[Owner, list[Card]] = {owner: [] for owner in lists}
    lookalikes = []
    for suit in SUITS:
        same = [holding for holding in holdings if holding.suit == suit]
        for holding, ranks in zip(same, _settle(same, written, directions), strict=True):
            for letter, rank in zip(holding.letters, ranks, strict=True):
                cards[holding.owner].append(DECK[8 * suit + rank])
                if rank != RANK_LETTERS[letter]:
                    lookalikes.append(DECK[8 * suit + rank])
    # The talon's cards lead in the order written, whatever their suits.
    order = [holding.suit for holding in holdings if holding.owner == "talon"]
    if "talon" in cards:
        cards["talon"].sort(key=lambda card: order.index(card.suit))
    return {owner: tuple(held) for owner, held in cards.items()}, tuple(lookalikes)
