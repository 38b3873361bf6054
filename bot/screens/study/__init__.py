"""Screens with all cards open: problems, puzzles and the review of a deal."""
