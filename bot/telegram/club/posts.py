"""Sending each post's screen to its chat, and keeping the message up to date."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.club.directory import Visitor
from bot.club.posts import Post
from bot.dialogs import routes
from bot.dialogs.frame import Caller
from bot.display.explain import EXPECTED
from bot.display.i18n import _, speaking
from bot.runtime.jobs import Begin, Job, Planner, Result
from bot.store.base import StoreUnavailableError
from bot.tables.model import Language, Room
from bot.telegram.dialog_pages import page_of
from bot.telegram.outbound.failures import DeliveryError, Failure, Remedy
from bot.telegram.outbound.send_budget import Ticket
from bot.telegram.page import MAX_CAPTION, Page, visible_length
from bot.telegram.request import Services
from bot.telegram.taste import to_taste

log = logging.getLogger(__name__)


class PostPlanner(Planner[Post]):
    def __init__(self, services: Services) -> None:
        self._services = services

    def jobs(self, document: Post) -> Iterator[Job[Post]]:
        if document.replaced:
            yield Job("delivery", self._delete)
        elif document.shown < document.edition and document.retry_at <= self._services.clock.now():
            yield Job("delivery", partial(self._show, document.room.id))

    def next_wake(self, document: Post) -> float | None:
        waits = document.shown < document.edition and document.retry_at > self._services.clock.now()
        return document.retry_at if waits else None

    async def _show(self, chat: int, begin: Begin[Post]) -> Result[Post] | None:
        """The screen is made only when its turn comes, so that quick changes merge into one edit."""
        await self._services.send_budget.turn(Ticket(chat))
        if not (post := await begin()):
            return None
        try:
            with speaking(await self._language(post)):
                page = await self._page(post)
        except StoreUnavailableError:
            raise
        except EXPECTED:  # what it was to show is gone
            return _noting(shown=post.edition)
        try:
            return await self._put(post, page)
        except DeliveryError as error:
            return await self._failed(post, error)

    async def _put(self, post: Post, page: Page) -> Result[Post]:
        sender, picture = self._services.sender, bool(page.photo) and visible_length(page.text) <= MAX_CAPTION
        done = partial(_noting, shown=post.edition, digest=page.digest, picture=picture, failures=0)
        # A picture cannot become a text again.
        if not post.message or post.shown < post.announced or post.picture != picture or page.document:
            return done(message=await sender.send(post.room, page), replaced=post.message)
        if page.photo or page.digest != post.digest:
            await sender.edit(post.room.id, post.message, page if picture else replace(page, photo=None))
        return done()

    async def _failed(self, post: Post, error: DeliveryError) -> Result[Post]:
        match error.remedy:
            case Remedy.RETRY:
                return _noting()
            case Remedy.SEND_ANEW if post.message:
                return _noting(message=None, replaced=post.message if error.failure is Failure.NO_MEDIA else None)
            case Remedy.LEAVE_TOPIC if post.room.topic or post.room.thread:
                return _noting(room=replace(post.room, topic=None, thread=None), message=None)
            case Remedy.FOLLOW_GROUP if error.new_chat:
                await self._services.seating.move_group(post.room.id, error.new_chat)
                return _noting(room=replace(post.room, id=error.new_chat, thread=None), message=None)
        if error.remedy is Remedy.GIVE_UP_CHAT or post.failures >= error.tries:
            log.log(logging.WARNING if error.failure is Failure.REJECTED else logging.DEBUG, "A post failed: %s", error)
            return _noting(shown=post.edition)
        return _noting(failures=post.failures + 1, retry_at=self._services.clock.now() + error.wait(post.failures))

    async def _delete(self, begin: Begin[Post]) -> Result[Post] | None:
        if (post := await begin()) and post.replaced:
            with speaking(await self._language(post)), suppress(DeliveryError):
                await self._services.sender.delete(post.room.id, post.replaced, Page("↓ " + _("See below.")))
        return _noting(replaced=None)

    async def _page(self, post: Post) -> Page:
        services, room = self._services, post.room

        async def is_here(asked: Room) -> bool:
            """Its author chose the reader, so a post may show what a member would see."""
            return True

        reader = Visitor(room.id if room.private else 0, "", None)
        screen = await routes.show(Caller(services.study, reader, room, 0, is_here), post.address)
        page = await page_of(services.workers, screen)
        if not room.private:
            return page
        liked = (await services.directory.account(room.id)).preferences
        return to_taste(page, liked.outline_suits, bool(liked.hints), services.bot_link)

    async def _language(self, post: Post) -> Language:
        directory, room = self._services.directory, post.room
        chosen = await (directory.account(room.id) if room.private else directory.room(room))
        return chosen.language or post.language or "ru"


def _noting(**changes: object) -> Result[Post]:
    def note(post: Post) -> None:
        for field, value in changes.items():
            setattr(post, field, value)

    return note
