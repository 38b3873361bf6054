"""Problems, puzzles and reviews."""
