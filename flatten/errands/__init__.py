"""Work that runs the host's Python, and so holds no transaction: calls and signals."""
