"""None, so that only the tests that need these tables pay for them. They create their own."""
