"""The constructor: a problem entered by taps, by words, or by both."""
