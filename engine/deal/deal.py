"""A deal: whose turn it is, the legal moves, and what a move leads to."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from random import Random

from engine.cards import Cards
from engine.contracts import GAMES, Bid, Contract
from engine.deal.auction import Auction
from engine.deal.board import Board, Phase
from engine.deal.layout import Layout
from engine.deal.offers import possible_results
from engine.deal.play import Play, Trick
from engine.deal.view import View
from engine.deal.whisting import Whisting
from engine.errors import IllegalMoveError, Rule
from engine.moves import CONCEDE, OUT_OF_TURN, Move, Verb
from engine.rules import Rules
from engine.score.entries import Outcome
from engine.score.series import Series
from engine.terms import Terms


@dataclass(frozen=True)
class Deal:
    """Immutable: `after` returns the deal that a move leads to."""

    layout: Layout
    board: Board
    hands: tuple[Cards, ...]
    discard: Cards = ()
    moves: tuple[Move, ...] = ()

    @staticmethod
    def start(terms: Terms, layout: Layout) -> "Deal":
        hands = tuple(tuple(sorted(hand)) for hand in layout.hands)
        deal = Deal(layout, Board(terms, Phase.AUCTION, Auction.start(terms)), hands)
        return deal._play_begins() if terms.compulsory else deal

    @staticmethod
    def shuffled(rules: Rules, random: Random, players: int = 3, dealer: int = 0) -> "Deal":
        """A game's first deal."""
        if players not in (2, 3, 4) or dealer not in range(players):
            raise ValueError("there are two to four players, and the dealer is one of them")
        terms = Series.start(players, dealer).terms(rules)
        return Deal.start(terms, Layout.shuffled(terms, random))

    @property
    def over(self) -> bool:
        return self.board.phase is Phase.OVER

    @property
    def actor(self) -> int | None:
        """The player who makes the next move."""
        return self.board.actor

    @property
    def outcome(self) -> Outcome:
        assert self.over
        return self.board.outcome(self.board.tricks, self.layout.talon)

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        return tuple(move for move in self._candidates() if not self.refusal(move))

    @property
    def forced_move(self) -> Move | None:
        """The only legal move, where everyone can see that it is the only one."""
        board = self.board
        if board.play and board.play.left > 1 and board.turn not in board.open_hands:
            return None
        return self.legal_moves[0] if len(self.legal_moves) == 1 else None

    def refusal(self, move: Move) -> Rule | None:
        """The rule that a move would break. It may betray the hand on turn, so tell it to `actor` alone."""
        board = self.board
        if board.turn is None:
            return Rule.DEAL_OVER
        if move.verb in OUT_OF_TURN:
            return None if self._may_out_of_turn(move) else Rule.WRONG_PHASE
        if board.play:
            is_card = move.verb is Verb.PLAY
            return board.play.refusal(self.hands[board.turn], move.cards[0]) if is_card else Rule.WRONG_PHASE
        if board.whisting:
            return board.whisting.refusal(move)
        if board.phase is Phase.AUCTION:
            return board.auction.refusal(move)
        if move == CONCEDE:
            return None if board.terms.rules.concession and not board.misere else Rule.NOT_IN_RULES
        if board.phase is Phase.DISCARD and move.verb is Verb.DISCARD:
            return None if len(set(move.cards) & set(self.hands[board.turn])) == 2 else Rule.NOT_HELD
        if board.phase is Phase.DECLARE and move.contract:
            high_enough = not move.contract.misere and Bid(move.contract).step >= Bid(self._winning_bid).step
            return None if high_enough else Rule.CONTRACT_LOW
        return Rule.WRONG_PHASE

    def after(self, *moves: Move | str) -> "Deal":
        deal = self
        for written in moves:
            move = Move.parse(written) if isinstance(written, str) else written
            if rule := deal.refusal(move):
                raise IllegalMoveError(rule)
            deal = deal._apply(move)
        return deal

    def agreed(self, tricks: tuple[int, ...]) -> "Deal":
        """Cut play short, with these as each player's final tricks."""
        if tricks not in possible_results(self.board):
            raise IllegalMoveError(Rule.RESULT)
        return self._with(phase=Phase.OVER, agreed=tricks)

    def view(self, seat: int | None) -> View:
        """What a player, or with None the public, may know."""
        board, declarer = self.board, self.board.declarer
        hands = tuple(hand if board.sees(seat, owner) else None for owner, hand in enumerate(self.hands))
        talon: Cards = ()
        misere_cards: Cards = ()
        misere_discard: Cards = ()
        discard: Cards = ()
        if declarer is not None and board.talon_taken:
            if seat == declarer or not board.auction.dark:
                talon = self.layout.talon
            if board.misere and not board.auction.dark:
                voids = board.play.shown_out(declarer) if board.play else ()
                unplayed = sorted(self.hands[declarer] + self.discard)
                misere_cards = tuple(card for card in unplayed if card.suit not in voids)
                misere_discard = tuple(card for card in unplayed if card.suit in voids)
            if seat == declarer:
                discard = self.discard
        elif board.play and self._talon_leads:
            talon = self.layout.talon[: len(board.play.done) + 1]
        legal = self.legal_moves if seat is not None and seat == self.actor else ()
        free = tuple(filter(self._may_out_of_turn, (Move(verb, seat=seat) for verb in (Verb.LOOK, Verb.HANDOVER))))
        return View(seat, board, hands, talon, discard, misere_cards, misere_discard, legal, free)

    def _candidates(self) -> tuple[Move, ...]:
        board = self.board
        if board.turn is None:
            return ()
        if board.play:
            return tuple(map(Move.play, self.hands[board.turn]))
        if board.whisting:
            return board.whisting.candidates
        if board.phase is Phase.AUCTION:
            return board.auction.candidates
        if board.phase is Phase.DISCARD:
            return (*(Move.discard(*pair) for pair in combinations(self.hands[board.turn], 2)), CONCEDE)
        return (*(Move(Verb.DECLARE, contract=game) for game in GAMES), CONCEDE)

    def _may_out_of_turn(self, move: Move) -> bool:
        board = self.board
        if move.verb is Verb.LOOK:
            return board.phase is Phase.AUCTION and move.seat in board.auction.blind
        if board.phase is not Phase.PLAY:
            return False
        if move.verb is Verb.SHOW:
            return move.seat in board.terms.order and move.seat not in board.open_hands
        if board.declarer is None or board.whisting or not board.defence_plays_open or board.handed_over is not None:
            return False
        return board.terms.players > 2 and move.seat in board.terms.defenders(board.declarer)

    @property
    def _winning_bid(self) -> Contract:
        assert self.board.auction.standing
        return self.board.auction.standing.contract

    @property
    def _talon_leads(self) -> Cards:
        return self.layout.talon if self.board.allpass and self.board.terms.talon_leads else ()

    def _with(self, **changes: object) -> "Deal":
        board = replace(self.board, **changes)  # type: ignore[arg-type]
        return Deal(self.layout, board, self.hands, self.discard, self.moves)

    def _apply(self, move: Move) -> "Deal":
        board, turn = self.board, self.board.turn
        hands = self.hands
        if move.cards:
            hands = tuple(
                tuple(card for card in hand if card not in move.cards) if seat == turn else hand
                for seat, hand in enumerate(hands)
            )
        discard = move.cards if move.verb is Verb.DISCARD else self.discard
        deal = Deal(self.layout, board, hands, discard, (*self.moves, move))
        if move.verb is Verb.LOOK:
            return deal._with(auction=replace(board.auction, blind=board.auction.blind - {move.seat}))
        if move.verb is Verb.SHOW:
            return deal._with(shown=board.shown | {move.seat})
        if move.verb is Verb.HANDOVER:
            return deal._with(handed_over=move.seat)
        if board.play:
            play = board.play.after(move.cards[0], self._talon_leads)
            return deal._with(play=play, phase=Phase.PLAY if play.left else Phase.OVER)
        if board.whisting:
            return deal._after_whist_call(board.whisting.after(move))
        if board.phase is Phase.AUCTION:
            return deal._after_call(board.auction.after(move))
        if move == CONCEDE:
            return deal._with(phase=Phase.OVER, contract=self._winning_bid, conceded=True)
        return deal._declared(move.contract) if move.contract else deal._ready_to_declare()

    def _after_call(self, auction: Auction) -> "Deal":
        deal = self._with(auction=auction)
        if auction.turn is not None:
            return deal
        if not auction.standing:
            return deal._play_begins()
        contract = auction.standing.contract
        deal = deal._with(phase=Phase.DISCARD, contract=contract if contract.misere else None)
        if auction.standing.no_talon:
            return deal._ready_to_declare()
        hands = tuple(
            tuple(sorted(hand + self.layout.talon)) if seat == auction.holder else hand
            for seat, hand in enumerate(self.hands)
        )
        return replace(deal, hands=hands)

    def _ready_to_declare(self) -> "Deal":
        return self._play_begins() if self.board.misere else self._with(phase=Phase.DECLARE)

    def _declared(self, contract: Contract) -> "Deal":
        board = self.board
        if board.terms.checked(contract):
            return self._with(contract=contract)._play_begins()
        assert board.declarer is not None
        whisting = Whisting.start(
            board.terms, board.declarer, contract, board.auction.dark, board.auction.dealer_looked
        )
        return self._with(phase=Phase.WHIST, contract=contract, whisting=whisting)

    def _after_whist_call(self, whisting: Whisting) -> "Deal":
        deal = self._with(whisting=whisting)
        if whisting.turn is not None:
            return deal
        return deal._play_begins() if whisting.whisters else deal._with(phase=Phase.OVER)

    def _play_begins(self) -> "Deal":
        terms, contract = self.board.terms, self.board.contract
        order = terms.order if contract else terms.bidders
        turned = self.layout.talon[0] if not contract and terms.talon_leads else None
        trump = contract.trump if contract else None
        play = Play(order, trump, terms.sitting_out, (0,) * terms.seats, Trick(order[0], turned))
        return self._with(phase=Phase.PLAY, play=play)
