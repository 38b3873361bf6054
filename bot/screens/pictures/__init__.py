"""Pictures: plain data in, PNG out. Every word is passed in translated, and any thread may draw."""

from bot.screens.pictures.layout import Hand, Layout, Pile, draw_layout
from bot.screens.pictures.pulka import draw_final_pulka, draw_pulka
from bot.screens.pictures.sheet import Sector, Sheet

__all__ = ["Hand", "Layout", "Pile", "Sector", "Sheet", "draw_final_pulka", "draw_layout", "draw_pulka"]
