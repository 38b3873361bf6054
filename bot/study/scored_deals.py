"""A filed deal put through the engine's scoring again, for the reasons behind its entries."""

from dataclasses import dataclass

from bot.store.documents import Documents
from bot.tables import archive
from bot.tables.table import FiledDeal, Table
from engine.deal.board import Board
from engine.deal.deal import Deal
from engine.errors import NotationError, RecordError
from engine.records.checks import replay_moves
from engine.rules import Rules
from engine.score.entries import Entry, Item, merged
from engine.score.fourth import without_seat
from engine.score.series import BombNews
from engine.score.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Reasons:
    board: Board  # as the deal ended; its terms have the target of that time
    items: tuple[Item, ...]  # they add up to the entries as written
    bombs: tuple[BombNews, ...]


@dataclass(frozen=True, slots=True)
class ScoredDeal:
    number: int
    entries: tuple[Entry, ...]
    reasons: Reasons | None  # None where today's rules would write something else: a filed deal's entries stand


def scored(rules: Rules, before: Sheet, filed: FiledDeal) -> ScoredDeal:
    entries, reasons = _entries(filed), None
    if deal := replayed(rules, filed):
        items = tuple(before.items(deal.board.terms, deal.outcome))
        if set(merged(item.entry for item in items)) == set(merged(entries)):
            reasons = Reasons(deal.board, items, filed.series.bomb_news(rules, deal.outcome))
    return ScoredDeal(filed.summary.number, entries, reasons)


async def load_scored(documents: Documents, table: Table, number: int) -> ScoredDeal:
    filed = await archive.load_deal(documents, table, number)
    assert filed
    target = max([table.first_target, *(raised.target for raised in table.targets if raised.from_deal <= number)])
    return scored(table.rules.changed(target=target), await load_sheet(documents, table, number - 1), filed)


async def load_sheet(documents: Documents, table: Table, deals: int) -> Sheet:
    """After that many deals, with the players of the next. It is worked backwards: the latest are asked about most."""
    sheet = table.totals.sheet
    for number in range(table.series.deals, deals, -1):
        filed = await archive.load_deal(documents, table, number)
        assert filed
        if table.fourth and table.fourth.from_deal == number + 1:
            sheet = without_seat(sheet, table.fourth.seat)
        sheet = sheet.plus(entry._replace(amount=-entry.amount) for entry in _entries(filed))
    return sheet


def bomb_news(rules: Rules, filed: FiledDeal) -> tuple[BombNews, ...]:
    deal = replayed(rules, filed) if rules.traits.dark_calls else None
    return filed.series.bomb_news(rules, deal.outcome) if deal else ()


def _entries(filed: FiledDeal) -> tuple[Entry, ...]:
    return tuple(written.entry for written in filed.record.entries or ())


def replayed(rules: Rules, filed: FiledDeal) -> Deal | None:
    """None if today's rules refuse its moves."""
    try:
        return replay_moves(filed.record, filed.series.terms(rules))
    except (RecordError, NotationError):
        return None
