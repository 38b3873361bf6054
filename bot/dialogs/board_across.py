"""One board across its tables. Whoever shows it has made sure that its reader has no more to play of it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.club.board_scores import board_scores, seat_means
from bot.dialogs.frame import Choice, Screen
from bot.display import problems, terms
from bot.display.boards import tenths
from bot.display.i18n import _
from bot.display.names import as_html, shortened
from bot.display.pictures import Hand, LayoutPicture, Pile
from bot.display.text import lines, paragraphs
from bot.tables.board_model import BoardResult, FixedBoard
from engine.contracts import Contract

TABLES_A_PAGE = 4  # with more, the text would not fit a picture's caption


class TablePlay(NamedTuple):
    number: int  # the table's, for its heading; 0 for none
    names: Sequence[str]  # plain, by seat
    result: BoardResult


def board_screen(
    title: str, board: FixedBoard, plays: Sequence[TablePlay], shown: Sequence[int], rows: Sequence[Sequence[Choice]]
) -> Screen:
    """The means are of all `plays`. Those at the places `shown`, `TABLES_A_PAGE` at most, are written out."""
    results, order = [play.result for play in plays], _order(board)
    scores, means = board_scores(results), seat_means(results)
    seats = dict(zip(order, problems.seat_names(), strict=True))
    mean = " · ".join(f"{seats[seat]} {tenths(means[seat])}" for seat in order)
    text = [
        _("Mean whists: {means}").format(means=mean),
        *(_table(plays[place], scores[place], seats) for place in shown),
        "<i>" + _("Whists at the table → less the seat's mean.") + "</i>",
    ]
    return Screen(title, paragraphs(text), rows, _picture(board))


def board_in_brief(board: FixedBoard, plays: Sequence[TablePlay]) -> str:
    """HTML: its cards, and a line for each table."""
    order, layout = _order(board), board.layout
    seats = dict(zip(order, problems.seat_names(), strict=True))
    hands = (f"{seats[seat]}: {terms.hand(layout.hands[seat])}" for seat in order)
    tables = (
        f"{play.number}. {_outcome(play, order)} · {' / '.join(tenths(play.result.whists[seat]) for seat in order)}"
        for play in plays
    )
    return lines(*hands, _("Talon: {cards}").format(cards=terms.card_names(layout.talon)), *tables)


def _order(board: FixedBoard) -> tuple[int, ...]:
    """West, who is the first hand, then East and South."""
    return tuple((board.dealer + step) % len(board.hands) for step in (1, 2, 3))


def _table(play: TablePlay, scores: Sequence[Fraction], seats: dict[int, str]) -> str:
    result = play.result

    def line(seat: int) -> str:
        call = result.calls[seat] if result.calls else None
        notes = [*([terms.verb_name(call)] if call else []), *([_("stand-in")] if seat in result.stand_ins else [])]
        who = ", ".join((as_html(shortened(play.names[seat])), *notes))
        return f"{seats[seat][0]} {who}: {tenths(result.whists[seat])} → <b>{tenths(scores[seat])}</b>"

    table = _("Table {number}").format(number=play.number) + " · " if play.number else ""
    return lines(f"<b>{table}{_outcome(play, tuple(seats))}</b>", *map(line, seats))


def _outcome(play: TablePlay, order: Sequence[int]) -> str:
    result = play.result
    if result.declarer is None:
        return f"{_('all-pass')} {'–'.join(str(result.tricks[seat]) for seat in order) if result.tricks else ''}"
    contract = Contract.parse(result.contract)
    name = terms.contract_name(contract)
    if result.conceded:
        game = _("{contract} conceded, down three").format(contract=name)
    elif result.tricks:
        game = f"{name} {terms.verdict(contract, result.tricks[result.declarer])}"
    else:
        game = _("{contract} without play").format(contract=name)
    return f"{as_html(shortened(play.names[result.declarer]))} {game}"


def _picture(board: FixedBoard) -> LayoutPicture:
    layout, order = board.layout, _order(board)
    west, east, south = (
        Hand(name, name, layout.hands[seat], _("first hand") if seat == order[0] else "")
        for seat, name in zip(order, problems.seat_names(), strict=True)
    )
    return LayoutPicture((west, east, south), terms.ranks(), talon=Pile(_("Talon"), layout.talon))
