"""Who sits where and whose turn it is, above any game's own rules."""
