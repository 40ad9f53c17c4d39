"""Small Django apps that the engine is measured on, each with its data and hand-written SQL."""
