"""What the bot says unasked, outside a game. A post names a screen and a room, and is owed until it has been shown."""

from collections.abc import Callable
from typing import Literal

from bot.club.keepers import Keeper
from bot.runtime.game_clock import GameClock
from bot.runtime.jobs import Planner
from bot.runtime.scheduler import Scheduler
from bot.store.documents import Documents, Stored
from bot.tables.model import Language, Room

KEPT_SECONDS = 60 * 24 * 3600  # after its last change


class Post(Stored):
    kind = "post"
    format: Literal[1] = 1

    room: Room
    address: str
    language: Language | None = None  # for a group that has chosen none
    touched: float = 0
    edition: int = 1
    announced: int = 1  # the latest edition that asked for a new message, which notifies where an edit does not

    # The chat's own:
    shown: int = 0  # the edition
    message: int | None = None
    picture: bool = False  # whether that message is one
    digest: str = ""
    replaced: int | None = None  # a message that is still to be deleted
    failures: int = 0
    retry_at: float = 0


def post_key(name: str) -> str:
    return f"{Post.kind}:{name}"


class Posts(Keeper):
    """A post's name is its author's choice. One for a person has his id nowhere but in its room and its name."""

    def __init__(self, documents: Documents, scheduler: Scheduler, clock: GameClock) -> None:
        self._documents, self._scheduler, self._clock = documents, scheduler, clock

    async def post(
        self,
        name: str,
        room: Room,
        address: str,
        language: Language | None = None,
        *,
        edition: int = 1,
        anew: bool = False,
    ) -> None:
        """Once for each edition, however often it is asked. A higher one edits the message, or `anew` replaces it."""

        def change(post: Post | None) -> Post | None:
            if not post:
                return Post(room=room, address=address, language=language, edition=edition, announced=edition)
            return _reissued(post, edition, address, anew) if edition > post.edition else None

        await self._change(name, change)

    async def refresh(self, name: str, address: str | None = None, *, anew: bool = False) -> None:
        """Show what its address, or another, shows by then. Nothing happens if there is no such post."""
        await self._change(name, lambda post: post and _reissued(post, post.edition + 1, address, anew))

    async def find(self, name: str) -> Post | None:
        return await self._documents.load(Post, post_key(name))

    async def erase(self, user: int) -> None:
        async for stored in self._documents.mentioning(post_key(""), user):
            await self._documents.remove(stored.key)

    async def _change(self, name: str, change: Callable[[Post | None], Post | None]) -> None:
        async with self._documents.lock(post_key(name)):
            while post := change(await self.find(name)):
                post.touched = self._clock.now()
                if await self._scheduler.save(post_key(name), post):
                    return


def _reissued(post: Post, edition: int, address: str | None, anew: bool) -> Post:
    post.edition, post.address, post.failures, post.retry_at = edition, address or post.address, 0, 0
    if anew:
        post.announced = edition
    return post


class PostExpiry(Planner[Post]):
    def expires_at(self, document: Post) -> float:
        return document.touched + KEPT_SECONDS
