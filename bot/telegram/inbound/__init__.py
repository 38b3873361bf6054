"""From Telegram's updates to their handlers."""
