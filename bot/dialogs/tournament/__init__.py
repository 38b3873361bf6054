"""A tournament's screens: its notice, its standings, its boards, and a group's list."""
