"""Generic relations and tags of every kind, for the engine's tests."""
