"""Runs one errand of a table: draws what it needs, calls Telegram, and returns the receipt."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial

from bot.club.directory import Directory
from bot.display.i18n import speaking
from bot.display.names import plain_names
from bot.display.results import result_page
from bot.display.settlement import pulka_page, settlement_text
from bot.store.base import StoreUnavailableError
from bot.store.documents import Documents, UnreadableError
from bot.tables import archive
from bot.tables.computers import Thinker
from bot.tables.model import Language, Notice
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.telegram.outbound.send_budget import Pacer
from bot.telegram.outbound.sender import DeliveryError, Sender, Snag
from bot.telegram.page import Page
from bot.telegram.table.deliveries import Errand, Receipt
from bot.telegram.table.screens.notices import player_notice

log = logging.getLogger(__name__)
_EASEL = ThreadPoolExecutor(1, thread_name_prefix="draw")  # one at a time, as a picture takes tens of megabytes


@dataclass(frozen=True)
class Post:
    tables: Tables
    directory: Directory
    pacer: Pacer
    sender: Sender
    thinker: Thinker
    bot_link: str

    async def run(self, table: Table, errand: Errand, live: Page | None) -> Receipt:
        try:
            page = await self._notice_page(table, errand.notice) if errand.notice else live
        except StoreUnavailableError:
            raise
        except Exception:
            log.exception("An announcement of %s could not be written", table.key)
            return errand.failed(Snag.REJECTED)
        try:
            if errand.message is None:
                assert page
                thread = table.thread if errand.chat == table.chat else None
                return errand.done(await self.sender.send(errand.chat, thread, page))
            if page:
                await self.sender.edit(errand.chat, errand.message, page)
            else:
                await self.sender.delete(errand.chat, errand.message)
            return errand.done(None)
        except DeliveryError as error:
            if error.new_chat:
                await self.directory.move_to_supergroup(errand.chat, error.new_chat, table.id)
            elif error.snag is Snag.TOPIC_GONE:
                await self.directory.move_to_general(table)
            elif error.snag is Snag.REJECTED and page:
                log.warning("Telegram refused a message of %s: %s", table.key, error)
            return errand.failed(error.snag)

    async def _notice_page(self, table: Table, notice: Notice) -> Page:
        view = view_of(table, table.seat_of(table.chat))
        if notice.kind == "settlement":
            try:
                return await draw_pulka(self.tables.documents, table, view.language)
            except UnreadableError:
                # The picture needs every deal, but the figures are in the table itself.
                assert view.game
                with speaking(view.language):
                    return Page(settlement_text(view, view.game, final=True))
        if notice.kind != "deal":
            return player_notice(view, notice, self.bot_link)
        deal = await archive.load_deal(self.tables.documents, table, notice.subject)
        assert deal
        with speaking(view.language):
            return result_page(view, deal.summary)


async def draw_pulka(documents: Documents, table: Table, language: Language) -> Page:
    """The sheet so far, or the settlement of a game that is over."""
    with speaking(language):
        record = await archive.load_record(documents, table, plain_names(table.seats))
        draw = partial(pulka_page, view_of(table, None), record.deals, table.stage == "finished")
        return await asyncio.get_running_loop().run_in_executor(_EASEL, copy_context().run, draw)
