"""The Telegram bot. Everything here is internal; the `preferans` command is the way in."""
