"""`stats` leads to each view of the league. Its one action is an address, a colon and a period as it was typed."""

from bot.dialogs.frame import Caller, Dialog, Screen
from bot.dialogs.stats import table, views
from bot.dialogs.stats.query import LeagueQuery
from bot.tables.refusals import RefusedError, Why


async def _query(caller: Caller, words: str) -> tuple[LeagueQuery, str, str]:
    group, period, order, view, subject = (*words.split("_", 4), "", "", "", "")[:5]
    return await LeagueQuery.of(caller, group, period, order), view, subject


async def _show(caller: Caller, words: str) -> Screen:
    query, view, subject = await _query(caller, words)
    match view:
        case "":
            return await table.table_screen(query)
        case "when":
            return table.periods_screen(query, subject)
        case "vs":
            return await views.head_to_head_screen(query, subject)
        case "chart":
            return await views.chart_screen(query, subject)
        case "csv":
            return await views.file_screen(query)
    raise RefusedError(Why.STALE)


async def _do(caller: Caller, words: str) -> str:
    address, _colon, typed = words.partition(":")
    query, _view, _subject = await _query(caller, address)
    return query.typed(typed)


STATS = Dialog(_show, _do, in_groups=True)
