"""The buttons with which a player makes his move."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.display import terms
from bot.display.i18n import _
from bot.display.names import plain_names
from bot.tables.commands import MakeFreeMove, MakeMove
from bot.tables.view import DealView, TableView
from bot.telegram.card_buttons import NOTHING, discard_rows, play_rows
from bot.telegram.page import Button, Row, Style, in_rows
from bot.telegram.table import button_data
from bot.telegram.table.button_data import OpenMenu
from engine.cards import Cards
from engine.deal.board import Phase
from engine.moves import CONCEDE, PASS, Move, Verb

_NEXT_BIDS = 5


@dataclass(frozen=True)
class Keyboard:
    view: TableView
    deal: DealView
    open_menu: str
    marks: Cards

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(command.move for command in self.view.allowed(MakeMove))

    def button(self, text: str, move: Move, style: Style | None = None) -> Button:
        return button_data.button(self.view.id, text, MakeMove(self.deal.turn, move), style)

    def menu(self, text: str, name: str = "") -> Button:
        return button_data.button(self.view.id, text, OpenMenu(name))

    def rows(self) -> list[Row]:
        phase = self.deal.cards.board.phase
        if phase is Phase.PLAY:
            return self._cards()
        look = [[self._look(free)] for free in self.view.allowed(MakeFreeMove) if free.move.verb is Verb.LOOK]
        if not self.moves:
            return list(look)
        if asked := self.confirming:
            label = _("Yes, concede") if asked == CONCEDE else _("Yes, {call}").format(call=terms.call_name(asked))
            return [[self.button(label, asked, "danger"), self.menu(_("No, back"))]]
        decision = {Phase.AUCTION: self._auction, Phase.DISCARD: self._discard, Phase.DECLARE: self._declare}
        return [*look, *decision.get(phase, self._whist)()]

    @property
    def confirming(self) -> Move | None:
        return next((move for move in self.moves if self.open_menu == _confirmation(move)), None)

    def _look(self, look: MakeFreeMove) -> Button:
        return button_data.button(self.view.id, _("Look at my cards"), look, "success")

    def _auction(self) -> list[Row]:
        blind = self.view.seat in self.deal.cards.board.auction.blind
        calls = [move for move in self.moves if move.dark == blind]
        if not any(call.verb is Verb.PASS for call in calls):
            calls.insert(0, PASS)
        miseres = [call for call in calls if call.bid and call.bid.contract.misere]
        games = [call for call in calls if call.bid and call not in miseres]
        words = [self.button(_label(call), call, "primary") for call in calls if not call.bid]
        words += [self.menu(_label(call), _confirmation(call)) for call in miseres]
        return [*self._ladder(games), *in_rows(words, 2 if blind or len(words) > 3 else 3)]

    def _declare(self) -> list[Row]:
        games = [move for move in self.moves if move.contract]
        return [*self._by_level(games), *self._concede()]

    def _ladder(self, games: list[Move]) -> list[Row]:
        if self.open_menu == "bids" or len(games) <= _NEXT_BIDS:
            return self._by_level(games)
        return [[*(self._game(move) for move in games[:_NEXT_BIDS]), self.menu("…", "bids")]]

    def _by_level(self, games: Sequence[Move]) -> list[Row]:
        levels: dict[tuple[int, bool], list[Button]] = {}
        for move in games:
            contract = move.bid.contract if move.bid else move.contract
            assert contract
            levels.setdefault((contract.level, bool(move.bid and move.bid.no_talon)), []).append(self._game(move))
        return list(levels.values())

    def _game(self, move: Move) -> Button:
        contract = move.bid.contract if move.bid else move.contract
        assert contract
        label = terms.contract_name(contract)
        if move.bid and move.bid.no_talon:
            label = _("{bid} n/t").format(bid=label)
        return self.button(label, move, "primary" if move.contract else None)

    def _concede(self) -> list[Row]:
        return [[self.menu(_("Concede, down three"), _confirmation(CONCEDE))]] if CONCEDE in self.moves else []

    def _discard(self) -> list[Row]:
        hand = self.deal.cards.hands[self.view.seat or 0] or ()
        return [*discard_rows(hand, self.marks, self._card_button), *self._concede()]

    def _whist(self) -> list[Row]:
        whisting, names = self.deal.cards.board.whisting, plain_names(self.view.seats)
        assert whisting
        returns = Verb.HALF in whisting.calls and self.view.seat != whisting.terms.sitting_out
        labels = {
            Verb.WHIST: _("Return the whist") if returns else terms.capital(terms.verb_name("whist")),
            Verb.OPEN: _("Play open"),
            Verb.CLOSED: _("Play closed"),
        }
        calls = [move for move in self.moves if move.seat is None]
        peeks = [(move, names[move.seat]) for move in self.moves if move.seat is not None]
        return [
            *([self.button(_("Look at the hand: {name}").format(name=name), move)] for move, name in peeks),
            [self.button(labels.get(call.verb) or _label(call), call, "primary") for call in calls],
        ]

    def _cards(self) -> list[Row]:
        cards = self.deal.cards
        owner = cards.board.turn if cards.legal_moves else self.view.seat
        held = None if owner is None else cards.hands[owner]
        if owner is None or not held:
            return []
        return play_rows(self.deal.dealt[owner] or (), held, {move.cards[0] for move in self.moves}, self._card_button)

    def _card_button(self, text: str, words: str, style: Style | None) -> Button:
        # A button that makes no move needs no token, and so stays the same from turn to turn.
        token = "" if words == NOTHING or words.startswith("why") else self.deal.turn
        return button_data.worded_button(self.view.id, text, token, words, style)


def _label(call: Move) -> str:
    return terms.capital(terms.call_name(call))


def _confirmation(move: Move) -> str:
    """The menu that asks twice. Its name must not end in the move, as only the button that makes it does."""
    return f"ask {move}?"
