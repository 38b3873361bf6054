"""Puts the bot together, runs it, and takes it apart."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from aiohttp import web
from telegram import Bot
from telegram.error import InvalidToken, RetryAfter, TelegramError

from bot.club.posts import Post
from bot.core import Core
from bot.miniapp.site import CardTableSite
from bot.miniapp.surroundings import Surroundings
from bot.runtime.game_clock import GameClock
from bot.runtime.logs import Trouble
from bot.runtime.tasks import Tasks
from bot.settings import Settings, SettingsError, is_loopback
from bot.store.backups import CLOCK_BEAT_SECONDS
from bot.store.base import Store, StoreUnavailableError
from bot.store.documents import UnreadableError
from bot.store.feed import Feed
from bot.store.opening import describe_store, open_store
from bot.study.group_puzzle import GroupPuzzle
from bot.tables.card_source import CardSource, Shuffle
from bot.tables.document import TableDocument
from bot.telegram import members
from bot.telegram.about.profile import publish_profile
from bot.telegram.card_table_links import CardTableLinks
from bot.telegram.club.posts import PostPlanner
from bot.telegram.inbound.failed import FailedUpdate
from bot.telegram.inbound.inbox import Batch
from bot.telegram.inbound.intake import Intake
from bot.telegram.inbound.listener import Listener, release
from bot.telegram.inbound.polling import Poller
from bot.telegram.inbound.web import Health, make_site
from bot.telegram.inbound.webhook import WebhookWatch, set_webhook
from bot.telegram.outbound.proxy import choose_proxy
from bot.telegram.outbound.replies import Replies
from bot.telegram.outbound.send_budget import SendBudget
from bot.telegram.outbound.sender import Sender, retry_seconds
from bot.telegram.outbound.transport import make_bot
from bot.telegram.request import Services
from bot.telegram.study.group_puzzles import GroupPuzzlePlanner
from bot.telegram.table.delivery_jobs import DeliveryPlanner
from bot.telegram.table.reactions import react
from engine.solver import COMPILED, SLOW_PATH_NOTICE

log = logging.getLogger(__name__)
T = TypeVar("T")
NO_TOKEN = "TELEGRAM_BOT_TOKEN is not set: get a token from @BotFather, or try `preferans demo`"
TOKEN_REJECTED = "Telegram rejected TELEGRAM_BOT_TOKEN: check it with @BotFather"
_INBOX_SECONDS = 5


class App:
    """`run` serves until it is cancelled, and then stops cleanly within a few seconds."""

    def __init__(self, settings: Settings, cards: CardSource | None = None) -> None:
        self._settings, self._cards = settings, cards or Shuffle()
        self._store_trouble = Trouble(log, "The store is back.")
        self._telegram_trouble = Trouble(log, "Telegram answers again.")
        self.ready: asyncio.Future[Services] = asyncio.get_running_loop().create_future()

    async def run(self) -> None:
        settings = self._settings
        if not settings.token:
            raise SettingsError(NO_TOKEN)
        proxy = choose_proxy(settings)
        try:
            async with AsyncExitStack() as stack:
                store = await self._open_store()
                stack.push_async_callback(store.close)
                for risk in store.risks:
                    log.warning("%s", risk)
                bot = make_bot(settings.token.get_secret_value(), settings.api_url, proxy)
                stack.push_async_callback(bot.shutdown)
                await self._insist(bot.initialize)
                await self._serve(stack, store, bot)
        except InvalidToken:
            raise SettingsError(TOKEN_REJECTED) from None
        except UnreadableError as error:
            raise SettingsError(f"the store's document {error}: upgrade preferans") from None

    async def _serve(self, stack: AsyncExitStack, store: Store, bot: Bot) -> None:
        settings, core = self._settings, Core(store, self._cards, self._settings.pause_seconds)
        services = _add_chat(core, bot, SendBudget(store, settings), settings)
        intake = Intake(services, self._store_trouble)
        poller, senders, receivers = Poller(bot, intake, self._telegram_trouble), Tasks(), Tasks()
        # Taken apart from the bottom up: first nothing new comes in, then what is under way is finished.
        stack.callback(core.workers.close)
        stack.push_async_callback(senders.finish, 0)
        stack.push_async_callback(services.replies.tasks.finish, 0.5)
        stack.push_async_callback(core.scheduler.stop)
        stack.push_async_callback(poller.confirm)
        stack.push_async_callback(intake.tasks.finish, 1)
        stack.push_async_callback(receivers.finish, 0)
        while not (await self._reach_store(core.clock.beat) and await self._reach_store(intake.take_over)):
            await asyncio.sleep(1)
        url = settings.webhook_url
        watch = WebhookWatch(bot, url, intake, self._telegram_trouble) if url else None
        loops = []
        if settings.listen:
            site = make_site(settings, intake, lambda: self._health(watch))
            if settings.app_url:
                feed = Feed(core.documents, TableDocument)
                loops.append(receivers.start(feed.run()))
                _card_table(core, feed, services, settings).add_to(site)
            await _listen(stack, site, *settings.listen)
        await self._insist(lambda: set_webhook(bot, settings))
        loops += [
            senders.start(services.send_budget.run()),
            receivers.start(core.scheduler.run()),
            receivers.start(self._keep_time(core.clock)),
            receivers.start(_watch_inbox(intake)),
        ]
        loops.append(asyncio.create_task((watch or poller).run()))
        stack.callback(loops[-1].cancel)
        receivers.start(publish_profile(bot, services.card_table))
        mode = "by webhook" if url else "by polling"
        log.info("@%s is running %s, on %s", bot.username, mode, describe_store(settings.redis_url, settings.data_dir))
        if not COMPILED:
            log.warning("Slow path: %s", SLOW_PATH_NOTICE)
        self.ready.set_result(services)
        ended, _running = await asyncio.wait(loops, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()

    async def _open_store(self) -> Store:
        while True:
            try:
                return await open_store(self._settings.redis_url, self._settings.data_dir)
            except StoreUnavailableError as error:
                if not self._settings.redis_url:
                    raise SettingsError(f"PREFERANS_DATA_DIR: {error}") from None
                self._store_trouble.report(f"{error}; waiting for it")
                await asyncio.sleep(1)

    async def _insist(self, call: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                result = await call()
            except InvalidToken:
                raise
            except TelegramError as error:
                self._telegram_trouble.report(f"Telegram does not answer ({error.message}); trying again")
                await asyncio.sleep(retry_seconds(error) if isinstance(error, RetryAfter) else 1)
            else:
                self._telegram_trouble.clear()
                return result

    def _health(self, watch: WebhookWatch | None) -> Health:
        store, telegram = self._store_trouble.cause, self._telegram_trouble.cause
        return Health(not store and (not telegram or bool(watch and watch.invites)), store or telegram)

    async def _keep_time(self, clock: GameClock) -> None:
        while True:
            await asyncio.sleep(1 if self._store_trouble.cause else CLOCK_BEAT_SECONDS)
            if self._telegram_trouble.cause:
                clock.miss_beat()
            else:
                await self._reach_store(clock.beat)

    async def _reach_store(self, call: Callable[[], Awaitable[None]]) -> bool:
        try:
            await call()
        except StoreUnavailableError as error:
            self._store_trouble.report(f"{error}; trying again")
            return False
        self._store_trouble.clear()
        return True


async def _listen(stack: AsyncExitStack, site: web.Application, host: str, port: int) -> None:
    try:
        await stack.enter_async_context(Listener(site, host, port))
    except OSError as error:
        raise SettingsError(f"PREFERANS_LISTEN: cannot listen on {host}:{port}: {error.strerror}") from None


async def _watch_inbox(intake: Intake) -> None:
    """The process that this one replaces may stop only after this one has started."""
    while True:
        await asyncio.sleep(_INBOX_SECONDS)
        with suppress(StoreUnavailableError):
            await intake.take_over()


def _card_table(core: Core, feed: Feed[TableDocument], chat: Services, settings: Settings) -> CardTableSite:
    assert settings.token
    around = Surroundings(
        documents=core.documents,
        feed=feed,
        tables=core.tables,
        directory=core.directory,
        seating=core.seating,
        workers=core.workers,
        study=chat.study,
        token=settings.token.get_secret_value(),
        bot_link=chat.bot_link,
        is_member=partial(members.is_member, chat.bot),
        is_admin=partial(members.is_admin, chat.bot),
    )
    # A Telegram on this machine is the sandbox, whose page frames the card table as Telegram's web client does.
    api = urlsplit(settings.api_url)
    origins = f"{api.scheme}://{api.netloc} {api.scheme}://localhost:{api.port or 80}"
    return CardTableSite(around, release, origins if is_loopback(api.hostname or "") else "")


def _add_chat(core: Core, bot: Bot, budget: SendBudget, settings: Settings) -> Services:
    sender, link, address = Sender(bot, budget), f"https://t.me/{bot.username}", settings.app_url
    if address and address.startswith("http:") and settings.api_url == Settings().api_url:
        log.warning("Telegram opens only an https:// PREFERANS_APP_URL, so no button leads to the card table")
        address = None
    services = Services(
        documents=core.documents,
        clock=core.clock,
        workers=core.workers,
        tables=core.tables,
        directory=core.directory,
        seating=core.seating,
        bot=bot,
        send_budget=budget,
        sender=sender,
        replies=Replies(budget, sender, core.directory, link),
        bot_link=link,
        card_table=CardTableLinks(address, link, bool(bot.bot.has_main_web_app)) if address else None,
        study=core.study(link),
    )
    core.tables.listeners.append(react)
    core.scheduler.plan(TableDocument, lambda: DeliveryPlanner(services))
    core.scheduler.plan(GroupPuzzle, lambda: GroupPuzzlePlanner(services))
    core.scheduler.plan(Post, lambda: PostPlanner(services))
    core.scheduler.expire(FailedUpdate)
    core.scheduler.expire(Batch)
    return services


async def run_until_signalled(work: Awaitable[None]) -> None:
    """SIGTERM and Ctrl+C cancel the work, once, and wait for it to wind down."""
    task = asyncio.ensure_future(work)
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has no such handlers; there asyncio cancels on Ctrl+C.
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        await task
