"""How well a layout explains what the others have said and played."""

from collections.abc import Callable
from functools import cache
from math import exp, log

from engine.board import Phase
from engine.cards import Suit, to_bits
from engine.contracts import GAMES, Bid, Contract
from engine.moves import Verb
from engine.play import Play
from engine.players.bits import above, beats, below, members
from engine.players.knowledge import ASIDE, Knowledge
from engine.players.strength import TRUMPS, defence_tricks, estimator, misere_discards, misere_risk
from engine.players.thinking import Piles
from engine.view import View

# How far a hand may fall short of its bid, counting on the talon.
_HOPE = {6: 0.95, 7: 0.85, 8: 0.8, 9: 0.7, 10: 0.5}
# The count with which a defender whists as often as not.
_WHIST_COUNT = {6: 1.5, 7: 1.0, 8: 0.9, 9: 1.0, 10: 1.0}
_ODD_CARD = 1.6  # minus the logarithm of how much less likely a hand is for each card that it should have played


@cache
def lowest_games(step: int) -> tuple[Contract, ...]:
    """For each trump, the lowest contract at or above a step of the ladder."""
    lowest = {game.trump: game for game in reversed(GAMES) if Bid(game).step >= step}
    return tuple(lowest[trump] for trump in TRUMPS if trump in lowest)


def margin(hand: int, leads: bool, step: int) -> float:
    """By how many tricks ten cards exceed what a sound player needs to bid that far."""
    tricks = estimator(leads).tricks
    return max((tricks(hand, game.trump) + _HOPE[game.level] - game.level for game in lowest_games(step)), default=-9)


def whist_chance(hand: int, contract: Contract) -> float:
    return exp(_log_chance((defence_tricks(hand, contract.trump) - _WHIST_COUNT[contract.level]) / 0.35))


def _log_chance(lean: float) -> float:
    return -log(1 + exp(-lean))


class Evidence:
    """`weight` is the logarithm of a layout's likelihood. Nothing is ruled out: people bid and discard as they like."""

    def __init__(self, view: View, knowledge: Knowledge) -> None:
        board = self._board = view.board
        order = board.terms.order
        self._played, self._talon = knowledge.played, to_bits(view.talon)
        self._declarer = None if board.declarer is None else order.index(board.declarer)
        self._odd = [0, 0, 0]
        if board.play:
            self._read_play(board.play)
        self._bids, self._passes = self._read_auction()
        self._closed = [place for place in range(3) if knowledge.room[place] and order[place] != board.terms.dummy]
        self._hand_weight: Callable[[int, int, int], float] = cache(self._weigh_hand)

    def weight(self, piles: Piles) -> float:
        total = 0.0
        for place in self._closed:
            total += self._hand_weight(place, piles[place], piles[ASIDE] if place == self._declarer else 0)
        return total

    def _read_auction(self) -> tuple[dict[int, Bid], dict[int, int]]:
        """Each seat's highest bid, and the step that it would not bid; dark calls say nothing."""
        terms, bids, passes = self._board.terms, {}, {}
        standing, lowest = None, terms.lowest_level
        for seat, call in self._board.auction.calls:
            standing = call.bid or standing
            if call.dark and call.verb is Verb.PASS:
                lowest = max(lowest, 6 + terms.dark_doublings)
            elif call.verb is Verb.PASS:
                passes[seat] = standing.step + 1 if standing else Bid(Contract(lowest, Suit.SPADES)).step
            elif standing and not call.dark:
                bids[seat] = standing
        return bids, passes

    def _read_play(self, play: Play) -> None:
        """Mark the cards that a player would have preferred to the one he played, had he held them."""
        board = self._board
        ducking = board.allpass or board.misere
        for trick in (*play.done, play.trick):
            best = trick.talon if play.talon_owner is not None else None
            holder = None
            for turn, (seat, card) in enumerate(trick.plays, 1):
                last, odd = turn == len(play.order), 0
                wins = best is None or beats(card, best, play.trump)
                if ducking and (board.allpass or seat == board.declarer):
                    if card.suit is not trick.led:
                        odd = above(card)
                    elif best is not None:
                        odd = below(best) | above(card) * last if wins else above(card) & below(best)
                elif not ducking and best is not None:
                    if not wins:
                        against = board.declarer in (seat, holder)
                        odd = below(card) | above(best) * (last and against and card >> 3 == best >> 3)
                    elif last:
                        odd = below(card) & (above(best) if card >> 3 == best >> 3 else -1)
                # A card that touches the one played would have done the same.
                self._odd[board.terms.order.index(seat)] |= odd & ~(5 << card >> 1)
                if wins:
                    best, holder = card, seat

    def _weigh_hand(self, place: int, cards: int, discard: int) -> float:
        board, seat = self._board, self._board.terms.order[place]
        weight = -_ODD_CARD * (cards & self._odd[place]).bit_count()
        hand = dealt = cards | self._played[place]
        if place == self._declarer and board.contract and board.phase is not Phase.DECLARE:
            weight += self._weigh_contract(hand, discard, place == 0, board.contract)
            dealt = (hand | discard) & ~self._talon if self._talon else hand
        elif board.whisting and not board.whisting.compulsory and (call := board.whisting.calls[seat]):
            chance = whist_chance(hand, board.whisting.contract)
            weight += log(0.05 + (chance if call is Verb.WHIST else 1 - chance))
        if bid := self._bids.get(seat):
            if not bid.contract.misere:
                weight += _log_chance(margin(dealt, place == 0, bid.step) / 0.25)
            elif board.phase is Phase.AUCTION or place != self._declarer:
                weight -= 4 * max(0, misere_risk(dealt) - 1)
        if seat in self._passes:
            weight += _log_chance(-margin(dealt, place == 0, self._passes[seat]) / 0.25)
        return weight

    def _weigh_contract(self, hand: int, discard: int, leads: bool, contract: Contract) -> float:
        auction = self._board.auction
        chose = self._board.talon_taken
        if contract.misere:
            least = misere_discards(hand | discard)[0][0] if chose else 0
            return -2.5 * (misere_risk(hand) - least) * (chose or not auction.dark)
        tricks = estimator(leads).tricks(hand, contract.trump)
        weight = _log_chance((contract.level + 1.2 - tricks) / 0.2) if contract.level < 10 else 0
        assert auction.standing
        if contract not in lowest_games(auction.standing.step):
            weight += _log_chance((tricks - contract.level + 0.1) / 0.15)
        elif not auction.dark:
            weight += _log_chance((tricks - contract.level + 1) / 0.3)
        if chose:
            options = estimator(leads).discards(hand | discard, contract.trump)
            weight -= max(0, options[0][0] - tricks) / 0.12
            for card in members(discard):
                weight -= 0.7 * (hand & below(card)).bit_count() + 4 * (card >> 3 == contract.trump)
        return weight
