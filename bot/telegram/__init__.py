"""Updates in, messages out: the only part that speaks to Telegram."""
