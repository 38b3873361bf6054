"""The card table: a Telegram Mini App, and a second front end on the same tables."""
