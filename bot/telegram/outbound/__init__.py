"""Calls to Telegram, within its budgets."""
