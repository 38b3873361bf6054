"""How well a layout explains what the others have said and played."""

from functools import cache
from math import log

from engine.analysis.bits import above, beats, below
from engine.analysis.declarer_model import DeclarerModel
from engine.analysis.hand_strength import misere_risk
from engine.analysis.knowledge import ASIDE, Knowledge, Piles
from engine.analysis.opponent_model import ODD_CARD, log_chance, margin, whist_chance
from engine.cards import Suit, to_bits
from engine.contracts import Bid, Contract
from engine.deal.play import Play
from engine.deal.view import View
from engine.moves import Verb


class Evidence:
    """Weights are logarithms of likelihoods. They rule nothing out: people bid and play as they like."""

    def __init__(self, view: View, knowledge: Knowledge) -> None:
        board = self._board = view.board
        order = board.terms.order
        self._played, self._talon = knowledge.played, to_bits(view.talon)
        self._odd = [0, 0, 0]
        if board.play:
            self._read_play(board.play)
        self._bids, self._passes = self._read_auction()
        self._closed = [place for place in range(3) if knowledge.room[place] and order[place] != board.terms.dummy]
        self.declarer_model: DeclarerModel | None = None
        if board.contract and board.declarer is not None and view.seat != board.declarer:
            place = order.index(board.declarer)
            self.declarer_model = DeclarerModel(board, place, knowledge, self._odd[place])
            self._closed = [other for other in self._closed if other != place]
        self._hand_weight = cache(self._weigh_hand)
        self._auction_weight = cache(self._weigh_auction)

    def weight(self, piles: Piles) -> float:
        """With nothing aside, the declarer's pile holds his discard too, and every likely one is counted."""
        total = 0.0
        for place in self._closed:
            total += self._hand_weight(place, piles[place])
        if model := self.declarer_model:
            cards, aside = piles[model.place], piles[ASIDE]
            total += model.weight(cards, aside) if aside else model.weight_with_any_discard(cards)
            if self._talon:
                cards = (cards | aside) & ~self._talon
            total += self._auction_weight(model.place, cards | self._played[model.place] & ~self._talon)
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

    def _weigh_hand(self, place: int, cards: int) -> float:
        whisting, hand = self._board.whisting, cards | self._played[place]
        weight = self._weigh_auction(place, hand) - ODD_CARD * (cards & self._odd[place]).bit_count()
        if whisting and not whisting.compulsory and (call := whisting.calls[self._board.terms.order[place]]):
            chance = whist_chance(hand, whisting.contract)
            weight += log(0.05 + (chance if call is Verb.WHIST else 1 - chance))
        return weight

    def _weigh_auction(self, place: int, dealt: int) -> float:
        seat, weight = self._board.terms.order[place], 0.0
        if bid := self._bids.get(seat):
            if bid.contract.misere:
                weight -= 4 * max(0, misere_risk(dealt) - 1.2)
            else:
                weight += log_chance(margin(dealt, place == 0, Bid(bid.contract).step) / 0.25)
        if seat in self._passes:
            weight += log_chance(-margin(dealt, place == 0, self._passes[seat]) / 0.3)
        return weight
