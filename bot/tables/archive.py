"""Finished deals, each in a document of its own."""

from bot.store.documents import Documents, UnreadableError
from bot.tables.duplicate import require_unsealed
from bot.tables.table import FiledDeal, Table
from engine.records.record import DealRecord, JoinedFourth, Record, Start, Substitution


def deal_key(table_id: str, number: int) -> str:
    return f"deal:{table_id}:{number}"


async def file(documents: Documents, table_id: str, deal: FiledDeal) -> None:
    """May be repeated. After a restore the number can be taken by a deal of the lost stretch, which gives way."""
    key = deal_key(table_id, deal.summary.number)
    while True:
        found = await documents.store.get(key)
        if await documents.save(key, deal.model_copy(update={"revision": found.revision if found else 0})):
            return


async def remove_deals(documents: Documents, table: Table) -> None:
    for number in range(1, table.series.deals + 1):
        await documents.remove(deal_key(table.id, number))


async def load_deal(documents: Documents, table: Table, number: int) -> FiledDeal | None:
    """None unless that deal is finished."""
    if not 1 <= number <= table.series.deals:
        return None
    unfiled = next((deal for deal in table.unfiled if deal.summary.number == number), None)
    deal = unfiled or await documents.load(FiledDeal, deal_key(table.id, number))
    if not deal:
        raise UnreadableError(deal_key(table.id, number), newer=False)
    return deal


async def load_record(documents: Documents, table: Table, names: list[str]) -> Record:
    """`names` are those of the lineup's `everyone`."""
    require_unsealed(table)
    players, joined = len(table.seats), table.fourth
    leavers = zip(table.handovers, names[players:], strict=True)
    deals = [await load_deal(documents, table, number) for number in range(1, table.series.deals + 1)]
    return Record(
        rules=table.rules.changed(target=table.first_target),
        players=tuple(names[:players]),
        start=table.carried and Start.of(table.carried.totals.sheet, table.carried.series),
        targets=tuple(table.targets),
        deal_limit=table.tempo.deals or None,
        fourth=joined and JoinedFourth(from_deal=joined.from_deal, seat=joined.seat),
        substitutions=tuple(Substitution(from_deal=e.from_deal, seat=e.seat, leaver=name) for e, name in leavers),
        stopped=table.stopped,
        deals=tuple(_as_recorded(table, deal) for deal in deals if deal),
    )


def _as_recorded(table: Table, deal: FiledDeal) -> DealRecord:
    """Moves are replayed as one game, which in Classic would carry bombs from board to board."""
    if table.duplicate and table.rules.traits.dark_calls:
        return deal.record.model_copy(update={"moves": None, "agreed": False})
    return deal.record
