"""A group's or a person's finished games, in the order of their endings.

The ledger holds the members, the latest few games, and the totals of all earlier ones, which lie in pages that never
change. So its size grows only by the month and the season, and each change to it is one write.
"""

import secrets
from collections.abc import AsyncIterator, Sequence
from hashlib import blake2b
from typing import Any, Literal

from pydantic import Field

from bot.club.games import Member, PlayedGame, month_of
from bot.club.standings import Season, Standings, tally
from bot.store.documents import Documents, Stored, UnreadableError

PAGE_GAMES = 10  # stored data depends on it
_KEPT_GAMES = 5  # out of the pages, where one that ends again is cheap to replace


def _await_paging(old: dict[str, Any]) -> dict[str, Any]:
    return {"unpaged": old.pop("games", {})} | old


class Ledger(Stored):
    """A group's, or under `figures:` one person's."""

    kind = "league"
    format: Literal[2] = 2
    upgrades = (_await_paging,)

    book: str = Field(default_factory=lambda: secrets.token_hex(8))  # names its pages
    members: list[Member] = []
    pages: int = 0
    replaced: list[int] = []  # the positions, through all the pages, of games that have ended again since
    totals: Standings = {}  # of the pages
    recent: list[PlayedGame] = []
    months: dict[str, list[tuple[int, int]]] = {}  # the runs of pages, first and last, that hold a month's games
    seasons: list[Season] = []  # the closed ones
    season_name: str = ""  # of the one that is open
    moved_to: int | None = None  # a group's new id as a supergroup
    unconfirmed: list[str] = []  # tables that format 1 counted here, and that may not know it
    unpaged: dict[str, Any] = {}  # the games as format 1 kept them, until `old_leagues` has put them into pages

    @property
    def games(self) -> int:
        return self.pages * PAGE_GAMES - len(self.replaced) + len(self.recent)

    def standings(self) -> Standings:
        standings = {division: dict(rows) for division, rows in self.totals.items()}
        for game in self.recent:
            tally(standings, game)
        return standings

    def pages_of(self, first: str, last: str = "9999") -> list[int]:
        """Those with any game of the months from the first to the last."""
        runs = (run for month, runs in self.months.items() if first <= month <= last for run in runs)
        return sorted({number for start, end in runs for number in range(start, end + 1)})

    def months_played(self) -> list[str]:
        return sorted({*self.months, *(month_of(game.ended) for game in self.recent)})

    def number_of(self, user: int | None) -> int | None:
        return next((number for number, member in enumerate(self.members) if user and member.user == user), None)

    def enrol(self, member: Member) -> int:
        """His number. He goes by his latest name in all his games."""
        if (number := self.number_of(member.user)) is None:
            self.members.append(member)
            return len(self.members) - 1
        self.members[number] = member
        return number

    def seated(self, game: PlayedGame) -> list[Member]:
        return [
            Member(name=each.guest, level=each.level) if each.member is None else self.members[each.member]
            for each in game.players
        ]


class LedgerPage(Stored):
    kind = "games"
    format: Literal[1] = 1

    games: list[PlayedGame]


def page_key(ledger: Ledger, number: int) -> str:
    return f"{LedgerPage.kind}:{ledger.book}:{number}"


def book_for(source: str) -> str:
    """The same for the same source, so that writing it out goes on where a crash stopped it."""
    return blake2b(source.encode(errors="surrogateescape"), digest_size=8).hexdigest()


async def every_game(documents: Documents, ledger: Ledger) -> AsyncIterator[PlayedGame]:
    """Oldest first."""
    async for _position, game in _paged_games(documents, ledger):
        yield game
    for game in ledger.recent:
        yield game


async def latest_games(documents: Documents, ledger: Ledger, skip: int, count: int) -> list[PlayedGame]:
    """Newest first."""
    pages: dict[int, list[PlayedGame]] = {}
    games, paged = [], ledger.pages * PAGE_GAMES
    for back in range(skip, min(skip + count, ledger.games)):
        position = paged + len(ledger.recent) - 1 - back
        for gap in sorted(ledger.replaced, reverse=True):
            position -= gap >= position
        number, line = divmod(position, PAGE_GAMES)
        if position < paged and number not in pages:
            pages[number] = await _page(documents, ledger, number)
        games.append(pages[number][line] if position < paged else ledger.recent[position - paged])
    return games


