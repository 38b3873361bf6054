"""A table's messages, drawn from one viewer's view."""
