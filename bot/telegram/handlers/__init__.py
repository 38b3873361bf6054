"""What each command and button does. A handler changes a table or queues a reply; it never waits to send."""
