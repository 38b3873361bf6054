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
from bot.display.text import length, lines, paragraphs
from bot.tables.board_model import BoardResult, FixedBoard
from engine.contracts import Contract

TABLES_A_PAGE = 4  # with more, the text would not fit a picture's caption
STAND_IN = "*"
_LONGEST_BRIEF = 4000  # UTF-16 units


class TablePlay(NamedTuple):
    number: int  # the table's, for its heading; 0 for none
    names: Sequence[str]  # plain, by seat
    result: BoardResult


def board_screen(
    title: str, board: FixedBoard, plays: Sequence[TablePlay], shown: Sequence[int], rows: Sequence[Sequence[Choice]]
) -> Screen:
    """The means are of all `plays`. Those at the places `shown`, `TABLES_A_PAGE` at most, are written out."""
    scores, seats = board_scores([play.result for play in plays]), board_seats(board)
    text = [
        _means(plays, seats),
        *(_table(plays[place], scores[place], seats) for place in shown),
        "<i>" + _("Whists at the table → less the seat's mean.") + "</i>",
    ]
    return Screen(title, paragraphs(text), rows, board_picture(board))


def boards_in_brief(boards: Sequence[tuple[FixedBoard, Sequence[TablePlay]]]) -> str:
    """HTML for one message: each board's cards, folded, and a line for each table. Names are left out if need be."""

    def written(named: bool) -> str:
        key = stand_in_key() if any(play.result.stand_ins for _board, plays in boards for play in plays) else None
        return lines(*(_brief(number, *each, named) for number, each in enumerate(boards, 1)), key)

    return text if length(text := written(True)) <= _LONGEST_BRIEF else written(False)


def stand_in_key() -> str:
    return f"<i>{STAND_IN} " + _("A stand-in played: such a deal scores 0 at most.") + "</i>"


def _brief(number: int, board: FixedBoard, plays: Sequence[TablePlay], named: bool) -> str:
    seats, layout = board_seats(board), board.layout

    def line(play: TablePlay) -> str:
        def part(seat: int) -> str:
            name = as_html(shortened(play.names[seat])) if named else seats[seat][0]
            game = f" ({outcome_text(play.result, seats)})" if seat == play.result.declarer else ""
            return f"{name}{STAND_IN * (seat in play.result.stand_ins)}{game} {tenths(play.result.whists[seat])}"

        allpass = [_("all-pass")] if play.result.declarer is None else []
        return f"{play.number}. " + " · ".join((*allpass, *map(part, seats)))

    text = lines(
        *(f"{name}: {terms.hand(layout.hands[seat])}" for seat, name in seats.items()),
        _("Talon: {cards}").format(cards=terms.card_names(layout.talon)),
        *map(line, plays),
        _means(plays, seats),
    )
    return f"<b>{_('Deal {number}').format(number=number)}</b>\n<blockquote expandable>{text}</blockquote>"


def _means(plays: Sequence[TablePlay], seats: dict[int, str]) -> str:
    means = seat_means([play.result for play in plays])
    return _("Mean whists: {means}").format(
        means=" · ".join(f"{name} {tenths(means[seat])}" for seat, name in seats.items())
    )


def board_seats(board: FixedBoard) -> dict[int, str]:
    """West, who is the first hand, then East and South."""
    return {(board.dealer + step) % len(board.hands): name for step, name in enumerate(problems.seat_names(), 1)}


def _table(play: TablePlay, scores: Sequence[Fraction], seats: dict[int, str]) -> str:
    result = play.result

    def line(seat: int) -> str:
        call = result.calls[seat] if result.calls else None
        notes = [*([terms.verb_name(call)] if call else []), *([_("stand-in")] if seat in result.stand_ins else [])]
        who = ", ".join((as_html(shortened(play.names[seat])), *notes))
        return f"{seats[seat][0]} {who}: {tenths(result.whists[seat])} → <b>{tenths(scores[seat])}</b>"

    table = _("Table {number}").format(number=play.number) + " · " if play.number else ""
    declarer = "" if result.declarer is None else as_html(shortened(play.names[result.declarer])) + " "
    return lines(f"<b>{table}{declarer}{outcome_text(result, seats)}</b>", *map(line, seats))


def outcome_text(result: BoardResult, seats: dict[int, str]) -> str:
    if result.declarer is None:
        return f"{_('all-pass')} {'–'.join(str(result.tricks[seat]) for seat in seats) if result.tricks else ''}"
    contract = Contract.parse(result.contract)
    name = terms.contract_name(contract)
    if result.conceded:
        return _("{contract} conceded, down three").format(contract=name)
    if not result.tricks:
        return _("{contract} without play").format(contract=name)
    return f"{name} {terms.verdict(contract, result.tricks[result.declarer])}"


def board_picture(board: FixedBoard) -> LayoutPicture:
    layout = board.layout
    west, east, south = (
        Hand(name, name, layout.hands[seat], "" if place else _("first hand"))
        for place, (seat, name) in enumerate(board_seats(board).items())
    )
    return LayoutPicture((west, east, south), terms.ranks(), talon=Pile(_("Talon"), layout.talon))
