"""Typing reports and their templates, and a report's own page."""
