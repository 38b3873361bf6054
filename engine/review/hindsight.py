"""What each decision of a finished deal cost with all cards open, in whists."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from engine.analysis.knowledge import Piles
from engine.analysis.opponent_model import lowest_games
from engine.analysis.outcome_values import bonus_talon, outcome_whists, tricks_by_player
from engine.cards import Cards, Suit, to_bits
from engine.contracts import MISERE, Bid, Contract
from engine.deal.board import Phase
from engine.deal.deal import Deal
from engine.deal.play import TRICKS
from engine.deal.whisting import Whisting
from engine.moves import CONCEDE, HALF, OPEN, PASS, WHIST, Move, Verb
from engine.players.bid_values import BidValues, allpass_whists
from engine.players.calls import bid_of, open_calls
from engine.players.cardplay import PlayValues
from engine.players.declaring import games_from
from engine.players.defending import first_share
from engine.review.open_play import OpenPlay
from engine.score.entries import Outcome
from engine.solver import best_discard, solve_bits


@dataclass(frozen=True, slots=True)
class Regret:
    better: tuple[Move, ...]  # all equally good
    whists: float
    tricks: int = 0  # that a card or a discard gave away


class Hindsight:
    """After the decision in question everyone sees all the cards, and calls and plays his best."""

    def __init__(self, deal: Deal, play: OpenPlay) -> None:
        self._deal, self._play, self._terms = deal, play, deal.board.terms
        self._lost = {lost.card: lost for lost in play.lost}
        self._results = outcome_whists(self._terms, deal.outcome)
        self.best_discard = cache(self._best_discard)

    def regret(self, before: Deal, move: Move) -> Regret | None:
        """None if no move was better."""
        if before.board.play:
            return self._card(before, move)
        if before.board.whisting:
            return self._whist_call(before, before.board.whisting, move)
        if before.board.phase is Phase.AUCTION:
            return self._call(before, move)
        return self._discard(before) if move.verb is Verb.DISCARD else self._contract(before, move)

    def can_make(self, seat: int, bid: Bid) -> Contract | None:
        """The highest contract that the bid allows and that this seat makes, with the best discard."""
        made = [
            MISERE if lowest.misere else Contract(tricks, lowest.trump)
            for lowest in _lowest(bid)
            if not lowest.undertricks(tricks := self.best_discard(seat, lowest.trump, lowest.misere, bid.no_talon)[1])
        ]
        return max(made, key=lambda contract: Bid(contract).step, default=None)

    def tricks_in(self, game: Contract) -> int:
        """The declarer's, with the discard that he made."""
        assert self._deal.board.declarer is not None
        place = self._terms.order.index(self._deal.board.declarer)
        return solve_bits(self._piles(self._play.hands), place, 0, game.trump, False)

    def _card(self, before: Deal, move: Move) -> Regret | None:
        lost, board, seat = self._lost.get(move.cards[0]), before.board, before.actor
        if not lost:
            return None
        assert seat is not None
        if board.allpass:
            by_tricks = allpass_whists(self._terms, seat, board.multiplier)
            taken = max(lost.cost, (self._deal.board.tricks or ())[seat])
            whists = by_tricks[taken - lost.cost] - by_tricks[taken]
        else:
            values, piles = PlayValues(before.view(seat)), self._piles(before.hands)
            by_card = {
                card: values.whists(piles, tricks, card) for card, tricks in values.tricks_by_card(piles).items()
            }
            whists = max(0.0, max(by_card[card] for card in lost.better) - by_card[lost.card])
        return Regret(tuple(map(Move.play, lost.better)), whists, lost.cost)

    def _whist_call(self, before: Deal, whisting: Whisting, move: Move) -> Regret | None:
        seat, hands = whisting.turn, before.hands
        assert seat is not None
        tricks = self._play.best[whisting.declarer]
        values = {call: self._called(whisting.after(call), hands, tricks)[seat] for call in _calls(whisting)}
        return self._worse(seat, values, values[move if move in values else OPEN])

    def _discard(self, before: Deal) -> Regret | None:
        """For the contract that he went on to play."""
        board, seat = self._deal.board, before.board.declarer
        assert board.contract and seat is not None
        if not board.play:
            return None
        discard, possible = self.best_discard(seat, board.contract.trump, board.misere, False)
        left = self._play.best[seat]
        if possible == left:
            return None
        best, made = (
            outcome_whists(self._terms, board.outcome(tricks_by_player(self._terms, seat, tricks, 0)))[seat]
            for tricks in (possible, left)
        )
        return Regret((Move.discard(*discard),), best - made, abs(possible - left))

    def _contract(self, before: Deal, move: Move) -> Regret | None:
        board, seat, bid = before.board, before.board.declarer, before.board.auction.standing
        assert seat is not None and bid
        hands, values = self._play.hands, {}
        for lowest in _lowest(bid):
            tricks = self.tricks_in(lowest)
            for game in games_from(lowest):
                if game.level <= tricks or game in (lowest, move.contract):
                    values[Move(Verb.DECLARE, contract=game)] = self._declared(
                        seat, game, hands, tricks, board.multiplier
                    )
        if CONCEDE in before.legal_moves:
            conceded = Outcome(seat, bid.contract, conceded=True, multiplier=board.multiplier)
            values[CONCEDE] = outcome_whists(self._terms, conceded)[seat]
        return self._worse(seat, values, values[move])

    def _call(self, before: Deal, move: Move) -> Regret | None:
        """A player's last call alone: a winning bid that no game justifies, or a pass with the best game."""
        seat, final = before.actor, self._deal.board.auction
        assert seat is not None
        if any(caller == seat for caller, _ in final.calls[len(before.board.auction.calls) + 1 :]):
            return None
        view = before.view(seat)
        call = next((call for call in open_calls(view) if call != PASS), PASS) if move == PASS else move
        if not (bid := bid_of(view, call)):
            return None
        game = self.can_make(seat, bid)
        if move == PASS:
            if not game or (final.standing and self._outbids(final.holder, final.standing, game)):
                return None
        elif game or seat != final.holder:
            return None
        dealt = self._deal.layout
        passing = BidValues(view).passing([((*self._piles(dealt.hands), to_bits(dealt.talon)), 1.0)]).whists
        values = {
            PASS: passing,
            call: max(self._bid_for(seat, each, bid) for each in ([game] if game else _lowest(bid))),
        }
        return self._worse(seat, values, values[move])

    def _outbids(self, rival: int | None, bid: Bid, game: Contract) -> bool:
        assert rival is not None
        return Bid(self.can_make(rival, bid) or bid.contract).step >= Bid(game).step

    def _worse(self, seat: int, values: dict[Move, float], made: float) -> Regret | None:
        """A call is not regretted for more than its player really came short of the best."""
        best = max(values, key=values.__getitem__)
        whists = values[best] - max(made, self._results[seat])
        return Regret((best,), whists) if whists > 0 else None

    def _best_discard(self, seat: int, trump: Suit | None, misere: bool, no_talon: bool) -> tuple[Cards, int]:
        layout, place = self._deal.layout, self._terms.order.index(seat)
        if no_talon:
            return (), solve_bits(self._piles(layout.hands), place, 0, trump, misere)
        first, second, third = (layout.hands[own] + layout.talon * (own == seat) for own in self._terms.order)
        return best_discard((first, second, third), place, 0, trump, misere)

    def _bid_for(self, seat: int, contract: Contract, bid: Bid) -> float:
        layout = self._deal.layout
        discard, tricks = self.best_discard(seat, contract.trump, contract.misere, bid.no_talon)
        hands = list(layout.hands)
        if discard:
            hands[seat] = tuple(card for card in hands[seat] + layout.talon if card not in discard)
        return self._declared(seat, contract, hands, tricks, self._terms.bombs[seat])

    def _declared(self, seat: int, contract: Contract, hands: Sequence[Cards], tricks: int, multiplier: int) -> float:
        terms = self._terms
        if contract.misere or terms.checked(contract):
            outcome = Outcome(seat, contract, None, tricks_by_player(terms, seat, tricks, 0), multiplier=multiplier)
            return outcome_whists(terms, outcome)[seat]
        whisting = Whisting.start(terms, seat, contract, False, self._deal.board.auction.dealer_looked)
        return self._called(whisting, hands, tricks, multiplier)[seat]

    def _called(
        self, whisting: Whisting, hands: Sequence[Cards], tricks: int, multiplier: int | None = None
    ) -> tuple[float, ...]:
        """Each player's whists when the calls are over. How two whisters share their tricks is an estimate."""
        terms, declarer, turn = self._terms, whisting.declarer, whisting.turn
        if turn is not None:
            endings = (self._called(whisting.after(call), hands, tricks, multiplier) for call in _calls(whisting))
            return max(endings, key=lambda whists: whists[turn])
        share = first_share(self._piles(hands), terms.order.index(declarer), whisting.contract.trump)
        taken = (
            tricks_by_player(terms, declarer, tricks, round(share * (TRICKS - tricks))) if whisting.whisters else None
        )
        factor, talon = multiplier or self._deal.board.multiplier, bonus_talon(terms, self._deal.outcome.talon)
        return outcome_whists(terms, Outcome(declarer, whisting.contract, whisting.calls, taken, False, factor, talon))

    def _piles(self, hands: Sequence[Cards]) -> Piles:
        return tuple(to_bits(hands[seat]) for seat in self._terms.order)


def _lowest(bid: Bid) -> tuple[Contract, ...]:
    return (MISERE,) if bid.contract.misere else lowest_games(Bid(bid.contract).step)


def _calls(whisting: Whisting) -> list[Move]:
    return [call for call in (PASS, OPEN, WHIST, HALF) if not whisting.refusal(call)]
