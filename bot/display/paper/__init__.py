"""The words of a game with real cards."""
