"""A site whose default database is SQLite, with a flat table in each of two others."""
