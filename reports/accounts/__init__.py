"""Signing up, in and out, and passwords."""
