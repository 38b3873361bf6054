"""Setting a deal up to be played off the sheet. `Seating.open_practice` takes the result, and returns the table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.tables.commands import OpenPractice
from bot.tables.model import DEFAULT_LEVEL, Seat
from bot.tables.refusals import Why, require
from bot.tables.table import Practice
from engine.cards import write_cards
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.moves import Move
from engine.rules import MAX_TARGET, Rules
from engine.score.series import Series


def practice_deal(
    rules: Rules,
    series: Series,
    seats: Sequence[Seat],
    layout: Layout,
    moves: Iterable[Move | str],
    seat: int,
    *,
    back: str,
    open: bool = False,
    whists_in_game: int | None = None,
) -> OpenPractice:
    """The person takes `seat` after `moves`, and computers take the other `seats`, under their owners' names.

    `series` is as it stood before the deal, and `back` is a dialog's address. `whists_in_game`, what the deal was
    worth to that seat when it counted, is shown beside the new result.
    """
    deal = Deal.start(series.terms(rules), layout).after(*moves)
    require(not deal.over and seat in range(len(seats)), Why.STALE)
    # It is deal 1 of a game for nothing, whose pools no deal can close.
    rounds = rules.opening_rounds if deal.board.terms.compulsory else 0
    rules, series = rules.changed(stake=0, target=MAX_TARGET, opening_rounds=rounds), replace(series, deals=0)
    computers: list[Seat] = []
    namesakes: dict[int, int] = {}
    for other, owner in enumerate(seats):
        if other != seat:
            named = bool(owner.user) and all(owner.name != each.name for each in computers)
            computers.append(Seat(level=owner.level or DEFAULT_LEVEL, name=owner.name if named else ""))
            namesakes |= {owner.user: other} if owner.user and named else {}
    practice = Practice(
        series=series,
        hands=tuple(map(write_cards, layout.hands)),
        talon=write_cards(layout.talon),
        moves=tuple(map(str, deal.moves)),
        back=back,
        open=open,
        whists_in_game=whists_in_game,
        namesakes=namesakes,
    )
    return OpenPractice(rules, practice, tuple(computers), seat)
