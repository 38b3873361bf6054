"""A table in the chat: its commands, buttons and live messages."""
