"""Pure functions from one viewer's view, in the current language, to text, buttons and pictures."""
