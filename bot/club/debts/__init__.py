"""A group's tally of who owes whom. The bot keeps the figures, and never handles money."""
