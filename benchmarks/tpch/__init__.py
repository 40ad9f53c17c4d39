"""A benchmark derived from TPC-H. docs/tpch.md describes it."""
