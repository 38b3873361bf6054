"""A game at a table: its model, commands, consent, turn clock, jobs and views. It knows no chat."""
