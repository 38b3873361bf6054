"""How a day's deals were played. Whoever shows these has made sure that their reader has no more to play of them."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.club.board_scores import against_mean
from bot.club.daily.model import SEAT, Day
from bot.dialogs.board_across import board_picture, board_seats, outcome_text
from bot.dialogs.daily.standings import scoring, total
from bot.dialogs.frame import Choice, Screen
from bot.display import terms
from bot.display.boards import tenths
from bot.display.i18n import _
from bot.display.names import as_html
from bot.display.text import lines, paragraphs
from bot.tables.board_model import BoardResult
from engine.deal.play import Trick
from engine.deal.view import View

_RIVALS_A_PAGE, _COMMONEST = 6, 4  # with more, the text would not fit a picture's caption


class Rival(NamedTuple):
    name: str  # plain
    table: str
    results: Sequence[BoardResult]


def own_results(day: Day, results: Sequence[BoardResult]) -> str:
    means = day.means()
    deals = (
        f"{number}. {_ending(result, board_seats(board))} ({_('mean {mean}').format(mean=tenths(mean))})"
        f" → <b>{tenths(against_mean(result, SEAT, mean))}</b>"
        for number, (board, result, mean) in enumerate(zip(day.boards, results, means, strict=True), 1)
    )
    heading = "<b>" + _("Your score: {score}").format(score=tenths(total(means, results))) + "</b>"
    return paragraphs([lines(heading, *deals), scoring(day)])


def deal_screen(when: date, day: Day, index: int, rivals: Sequence[Rival], start: int) -> Screen:
    board, mean, address = day.boards[index], day.means()[index], f"daily_{when}"
    seats = board_seats(board)
    shown = sorted(rivals, key=lambda each: -each.results[index].whists[SEAT])[start : start + _RIVALS_A_PAGE]
    endings: Counter[str] = Counter()
    for each in day.endings[index]:
        endings[_ending(each.result, seats)] += each.tables
    commonest = (f"{count} × {ending}" for ending, count in endings.most_common(_COMMONEST))
    text = [
        _("Everyone plays {seat}. Mean whists: {mean}").format(seat=seats[SEAT], mean=tenths(mean)),
        lines(*(f"<b>{as_html(each.name)}</b> · {_ending(each.results[index], seats)}" for each in shown)),
        lines("<b>" + _("Most often, at all tables") + "</b>", *commonest) if endings.total() > len(shown) else None,
        _("A name opens the deal move by move.") if shown else None,
    ]
    names = [Choice(each.name, go=f"{address}_moves_{index + 1}_{each.table}") for each in shown]
    following = start + _RIVALS_A_PAGE if start + _RIVALS_A_PAGE < len(rivals) else 0
    more = [Choice(_("Others ›"), go=f"{address}_deal_{index + 1}_{following}")] if len(rivals) > len(shown) else []
    rows = [names[:3], names[3:], more, deal_buttons(when, day), [Choice(_("‹ My result"), go=address, anew=True)]]
    title = _("Deal {number}").format(number=index + 1)
    return Screen(title, paragraphs(text), [row for row in rows if row], board_picture(board))


def deal_buttons(when: date, day: Day, anew: bool = False) -> list[Choice]:
    numbers = range(1, len(day.endings) + 1)
    return [Choice(_("Deal {number}").format(number=n), go=f"daily_{when}_deal_{n}", anew=anew) for n in numbers]


def moves_screen(when: date, day: Day, index: int, rival: Rival, seen: View) -> Screen:
    board, public = day.boards[index], seen.board
    seats = board_seats(board)
    calls = ", ".join(f"{seats[seat][0]} {terms.call_name(call)}" for seat, call in public.auction.calls)
    ending = rival.results[index]
    whists = ", ".join(
        f"{seats[seat][0]} {terms.verb_name(call)}" for seat, call in enumerate(ending.calls or ()) if call
    )
    tricks = [trick for trick in (*public.play.done, public.play.trick) if trick.plays] if public.play else []
    cut_short = _("The remaining tricks need no play.") if public.play and public.play.left else None
    text = [
        f"<b>{seats[SEAT]}: {as_html(rival.name)}</b>\n{_ending(ending, seats)}",
        lines(
            calls, whists, _("Discard: {cards}").format(cards=terms.card_names(seen.discard)) if seen.discard else None
        ),
        lines(*(f"{number}. {_trick(trick, seats)}" for number, trick in enumerate(tricks, 1)), cut_short),
    ]
    back = Choice("‹ " + (title := _("Deal {number}").format(number=index + 1)), go=f"daily_{when}_deal_{index + 1}")
    return Screen(title, paragraphs(text), [[back]], board_picture(board))


def _trick(trick: Trick, seats: dict[int, str]) -> str:
    """The leader's letter, and the cards in their order, the winner's in bold."""
    cards = (f"<b>{terms.card_name(c)}</b>" if seat == trick.winner else terms.card_name(c) for seat, c in trick.plays)
    turned = f"({terms.card_name(trick.talon)}) " if trick.talon else ""
    return f"{turned}{seats[trick.leader][0]}: {' '.join(cards)}"


def _ending(result: BoardResult, seats: dict[int, str]) -> str:
    """As the seat that everyone plays had it."""
    call = result.calls[SEAT] if result.calls else None
    defending = result.declarer not in (None, SEAT)
    game = (_("against {game}") if defending else "{game}").format(game=outcome_text(result, seats))
    if result.declarer is None and result.tricks:
        game = f"{_('all-pass')}, {terms.tricks(result.tricks[SEAT])}"
    notes = [*([terms.verb_name(call)] if call else []), *([_("stand-in")] if SEAT in result.stand_ins else [])]
    return ", ".join((game, *notes)) + f": {tenths(result.whists[SEAT])}"
