"""Duplicate tournaments: the same boards at every table, round after round."""
