"""Takes changes from the outbox, and makes the flat rows right."""
