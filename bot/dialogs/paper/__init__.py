"""The screens of a game with real cards."""
