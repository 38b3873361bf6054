"""Format 1 kept all of a league's games in one document, of megabytes after some years. Here they go into pages."""

import asyncio
import json
from contextlib import suppress
from itertools import combinations
from typing import Any

from bot.club.games import Figures, Member, Participant, PlayedGame, places
from bot.club.ledger import PAGE_GAMES, Ledger, book_for, write_out
from bot.store.base import Document
from bot.store.documents import Documents, Part, UnreadableError
from bot.tables.document import TableDocument, table_key
from engine.players import Level
from engine.rules import Convention
from engine.score.sheet import whole


class _OldPlayer(Part):
    user: int | None
    name: str
    level: Level | None
    result: int
    figures: Figures


class _OldGame(Part):
    chat: int
    ended: float
    convention: Convention
    target: int
    players: list[_OldPlayer]


async def paged(documents: Documents, stored: Document) -> Ledger:
    """The ledger in today's format, for the caller to save. Its pages are written, and a repeat finds them."""
    try:
        ledger = await asyncio.to_thread(_read, stored)
        if games := ledger.unpaged:
            ledger.book, ledger.unpaged = await asyncio.to_thread(book_for, stored.key + stored.body), {}
        order = sorted(games, key=lambda each: games[each]["ended"])
        for start in range(0, len(order), PAGE_GAMES):
            ids = order[start : start + PAGE_GAMES]
            page = [_converted(ledger, each, _OldGame.model_validate(games.pop(each))) for each in ids]
            tables = await asyncio.gather(*(documents.store.get(table_key(each)) for each in ids))
            for game, table in zip(page, tables, strict=True):
                if table:
                    _complete(game, table)
                    # A table stays due until it has heard that it was counted.
                    ledger.unconfirmed += [game.table] if table.due is not None else []
            await write_out(documents, ledger, page)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UnreadableError(stored.key, newer=False) from None
    return ledger


def _read(stored: Document) -> Ledger:
    """As `Ledger.read`, whose parsers would hold the interpreter's lock, and so the event loop, from start to end."""

    def let_others_run(value: dict[str, Any]) -> dict[str, Any]:
        return value

    value = json.loads(stored.body, object_hook=let_others_run)
    if not (isinstance(value, dict) and value.get("format", 1) == 1 and isinstance(value.get("games"), dict)):
        return Ledger.read(stored.key, stored.body)
    ledger = Ledger.read(stored.key, json.dumps(value | {"games": {}}))
    ledger.unpaged = value["games"]
    return ledger


def _converted(ledger: Ledger, table_id: str, old: _OldGame) -> PlayedGame:
    players = [
        Participant(
            member=ledger.enrol(Member(user=each.user, name=each.name)) if each.user else None,
            level=each.level,
            result=each.result,
            place=place,
            figures=each.figures,
        )
        for each, place in zip(old.players, places([each.result for each in old.players]), strict=True)
    ]
    return PlayedGame(
        table=table_id,
        group=old.chat if old.chat < 0 else None,
        ended=old.ended,
        convention=old.convention,
        target=old.target,
        stake=None,
        took_back=False,
        players=players,
    )


def _complete(game: PlayedGame, stored: Document) -> None:
    """Only its table knows of moves taken back, and of places that rounding may have changed."""
    results = tuple(player.result for player in game.players)
    if game.division == "people" and all(abs(one - other) > 1 for one, other in combinations(results, 2)):
        return
    with suppress(UnreadableError):
        table = TableDocument.read(stored.key, stored.body).table
        if whole(exact := table.game.results) == results:
            game.took_back = table.took_back
            for player, place in zip(game.players, places(exact), strict=True):
                player.place = place
