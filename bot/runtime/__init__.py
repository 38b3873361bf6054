"""The scheduler, leases, workers, rate limit, game clock, logs and metrics. It knows no feature."""
