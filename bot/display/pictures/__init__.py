"""Pictures: plain data in, PNG out. Every word is passed in translated, and any thread may draw."""

from bot.display.pictures.layout import Hand, Layout, Pile, draw_layout
from bot.display.pictures.pulka import draw_final_pulka, draw_pulka
from bot.display.pictures.sheet import Sector, Sheet

__all__ = ["Hand", "Layout", "Pile", "Sector", "Sheet", "draw_final_pulka", "draw_layout", "draw_pulka"]
