"""Finished games, kept for each group and each person.

A game is stored under its table's id, so counting it again, after a crash or a raised target, replaces it.
"""

import time
from collections.abc import Iterable
from typing import Literal

from bot.store.documents import Documents, Part, Stored
from bot.tables import archive
from bot.tables.table import Table
from engine.contracts import Contract
from engine.players import Level
from engine.records.record import DealRecord
from engine.rules import Convention
from engine.score.sheet import whole


class Figures(Part):
    contracts: int = 0
    contracts_made: int = 0
    whists: int = 0
    whists_fined: int = 0
    miseres: int = 0
    miseres_made: int = 0
    allpasses: int = 0
    allpass_tricks: int = 0


class Player(Part):
    user: int | None
    name: str
    level: Level | None
    result: int
    figures: Figures

    @property
    def surname(self) -> str:
        return ""


class PlayedGame(Part):
    chat: int
    ended: float
    convention: Convention
    target: int
    players: list[Player]

    @property
    def with_computers(self) -> bool:
        return any(player.level for player in self.players)


class Ledger(Stored):
    """A group's games, or under `figures:` one person's."""

    kind = "league"
    format: Literal[1] = 1

    games: dict[str, PlayedGame] = {}
    moved_to: int | None = None  # a group's new id as a supergroup


def league_key(chat: int) -> str:
    return f"league:{chat}"


def figures_key(user: int) -> str:
    return f"figures:{user}"


async def of_person(documents: Documents, user: int) -> Ledger:
    return await documents.load(Ledger, figures_key(user)) or Ledger()


async def of_group(documents: Documents, chat: int) -> Ledger:
    return await documents.load(Ledger, league_key(chat)) or Ledger()


async def count(documents: Documents, table: Table) -> None:
    """Write a finished game into its group's league and its players' figures."""
    deals = (await archive.load_record(documents, table, [seat.name for seat in table.seats])).deals
    if not deals:
        return
    results = whole(table.game.results)
    players = [
        Player(user=owner.user, name=owner.name, level=owner.level, result=results[seat], figures=_figures(deals, seat))
        for seat, owner in enumerate(table.seats)
    ]
    rules = table.rules
    game = PlayedGame(
        chat=table.room.id, ended=time.time(), convention=rules.convention, target=rules.target, players=players
    )
    keys = [figures_key(seat.user) for seat in table.seats if seat.user]
    for key in keys if table.solo else [*keys, league_key(table.room.id)]:
        await documents.update(Ledger, key, lambda ledger: ledger.games.update({table.id: game}))


async def move(documents: Documents, old: int, new: int) -> None:
    games = (await of_group(documents, old)).games

    def close(ledger: Ledger) -> None:
        ledger.games, ledger.moved_to = {}, new

    await documents.update(Ledger, league_key(new), lambda ledger: setattr(ledger, "games", games | ledger.games))
    await documents.update(Ledger, league_key(old), close)


def _figures(deals: Iterable[DealRecord], seat: int) -> Figures:
    """A deal that a stand-in played says nothing about the seat's owner."""
    figures = Figures()
    for deal in deals:
        if seat in deal.stand_ins:
            continue
        if deal.declarer is None and deal.tricks and deal.hands and deal.hands[seat]:
            figures.allpasses += 1
            figures.allpass_tricks += deal.tricks[seat]
        elif deal.declarer == seat:
            contract = Contract.parse(deal.contract)
            made = not deal.conceded and not (deal.tricks and contract.undertricks(deal.tricks[seat]))
            figures.miseres += contract.misere
            figures.miseres_made += contract.misere and made
            figures.contracts += not contract.misere
            figures.contracts_made += not contract.misere and made
        elif deal.calls and deal.calls[seat] == "whist":
            figures.whists += 1
            figures.whists_fined += any(e.column == "mountain" and e.seat == seat for e in deal.entries or ())
    return figures
