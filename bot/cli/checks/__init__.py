"""What `preferans check` tries. None of it changes anything, or disturbs a bot that is running."""
