"""Photos: checking an upload, keeping its files, and joining it to a report."""
