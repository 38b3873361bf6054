"""What a seat can infer, what an outcome is worth, claims, and the review of a deal."""
