"""The triggers that record changes in the outbox, and how they are installed."""
