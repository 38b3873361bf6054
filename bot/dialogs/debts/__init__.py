"""Who owes whom, and why."""
