"""One of a player's own decisions as a puzzle: he sees what he saw then, chooses, and is told how that compares.

An address names the deal and the move, then those still to be tried, and last what he has chosen: `k` and the
first card of a discard, or `c` and a move's place among the legal ones. So nothing is stored.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from bot.dialogs.frame import Caller, Choice, Dialog, Screen, read_number
from bot.dialogs.reviews.access import address, find_deal, own_seat, reviewer
from bot.dialogs.reviews.company import Company
from bot.dialogs.reviews.replay import replay_choice
from bot.display import findings, position, terms
from bot.display.advice import move_words
from bot.display.i18n import _
from bot.display.pictures import LayoutPicture, Pile
from bot.display.text import lines, paragraphs
from bot.study.reviews import FinishedDeal
from bot.tables.refusals import Why, require
from engine.cards import DECK, SUITS, Card
from engine.deal.board import Phase
from engine.deal.view import View
from engine.moves import Move, Verb
from engine.review.findings import positions
from engine.review.judging import Judgement, is_decision

_BIDS_OFFERED = 5  # of each kind, the cheapest


def retry_address(table_id: str, queue: Sequence[tuple[int, int]]) -> str:
    """For deals' numbers, each with the index of a move."""
    return f"retry_{table_id}_" + "-".join(f"{number}-{index}" for number, index in queue)


async def _show(caller: Caller, words: str) -> Screen:
    finished, details = await find_deal(caller, words)
    chosen = details.pop() if details and not details[-1].isdigit() else ""
    require(len(details) in (1, 3, 5) and all(map(str.isdigit, details)), Why.STALE)
    index, later = read_number(details[0], len(finished.deal.moves)), list(map(int, details[1:]))
    view = positions(finished.deal)[index].view(own_seat(caller, finished))
    require(is_decision(view, finished.deal.moves[index]), Why.STALE)
    puzzle = _SecondTry(finished, view, index, list(zip(later[::2], later[1::2], strict=True)))
    if chosen.startswith("c"):
        move = view.legal_moves[read_number(chosen[1:], len(view.legal_moves))]
        require(is_decision(view, move), Why.STALE)
        return puzzle.answer(await reviewer(caller).judge(view, move))
    return puzzle.question(DECK[read_number(chosen[1:], len(DECK))] if chosen else None)


RETRY = Dialog(_show)


@dataclass(frozen=True)
class _SecondTry:
    finished: FinishedDeal
    view: View
    index: int
    later: list[tuple[int, int]]

    @cached_property
    def _company(self) -> Company:
        return Company(self.finished, south=self.view.seat)

    def question(self, marked: Card | None) -> Screen:
        board, names = self.view.board, self._company.names
        hands = (f"{names[seat]}: {terms.hand(hand)}" for seat, hand in position.shown_hands(self.view).items())
        ask = _("Tap the card that you would play.") if board.play else _("What do you do?")
        if board.phase is Phase.DISCARD:
            ask = _("And the second card?") if marked else _("Discard two cards.")
        situation = lines(
            position.contract_lines(board, names), self._auction(), position.table_lines(self.view, names)
        )
        return Screen(
            self._title(),
            paragraphs([situation, f"<b>{ask}</b>", self._company.key()]),
            [*self._card_rows(marked), *self._call_rows()],
            self._picture([marked] if marked else ()),
            lines(*hands),
            in_layout=True,
            footnote=self._earlier_tricks(),
        )

    def answer(self, judgement: Judgement) -> Screen:
        price, then = findings.price(judgement), self.finished.deal.moves[self.index]
        if judgement.mistake:
            verdict = "❌ " + _("There is better: this loses {whists}").format(whists=terms.whists(price))
        else:
            verdict = "👌 " + _("Good enough: next to the best") if price > 0 else "✅ " + _("Right")
        at_the_table = _("At the table: {result}").format(result=findings.short_move(then))
        onward = Choice(_("The costliest"), go=f"costly_{self.finished.table.id}")
        if self.later:
            onward = Choice(_("Next") + " ›", go=retry_address(self.finished.table.id, self.later), style="primary")
        return Screen(
            self._title(),
            paragraphs([lines(f"<b>{verdict}</b>", findings.reasons(self.view, judgement)), at_the_table]),
            [
                [Choice(_("Try another move"), go=self._address()), onward],
                [
                    Choice("🔍 " + _("All cards"), go=address("review", self.finished, f"m{self.index}")),
                    replay_choice(self.finished, self.index),
                ],
            ],
            self._picture((judgement.best if price > 0 else judgement.made).move.cards),
        )

    def _title(self) -> str:
        return "🎯 " + self._company.title(findings.stage(self.view.board))

    def _address(self, *chosen: str) -> str:
        return "-".join(
            (retry_address(self.finished.table.id, [(self.finished.number, self.index), *self.later]), *chosen)
        )

    def _choosing(self, move: Move) -> str:
        return self._address(f"c{self.view.legal_moves.index(move)}")

    def _picture(self, marked: Iterable[Card]) -> LayoutPicture:
        view = self.view
        return self._company.picture(
            view.board,
            position.shown_hands(view),
            talon=view.talon if view.board.phase is Phase.WHIST else (),
            discard=None if view.board.play else Pile(_("Discard"), view.discard),
            marked=marked,
        )

    def _auction(self) -> str | None:
        board, names = self.view.board, self._company.names
        said = {seat: position.calls_of(board.auction, seat) for seat in board.terms.bidders}
        if board.allpass:
            return None
        if board.phase is Phase.AUCTION and not board.auction.standing:
            return _("An all-pass would cost {price} a trick.").format(price=position.allpass_price(board))
        return " · ".join(f"{names[seat]}: {', '.join(calls)}" for seat, calls in said.items() if calls)

    def _earlier_tricks(self) -> str:
        """He has seen them, but cannot be expected to remember them after the game."""
        done = self.view.board.play.done if self.view.board.play else ()
        listed = (terms.card_names(card for _seat, card in trick.plays) for trick in done)
        return _("Played: {tricks}").format(tricks=" · ".join(listed)) if len(done) > 1 else ""

    def _card_rows(self, marked: Card | None) -> list[list[Choice]]:
        legal = self.view.legal_moves
        cards = sorted({card for move in legal for card in move.cards}, reverse=True)
        require(not marked or (marked in cards and self.view.board.phase is Phase.DISCARD), Why.STALE)

        def choice(card: Card) -> Choice:
            name = terms.card_name(card)
            if card == marked:
                return Choice(f"✕ {name}", go=self._address(), card=card, style="danger")
            if self.view.board.phase is Phase.DISCARD and not marked:
                return Choice(name, go=self._address(f"k{int(card)}"), card=card, style="primary")
            move = Move.discard(marked, card) if marked else Move.play(card)
            return Choice(name, go=self._choosing(move), card=card, style="primary")

        return [row for suit in SUITS if (row := [choice(card) for card in cards if card.suit is suit])]

    def _call_rows(self) -> list[list[Choice]]:
        calls = [move for move in self.view.legal_moves if not move.cards and move.verb is not Verb.PEEK]
        rows = [list(alike)[:_BIDS_OFFERED] for _kind, alike in groupby(sorted(calls, key=_row_of), key=_row_of)]
        return [[Choice(move_words(move), go=self._choosing(move)) for move in row] for row in rows]


def _row_of(call: Move) -> int:
    """Contracts stand by their level and bids by their kind, below the plain calls."""
    if call.bid:
        return 1 + call.bid.contract.misere + 2 * call.bid.no_talon
    return call.contract.level if call.contract else 0
