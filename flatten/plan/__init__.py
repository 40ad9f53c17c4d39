"""Compiles a declaration into SQL, and finds the tables that the SQL reads."""
