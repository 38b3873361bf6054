"""The league: its table for any period, comparisons, earlier games and seasons."""
