"""A USB stick, by which things leave and reach a table that has no terminal."""
