"""A game with real cards: its sheet, the lines written on it, and who may write and must confirm them."""