async def enter(documents: Documents, ledger: Ledger, table: str, game: PlayedGame | None, since: float | None) -> bool:
    """Put a game, or nothing, in place of that table's earlier result. True if the caller has a change to save.

    No earlier result ended before `since`; if that is None, none has got into the pages.
    """
    earlier, position = next((each for each in ledger.recent if each.table == table), None), None
    since = 0 if table in ledger.unconfirmed else since
    if not earlier and since is not None:
        async for at, each in _paged_games(documents, ledger, ledger.pages_of(month_of(since))):
            if each.table == table:
                earlier, position = each, at
    if earlier == (game.model_copy(update={"ended": earlier.ended}) if game and earlier else game):
        return False
    ledger.recent = [each for each in (*ledger.recent, game) if each and each is not earlier]
    if position is not None:
        await _blank_guests(documents, ledger, position)
        # Every rating since was built on the result that is gone.
        ledger.replaced.append(position)
        ledger.totals = {}
        async for _position, each in _paged_games(documents, ledger):
            tally(ledger.totals, each)
    return True


async def _blank_guests(documents: Documents, ledger: Ledger, position: int) -> None:
    """A guest may have been tied to a member, whose /forget would not find his name in a result that is gone."""
    number, line = divmod(position, PAGE_GAMES)

    def blank(page: LedgerPage) -> None:
        for player in page.games[line].players:
            player.guest = ""

    await documents.update(LedgerPage, page_key(ledger, number), blank)


async def turn_page(documents: Documents, key: str, ledger: Ledger) -> None:
    """Move games from a ledger that is as stored into a page, if there are enough. What fails here, the next does."""
    while len(ledger.recent) >= PAGE_GAMES + _KEPT_GAMES:
        games, place = ledger.recent[:PAGE_GAMES], page_key(ledger, ledger.pages)
        # A crash or a restore may have left a page there. Reading it before the ledger's revision is checked keeps
        # a slow process from overwriting one that has come into use.
        left, stored = await documents.store.get(place), await documents.store.get(key)
        page = LedgerPage(games=games, revision=left.revision if left else 0)
        if not (stored and stored.revision == ledger.revision and await documents.save(place, page)):
            return
        _note_page(ledger, games)
        if not await documents.save(key, ledger):
            return


async def write_out(documents: Documents, ledger: Ledger, games: Sequence[PlayedGame]) -> None:
    """Add games to a ledger that is not stored yet, and whose book is from `book_for`."""
    ledger.recent += games
    while len(ledger.recent) >= PAGE_GAMES + _KEPT_GAMES:
        page = LedgerPage(games=ledger.recent[:PAGE_GAMES])
        written = await documents.save(page_key(ledger, ledger.pages), page)
        _note_page(ledger, page.games if written else await _page(documents, ledger, ledger.pages))


def _note_page(ledger: Ledger, games: list[PlayedGame]) -> None:
    for game in games:
        tally(ledger.totals, game)
    for month in sorted({month_of(game.ended) for game in games}):
        runs = ledger.months.setdefault(month, [])
        start = runs.pop()[0] if runs and runs[-1][1] == ledger.pages - 1 else ledger.pages
        runs.append((start, ledger.pages))
    ledger.pages += 1
    del ledger.recent[:PAGE_GAMES]


async def _paged_games(
    documents: Documents, ledger: Ledger, numbers: Sequence[int] | None = None
) -> AsyncIterator[tuple[int, PlayedGame]]:
    """With their positions. Other work runs between the pages."""
    for number in range(ledger.pages) if numbers is None else numbers:
        for placed in in_force(ledger, number, await _page(documents, ledger, number)):
            yield placed


def in_force(ledger: Ledger, number: int, games: Sequence[PlayedGame]) -> list[tuple[int, PlayedGame]]:
    """Those of a page that have not been replaced, with their positions."""
    return [(at, game) for at, game in enumerate(games, number * PAGE_GAMES) if at not in ledger.replaced]


async def _page(documents: Documents, ledger: Ledger, number: int) -> list[PlayedGame]:
    page = await documents.load(LedgerPage, page_key(ledger, number))
    if not page:
        raise UnreadableError(page_key(ledger, number), newer=False)
    return page.games
