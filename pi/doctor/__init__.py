"""Checks the table, and names a fix for each fault."""
