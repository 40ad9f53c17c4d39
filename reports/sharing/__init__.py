"""A link to one report, for someone who has no account."""
