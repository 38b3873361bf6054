"""A private message as its reader likes it."""

from dataclasses import replace

from bot.display.term_search import with_term_links
from bot.telegram.page import Page


def to_taste(page: Page, outline_suits: bool, hints: bool, bot_link: str) -> Page:
    page = page.outlined() if outline_suits else page
    return replace(page, text=with_term_links(page.text, f"{bot_link}?start=term_")) if hints else page
