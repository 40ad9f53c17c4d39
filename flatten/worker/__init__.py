"""What runs in a worker, and how writers wake it."""
