"""Words and pictures that any front end can use."""
