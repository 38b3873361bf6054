"""The buttons with which a player makes his move."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.display import terms
from bot.display.i18n import _
from bot.display.names import plain_names
from bot.tables.view import DealView, TableView
from bot.telegram.page import Button, Row, Style, in_rows, table_button
from engine.cards import SUITS, Card, Cards
from engine.deal.board import Phase
from engine.moves import CONCEDE, PASS, Move, Verb

_NEXT_BIDS = 5


@dataclass(frozen=True)
class Keyboard:
    view: TableView
    deal: DealView

    @property
    def moves(self) -> tuple[Move, ...]:
        return () if self.deal.forced else self.deal.cards.legal_moves

    def button(self, text: str, action: Move | str, style: Style | None = None) -> Button:
        return table_button(self.view.id, text, str(action), self.deal.token, style)

    def menu(self, text: str, name: str = "") -> Button:
        return table_button(self.view.id, text, f"menu {name}".strip())

    def rows(self) -> list[Row]:
        phase = self.deal.cards.board.phase
        if phase is Phase.PLAY:
            return self._cards()
        look = [[self._look(move)] for move in self.deal.cards.free_moves if move.verb is Verb.LOOK]
        if not self.moves:
            return list(look)
        if asked := self.confirming:
            label = _("Yes, concede") if asked == CONCEDE else _("Yes, {call}").format(call=terms.call_name(asked))
            return [[self.button(label, asked, "danger"), self.menu(_("No, back"))]]
        decision = {Phase.AUCTION: self._auction, Phase.DISCARD: self._discard, Phase.DECLARE: self._declare}
        return [*look, *decision.get(phase, self._whist)()]

    @property
    def confirming(self) -> Move | None:
        return next((move for move in self.moves if self.view.menu == _confirmation(move)), None)

    def _look(self, move: Move) -> Button:
        return table_button(self.view.id, _("Look at my cards"), str(move), str(self.deal.number - 1), "success")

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
        if self.view.menu == "bids" or len(games) <= _NEXT_BIDS:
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
        picks, hand = self.deal.picks, self.deal.cards.hands[self.view.seat or 0] or ()

        def card_button(card: Card) -> Button:
            name = terms.card_name(card)
            if card in picks:
                return self.button(f"✕ {name}", f"unpick {card}", "danger")
            return self.button(name, f"pick {card}", "primary")

        if len(picks) == 2:
            confirm = self.button(
                _("Discard {cards}").format(cards=terms.card_names(picks)), Move.discard(*picks), "success"
            )
        else:
            # Holds the row's place, so that the cards do not move under a finger.
            confirm = table_button(self.view.id, _("Mark two cards"), "nothing")
        return [*([card_button(card) for card in suit] for suit in _by_suit(hand)), [confirm], *self._concede()]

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
        legal = {move.cards[0] for move in self.moves}

        def card_button(card: Card) -> Button:
            if card not in held:
                return table_button(self.view.id, "·", "nothing")
            if card in legal:
                return self.button(terms.card_name(card), Move.play(card), "primary")
            return table_button(self.view.id, terms.card_name(card), f"why {card}")

        return [[card_button(card) for card in suit] for suit in _by_suit(self.deal.dealt[owner] or ())]


def _by_suit(cards: Cards) -> list[list[Card]]:
    suits = ([card for card in sorted(cards, reverse=True) if card >> 3 == suit] for suit in SUITS)
    return [suit for suit in suits if suit]


def _label(call: Move) -> str:
    return terms.capital(terms.call_name(call))


def _confirmation(move: Move) -> str:
    """The menu that asks twice. Its name must not end in the move, as only the button that makes it does."""
    return f"ask {move}?"
