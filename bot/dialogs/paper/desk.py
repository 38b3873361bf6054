"""What every screen of a sheet is made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.club.paper.course import Course, course_of
from bot.club.paper.faults import Slip, demand
from bot.club.paper.model import PaperSheet
from bot.club.paper.people import takes_part
from bot.club.paper.sheets import Sheets
from bot.club.paper.view import sheet_view
from bot.dialogs.frame import Caller, Choice, Study
from bot.dialogs.groups import group_of
from bot.display.i18n import _
from bot.display.options import headline
from bot.display.results import short_names
from bot.tables.view import TableView

NAME = "paper"
SIGN = "📝"  # with a number after it, it tells which sheet a reply is to


def sheets_of(study: Study) -> Sheets:
    return Sheets(study.documents, study.scheduler)


def address_of(sheet: PaperSheet, *words: object) -> str:
    return "_".join(map(str, (NAME, sheet.id, *words)))


def sheet_title(sheet: PaperSheet) -> str:
    return f"{SIGN} " + _("Sheet no. {number}").format(number=sheet.number)


@dataclass(frozen=True)
class Desk:
    caller: Caller
    sheet: PaperSheet

    @cached_property
    def course(self) -> Course:
        return course_of(self.sheet)

    @cached_property
    def view(self) -> TableView:
        return sheet_view(self.course)

    @cached_property
    def names(self) -> list[str]:
        """HTML."""
        return short_names(self.view)

    @property
    def heading(self) -> str:
        return f"{sheet_title(self.sheet)} · {headline(self.view.rules, self.view.tempo)}"

    @property
    def field(self) -> Choice:
        return Choice(_("Or type a line"), do=address_of(self.sheet, "write", self.sheet.version) + ":")

    def titled(self, title: str) -> str:
        return f"{sheet_title(self.sheet)} · {title}"

    def go(self, label: str, *words: object, anew: bool = False) -> Choice:
        return Choice(label, go=address_of(self.sheet, *words), anew=anew)

    def do(self, label: str, *words: object, style: Literal["primary", "success", "danger"] | None = None) -> Choice:
        return Choice(label, do=address_of(self.sheet, *words), style=style)

    def back(self, *words: object) -> list[Choice]:
        return [self.go(_("‹ Back"), *words)]


async def desk_for(caller: Caller, sheet_id: str) -> Desk:
    """A group's sheet is for its members and its players. A private one is for whoever has been given its link."""
    sheet = await sheets_of(caller.study).load(sheet_id)
    if sheet.room.private:
        demand(caller.room.private, Slip.NO_SHEET)
    elif not (caller.room.private and takes_part(sheet, caller.who.id)):
        await group_of(caller, str(sheet.room.id))
    return Desk(caller, sheet)
