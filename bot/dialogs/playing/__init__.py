"""Puzzles, and playing a problem out."""
