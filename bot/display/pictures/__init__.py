"""Pictures: plain data in, PNG out. Every word is passed in translated, and any thread may draw."""

from bot.display.pictures.layout import Hand, LayoutPicture, Pile, draw_layout
from bot.display.pictures.pulka import draw_final_pulka, draw_pulka
from bot.display.pictures.sheet import PulkaPicture, Sector

__all__ = ["Hand", "LayoutPicture", "Pile", "PulkaPicture", "Sector", "draw_final_pulka", "draw_layout", "draw_pulka"]
