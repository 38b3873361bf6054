"""A deal in progress as a picture, from one viewer's view."""

from bot.display import pictures, position, terms
from bot.display.i18n import _
from bot.display.names import html_names, plain_names, with_dummy
from bot.display.picture_key import picture_key
from bot.display.text import paragraphs
from bot.tables.view import DealView, TableView


def position_picture(view: TableView, deal: DealView) -> bytes:
    """The viewer sits below, or else the declarer. Slow, so call it off the event loop."""
    cards, board = deal.cards, deal.cards.board
    names, hands, order = with_dummy(plain_names(view.seats)), position.shown_hands(cards), board.terms.order
    south = next(seat for seat in (view.seat, board.declarer, order[-1]) if seat is not None and seat in order)
    seats = [order[(order.index(south) + step) % 3] for step in (1, 2, 3)]

    def hand(seat: int) -> pictures.Hand:
        notes = [terms.tricks(board.play.taken[seat])] if board.play else []
        played = sum(player == seat for player, _card in board.play.played) if board.play else 0
        notes += [_("with the discard")] if seat == board.declarer and position.discard_among(cards) else []
        return pictures.Hand(
            names[seat], _label(seat), hands.get(seat, ()), ", ".join(notes), (10 - played) * (seat not in hands)
        )

    west, east, below = map(hand, seats)
    layout = pictures.LayoutPicture(
        hands=(west, east, below),
        ranks=terms.ranks(),
        title=position.contract_title(board, names),
        trick=tuple((seats.index(seat), card) for seat, card in board.play.trick.plays) if board.play else (),
        turn=seats.index(board.turn) if board.turn in seats else None,
    )
    return pictures.draw_layout(layout)


def position_caption(view: TableView, deal: DealView) -> str:
    """It stands alone where pictures are forbidden."""
    key = picture_key(plain_names(view.seats), [*map(_label, range(len(view.seats)))], html_names(view.seats))
    return paragraphs([position.hand_lines(view, deal.cards) or _("No cards lie open."), key])


def _label(seat: int) -> str:
    return _("Player {number}").format(number=seat + 1)
