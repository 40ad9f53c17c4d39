"""A small project for the chaos run, with workers and a database of its own."""
