"""Screens with all cards open."""
