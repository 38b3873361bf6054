"""The review of a finished deal: each decision judged on what its player saw, and again with all cards open."""
