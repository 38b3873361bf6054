"""Reading, writing and replaying game records."""
