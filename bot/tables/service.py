"""The one way in which a table changes: load it, run a command, write once."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.runtime.game_clock import GameClock
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import Lane, Workers
from bot.store.documents import Documents
from bot.tables import absence, timers
from bot.tables.card_source import CardSource
from bot.tables.commands import SYSTEM, Actor, AdminCommand, Command, Offer, Tick
from bot.tables.context import Context
from bot.tables.document import RequestId, TableDocument, table_key
from bot.tables.events import Event
from bot.tables.refusals import RefusedError, Why
from bot.tables.table import Table
from engine.analysis.claims import claim_holds

_REQUESTS_KEPT = 100  # as many as Telegram repeats in one batch after a crash

Listener = Callable[[TableDocument, Sequence[Event]], object]
"""A front end's part in a write. It changes its own section alone, and may refuse the whole write by raising."""


class Tables:
    def __init__(
        self,
        documents: Documents,
        clock: GameClock,
        scheduler: Scheduler,
        workers: Workers,
        cards: CardSource,
        pause: float,
    ) -> None:
        self._documents, self._scheduler, self._workers, self._cards = documents, scheduler, workers, cards
        self.clock, self.usual_pause = clock, pause
        self.listeners: list[Listener] = []

    @property
    def pause(self) -> float:
        """No pause would end while the clock stands still, and one front end may be up while another is down."""
        return 0 if self.clock.standing else self.usual_pause

    async def load(self, table_id: str | None) -> TableDocument | None:
        return await self._documents.load(TableDocument, table_key(table_id)) if table_id else None

    async def create(self, table: Table, actor: Actor, first: Command) -> None:
        """Store a new table with its first command done. If it exists already, nothing happens."""
        document = TableDocument(table=table)
        self._run(document, actor, first, context := self._context())
        absence.run_clocks(table, context)
        await self._scheduler.save(document.key, document)

    async def execute(
        self,
        table_id: str,
        actor: Actor,
        command: Command,
        request_id: RequestId | None = None,
        then: Listener | None = None,
    ) -> TableDocument:
        """A command that raises changes nothing, and a request that was applied is not applied again.

        `then` lets the calling front end change its own section in the same write.
        """
        admin, proven = await self._is_admin(table_id, actor, command), await self._is_proven(table_id, actor, command)
        async with self._documents.lock(table_key(table_id)):
            while True:
                document = await self._existing(table_id)
                if request_id in document.requests:
                    return document
                await self.clock.catch_up()
                context = self._context(admin, proven)
                _follow_person(document.table, actor)
                self._run(document, actor, command, context, then)
                if request_id is not None:
                    document.requests = [*document.requests[1 - _REQUESTS_KEPT :], request_id]
                    document.table.touched = context.now
                timers.advance(document.table, context)
                self._tell_listeners(document, context)
                if await self._scheduler.save(document.key, document):
                    return document

    async def amend(self, table_id: str, change: Listener, request_id: RequestId | None = None) -> None:
        """For a front end that has only its own section to change."""
        await self.execute(table_id, SYSTEM, Tick(), request_id, change)

    def note(self, document: TableDocument, command: Command) -> None:
        """For a job's result: run a command on a document that the scheduler is about to write."""
        self._run(document, SYSTEM, command, self._context())

    def _run(
        self, document: TableDocument, actor: Actor, command: Command, context: Context, then: Listener | None = None
    ) -> None:
        command.run(document.table, actor, context)
        document.version += command.visible
        events = self._tell_listeners(document, context)
        if then:
            then(document, events)

    def _tell_listeners(self, document: TableDocument, context: Context) -> list[Event]:
        events, context.events[:] = context.events[:], []
        for listener in self.listeners:
            listener(document, events)
        return events

    def _context(self, admin: bool = False, claim_proven: bool = False) -> Context:
        return Context(self.clock.now(), self.pause, self._cards, admin, claim_proven)

    async def _existing(self, table_id: str) -> TableDocument:
        document = await self.load(table_id)
        if not document:
            raise RefusedError(Why.NO_TABLE)
        return document

    # These two may take a while, so they are settled before the table is locked.

    async def _is_admin(self, table_id: str, actor: Actor, command: Command) -> bool:
        if not isinstance(command, AdminCommand) or not actor.is_admin:
            return False
        table = (await self._existing(table_id)).table
        return command.admin_matters(table, actor, self.clock.now()) and await actor.is_admin(table.room)

    async def _is_proven(self, table_id: str, actor: Actor, command: Command) -> bool:
        view = command.claimant((await self._existing(table_id)).table, actor) if isinstance(command, Offer) else None
        return view is not None and await self._workers.run(Lane.SHORT_SEARCH, partial(claim_holds, view))


def _follow_person(table: Table, actor: Actor) -> None:
    """He speaks the language of the client that he uses, and attends to the front end that he used last."""
    if (seat := table.seat_of(actor.user)) is None:
        return
    owner = table.seats[seat]
    if actor.language and not owner.language_chosen:
        owner.language = actor.language
    table.personal_of(seat).connection = actor.connection
    owner.reachable |= bool(actor.connection)
