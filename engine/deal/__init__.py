"""One deal: whose turn it is, the legal moves, and what a seat may know."""
