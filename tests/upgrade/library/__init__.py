"""An app beside `reports`, for the work that only Python columns and receivers give the engine."""
