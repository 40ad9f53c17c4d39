"""Runs the host's Python, calls and receivers, under leases and outside any transaction."""
