"""Screens that stand apart from a game in progress, written once for both front ends."""
