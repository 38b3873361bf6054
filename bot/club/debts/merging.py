"""A tally follows its group to a supergroup's id, where another may have been begun."""

from bot.club.debts import book
from bot.club.debts.games import write_game
from bot.club.debts.model import Tally, TallyLine
from bot.club.debts.netting import Debt
from bot.store.documents import Documents


async def move(documents: Documents, old: int, new: int) -> None:
    """Every step can be repeated. The old tally is closed first, so that nothing is written behind the copy."""
    while not (closed := await book.stored_at(documents, old)).moved_to:
        closed.moved_to = new
        await documents.save(book.tally_key(old), closed)
    if not closed.parties:
        return
    while closed.book not in ((there := await book.stored_at(documents, new)).book, *there.absorbed):
        joined = await _merged(documents, closed, there) if there.parties else closed.model_copy()
        joined.moved_to, joined.revision = there.moved_to, there.revision
        await documents.save(book.tally_key(new), joined)
    await documents.save(book.tally_key(old), Tally(moved_to=new, revision=closed.revision))


async def _merged(documents: Documents, old: Tally, new: Tally) -> Tally:
    """Both are written out again in a new book. A game that both have counts as it ended last."""
    merged = Tally(absorbed=[*old.absorbed, old.book, *new.absorbed, new.book])
    for source in (old, new):
        numbers = [merged.enrol(party) for party in source.parties]
        for number in range(1, source.entries + 1):
            await _write_again(documents, merged, _renumbered(await book.line_at(documents, source, number), numbers))
        for each in (*source.assertions, *source.answered):
            moved = each.model_copy(update={"debt": _moved(each.debt, numbers), "by": numbers[each.by]})
            (merged.answered if each.outcome else merged.assertions).append(moved)
    return merged


async def _write_again(documents: Documents, tally: Tally, line: TallyLine) -> None:
    if tally.last:
        await book.file(documents, tally, tally.last)
    if not line.game:
        tally.write(line, [debt.reverse if line.what == "payment" else debt for debt in line.debts])
        return
    earlier = await book.line_of_game(documents, tally, line.game.id)
    if not (earlier and earlier.game and earlier.game.ending > line.game.ending):
        write_game(tally, line.game, line.at, earlier)


def _renumbered(line: TallyLine, numbers: list[int]) -> TallyLine:
    copy = line.model_copy(deep=True)
    copy.debts = [_moved(debt, numbers) for debt in line.debts]
    copy.witness = None if line.witness is None else numbers[line.witness]
    for share in copy.game.shares if copy.game else ():
        share.party = numbers[share.party]
    return copy


def _moved(debt: Debt, numbers: list[int]) -> Debt:
    return Debt(numbers[debt.debtor], numbers[debt.creditor], debt.amount)
