"""What a dialog is, and what it is given.

An address is a dialog's name and its words, joined by `_`: `review_k3f9_12`. With letters, digits and `-` alone it also
serves as a link. An action is written in the same way, and may end in `:` and a move. Neither may exceed `MAX_ADDRESS`.
Both come back from a client, so a dialog trusts neither: what it cannot read is `RefusedError(Why.STALE)`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.club.directory import Directory, Visitor
from bot.club.posts import Posts
from bot.club.seating import Seating
from bot.display.pictures import LayoutPicture
from bot.runtime.game_clock import GameClock
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import Workers
from bot.store.documents import Documents
from bot.tables.model import Room
from bot.tables.refusals import Why, require
from bot.tables.service import Tables
from bot.tables.view import TableView
from engine.cards import Card
from engine.score.sheet import Sheet

MAX_ADDRESS = 62  # a button's data has 64 bytes, two of which are the chat's


class Choice(NamedTuple):
    """With none of `go`, `do` and `url` it only holds a place."""

    label: str  # plain text
    go: str = ""  # an address
    do: str = ""  # an action
    url: str = ""  # into Telegram: https://t.me/…
    style: Literal["primary", "success", "danger"] | None = None
    card: Card | None = None  # the card table draws it in place of the label
    note: str = ""  # at the card table, a word or a letter under the label or the card
    anew: bool = False  # in the chat, what `go` or `do` leads to is a new message, and this one stays
    in_chat: str = ""  # the data of a button of the chat's own, which there takes the place of `go`


class PulkaSheet(NamedTuple):
    view: TableView
    sheets: Sequence[Sheet]  # as it stood at first, and after each deal
    why: str  # with a deal's number after it, the address that its figures lead to


@dataclass(frozen=True, slots=True)
class Screen:
    title: str  # plain text; the chat sets it in bold above the rest
    text: str = ""  # HTML; the card table makes a block of each paragraph, headed by its first line if that is all bold
    rows: Sequence[Sequence[Choice]] = ()
    layout: LayoutPicture | None = None
    layout_text: str = ""  # the same in HTML, which the chat alone shows, under the title
    footnote: str | None = None  # HTML, last of all; given one, the chat folds it away, with `layout_text`
    drawn: bool = True  # whether the chat gets the layout as a picture too
    in_layout: bool = False  # at the card table, the rows of cards give way to taps on the layout's own cards
    typed: Choice | None = None  # the card table gives a field with this label, and appends its text to `do`
    picture: bytes | None = None  # a PNG, whose facts the text gives too; the choice that leads to it is `anew`
    pulka: PulkaSheet | None = None  # the card table's paper sheet, for which the chat gets a `picture`
    file: tuple[str, bytes] | None = None  # a name and content; the chat sends it with the text and no buttons


class ToTable(NamedTuple):
    id: str


@dataclass(frozen=True, slots=True)
class Study:
    """What a dialog can reach."""

    documents: Documents
    workers: Workers
    tables: Tables
    directory: Directory
    seating: Seating
    scheduler: Scheduler
    clock: GameClock
    posts: Posts
    bot_link: str

    def link(self, address: str) -> str:
        return f"{self.bot_link}?start={address}"


async def _no_admin(room: Room) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Caller:
    study: Study
    who: Visitor  # his id is 0 for a post in a group, which all its members read
    room: Room  # where the screen will stand; at the card table, his private chat
    request: int  # the same if an action is delivered twice
    is_member: Callable[[Room], Awaitable[bool | None]]  # None where Telegram will not say
    is_admin: Callable[[Room], Awaitable[bool]] = _no_admin


@dataclass(frozen=True, slots=True)
class Dialog:
    """Both functions get what follows the name and its `_`, and run in the language of whoever will read the screen.

    `show` may be slow, in a lane of the workers, and must bear being repeated or lost. `do` must be quick: it checks
    and stores, and returns the address to show next. Either refuses by raising what `display.explain` puts into words.
    """

    show: Callable[[Caller, str], Awaitable[Screen]]
    do: Callable[[Caller, str], Awaitable[str | ToTable]] | None = None
    in_groups: bool = False  # otherwise it is taken to the person's private chat, whatever chat he asks in


def read_number(word: str, below: int = 10**9, digits: int = 9) -> int:
    """One that is a word of an address or an action."""
    require(word.isascii() and word.isdigit() and len(word) <= digits and int(word) < below, Why.STALE)
    return int(word)
