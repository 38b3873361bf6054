"""Lobbies, turns, clocks, votes and history: commands on stored documents, with no Telegram types."""
