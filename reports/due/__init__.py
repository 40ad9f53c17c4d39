"""The list of inspections that are due, and the schedules behind it."""
