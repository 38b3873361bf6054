"""The sandbox as tests, benchmarks and the demo hold it."""

import re
from collections.abc import Callable, Iterable
from typing import Self, TypeVar

from aiohttp import web

from bot.sandbox.content import MAX_UPLOAD_BYTES
from bot.sandbox.demo import Demo
from bot.sandbox.endpoint import Endpoint
from bot.sandbox.groups import Group
from bot.sandbox.guard import local_only
from bot.sandbox.journal import Observer
from bot.sandbox.limits import Limits
from bot.sandbox.people import Person
from bot.sandbox.site import ChatPage
from bot.sandbox.world import World

T = TypeVar("T")
_HOST = "127.0.0.1"
_TELEGRAM_LIMITS = Limits()


class Sandbox:
    """A Bot API server on loopback, running inside `async with`.

    Each chat keeps its `history` most recently changed messages, and each log its last `log_size` entries.
    """

    def __init__(
        self,
        *,
        port: int = 0,
        page: bool = False,
        token: str = "7000000001:sandbox-token",
        username: str = "preferans_sandbox_bot",
        main_app: str | None = None,
        limits: Limits = _TELEGRAM_LIMITS,
        history: int = 500,
        log_size: int = 10_000,
    ) -> None:
        if not re.fullmatch(r"[0-9]+:[\w-]+", token):
            raise ValueError("a token is digits, a colon and a secret")
        self.port = port
        self.token = token
        self.username = username
        self.world = World(token, username, limits, history, log_size)
        self.faults = self.world.faults
        self.profile = self.world.profile
        self.profile.main_app = main_app
        self.unanswered = self.world.presses.unanswered.values()
        journal = self.world.journal
        self.calls = journal.calls
        self.versions = journal.versions
        self.call_counts = journal.call_counts
        self.errors = journal.errors
        self.refusals = journal.refusals
        self._endpoint = Endpoint(self.world, token)
        app = web.Application(client_max_size=MAX_UPLOAD_BYTES, middlewares=[local_only])
        app.router.add_route("*", "/bot{token}/{method}", self._endpoint.handle)
        self.page = ChatPage(self.world, app) if page else None
        # Cancelling a handler whose client has gone frees the long poll of a killed bot.
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, _HOST, self.port, backlog=1024).start()
        except OSError:
            await self._runner.cleanup()
            raise
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.world.updates.end_poll()
        await self._runner.cleanup()
        await self._endpoint.close()
        await self.world.webhook.close()
        if self.world.journal.failure and error is None:
            raise self.world.journal.failure

    @property
    def url(self) -> str:
        return f"http://{_HOST}:{self.port}"

    @property
    def env(self) -> dict[str, str]:
        """The settings that point a bot here."""
        return {"TELEGRAM_BOT_TOKEN": self.token, "TELEGRAM_API_URL": self.url}

    @property
    def limits(self) -> Limits:
        return self.world.flood.limits

    @limits.setter
    def limits(self, limits: Limits) -> None:
        self.world.flood.limits = limits

    @property
    def connected(self) -> bool:
        """Whether a bot has asked for updates, by polling or by webhook."""
        return self.world.polled or bool(self.world.webhook.url)

    @property
    def held_calls(self) -> int:
        """How many calls came over a flood limit, and were kept waiting instead of being refused."""
        return self.world.journal.held_calls

    @property
    def pending_updates(self) -> int:
        """How many updates the bot has not yet confirmed."""
        return self.world.webhook.pending

    def person(
        self,
        name: str,
        *,
        language: str | None = "ru",
        started: bool = False,
        last_name: str | None = None,
        username: str | None = None,
    ) -> Person:
        """A new person. The bot may write first only to one who has `started` it some time before."""
        return Person(self.world, name, last_name, username, language, started)

    def group(
        self,
        title: str,
        members: Iterable[Person],
        *,
        admins: Iterable[Person] = (),
        supergroup: bool = False,
        forum: bool = False,
    ) -> Group:
        """A new group that already has the bot in it. The first member is its creator."""
        return Group(self.world, title, list(members), admins, supergroup=supergroup, forum=forum)

    def observe(self, observer: Observer) -> None:
        """Shows the observer every call and every version of a message. What it raises comes out of `until`."""
        self.world.journal.observers.append(observer)

    async def until(self, predicate: Callable[[], T | None], timeout: float = 10) -> T:
        """The predicate's first true value. It is asked again after each call by the bot and each message."""
        return await self.world.journal.until(predicate, timeout)

    def now(self) -> float:
        """The clock of the logs: `time.monotonic()`, plus whatever was skipped."""
        return self.world.clock.now()

    def skip(self, seconds: float) -> None:
        """Ages flood windows, presses and updates without waiting. The bot's own clock does not move."""
        self.world.clock.skipped += seconds

    def revoke_token(self) -> None:
        """From now on every call gets a 401."""
        self._endpoint.token = None
        self.world.updates.end_poll()

    def restart_update_ids(self, first: int = 1) -> None:
        """Numbers updates from `first`, as Telegram may after a week of silence."""
        if self.pending_updates or first < 1:
            raise ValueError("update ids restart only when no update is pending, and from 1 or more")
        self.world.updates.next_id = first


def set_up_demo(sandbox: Sandbox, on_open: Callable[[Person], object] | None = None) -> Demo:
    """Fills the chat page. `on_open` gets the first person, once, when the page first opens and sets her language."""
    if sandbox.page is None:
        raise ValueError("the demo needs Sandbox(page=True)")
    sandbox.page.demo = Demo(sandbox.world, on_open)
    return sandbox.page.demo
