"""Asking for something to be put right, and closing it."""
