"""Looking back at finished deals: the review, playing one again, and a player's costliest decisions."""
