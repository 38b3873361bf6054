"""People and groups, the tables that they point to, and their leagues."""
