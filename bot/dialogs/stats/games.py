"""`earlier_GROUP_N` lists games from the Nth latest on; `…_pulka_ID` and `…_record_ID` give one."""

from functools import partial

from bot.club import league
from bot.club.games import PlayedGame
from bot.club.ledger import Ledger, latest_games
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, read_number
from bot.dialogs.groups import group_of
from bot.dialogs.stats.query import ledger_of
from bot.dialogs.stats.table import no_games
from bot.dialogs.stats.views import to_our_chat
from bot.display import terms
from bot.display.i18n import _, ngettext
from bot.display.names import html_names, plain_names
from bot.display.options import convention_name
from bot.display.periods import day_name
from bot.display.settlement import pulka_caption, pulka_picture
from bot.display.text import paragraphs
from bot.runtime.workers import Lane
from bot.tables import archive
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.view import view_of
from engine.records.replay import running_sheets
from engine.records.text import write_record

_GAMES_A_PAGE = 5


async def _show(caller: Caller, words: str) -> Screen:
    group, skipped, what, table_id = (*words.split("_", 3), "", "", "")[:4]
    room, start = await group_of(caller, group), read_number(skipped)
    if what:
        return await _one_game(caller, room, f"earlier_{room.id}_{start}", what, table_id)
    ledger = await ledger_of(caller, room)
    if not (games := await latest_games(caller.study.documents, ledger, start, _GAMES_A_PAGE)):
        return no_games()

    def page(label: str, first: int) -> Choice:
        return Choice(label, go=f"earlier_{room.id}_{first}", in_chat=own(f"games:{first}"))

    def own(data: str) -> str:
        """The chat has its own buttons for the games of the room that it stands in."""
        return f"h:{data}" if room.id == caller.room.id else ""

    rows = [
        [
            Choice(
                label.format(number=number),
                go=f"paper_{game.table}_{what}" if game.paper else f"earlier_{room.id}_{start}_{what}_{game.table}",
                anew=True,
                in_chat="" if game.paper else own(f"{what}:{game.table}"),
            )
            for what, label in (("pulka", _("{number}: pulka")), ("record", _("{number}: record")))
        ]
        for number, game in enumerate(games, start + 1)
    ]
    turns = [page(_("‹ Newer"), max(0, start - _GAMES_A_PAGE))] if start else []
    turns += [page(_("Older ›"), start + _GAMES_A_PAGE)] if start + _GAMES_A_PAGE < ledger.games else []
    text = paragraphs(_game_text(ledger, number, game) for number, game in enumerate(games, start + 1))
    return Screen(
        _("Earlier games"), text, [*rows, *filter(None, [turns]), [Choice(_("‹ Statistics"), go=f"stats_{room.id}")]]
    )


def _game_text(ledger: Ledger, number: int, game: PlayedGame) -> str:
    about = [
        f"<b>{number}. {day_name(game.ended)}</b>",
        _("{convention} to {target}").format(convention=convention_name(game.convention), target=game.target),
        _("with real cards") if game.paper else None,
        "↩ " + _("moves taken back") if game.took_back else None,
    ]
    results = (
        f"{name} {terms.number(player.result, signed=True)}" + ("" if player.confirmed else f" ({_('not confirmed')})")
        for name, player in zip(html_names(ledger.seated(game)), game.players, strict=True)
    )
    return f"{' · '.join(filter(None, about))}\n{', '.join(results)}"


async def _one_game(caller: Caller, room: Room, listing: str, what: str, table_id: str) -> Screen:
    study, back = caller.study, [Choice(_("‹ Earlier games"), go=listing)]
    require(what in ("pulka", "record") and table_id.isascii() and table_id.isalnum(), Why.STALE)
    found = await study.tables.load(table_id)
    if not (found and await league.belongs_to(study.documents, found.table, room)):
        raise RefusedError(Why.STALE)
    table = found.table
    record = await archive.load_record(study.documents, table, plain_names(table.lineup.everyone))
    if what == "pulka":
        view, final = view_of(table, None), table.stage == "finished"
        picture = await study.workers.run(Lane.DRAWING, partial(pulka_picture, view, running_sheets(record), final))
        return Screen(_("Earlier games"), pulka_caption(view, final), [back], picture=picture)
    count, link = len(record.deals), study.link(f"{listing}_record_{table.id}")
    text = ngettext("The record of {count} finished deal.", "The record of {count} finished deals.", count)
    file = (f"pulka-{table.id}.json", write_record(record).encode())
    return Screen(_("Earlier games"), text.format(count=count), [[to_our_chat(link)], back], file=file)


GAMES = Dialog(_show, in_groups=True)
