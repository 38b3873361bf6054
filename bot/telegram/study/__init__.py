"""Problems, puzzles and reviews in the chat."""
