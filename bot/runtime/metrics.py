"""What Prometheus can scrape."""

from prometheus_client import Counter, Gauge, Histogram

UPDATES = Counter("preferans_updates", "Updates handled, by how it went", ["outcome"])
CALLS = Counter("preferans_deliveries", "Sends, edits and deletions, by how they went", ["outcome"])
WAIT = Histogram(
    "preferans_budget_wait_seconds",
    "How long a message waited for Telegram's budgets",
    ["urgent"],
    buckets=(0.05, 0.1, 0.3, 0.5, 1, 1.5, 4, 10, 30),
)
EFFORT = Histogram(
    "preferans_computer_effort",
    "The share of its full thinking that a computer gave a decision",
    buckets=(0.1, 0.25, 0.5, 0.99),
)
BUSY = Gauge("preferans_tables_attended", "Tables for which this process has something to send or decide")
FAULTS = Counter("preferans_table_faults", "Documents whose jobs could not be run", ["cause"])
SOCKETS = Gauge("preferans_sockets", "Pages of the card table that are connected and signed in")
SOCKETS_CLOSED = Counter("preferans_sockets_closed", "The card table's sockets that have closed, by why", ["cause"])
COMMANDS = Histogram(
    "preferans_socket_command_seconds",
    "From taking up a command at the card table to answering it",
    buckets=(0.005, 0.015, 0.05, 0.15, 0.5, 1.5, 4),
)
