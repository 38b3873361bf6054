"""The play of a finished deal with all cards open: «а можно было сыграть?»"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from engine.analysis.two_hands import TwoHands
from engine.cards import Card, Cards, to_bits
from engine.contracts import Contract
from engine.deal.deal import Deal
from engine.deal.play import TRICKS, Trick
from engine.solver import Hands, Position, best_discard, card_values, solve


@dataclass(frozen=True, slots=True)
class LostTrick:
    trick: int  # from 1
    seat: int  # whose card it was; in open play another player may have chosen it
    card: Card
    cost: int  # in tricks
    better: Cards  # the cards that would have cost nothing


@dataclass(frozen=True, slots=True)
class OpenPlay:
    """`measure` says what `best` and the lost tricks are counted in.

    contract: the declarer's tricks, with best open play by him and by the defence as one.
    allpass: for each player with cards, the fewest tricks that he can hold himself to when the others play
    against him. These figures need not sum to ten, and a card loses a trick if it raises its own player's.
    """

    measure: Literal["contract", "allpass"]
    best: dict[int, int]  # tricks, by seat: the declarer alone, or every player of an all-pass
    lost: tuple[LostTrick, ...]  # in the order of play
    hands: tuple[Cards, ...]  # by seat, the dummy's included, as they were for trick 1
    talon: Cards
    discard: Cards  # the declarer's; if he conceded before making one, the best
    tricks: tuple[Trick, ...]  # as played; where play was cut short the last may be unfinished


def open_play(deal: Deal) -> OpenPlay:
    if not deal.over:
        raise ValueError("only a finished deal can be reviewed")
    board, play = deal.board, deal.board.play
    tricks = tuple(trick for trick in (*play.done, play.trick) if trick.plays) if play else ()
    played = play.played if play else ()
    hands = tuple(
        tuple(sorted(hand + tuple(card for owner, card in played if owner == seat)))
        for seat, hand in enumerate(deal.hands)
    )
    facts = OpenPlay("allpass", {}, (), hands, deal.layout.talon, deal.discard, tricks)
    if board.contract and board.declarer is not None:
        return _contract(facts, board.terms.order, board.declarer, board.contract)
    if board.terms.players == 2:
        return _allpass_of_two(facts, board.terms.order[0])
    leads = deal.layout.talon if board.terms.talon_leads else ()
    return _allpass(facts, board.terms.order, leads, talon_wins=board.terms.sitting_out is not None)


def _in_order(hands: tuple[Cards, ...], order: tuple[int, ...]) -> Hands:
    return hands[order[0]], hands[order[1]], hands[order[2]]


def _plays(facts: OpenPlay) -> Iterator[tuple[int, int, Card]]:
    return ((number, seat, card) for number, trick in enumerate(facts.tricks, 1) for seat, card in trick.plays)


def _judged(number: int, seat: int, card: Card, values: dict[Card, int], wants_more: bool) -> list[LostTrick]:
    best = (max if wants_more else min)(values.values())
    better = tuple(sorted(other for other, value in values.items() if value == best))
    return [] if card in better else [LostTrick(number, seat, card, abs(values[card] - best), better)]


def _contract(facts: OpenPlay, order: tuple[int, ...], declarer: int, contract: Contract) -> OpenPlay:
    place, hands, discard = order.index(declarer), facts.hands, facts.discard
    if len(hands[declarer]) == 12:
        discard, _ = best_discard(_in_order(hands, order), place, 0, contract.trump, contract.misere)
        hands = tuple(tuple(card for card in hand if card not in discard) for hand in hands)
    position = Position(_in_order(hands, order), place, 0, contract.trump, contract.misere)
    best, lost = {declarer: solve(position)}, []
    for number, seat, card in _plays(facts):
        lost += _judged(number, seat, card, card_values(position), (seat == declarer) != contract.misere)
        position = position.play(card)
    return replace(facts, measure="contract", best=best, lost=tuple(lost), hands=hands, discard=discard)


def _allpass(facts: OpenPlay, order: tuple[int, ...], leads: Cards, talon_wins: bool) -> OpenPlay:
    position = Position(_in_order(facts.hands, order), 0, 0, misere=True, talon=leads, talon_wins=talon_wins)
    best, lost = {seat: solve(replace(position, declarer=place)) for place, seat in enumerate(order)}, []
    for number, seat, card in _plays(facts):
        lost += _judged(number, seat, card, card_values(replace(position, declarer=position.turn)), False)
        position = position.play(card)
    return replace(facts, best=best, lost=tuple(lost))


def _allpass_of_two(facts: OpenPlay, first: int) -> OpenPlay:
    hands, lost, search = [to_bits(hand) for hand in facts.hands[:2]], [], TwoHands()
    fewest = min(search.leads(hands[first], hands[1 - first]).values())
    for number, trick in enumerate(facts.tricks, 1):
        leader, follower = hands[trick.leader], hands[1 - trick.leader]
        for seat, card in trick.plays:
            leads = seat == trick.leader
            values = search.leads(leader, follower) if leads else search.replies(leader, follower, trick.plays[0][1])
            lost += _judged(number, seat, card, values, wants_more=not leads)
            hands[seat] ^= 1 << card
    return replace(facts, best={first: fewest, 1 - first: TRICKS - fewest}, lost=tuple(lost))
