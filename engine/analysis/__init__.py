"""What a seat can infer, what an outcome is worth, and claims."""
