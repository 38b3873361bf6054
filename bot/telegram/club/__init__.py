"""The league, earlier games, languages and erasure in the chat."""
