"""Storing a tally and reading its entries. No step reads more as the tally grows."""

from collections.abc import Awaitable, Callable

from bot.club.debts.model import FiledLine, GameLines, Tally, TallyLine
from bot.store.documents import Documents, UnreadableError


def tally_key(group: int) -> str:
    return f"{Tally.kind}:{group}"


def _line_key(tally: Tally, number: int) -> str:
    return f"{FiledLine.kind}:{tally.book}:{number}"


def _game_key(tally: Tally, game_id: str) -> str:
    return f"{GameLines.kind}:{tally.book}:{game_id}"


async def stored_at(documents: Documents, group: int) -> Tally:
    """Under this very id, even if the group has moved on."""
    return await documents.load(Tally, tally_key(group)) or Tally()


async def change(documents: Documents, group: int, step: Callable[[Tally], Awaitable[object]]) -> Tally:
    """Apply a step that writes at most one entry. A tally that has moved is returned as it is."""
    async with documents.lock(tally_key(group)):
        while not (tally := await stored_at(documents, group)).moved_to:
            before, last = tally.model_dump_json(), tally.last
            await step(tally)
            if tally.model_dump_json() == before:
                break
            if last and tally.last is not last:
                await file(documents, tally, last)
            if await documents.save(tally_key(group), tally):
                break
    return tally


async def file(documents: Documents, tally: Tally, line: TallyLine) -> None:
    """Before the tally lets go of it. What a restore has left in its place is overwritten."""
    key = _line_key(tally, line.number)
    while not (found := await documents.load(FiledLine, key)) or found.line != line:
        if await documents.save(key, FiledLine(line=line, revision=found.revision if found else 0)):
            break

    def note(known: GameLines) -> None:
        known.numbers = sorted({*known.numbers, line.number})

    if line.game:
        await documents.update(GameLines, _game_key(tally, line.game.id), note)


async def line_at(documents: Documents, tally: Tally, number: int) -> TallyLine:
    if tally.last and number == tally.last.number:
        return tally.last
    if not (found := await documents.load(FiledLine, _line_key(tally, number))):
        raise UnreadableError(_line_key(tally, number), newer=False)
    return found.line


async def line_of_game(documents: Documents, tally: Tally, game_id: str) -> TallyLine | None:
    """The one that stands. After a restore the index may be ahead of the tally, so each number in it is checked."""
    if not tally.last:
        return None
    known = await documents.load(GameLines, _game_key(tally, game_id)) or GameLines()
    for number in (tally.entries, *(number for number in reversed(known.numbers) if number < tally.entries)):
        line = await line_at(documents, tally, number)
        if line.game and line.game.id == game_id:
            return line
    return None


async def lines_from(
    documents: Documents, tally: Tally, number: int, count: int, party: int | None = None
) -> tuple[list[TallyLine], int]:
    """Everyone's or one party's, going back from that one; and the number to go on from, or 0."""
    lines: list[TallyLine] = []
    while number and len(lines) < count:
        lines.append(line := await line_at(documents, tally, number))
        own = (each.earlier for each in line.movements if each.party == party)
        number = number - 1 if party is None else next(own, 0)
    return lines, number
