"""How the engine talks to PostgreSQL. It knows nothing of flat tables."""
