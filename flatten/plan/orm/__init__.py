"""Everything that relies on the ORM's internals. The rest of the engine sees SQL text and joins."""
