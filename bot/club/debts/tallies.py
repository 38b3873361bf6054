"""A group's tally wherever it has moved: reading it, changing it, counting a game, and forgetting a person."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.club.debts import book
from bot.club.debts.games import shares_of, write_game
from bot.club.debts.merging import move
from bot.club.debts.model import Assertion, FiledLine, Tally, TallyLine
from bot.club.debts.netting import balances
from bot.club.finished_game import FinishedGame
from bot.club.keepers import Keeper
from bot.store.documents import Documents


async def of_group(documents: Documents, group: int) -> Tally:
    while (tally := await book.stored_at(documents, group)).moved_to:
        if tally.parties:  # a crash cut the move short
            await move(documents, group, tally.moved_to)
        group = tally.moved_to
    return tally


async def change(documents: Documents, group: int, step: Callable[[Tally], Awaitable[object]]) -> Tally:
    while (tally := await book.change(documents, group, step)).moved_to:
        await move(documents, group, tally.moved_to)
        group = tally.moved_to
    return tally


async def count(documents: Documents, game: FinishedGame) -> None:
    """In place of any earlier ending. May be repeated."""

    async def step(tally: Tally) -> None:
        earlier = await book.line_of_game(documents, tally, game.id)
        if not (earlier and earlier.game and earlier.game.ending > game.ending):
            write_game(tally, shares_of(tally, game, earlier), game.ended, earlier)

    if not game.room.private:
        await change(documents, game.room.id, step)


@dataclass(frozen=True)
class TallyKeeper(Keeper):
    documents: Documents

    async def erase(self, user: int) -> None:
        """His balances stay, since others' depend on them, but under no name."""
        async for stored in self.documents.mentioning(f"{Tally.kind}:", user):
            await self.documents.update(Tally, stored.key, partial(_blank, user))
        async for stored in self.documents.mentioning(f"{FiledLine.kind}:", user):
            await self.documents.update(FiledLine, stored.key, lambda filed: _drop_note(filed.line, user))

    async def move(self, old: int, new: int) -> None:
        await move(self.documents, old, new)


def _blank(user: int, tally: Tally) -> None:
    if (number := tally.number_of(user)) is None:
        return
    in_debt = balances(tally.debts)
    for other, party in enumerate(tally.parties):
        # A guest who has debts left may be a namesake.
        if other == number or (party.tied_to == number and other not in in_debt):
            party.user, party.name, party.surname = None, "", ""
    # A payment stays to be confirmed, by its creditor or a witness; nothing more can be agreed with him.
    tally.assertions = [each for each in tally.assertions if each.what == "payment" or number not in each.debt.ends]
    for stated in tally.assertions:
        _drop_note(stated, user)
    if tally.last:
        _drop_note(tally.last, user)


def _drop_note(noted: Assertion | TallyLine, user: int) -> None:
    if noted.note and user in noted.note.users:
        noted.note = None
