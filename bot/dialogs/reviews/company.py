"""A finished deal's players, named and placed, and the picture of any moment of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from bot.display import position, problems, terms
from bot.display.i18n import _
from bot.display.names import as_html, plain_names, shortened, with_dummy
from bot.display.picture_key import picture_key
from bot.display.pictures import Hand, LayoutPicture, Pile
from bot.study.reviews import FinishedDeal
from engine.cards import Card, Cards
from engine.deal.board import Board, Phase
from engine.deal.deal import Deal
from engine.deal.play import TRICKS, Trick


@dataclass(frozen=True)
class Company:
    finished: FinishedDeal
    south: int | None = None  # by default the declarer, as in the books

    @cached_property
    def plain_names(self) -> list[str]:
        return with_dummy(plain_names(self.finished.lineup.seats))

    @cached_property
    def short_names(self) -> list[str]:
        short = [shortened(name) for name in self.plain_names]
        return [f"{name}{seat + 1}" if short.count(name) > 1 else name for seat, name in enumerate(short)]

    @cached_property
    def names(self) -> list[str]:
        """HTML."""
        return list(map(as_html, self.short_names))

    @cached_property
    def order(self) -> tuple[int, ...]:
        """West, East and South."""
        board = self.finished.deal.board
        order = board.terms.order
        start = 1 + next(order.index(seat) for seat in (self.south, board.declarer, order[-1]) if seat in order)
        return order[start:] + order[:start]

    def title(self, subject: str) -> str:
        return f"{_('Deal {number}').format(number=self.finished.number)} · {subject}"

    def key(self) -> str:
        drawn, written = ([names[seat] for seat in self.order] for names in (self.plain_names, self.names))
        return picture_key(drawn, problems.seat_names(), written) or ""

    def picture(
        self,
        board: Board,
        hands: Mapping[int, Cards],
        *,
        talon: Cards = (),
        discard: Pile | None = None,
        trick: Trick | None = None,
        marked: Iterable[Card] = (),
    ) -> LayoutPicture:
        """A hand that is not given lies face down. Without a `trick`, whoever is on turn is lit."""
        played = [seat for seat, _card in board.play.played] if board.play else []
        west, east, south = (
            Hand(
                self.plain_names[seat],
                label,
                hands.get(seat, ()),
                _note(board, seat),
                0 if seat in hands else TRICKS - played.count(seat),
            )
            for seat, label in zip(self.order, problems.seat_names(), strict=True)
        )
        turn = None if trick or board.turn not in self.order else self.order.index(board.turn)
        trick = trick or (board.play.trick if board.play else None)
        return LayoutPicture(
            (west, east, south),
            terms.ranks(),
            talon=Pile(_("Talon"), (trick.talon,) if trick and trick.talon else talon),
            discard=discard,
            trick=tuple((self.order.index(seat), card) for seat, card in trick.plays) if trick else (),
            turn=turn,
            highlighted=frozenset(marked),
        )

    def open_picture(self, deal: Deal, marked: Iterable[Card] = (), trick: Trick | None = None) -> LayoutPicture:
        """With all cards face up."""
        board = deal.board
        return self.picture(
            board,
            dict(enumerate(deal.hands)),
            talon=deal.layout.talon if board.phase is Phase.AUCTION else (),
            discard=None if board.play else Pile(_("Discard"), deal.discard),
            trick=trick,
            marked=marked,
        )


def _note(board: Board, seat: int) -> str:
    calls = board.whisting.calls if board.whisting else ()
    if board.phase is Phase.AUCTION or (not board.contract and not board.allpass):
        role = ", ".join(position.calls_of(board.auction, seat)[-1:])
    elif board.contract and seat == board.declarer:
        role = terms.contract_name(board.contract)
    else:
        role = terms.verb_name(call) if seat < len(calls) and (call := calls[seat]) else ""
    if board.play and board.play.done:
        standing = terms.tricks(board.play.taken[seat]) if seat in board.play.order else ""
    else:
        standing = _("first hand") if seat == board.terms.order[0] else ""
    return " · ".join(filter(None, (role, standing)))
