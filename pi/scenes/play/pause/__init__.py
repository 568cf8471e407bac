"""The pause menu, and all that it can put right."""
