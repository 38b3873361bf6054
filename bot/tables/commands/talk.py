"""Talk at the table."""

from dataclasses import dataclass

from bot.tables.commands.base import PlayerCommand, in_play, seated
from bot.tables.context import Context
from bot.tables.events import Said
from bot.tables.model import Remark
from bot.tables.refusals import Why, require
from bot.tables.table import Table

LONGEST_REMARK = 300
_REMARKS_KEPT = 2


@dataclass(frozen=True, slots=True)
class Say(PlayerCommand):
    text: str = ""

    def check(self, table: Table, seat: int | None) -> None:
        if table.stage != "interval":
            in_play(table, seat)
        seated(seat)
        require(len(table.people) > 1 if table.duplicate else not table.solo, Why.STALE)
        require(len(self.text) <= LONGEST_REMARK, Why.TOO_LONG)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        remark = Remark(seat=seat, text=" ".join(self.text.split()), at=context.now)
        require(remark.text, Why.STALE)
        table.talk = [*table.talk[1 - _REMARKS_KEPT :], remark]
        context.tell(Said(remark))
