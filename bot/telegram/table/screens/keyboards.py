"""The buttons with which a player makes his move.

A keyboard stands on the bottom of the chat, so a button keeps its place if the rows below it do. Suits keep their
columns and calls their places, and what is not on offer leaves a dot.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.display import terms
from bot.display.card_buttons import NOTHING, discard_rows, play_rows
from bot.display.i18n import _
from bot.display.labels import DARK, move_label
from bot.tables.commands import MakeMove
from bot.tables.view import DealView, TableView
from bot.telegram.page import Button, Row, Style
from bot.telegram.table import button_data
from bot.telegram.table.button_data import ChatAction, OpenMenu
from engine.cards import SUITS, Cards
from engine.contracts import Bid
from engine.deal.board import Phase
from engine.moves import CLOSED, CONCEDE, DECLINE, HALF, INVITE, OPEN, PASS, SHARE, WHIST, Move, Verb

_NEAREST_LEVELS = 2


@dataclass(frozen=True)
class Keyboard:
    view: TableView
    deal: DealView
    open_menu: str
    marks: Cards

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(command.move for command in self.view.allowed(MakeMove))

    @property
    def blind(self) -> bool:
        board = self.deal.cards.board
        return board.phase is Phase.AUCTION and self.view.seat in board.auction.blind

    @property
    def confirming(self) -> Move | None:
        asked = (*self.moves, *self.deal.cards.free_moves) if self.open_menu else ()
        return next((move for move in asked if self.open_menu == confirmation(move)), None)

    def button(self, text: str, move: Move, style: Style | None = None) -> Button:
        return button_data.button(self.view.id, text, MakeMove(self.deal.turn, move), style)

    def menu(self, text: str, name: str = "") -> Button:
        return button_data.button(self.view.id, text, OpenMenu(name))

    def inert(self, text: str = "·") -> Button:
        return button_data.button(self.view.id, text, ChatAction.NOTHING)

    def rows(self) -> list[Row]:
        phase = self.deal.cards.board.phase
        if phase is Phase.PLAY:
            return self._cards()
        decision = {Phase.AUCTION: self._auction, Phase.DISCARD: self._discard, Phase.DECLARE: self._declare}
        return decision.get(phase, self._whist)() if self.moves else []

    def _auction(self) -> list[Row]:
        if self.deal.cards.board.auction.invitation:
            return self._answer()
        calls = [move for move in self.moves if move.dark == self.blind]
        miseres = [self._asking(call) for call in calls if call == INVITE or (call.bid and call.bid.contract.misere)]
        ladder = self._ladder(call for call in calls if call.bid and not call.bid.contract.misere)
        words = {call.verb: call for call in (PASS, *calls)}
        folded = len(ladder) > _NEAREST_LEVELS and self.open_menu != "bids"
        row = [
            self.button(self._label(words[Verb.PASS]), words[Verb.PASS], "primary"),
            self.button(self._label(words[Verb.HOLD]), words[Verb.HOLD], "primary")
            if Verb.HOLD in words
            else self.inert(),
            miseres[0] if miseres else self.inert(),
            self.menu(_("Higher…"), "bids") if folded else self.inert(),
        ]
        return [*([misere] for misere in miseres[1:]), *(ladder[:_NEAREST_LEVELS] if folded else ladder), row]

    def _answer(self) -> list[Row]:
        """The dealer's. A second tap on the look lands on the mark that it leaves."""
        peek = next((move for move in self.moves if move.verb is Verb.PEEK), None)
        look = self.button(self._label(peek), peek, "primary") if peek else self.inert("✓")
        share = self._asking(SHARE) if SHARE in self.moves else self.inert()
        return [[look], [self.button(self._label(DECLINE), DECLINE, "primary"), share]]

    def _asking(self, move: Move) -> Button:
        return self.menu(self._label(move), confirmation(move))

    def _discard(self) -> list[Row]:
        hand = self.deal.cards.hands[self.view.seat or 0] or ()
        return [*self._concede(), *discard_rows(hand, self.marks, self._card_button)]

    def _declare(self) -> list[Row]:
        discard = self.deal.cards.discard
        # Holds the place of the button that made the discard, against a second tap on it.
        done = [[self.inert("✓ " + _("Discard: {cards}").format(cards=terms.card_names(discard)))]] if discard else []
        return [*self._concede(), *self._ladder(move for move in self.moves if move.contract), *done]

    def _ladder(self, games: Iterable[Move]) -> list[Row]:
        levels: dict[tuple[int, bool], list[Button]] = {}
        for move in games:
            bid = Bid(move.contract) if move.contract else move.bid
            assert bid
            row = levels.setdefault((bid.contract.level, bid.no_talon), [self.inert()] * (len(SUITS) + 1))
            label = terms.contract_name(bid.contract)
            label = (_("{bid} n/t").format(bid=label) if bid.no_talon else label) + DARK * move.dark
            column = len(SUITS) if bid.contract.trump is None else bid.contract.trump
            row[column] = self.button(label, move, "primary" if move.contract else None)
        return list(levels.values())

    def _concede(self) -> list[Row]:
        return [[self._asking(CONCEDE)]] if CONCEDE in self.moves else []

    def _whist(self) -> list[Row]:
        whisting = self.deal.cards.board.whisting
        assert whisting

        def call(move: Move) -> Button:
            return self.button(self._label(move), move, "primary") if move in self.moves else self.inert()

        if whisting.choosing:
            return [[call(CLOSED), call(OPEN)], [self.inert(), call(HALF), self.inert("✓ " + self._label(WHIST))]]
        peeks = ([self.button(self._label(move), move)] for move in self.moves if move.verb is Verb.PEEK)
        return [*peeks, [call(PASS), call(HALF), call(WHIST)]]

    def _label(self, move: Move) -> str:
        return move_label(self.view, self.deal.cards.board, move)

    def _cards(self) -> list[Row]:
        cards, board = self.deal.cards, self.deal.cards.board
        owner = board.turn if cards.legal_moves else self.view.seat
        held = None if owner is None else cards.hands[owner]
        if owner is None or not held:
            return []
        two_hands = any(board.controller(seat) == self.view.seat != seat for seat in board.terms.order)
        legal = {move.cards[0] for move in self.moves}
        return play_rows(self.deal.dealt[owner] or (), held, legal, self._card_button, every_suit=two_hands)

    def _card_button(self, text: str, words: str, style: Style | None) -> Button:
        # A button that makes no move needs no token, and so stays the same from turn to turn.
        token = "" if words == NOTHING or words.startswith("why") else self.deal.turn
        return button_data.worded_button(self.view.id, text, token, words, style)


def confirmation(move: Move) -> str:
    """The menu that asks twice. Its name must not end in the move, as only the button that makes it does."""
    return f"ask {move}?"
