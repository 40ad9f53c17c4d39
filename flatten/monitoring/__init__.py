"""Tells people and monitors how the flat tables are doing."""
