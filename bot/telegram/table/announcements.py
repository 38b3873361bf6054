"""A table's messages that stay in the chat: results, the pulka, the record, and calls to a player."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.display.i18n import ngettext, speaking
from bot.display.names import plain_names
from bot.display.settlement import pulka_caption, pulka_picture, settlement_text
from bot.display.table_label import labelled
from bot.runtime.workers import Lane
from bot.store.documents import UnreadableError
from bot.study.scored_deals import bomb_news
from bot.tables import archive
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.telegram.page import Page
from bot.telegram.request import Services
from bot.telegram.table.screens.newcomers import change_page, no_change_page
from bot.telegram.table.screens.notices import player_notice, talk_notice
from bot.telegram.table.screens.results import costly_button, result_page, working_button
from bot.telegram.table.state import Notice, PlayerNotice, TalkNotice
from bot.telegram.taste import to_taste
from engine.records.replay import running_sheets
from engine.records.text import write_record


async def notice_page(services: Services, table: Table, notices: Sequence[Notice]) -> Page:
    view, notice = view_of(table, table.seat_of(table.room.id)), notices[0]
    with speaking(view.language):
        if isinstance(notice, TalkNotice):
            return talk_notice(view, [(each.seat, each.text) for each in notices if isinstance(each, TalkNotice)])
        if isinstance(notice, PlayerNotice):
            return player_notice(view, notice.kind, notice.seat, services.bot_link)
        if notice.kind == "seated":
            return change_page(view, notice.deal, services.bot_link)
        if notice.kind == "refused":
            return no_change_page(view)
        if notice.kind == "deal":
            deal = await archive.load_deal(services.documents, table, notice.deal)
            assert deal
            page = result_page(view.in_deal(notice.deal), deal.summary, bomb_news(table.rules, deal))
            if services.card_table and table.active and not table.solo:
                page = replace(page, rows=[*page.rows, [services.card_table.button(table.id, private=False)]])
            return to_taste(page, view.preferences.outline_suits, view.hints, services.bot_link)
        try:
            return to_taste(await pulka_page(services, table), False, view.hints, services.bot_link)
        except UnreadableError:
            # The picture needs every deal, but the figures are in the table itself.
            assert view.game
            text = labelled(view.number, settlement_text(view, view.game, final=True))
            return Page(text, [[working_button(table.id, view.game.deals)]])


async def pulka_page(services: Services, table: Table) -> Page:
    """The sheet so far, or the settlement of a game that is over."""
    record = await archive.load_record(services.documents, table, plain_names(table.lineup.everyone))
    view, final = view_of(table, None), table.stage == "finished"
    photo = await services.workers.run(Lane.DRAWING, partial(pulka_picture, view, running_sheets(record), final))
    costly = [costly_button(table.id)] if final and record.deals else []
    return Page(pulka_caption(view, final), [[working_button(table.id, len(record.deals)), *costly]], photo)


async def record_page(services: Services, table: Table) -> Page:
    record = await archive.load_record(services.documents, table, plain_names(table.lineup.everyone))
    count = len(record.deals)
    caption = ngettext("The record of {count} finished deal.", "The record of {count} finished deals.", count)
    return Page(
        labelled(table.number, caption.format(count=count)),
        document=(f"pulka-{table.id}.json", write_record(record).encode()),
    )
